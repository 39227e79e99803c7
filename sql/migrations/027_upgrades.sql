-- The fingerprint of the code that last made the canonical tables.
ALTER TABLE promote_state ADD rules text;

ALTER TABLE bills_to_remerge
    ADD for_new_rules boolean NOT NULL DEFAULT false,
    ADD for_new_links boolean NOT NULL DEFAULT true;

ALTER TABLE bill_events ADD correction boolean NOT NULL DEFAULT false;
COMMENT ON TABLE bill_events IS 'What changed, with ids in commit order. `kind` is created, hidden, restored, source, title, summary, status, actions, sponsors, subjects, relations, texts, roll_calls, or details for any other column. A `correction` is no news: a newer Hopper read the same records differently.';
