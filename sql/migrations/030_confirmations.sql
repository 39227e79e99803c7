CREATE TABLE session_readings (
    source text NOT NULL,
    jurisdiction text NOT NULL,
    session text NOT NULL,
    -- The letters of the bills' numbers, and how many bills have them. A complete poll has no count.
    series text NOT NULL,
    bills integer,
    as_of timestamptz NOT NULL,
    -- The vendor says that the session had adjourned for good.
    is_final boolean NOT NULL DEFAULT false,
    -- Null until its bills have been promoted.
    session_id integer REFERENCES sessions
);
CREATE INDEX ON session_readings (session_id);
COMMENT ON TABLE session_readings IS 'How much of a session each source has shown at once, and as of when.';

-- Until now only staging knew what had been read together. A scraper dates each bill, so its oldest date counts.
INSERT INTO session_readings
SELECT s.source, jurisdiction, session, split_part(identifier, ' ', 1), count(DISTINCT identifier),
       CASE WHEN bool_or(format = 'scraper') THEN percentile_disc(0.02) WITHIN GROUP (ORDER BY coalesce(c.as_of, s.as_of))
            ELSE max(max(coalesce(c.as_of, s.as_of))) OVER (PARTITION BY run_id, s.source, jurisdiction, session) END,
       coalesce(bool_and(detail_json #>> '{session,sine_die}' = '1'), false)
FROM bill_staging s JOIN raw_ingest r ON r.id = raw_ingest_id LEFT JOIN staging_confirmations c ON c.staging_id = s.id
GROUP BY run_id, 1, 2, 3, 4
UNION ALL
SELECT p.source, p.jurisdiction, n.name, '', NULL, last_poll_at, false
FROM source_polls p JOIN session_names n USING (source, jurisdiction) JOIN sessions s ON s.id = n.session_id
WHERE s.end_year >= extract(year FROM last_poll_at);

CREATE TABLE session_confirmations (
    session_id integer PRIMARY KEY REFERENCES sessions,
    confirmed_at timestamptz,
    is_final boolean NOT NULL
);
COMMENT ON TABLE session_confirmations IS 'When a complete poll or a whole dataset last showed each session.';

ALTER TABLE sessions ADD adjourned_at timestamptz;
COMMENT ON TABLE sessions IS 'One row for each real legislative session. `adjourned_at` is the end of its last day, once that has passed. It is `closed` when nothing more is expected of it.';

-- A poll confirms a whole session without writing a row for each bill, so the public views add that as they are read.
ALTER TABLE mv_bills_list RENAME TO bills_listed;
ALTER TABLE bills_listed ADD session_id integer, ADD seen_at timestamptz, ALTER expired DROP NOT NULL;
UPDATE bills_listed l SET session_id = b.session_id FROM entities_bills b WHERE b.id = l.id;
COMMENT ON TABLE bills_listed IS 'What `mv_bills_list` shows of each bill, rewritten when the bill changes.';
ALTER TABLE mv_bill_detail RENAME TO bills_detailed;
ALTER TABLE bills_detailed ALTER expired DROP NOT NULL;
COMMENT ON TABLE bills_detailed IS 'What `mv_bill_detail` shows of each bill, rewritten when the bill changes.';

CREATE INDEX ON session_names (session_id);

CREATE VIEW mv_bills_list AS
SELECT l.id, l.jurisdiction, session, identifier, title, status, is_pending AND closed AND is_known AS expired,
       introduced_date, last_action_date, prism_score, prism_rating_category, source, has_summary, has_bill_text,
       texts_differ, law_number, enacted_date, effective_date, veto, veto_overridden,
       last_seen_at, is_pending AND NOT is_known AS outcome_unknown
FROM bills_listed l
LEFT JOIN sessions s ON s.id = l.session_id
LEFT JOIN session_confirmations c ON c.session_id = l.session_id,
LATERAL (SELECT greatest(seen_at, confirmed_at) AS last_seen_at,
                status IN ('INTRODUCED', 'REFERRED', 'REPORTED', 'PASSED', 'PASSED_BOTH') AS is_pending) seen,
LATERAL (SELECT (adjourned_at IS NULL OR is_final OR last_seen_at >= adjourned_at) IS TRUE AS is_known) known;
COMMENT ON VIEW mv_bills_list IS 'One narrow row for each visible bill. `last_seen_at` is when a source last showed it, or its whole session. A pending bill has `expired` if it was seen after its session adjourned and that session has closed; if it was not seen since, it is `outcome_unknown`.';

CREATE VIEW mv_bill_detail AS
SELECT d.id, d.jurisdiction, d.session, d.identifier, d.status, l.expired, sponsor_name, sponsor_legislator_id,
       cosponsor_count, action_count, last_action, roll_call_count, l.last_seen_at, l.outcome_unknown
FROM bills_detailed d LEFT JOIN mv_bills_list l USING (id);
COMMENT ON VIEW mv_bill_detail IS 'What a bill''s page needs beyond its own row: the lead sponsor, the latest action and counts.';

-- An operator's own views have followed the renamed tables, so they are pointed at the public names again.
DO $$
DECLARE own record;
BEGIN
    FOR own IN
        SELECT DISTINCT v.oid::regclass AS name FROM pg_depend d
        JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class
        WHERE d.refobjid IN ('bills_listed'::regclass, 'bills_detailed'::regclass) AND v.relkind = 'v'
          AND v.relname NOT IN ('mv_bills_list', 'mv_bill_detail') AND pg_has_role(v.relowner, 'USAGE')
    LOOP
        EXECUTE format('CREATE OR REPLACE VIEW %s AS %s', own.name, regexp_replace(regexp_replace(
            pg_get_viewdef(own.name), '\mbills_listed\M', 'mv_bills_list', 'g'), '\mbills_detailed\M', 'mv_bill_detail', 'g'));
    END LOOP;
    FOR own IN
        SELECT CASE relname WHEN 'bills_listed' THEN 'mv_bills_list' ELSE 'mv_bill_detail' END AS name, grantee
        FROM pg_class, aclexplode(relacl)
        WHERE oid IN ('bills_listed'::regclass, 'bills_detailed'::regclass) AND privilege_type = 'SELECT'
    LOOP
        EXECUTE format('GRANT SELECT ON %I TO %s', own.name, coalesce(nullif(own.grantee, 0)::regrole::text, 'PUBLIC'));
    END LOOP;
    -- What still stands on these columns, as a materialized view may, keeps them.
    BEGIN
        ALTER TABLE bills_listed DROP expired;
        ALTER TABLE bills_detailed DROP expired;
    EXCEPTION WHEN dependent_objects_still_exist THEN NULL;
    END;
END $$;

INSERT INTO bills_to_refresh SELECT array_agg(id) FROM entities_bills GROUP BY session_id;
UPDATE promote_state SET changes = changes + 1 WHERE EXISTS (SELECT FROM entities_bills);
