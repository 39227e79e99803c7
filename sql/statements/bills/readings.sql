-- name: note
INSERT INTO session_readings (source, jurisdiction, session, series, bills, as_of, is_final)
VALUES (%s, %s, %s, %s, %s, %s, %s)

-- name: note_poll
INSERT INTO session_readings (source, jurisdiction, session, series, as_of)
SELECT n.source, n.jurisdiction, n.name, '', %(now)s FROM session_names n JOIN sessions s ON s.id = session_id
WHERE n.source = %(source)s AND n.jurisdiction = ANY(%(states)s) AND s.end_year >= %(first_year)s

-- name: take_promoted
WITH taken AS (
    UPDATE session_readings r SET session_id = n.session_id FROM session_names n
    WHERE r.session_id IS NULL AND (n.source, n.jurisdiction, n.name) = (r.source, r.jurisdiction, r.session)
      AND NOT EXISTS (SELECT FROM exclusion_lists e WHERE e.source = r.source AND r.jurisdiction = ANY(e.states))
      AND (r.source, r.jurisdiction, r.session) NOT IN (
          SELECT source, jurisdiction, session FROM bill_staging WHERE merged_at IS NULL
          UNION SELECT source, jurisdiction, session FROM details_due WHERE NOT from_file)
    RETURNING r.session_id
)
SELECT DISTINCT session_id FROM taken

-- name: drop_outdone
DELETE FROM session_readings r WHERE session_id = ANY(%s) AND EXISTS (
    SELECT FROM session_readings better
    WHERE (better.session_id, better.source) = (r.session_id, r.source)
      AND better.is_final >= r.is_final AND (better.bills IS NULL OR better.series = r.series AND better.bills >= r.bills)
      AND (better.as_of, coalesce(better.bills, 2147483647), better.ctid) > (r.as_of, coalesce(r.bills, 2147483647), r.ctid))

-- name: of_sessions
SELECT session_id, series, bills, as_of, is_final FROM session_readings WHERE session_id = ANY(%s) ORDER BY 1, as_of DESC

-- name: bills_in_session
SELECT count(*) FROM entities_bills WHERE session_id = %s AND NOT hidden

-- name: confirm
-- Says whether that changes which bills have expired.
WITH given AS (
    SELECT * FROM unnest(%s::integer[], %s::timestamptz[], %s::boolean[]) AS given (session_id, confirmed_at, is_final)
), written AS (
    INSERT INTO session_confirmations AS old SELECT * FROM given
    ON CONFLICT (session_id) DO UPDATE SET confirmed_at = excluded.confirmed_at, is_final = excluded.is_final
    WHERE old IS DISTINCT FROM excluded
)
SELECT bool_or(((given.is_final OR given.confirmed_at >= adjourned_at) IS TRUE)
               <> ((old.is_final OR old.confirmed_at >= adjourned_at) IS TRUE))
FROM given JOIN sessions ON id = session_id AND adjourned_at NOTNULL
LEFT JOIN session_confirmations old USING (session_id)

-- name: refresh_seen_again
-- A bill that came again unchanged is rewritten only where that may settle its outcome.
INSERT INTO bills_to_refresh
SELECT array_agg(b.id) FROM staging_confirmations c
JOIN bill_staging s ON s.id = c.staging_id
JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session)
JOIN sessions ON sessions.id = n.session_id AND c.as_of >= adjourned_at
JOIN entities_bills b ON (b.session_id, b.identifier) = (n.session_id, s.identifier)
JOIN mv_bills_list l ON l.id = b.id AND l.outcome_unknown
WHERE c.pending HAVING count(*) > 0
