-- A refresh takes a changed bill's old row out of these totals and puts its new row in, and so counts no other bill.
ALTER TABLE bills_detailed
    ADD led_by bigint[] NOT NULL DEFAULT '{}', ADD joined_by bigint[] NOT NULL DEFAULT '{}',
    ADD has_sponsors boolean NOT NULL DEFAULT false, ADD has_named_votes boolean NOT NULL DEFAULT false;

CREATE TABLE session_totals (
    session_id integer NOT NULL,
    jurisdiction text NOT NULL,
    session text NOT NULL,
    status text NOT NULL,
    source text NOT NULL,
    bills bigint NOT NULL,
    with_actions bigint NOT NULL,
    with_sponsors bigint NOT NULL,
    with_votes bigint NOT NULL,
    with_named_votes bigint NOT NULL,
    with_text bigint NOT NULL,
    PRIMARY KEY (jurisdiction, session, session_id, status, source)
);
COMMENT ON TABLE session_totals IS 'How many of each session''s visible bills have each part, by status and source.';

CREATE TABLE sponsor_totals (
    -- Not `legislator_id`, the name by which a merge of two people finds the rows to carry.
    member_id bigint PRIMARY KEY,
    sponsored bigint NOT NULL,
    cosponsored bigint NOT NULL
);
COMMENT ON TABLE sponsor_totals IS 'How many visible bills each legislator leads or has joined.';

UPDATE bills_detailed d SET (led_by, joined_by, has_sponsors) = (
    SELECT coalesce(array_agg(legislator_id) FILTER (WHERE legislator_id NOTNULL AND role = 'primary'), '{}'),
           coalesce(array_agg(legislator_id) FILTER (
               WHERE legislator_id NOTNULL AND role <> 'primary' AND withdrawn_date IS NULL), '{}'),
           count(*) > 0
    FROM bill_sponsorships WHERE bill_id = d.id),
    has_named_votes = roll_call_count > 0 AND EXISTS (
        SELECT FROM roll_calls r WHERE r.bill_id = d.id AND EXISTS (SELECT FROM votes WHERE roll_call_id = r.id));

CREATE INDEX ON bills_listed (session_id, last_action_date);
DROP TABLE session_holdings;

ALTER MATERIALIZED VIEW mv_session_counts RENAME TO mv_session_counts_earlier;
CREATE VIEW mv_session_counts AS SELECT jurisdiction, session, status, source, bills FROM session_totals;
COMMENT ON VIEW mv_session_counts IS 'How many visible bills each session has, by status and source.';

ALTER MATERIALIZED VIEW mv_legislator_profiles RENAME TO mv_legislator_profiles_earlier;
CREATE VIEW mv_legislator_profiles AS
SELECT l.id, l.people_slug, p.display_name, p.role_title, p.image, l.jurisdiction, l.level, l.state, l.chamber, l.party,
       l.district, l.active, coalesce(sponsored, 0) AS bills_sponsored, coalesce(cosponsored, 0) AS bills_cosponsored
FROM entities_legislators l JOIN people p ON p.slug = l.people_slug LEFT JOIN sponsor_totals ON member_id = l.id
WHERE NOT l.hidden;
COMMENT ON VIEW mv_legislator_profiles IS 'One row for each visible legislator, with counts of their bills.';

-- An operator's views and grants have followed the renamed views, so they are pointed at the public names again.
DO $$
DECLARE public_name text; earlier regclass; own record;
BEGIN
    FOREACH public_name IN ARRAY ARRAY['mv_session_counts', 'mv_legislator_profiles'] LOOP
        earlier = public_name || '_earlier';
        FOR own IN
            SELECT DISTINCT v.oid::regclass AS name, v.reloptions FROM pg_depend d
            JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class
            WHERE d.refobjid = earlier AND v.relkind = 'v' AND pg_has_role(v.relowner, 'USAGE')
        LOOP
            EXECUTE format('CREATE OR REPLACE VIEW %s %s AS %s', own.name,
                           'WITH (' || array_to_string(own.reloptions, ', ') || ')',
                           replace(pg_get_viewdef(own.name), public_name || '_earlier', public_name));
        END LOOP;
        FOR own IN SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = earlier AND privilege_type = 'SELECT' LOOP
            EXECUTE format('GRANT SELECT ON %I TO %s', public_name, coalesce(nullif(own.grantee, 0)::regrole::text, 'PUBLIC'));
        END LOOP;
        -- What still stands on it, as a materialized view may, keeps it, and each refresh keeps it current.
        BEGIN
            EXECUTE format('DROP MATERIALIZED VIEW %s', earlier);
        EXCEPTION WHEN dependent_objects_still_exist THEN NULL;
        END;
    END LOOP;
END $$;

-- Hopper deletes no bill, but an operator may, to rebuild from staging.
CREATE FUNCTION refresh_deleted_bills() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO bills_to_refresh
    SELECT array_agg(bill_id) FROM bill_search WHERE NOT EXISTS (SELECT FROM entities_bills WHERE id = bill_id)
    HAVING count(*) > 0;
    UPDATE promote_state SET changes = changes + 1;
    RETURN NULL;
END $$;
CREATE TRIGGER refresh_deleted_bills AFTER DELETE OR TRUNCATE ON entities_bills
FOR EACH STATEMENT EXECUTE FUNCTION refresh_deleted_bills();

INSERT INTO session_totals
SELECT session_id, b.jurisdiction, b.session, b.status, source, count(*), count(*) FILTER (WHERE action_count > 0),
       count(*) FILTER (WHERE has_sponsors), count(*) FILTER (WHERE roll_call_count > 0),
       count(*) FILTER (WHERE has_named_votes), count(*) FILTER (WHERE has_bill_text)
FROM bills_listed b JOIN bills_detailed USING (id) WHERE session_id NOTNULL GROUP BY 1, 2, 3, 4, 5;
INSERT INTO sponsor_totals
SELECT legislator_id, count(*) FILTER (WHERE n <= cardinality(led_by)), count(*) FILTER (WHERE n > cardinality(led_by))
FROM bills_listed JOIN bills_detailed USING (id), unnest(led_by || joined_by) WITH ORDINALITY s (legislator_id, n)
WHERE session_id NOTNULL GROUP BY 1;
