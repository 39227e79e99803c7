-- name: staged
-- A model's reading of a document is no evidence for a selector.
SELECT b.source, b.format, b.session, b.identifier, b.raw_ingest_id, coalesce(b.detail_json, b.list_json) AS payload,
       s.start_year, s.special, s.ordinal
FROM bill_staging b
LEFT JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (b.source, b.jurisdiction, b.session)
LEFT JOIN sessions s ON s.id = n.session_id
WHERE b.jurisdiction = %(state)s AND b.identifier = ANY(%(numbers)s) AND b.retired_at IS NULL AND b.source <> %(model)s
ORDER BY b.as_of DESC, b.record_key

-- name: canonical
-- Only the parts that other sources gave: the site's own are read from staging, as it printed them.
SELECT b.identifier, b.session, s.start_year, s.special, s.ordinal,
       CASE WHEN NOT 'title' = ANY(own.parts) THEN b.title END AS title,
       CASE WHEN NOT 'summary' = ANY(own.parts) THEN b.source_summary END AS summary,
       CASE WHEN NOT 'actions' = ANY(own.parts) THEN b.last_action_date::text END AS last_action_date,
       (SELECT json_agg(json_strip_nulls(json_build_object(
                   'description', description, 'date', action_date, 'chamber', chamber)) ORDER BY position)
        FROM bill_actions WHERE bill_id = b.id AND NOT 'actions' = ANY(own.parts)) AS actions,
       (SELECT json_agg(json_build_array(name, role) ORDER BY role <> 'primary', position) FROM bill_sponsorships
        WHERE bill_id = b.id AND withdrawn_date IS NULL AND NOT 'sponsors' = ANY(own.parts)) AS people,
       (SELECT json_agg(json_build_object('url', url) ORDER BY position) FROM bill_texts
        WHERE bill_id = b.id AND url IS NOT NULL AND source <> %(source)s) AS versions
FROM entities_bills b
JOIN sessions s ON s.id = b.session_id
CROSS JOIN LATERAL (
    SELECT coalesce(array_agg(key), '{}') AS parts FROM jsonb_each_text(b.part_sources)
    WHERE split_part(value, '/', 1) IN (%(source)s, %(model)s)
) own
WHERE b.jurisdiction = %(state)s AND b.identifier = ANY(%(numbers)s) AND NOT b.hidden

-- name: read_lately
SELECT raw_ingest_id FROM bill_staging WHERE source = %s GROUP BY 1 ORDER BY 1 DESC LIMIT 20

-- name: queue_page
INSERT INTO selector_repair_queue AS old (failure_id, source, url, layout, failed, queued_at)
SELECT id, source, location, %s, %s, %s FROM scrape_failures
WHERE md5(subject) = md5(%s) AND resolved_at IS NULL
ON CONFLICT (failure_id) DO UPDATE
SET layout = excluded.layout, failed = excluded.failed,
    status = CASE WHEN old.failed = excluded.failed THEN old.status ELSE 'waiting' END

-- name: queue_document
INSERT INTO extraction_queue AS old (location, jurisdiction, session, sha256, body, failure_id, queued_at)
VALUES (%s, %s, %s, %s, %s, %s, %s)
ON CONFLICT (jurisdiction, location) DO UPDATE
SET session = coalesce(excluded.session, old.session), sha256 = excluded.sha256, body = excluded.body,
    failure_id = excluded.failure_id, queued_at = excluded.queued_at, status = 'pending', error = NULL
WHERE old.sha256 <> excluded.sha256 OR coalesce(excluded.session, old.session) IS DISTINCT FROM old.session
   OR coalesce(excluded.failure_id, old.failure_id) IS DISTINCT FROM old.failure_id
RETURNING xmax = 0
