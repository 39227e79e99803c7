-- name: database
-- A row's `xmin` changes whenever the row does, but only within one database.
SELECT 'entities_bills'::regclass::oid, oid, (SELECT min(applied_at)::text FROM schema_migrations)
FROM pg_database WHERE datname = current_database()

-- name: tables
-- All but the ledger, and the large tables that no page shows or whose changes mark a row of another.
SELECT oid::regclass::text FROM pg_class
WHERE relkind IN ('r', 'm') AND relnamespace = current_schema()::regnamespace AND pg_has_role(relowner, 'USAGE')
  AND relname !~ '^raw_|_(bill|member|roll_call|text)_staging$' AND relname NOT IN (
      'pipeline_runs', 'bill_actions', 'bill_sponsorships', 'bill_subjects', 'bill_documents', 'bill_source_ids',
      'bill_events', 'bill_search', 'scoring_queue', 'votes', 'member_vote_days', 'campaign_contributions')

-- name: stamp_of
SELECT $name${table}$name$, count(*), sum(hashtext(xmin::text)) FROM {table}

-- name: tables_with
SELECT c.oid::regclass::text, attname::text FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
WHERE attname = ANY(%(columns)s) AND relkind IN ('r', 'm') AND relnamespace = current_schema()::regnamespace
  AND relname <> ALL(%(but)s) AND pg_has_role(relowner, 'USAGE')
ORDER BY 1, 2

-- name: rows_of
SELECT {column}::bigint AS id, hashtext(concat(tableoid, ' ', xmin)) AS version FROM {table}

-- name: stamp_names
-- What any page of a legislature may show of its members and committees.
CREATE TEMPORARY TABLE stamped_names ON COMMIT DROP AS
SELECT jurisdiction, sum(version) AS version FROM (
    SELECT l.jurisdiction, hashtext(concat_ws('|', l.id, slug, display_name, l.hidden, p.hidden, l.state, l.district, photo))
    FROM entities_legislators l JOIN people p ON p.slug = l.people_slug
    LEFT JOIN unnest(%(photos)s::text[]) photo ON photo = slug
    UNION ALL
    SELECT jurisdiction, hashtext(concat_ws('|', person_id, position, t.district, end_date))
    FROM people_offices t JOIN entities_legislators ON people_slug = person_id
    UNION ALL
    SELECT jurisdiction, hashtext(c::text) FROM committees c) shown (jurisdiction, version)
GROUP BY 1

-- name: stamp_bills
-- What a list shows of a bill. A refresh rewrites its row in `bills_detailed` whenever one of its parts has changed.
CREATE TEMPORARY TABLE stamped_bills ON COMMIT DROP AS
SELECT b.id, b.session_id, b.jurisdiction, b.session, b.identifier, b.substituted_by, led_by || joined_by AS signers,
       CASE WHEN roll_call_count > 0 THEN hashtext(concat(b.id, b.session, b.title)) END AS voted_title,
       hashtext(concat_ws(' ', b.id, b.xmin, d.xmin, n.version, l.expired, l.outcome_unknown,
           CASE WHEN l.outcome_unknown OR l.status = 'SENT_TO_EXECUTIVE' THEN l.last_seen_at::date END)) AS version
FROM entities_bills b LEFT JOIN bills_detailed d USING (id) LEFT JOIN mv_bills_list l USING (id)
LEFT JOIN stamped_names n ON n.jurisdiction = b.jurisdiction
WHERE NOT b.hidden;
ANALYZE stamped_bills (id, session_id, substituted_by)

-- name: shared_text
SELECT coalesce(sum(version), 0)::bigint FROM (
    SELECT hashtext(concat(m.xmin, ' ', one.version, ' ', other.version))
    FROM (SELECT xmin, bill_id, other_bill_id FROM bill_similarities
          UNION ALL SELECT xmin, bill_id, other_bill_id FROM summary_matches
          UNION ALL SELECT xmin, bill_id, NULL FROM bill_families) m
    LEFT JOIN stamped_bills one ON one.id = bill_id LEFT JOIN stamped_bills other ON other.id = other_bill_id) m (version)

-- name: bills
WITH shown AS (
    {rows}
    UNION ALL
    SELECT bill_id, hashint8(related_bill_id) FROM bill_relations
    WHERE related_bill_id NOTNULL AND related_bill_id NOT IN (SELECT id FROM entities_bills WHERE hidden)
    UNION ALL
    SELECT b.id, o.version FROM stamped_bills b
    JOIN stamped_bills o ON (o.session_id, o.identifier) = (b.session_id, b.substituted_by) WHERE b.substituted_by NOTNULL
    UNION ALL
    SELECT id, hashtext(%(shared_text)s::text) FROM (
        SELECT unnest(ARRAY[bill_id, other_bill_id]) FROM bill_similarities
        UNION SELECT unnest(ARRAY[bill_id, other_bill_id]) FROM summary_matches
        UNION SELECT bill_id FROM bill_families) sharing (id)
    UNION ALL
    SELECT bill_id, hashtext(m.xmin::text) FROM meeting_bills JOIN meetings m ON m.id = meeting_id
    UNION ALL
    SELECT bill_id, hashtext(t.xmin::text) FROM roll_calls r JOIN roll_call_tallies t ON roll_call_id = r.id
), of_session AS (
    SELECT id, hashtext(concat(s, EXISTS (SELECT FROM session_totals WHERE session_id = s.id AND with_votes > 0))) AS version
    FROM sessions s
)
SELECT b.id, b.version::bigint + s.version + coalesce(more.version, 0)
FROM stamped_bills b JOIN of_session s ON s.id = session_id
LEFT JOIN (SELECT id, sum(version) AS version FROM shown GROUP BY 1) more ON more.id = b.id
ORDER BY b.id

