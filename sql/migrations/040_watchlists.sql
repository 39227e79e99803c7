CREATE TABLE watchlists (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    last_event_id bigint NOT NULL,
    has_feeds boolean NOT NULL DEFAULT false
);
COMMENT ON TABLE watchlists IS 'The lists that a newsroom follows. Events up to `last_event_id` have been turned into news.';

CREATE TABLE watchlist_entries (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    watchlist_id integer NOT NULL REFERENCES watchlists ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('bill', 'search', 'sponsor', 'committee')),
    after_event_id bigint NOT NULL,
    bill_id bigint REFERENCES entities_bills,
    note text,
    state text,
    identifier text,
    session_id integer REFERENCES sessions,
    first_year integer,
    last_year integer,
    q text,
    topic text,
    legislator_id bigint REFERENCES entities_legislators,
    -- No foreign key, since a committee's row goes with its source's records, and comes back under the same id.
    committee_id text
);
CREATE INDEX ON watchlist_entries (watchlist_id);
COMMENT ON TABLE watchlist_entries IS 'What each list follows, from `after_event_id` on. A bill without a `bill_id` is waited for, in one session or in some years.';

CREATE TABLE watchlist_news (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    watchlist_id integer NOT NULL REFERENCES watchlists ON DELETE CASCADE,
    bill_id bigint REFERENCES entities_bills,
    meeting_id bigint,
    seen_at timestamptz NOT NULL,
    came_with text,
    lines text[] NOT NULL
);
CREATE INDEX ON watchlist_news (watchlist_id, id);
COMMENT ON TABLE watchlist_news IS 'What each promotion brought for a bill on a list, or for a meeting that has no bill, in words. Messages, digests and feeds are made from it.';

CREATE TABLE watchlist_meetings (
    watchlist_id integer REFERENCES watchlists ON DELETE CASCADE,
    meeting_id bigint,
    as_told jsonb NOT NULL,
    PRIMARY KEY (watchlist_id, meeting_id)
);
COMMENT ON TABLE watchlist_meetings IS 'The time, place and status that a list last knew for each meeting of its committees.';

CREATE TABLE watchlist_destinations (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    watchlist_id integer NOT NULL REFERENCES watchlists ON DELETE CASCADE,
    service text NOT NULL,
    last_news_id bigint NOT NULL,
    outbox jsonb NOT NULL DEFAULT '[]',
    digest_hour integer CHECK (digest_hour BETWEEN 0 AND 23),
    time_zone text,
    last_digest_on date,
    sent_at timestamptz,
    failed_at timestamptz,
    problem text
);
COMMENT ON TABLE watchlist_destinations IS 'Where each list''s news goes, without the address. News up to `last_news_id` has been sent, or waits in `outbox`.';

CREATE TABLE watchlist_secrets (
    destination_id integer UNIQUE REFERENCES watchlist_destinations ON DELETE CASCADE,
    feeds_of integer UNIQUE REFERENCES watchlists ON DELETE CASCADE,
    secret text NOT NULL
);
COMMENT ON TABLE watchlist_secrets IS 'The address of each destination, and the token of each list''s feeds. No backup holds these rows.';

CREATE INDEX bill_relations_twins ON bill_relations (identifier) WHERE relation IN ('companion', 'replaces', 'replaced-by');

-- Each saved search becomes a list that goes on from its place.
INSERT INTO watchlists (name, last_event_id) SELECT name, last_event_id FROM saved_searches ORDER BY name;
INSERT INTO watchlist_entries (watchlist_id, kind, after_event_id, q, topic, state)
SELECT w.id, 'search', w.last_event_id, q, topic, state FROM saved_searches JOIN watchlists w USING (name) ORDER BY 1;
INSERT INTO watchlist_destinations (watchlist_id, service, last_news_id)
SELECT id, 'DISCORD_WEBHOOK_URL', 0 FROM watchlists ORDER BY id;
-- The events that they have yet to post only counted the actions.
UPDATE bill_events e SET detail = detail || jsonb_build_object('new', (
    SELECT coalesce(jsonb_agg(jsonb_build_object('date', action_date, 'description', description) ORDER BY position), '[]')
    FROM bill_actions WHERE bill_id = e.bill_id AND position BETWEEN (detail ->> 'from')::integer + 1 AND (detail ->> 'to')::integer))
WHERE kind = 'actions' AND id > (SELECT min(last_event_id) FROM saved_searches);
DROP TABLE saved_searches;
