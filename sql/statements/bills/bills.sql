-- name: unmapped_sessions
SELECT source, jurisdiction, session, mode() WITHIN GROUP (ORDER BY session_year)
FROM staged_records s
WHERE (%(all)s OR merged_at IS NULL) AND session NOTNULL AND jurisdiction <> '' AND NOT EXISTS (
    SELECT FROM session_names n WHERE (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session))
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3

-- name: queue_confirmed
-- A newer date on an unchanged record matters only where it may overtake a rival.
WITH seen AS (
    UPDATE staging_confirmations c SET pending = false
    FROM {table} s
    WHERE c.pending AND s.id = c.staging_id
    RETURNING s.format, s.source, s.jurisdiction, s.session, s.identifier, coalesce(c.promoted_as_of, s.as_of) AS was
)
INSERT INTO bills_to_remerge
SELECT DISTINCT n.session_id, seen.identifier
FROM seen
JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (seen.source, seen.jurisdiction, seen.session)
WHERE EXISTS (
    SELECT FROM {table} rival
    WHERE (rival.source, rival.jurisdiction, rival.session, rival.identifier)
          = (seen.source, seen.jurisdiction, seen.session, seen.identifier)
      AND rival.format <> seen.format
      AND seen.was <= coalesce((SELECT as_of FROM staging_confirmations WHERE staging_id = rival.id), rival.as_of))
ON CONFLICT DO NOTHING

-- name: sessions_with_work
WITH staged AS (
    SELECT DISTINCT source, jurisdiction, session FROM staged_records
    WHERE session NOTNULL AND (%(all)s OR merged_at IS NULL)
)
SELECT id, jurisdiction, name, start_year, end_year, special, ordinal FROM sessions
WHERE jurisdiction = ANY(%(jurisdictions)s)
  AND (%(year)s::integer IS NULL OR %(year)s BETWEEN start_year AND end_year)
  AND (id IN (SELECT session_id FROM bills_to_remerge) OR id IN (
      SELECT n.session_id FROM staged s
      JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session)
      WHERE s.source = ANY(%(sources)s)))
ORDER BY jurisdiction, start_year DESC, name

-- name: bills_with_work
-- Each bill with the bytes waiting for it, and whether any of them is from a source that is not excluded.
SELECT identifier, sum(size), bool_or(live)
FROM (
    SELECT s.identifier, s.size, s.source <> ALL(%(excluded)s) AS live
    FROM session_names n
    JOIN staged_records s ON (s.source, s.session) = (n.source, n.name) AND s.jurisdiction = %(jurisdiction)s
    WHERE n.session_id = %(session_id)s AND n.source = ANY(%(sources)s) AND (%(all)s OR s.merged_at IS NULL)
      AND (%(only)s::bigint[] IS NULL OR s.id = ANY(%(only)s))
    UNION ALL
    -- Their size is a guess, which keeps a batch with many texts and votes within bounds.
    SELECT identifier, 50000, false FROM bills_to_remerge
    WHERE session_id = %(session_id)s AND (for_new_links OR NOT %(links_only)s)
) waiting
GROUP BY identifier ORDER BY identifier

-- name: staged_since
SELECT CASE WHEN session IS NULL THEN 'members' ELSE 'bills' END AS stage, array_agg(id) AS ids,
       array_agg(DISTINCT jurisdiction) AS states
FROM staged_records
WHERE merged_at IS NULL AND id > %s AND source = ANY(%s) GROUP BY 1 ORDER BY 1 DESC

-- name: analyse_staging
-- Straight after a large load the planner believes that few rows wait, and would read them all for each batch.
ANALYZE (SKIP_LOCKED) {table} (id, source, jurisdiction, session, identifier, merged_at)

-- name: staged_rows
-- Probes the index once for each bill, however stale the planner's statistics are after a load.
SELECT s.id, s.source, s.format, s.record_key, s.identifier, s.content_hash,
       coalesce(c.as_of, s.as_of), coalesce(c.copied_at, s.copied_at),
       s.merged_at IS NULL, s.retired_at IS NOT NULL,
       CASE WHEN s.source <> ALL(%(excluded)s) THEN {payload}::text END
FROM session_names n
CROSS JOIN unnest(%(identifiers)s::text[]) AS wanted (identifier)
CROSS JOIN LATERAL (
    SELECT * FROM {table}
    WHERE (source, jurisdiction, session, identifier) = (n.source, n.jurisdiction, n.name, wanted.identifier)
    OFFSET 0) s
LEFT JOIN LATERAL (SELECT * FROM staging_confirmations WHERE staging_id = s.id OFFSET 0) c ON true
WHERE n.session_id = %(session_id)s

-- name: staged_beside_bills
SELECT s.kind, s.identifier, bool_or(s.merged_at IS NULL)
FROM session_names n
CROSS JOIN unnest(%(identifiers)s::text[]) AS wanted (identifier)
CROSS JOIN LATERAL (
    SELECT * FROM staged_records
    WHERE (source, jurisdiction, session, identifier) = (n.source, n.jurisdiction, n.name, wanted.identifier)
      AND kind <> 'bill' OFFSET 0) s
WHERE n.session_id = %(session_id)s GROUP BY 1, 2

-- name: mark_merged
-- A record that changed since it was read has a new id, and so stays pending.
UPDATE {table} SET merged_at = %s WHERE id = ANY(%s) AND merged_at IS NULL AND retired_at IS {retired} NULL