-- name: votes
-- A refresh rewrites a roll call's tally whenever its names, or its session's attendance, may have changed.
SELECT r.id, r.jurisdiction || '/' || r.session, hashtext(concat_ws(' ', r.id, r.xmin, t.xmin, n.version, b.voted_title))
FROM roll_calls r JOIN roll_call_tallies t ON t.roll_call_id = r.id
LEFT JOIN stamped_names n ON n.jurisdiction = r.jurisdiction LEFT JOIN stamped_bills b ON b.id = r.bill_id
WHERE r.bill_id IS NULL OR b.id NOTNULL ORDER BY r.id

-- name: lists
-- In the order of `session_bills`.
SELECT jurisdiction || '/' || session || '/' || (place / %(per_page)s + 1), sum(hashtext(concat_ws(' ', place, version, pages)))
FROM (
    SELECT *, row_number() OVER (by_session ORDER BY split_part(identifier, ' ', 1) COLLATE "C", length(identifier),
                                 identifier COLLATE "C") - 1 AS place,
           (count(*) OVER by_session - 1) / %(per_page)s AS pages
    FROM (SELECT session_id, jurisdiction, session, identifier, version FROM stamped_bills) b
    WINDOW by_session AS (PARTITION BY session_id)) placed
GROUP BY 1

-- name: sessions
SELECT jurisdiction || '/' || session, sum(version) FROM stamped_bills GROUP BY 1

-- name: members
SELECT jurisdiction, sum(hashtext(concat_ws(' ', l.id, l.xmin, p.xmin, n.version)))
FROM entities_legislators l JOIN people p ON p.slug = l.people_slug JOIN stamped_names n USING (jurisdiction) GROUP BY 1

-- name: people
-- A score is drawn against those of the member's peers, and a vote is shown with its bill's title.
-- By legislature, so that the pages which are made together list the same bills and votes.
WITH shown AS (
    {rows}
    UNION ALL SELECT unnest(signers), version FROM stamped_bills
), of_legislature AS (
    SELECT jurisdiction, sum(version)::bigint AS version FROM (
        SELECT jurisdiction, hashtext(s.xmin::text) FROM legislator_scores s JOIN entities_legislators ON id = legislator_id
        UNION ALL SELECT jurisdiction, hashtext(xmin::text) FROM roll_call_tallies
        UNION ALL SELECT jurisdiction, voted_title FROM stamped_bills WHERE voted_title NOTNULL) rows (jurisdiction, version)
    GROUP BY 1
)
SELECT slug, sum(hashtext(concat_ws(' ', p.xmin, l.xmin, terms.version, n.version, more.version,
           CASE WHEN l.jurisdiction = %(congress)s THEN money.version END,
           CASE WHEN EXISTS (SELECT FROM votes WHERE legislator_id = l.id OFFSET 0) OR l.id IN (SELECT legislator_id FROM legislator_scores)
                THEN j.version END)))
FROM (SELECT concat(money_change, ' ', (SELECT sum(hashtext(xmin::text)) FROM money_promotions)) FROM promote_state) money (version),
     people p
LEFT JOIN entities_legislators l ON l.people_slug = p.slug
LEFT JOIN (SELECT person_id, sum(hashtext(xmin::text)) AS version FROM people_offices GROUP BY 1) terms ON person_id = slug
LEFT JOIN (SELECT id, sum(version) AS version FROM shown GROUP BY 1) more ON more.id = l.id
LEFT JOIN stamped_names n ON n.jurisdiction = l.jurisdiction
LEFT JOIN of_legislature j ON j.jurisdiction = l.jurisdiction
WHERE NOT p.hidden GROUP BY slug ORDER BY min(l.jurisdiction), slug

-- name: stamp_meetings
CREATE TEMPORARY TABLE stamped_meetings ON COMMIT DROP AS
SELECT m.id, committee_id, meeting_date, hashtext(concat(m.id, ' ', m.xmin)) + coalesce(listed.version, 0) AS version
FROM meetings m LEFT JOIN (
    SELECT meeting_id, sum(hashtext(concat(b.id, b.session, b.title))) AS version
    FROM meeting_bills JOIN entities_bills b ON b.id = bill_id AND NOT hidden GROUP BY 1) listed ON meeting_id = m.id

-- name: committees
SELECT c.id, c.jurisdiction, coalesce(shown.version, 0)::bigint + CASE WHEN c.jurisdiction = %(congress)s THEN money ELSE 0 END
FROM (SELECT hashtext(concat(money_change, ' ', (SELECT sum(hashtext(xmin::text)) FROM money_promotions)))
      FROM promote_state) gifts (money),
     committees c
LEFT JOIN (
    SELECT committee_id, sum(version) AS version FROM (
        SELECT committee_id, hashtext(m::text) FROM committee_memberships m
        UNION ALL
        SELECT committee_id, version FROM bill_committees JOIN stamped_bills ON id = bill_id
        WHERE pending OR reported_date IS NOT NULL
        UNION ALL
        SELECT committee_id, hashtext(concat(version, meeting_date < %(today)s)) FROM stamped_meetings) rows (committee_id, version)
    GROUP BY 1) shown ON committee_id = c.id
WHERE duplicate_of IS NULL ORDER BY c.id
