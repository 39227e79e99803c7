-- name: bill
SELECT id, session_id, jurisdiction, session, identifier, title, status, source, part_sources, hidden,
       prism_bill_id, nyleg_bill_id, openstates_bill_id, legiscan_bill_id, alison_bill_id, registry_bill_id
FROM entities_bills WHERE (jurisdiction, session, identifier) = (%s, %s, %s)

-- name: records
SELECT '{kind}' AS kind, s.source, s.format, s.jurisdiction, s.session, s.identifier, s.fetched_at, s.merged_at,
       s.retired_at, s.raw_ingest_id, s.path_inside, coalesce(c.as_of, s.as_of) AS as_of,
       coalesce(sessions.name, s.session) AS shared_session, r.url, encode(r.sha256, 'hex') AS sha256, r.kept_file,
       r.run_id {payload}
FROM {kind}_staging s
LEFT JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session)
LEFT JOIN sessions ON sessions.id = n.session_id
LEFT JOIN raw_ingest r ON r.id = s.raw_ingest_id
LEFT JOIN staging_confirmations c ON c.staging_id = s.id
WHERE (s.jurisdiction, coalesce(sessions.name, s.session), s.identifier) = (%s, %s, %s)
ORDER BY s.source, s.format, s.id

-- name: events
SELECT * FROM bill_events WHERE bill_id = %s ORDER BY id