-- name: share_outcomes
-- A bill that was replaced shows the status of the bill that took its place.
WITH wanted AS (
    SELECT b.id, b.status AS was, coalesce(twin.own_status, b.own_status) AS status
    FROM entities_bills b
    LEFT JOIN entities_bills twin
        ON twin.session_id = b.session_id AND twin.identifier = b.substituted_by AND NOT twin.hidden
       -- Two bills can each name the other, when a substitution was undone and made the other way.
       AND twin.substituted_by IS DISTINCT FROM b.identifier
    WHERE b.session_id = %(session_id)s AND b.substituted_by IS NOT NULL
      AND (b.identifier = ANY(%(identifiers)s) OR b.substituted_by = ANY(%(identifiers)s))
)
UPDATE entities_bills b SET status = wanted.status
FROM wanted WHERE b.id = wanted.id AND b.status <> wanted.status
RETURNING b.id, wanted.was, b.status

-- name: enqueue
INSERT INTO scoring_queue (bill_id) SELECT unnest(%s::bigint[])
ON CONFLICT (bill_id) DO UPDATE SET status = 'pending', enqueued_at = now(), attempts = 0, error = NULL
WHERE scoring_queue.status <> 'pending' OR scoring_queue.attempts > 0

-- name: enqueue_missing
INSERT INTO scoring_queue (bill_id) SELECT unnest(%s::bigint[]) ON CONFLICT DO NOTHING

-- name: session_total
SELECT count(*) FROM {table} t JOIN entities_bills b ON b.id = t.bill_id WHERE b.session_id = %(session_id)s AND NOT b.hidden

-- name: measure_coverage
-- A bill counts as resolved when its lead sponsor is: the first primary person, or any where no person is primary.
INSERT INTO sponsor_coverage AS old (session_id, naming_a_person, resolved)
SELECT %(session_id)s, count(*), count(*) FILTER (WHERE linked)
FROM entities_bills b
-- A plain join would read every session's sponsors.
CROSS JOIN LATERAL (
    SELECT coalesce((array_agg(s.legislator_id IS NOT NULL ORDER BY s.position) FILTER (WHERE s.role = 'primary'))[1],
                    bool_or(s.legislator_id IS NOT NULL)) AS linked
    FROM bill_sponsorships s WHERE s.bill_id = b.id AND s.is_person HAVING count(*) > 0
) sponsors
WHERE b.session_id = %(session_id)s AND NOT b.hidden
ON CONFLICT (session_id) DO UPDATE
SET naming_a_person = excluded.naming_a_person, resolved = excluded.resolved,
    previous_share = old.resolved::float / nullif(old.naming_a_person, 0)

-- name: latest_actions
-- A later date on an action is the day on which a law takes effect, not news.
SELECT s.id, (SELECT max(last_action_date) FROM entities_bills
              WHERE session_id = s.id AND last_action_date <= %s AND own_status <> 'ENACTED')
FROM sessions s

-- name: close_sessions
UPDATE sessions s SET closed = given.closed, adjourned_at = given.adjourned_at
FROM unnest(%s::integer[], %s::boolean[], %s::timestamptz[]) AS given (id, closed, adjourned_at)
WHERE s.id = given.id AND (s.closed, s.adjourned_at) IS DISTINCT FROM (given.closed, given.adjourned_at)

-- name: queue_rest
INSERT INTO bills_to_remerge SELECT %s, unnest(%s::text[]) ON CONFLICT DO NOTHING

-- name: queue_relinked
INSERT INTO bills_to_remerge
SELECT session_id, identifier FROM entities_bills
WHERE session_id = %(session_id)s AND id IN (SELECT bill_id FROM bill_sponsorships WHERE sponsor_key = ANY(%(keys)s))
UNION
SELECT session_id, filed_under FROM roll_calls r
WHERE session_id = %(session_id)s AND EXISTS (SELECT FROM votes WHERE roll_call_id = r.id AND voter_key = ANY(%(keys)s))
ON CONFLICT (session_id, identifier) DO UPDATE SET for_new_links = true

-- name: link_own_relations
UPDATE bill_relations r SET related_bill_id = found.id
FROM (SELECT bill_id, position, b.id FROM bill_relations r
      CROSS JOIN LATERAL (
          SELECT id FROM entities_bills
          WHERE (jurisdiction, session, identifier) = (%(jurisdiction)s, r.session, r.identifier) OFFSET 0) b
      WHERE bill_id = ANY(%(bill_ids)s) AND related_bill_id IS NULL) found
WHERE (r.bill_id, r.position) = (found.bill_id, found.position) AND r.bill_id = ANY(%(bill_ids)s)

-- name: link_relations_to
-- Probes the index once for each bill. Straight after a load the planner believes that few relations are open, and
-- would try each against every bill.
UPDATE bill_relations r SET related_bill_id = found.id
FROM (SELECT open.ctid AS place, b.id FROM entities_bills b
      CROSS JOIN LATERAL (
          SELECT ctid, bill_id FROM bill_relations
          WHERE (identifier, session) = (b.identifier, b.session) AND related_bill_id IS NULL OFFSET 0) open
      WHERE b.id = ANY(%(bill_ids)s)
        AND (SELECT jurisdiction FROM entities_bills WHERE id = open.bill_id) = %(jurisdiction)s OFFSET 0) found
WHERE r.ctid = found.place
