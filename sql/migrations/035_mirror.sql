CREATE TABLE known_files (
    source text,
    jurisdiction text,
    kind text,
    fingerprints bytea[] NOT NULL,
    staging_ids bigint[] NOT NULL,
    PRIMARY KEY (source, jurisdiction, kind)
);
COMMENT ON TABLE known_files IS 'The files of each state''s last snapshot, and the staged record that each one is. A file that comes again is not parsed.';

-- The record's date as promote last saw it, where that was an earlier confirmation's.
ALTER TABLE staging_confirmations ADD promoted_as_of timestamptz;

CREATE TABLE session_holdings (
    session_id integer PRIMARY KEY,
    bills integer NOT NULL,
    with_actions integer NOT NULL,
    with_sponsors integer NOT NULL,
    with_votes integer NOT NULL,
    with_named_votes integer NOT NULL,
    with_text integer NOT NULL,
    past_a_chamber integer NOT NULL,
    latest_action_date date,
    sources text[] NOT NULL
);
COMMENT ON TABLE session_holdings IS 'How many of each session''s visible bills have each part. A refresh counts again the sessions in which a bill changed.';

INSERT INTO bills_to_refresh SELECT ARRAY[min(id)] FROM entities_bills GROUP BY session_id;
UPDATE promote_state SET changes = changes + 1 WHERE EXISTS (SELECT FROM entities_bills);
