-- name: related
SELECT unnest(also_under || filed_under) FROM roll_calls
WHERE session_id = %(session_id)s AND also_under NOTNULL AND also_under || filed_under && %(identifiers)s::text[]
UNION
SELECT r.filed_under
FROM jsonb_to_recordset(%(numbered)s) AS given (day date, chamber text, number integer, yes integer, no integer, is_official boolean)
CROSS JOIN LATERAL (
    SELECT * FROM roll_calls WHERE (session_id, vote_date, chamber) = (%(session_id)s, given.day, given.chamber) OFFSET 0) r
WHERE r.number = given.number OR is_official AND r.number IS NULL AND (r.yes_count, r.no_count) = (given.yes, given.no)

-- name: bills
SELECT identifier, id FROM entities_bills
WHERE session_id = %(session_id)s AND identifier = ANY(%(identifiers)s) AND NOT hidden

-- name: lines_of_days
SELECT bill_id, day, chamber, description, effective_type
FROM unnest(%s::bigint[], %s::date[]) AS wanted (bill_id, day)
CROSS JOIN LATERAL (
    SELECT chamber, description, effective_type FROM bill_actions a
    WHERE a.bill_id = wanted.bill_id AND coalesce(act_date, action_date) = wanted.day
    OFFSET 0) lines

-- name: deleted_bills
SELECT s.identifier, s.source
FROM session_names n
CROSS JOIN unnest(%(identifiers)s::text[]) AS wanted (identifier)
CROSS JOIN LATERAL (
    SELECT identifier, source FROM bill_staging
    WHERE (source, jurisdiction, session, identifier) = (n.source, n.jurisdiction, n.name, wanted.identifier)
      AND retired_at NOTNULL
    OFFSET 0) s
WHERE n.session_id = %(session_id)s

-- name: stored
SELECT id, bill_id, filed_under, vote_date, chamber, number, yes_count, no_count, motion FROM roll_calls
WHERE session_id = %(session_id)s AND filed_under = ANY(%(identifiers)s) ORDER BY id

-- name: former
SELECT id, filed_under, vote_date, chamber, number, yes_count, no_count, motion FROM former_roll_calls
WHERE session_id = %(session_id)s AND filed_under = ANY(%(identifiers)s) ORDER BY id

-- name: new_ids
SELECT nextval('roll_calls_id_seq') FROM generate_series(1, %s)

-- name: set_aside
WITH gone AS (DELETE FROM roll_calls WHERE id = ANY(%s) RETURNING *)
INSERT INTO former_roll_calls
SELECT id, session_id, filed_under, vote_date, chamber, number, yes_count, no_count, motion FROM gone

-- name: note_merge
UPDATE former_roll_calls SET merged_into = %(kept)s WHERE id = %(lost)s OR merged_into = %(lost)s
