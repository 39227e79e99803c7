-- name: by_id
SELECT jurisdiction, session, identifier FROM entities_bills WHERE id = %s

-- name: by_source_id
SELECT jurisdiction, session, identifier FROM entities_bills
WHERE id IN (SELECT bill_id FROM bill_source_ids WHERE source_id = %s)

-- name: by_roll_call
SELECT jurisdiction, session, filed_under FROM roll_calls WHERE id = %s

-- name: by_identifier
SELECT s.jurisdiction, coalesce(sessions.name, s.session), s.session FROM staged_records s
LEFT JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session)
LEFT JOIN sessions ON sessions.id = n.session_id
WHERE s.identifier = %(identifier)s AND s.jurisdiction <> ''
UNION SELECT jurisdiction, session, session FROM entities_bills WHERE identifier = %(identifier)s
