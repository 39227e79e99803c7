-- name: coverage
SELECT b.*, coalesce(naming_a_person, 0) AS naming_a_person, coalesce(resolved, 0) AS resolved
FROM (
    SELECT source, jurisdiction, session_id, count(*) AS bills, count(source_summary) AS summaries,
           count(t.bill_id) AS texts, count(prism_summary) AS scored
    FROM entities_bills LEFT JOIN (SELECT DISTINCT bill_id FROM bill_texts) t ON t.bill_id = id
    WHERE NOT hidden GROUP BY 1, 2, 3
) b LEFT JOIN sponsor_coverage USING (session_id)

-- name: staged
SELECT jurisdiction, count(*) AS total, count(*) FILTER (WHERE merged_at IS NULL) AS waiting
FROM {kind}_staging WHERE source = %s GROUP BY 1 ORDER BY 1

-- name: staged_rows
SELECT id, jurisdiction, format, record_key, {label} AS label, as_of, merged_at, retired_at
FROM {kind}_staging
WHERE source = %(source)s AND id < %(before)s AND jurisdiction = coalesce(%(state)s, jurisdiction)
  AND (merged_at IS NULL OR NOT %(waiting)s)
  AND (%(text)s = '' OR strpos(lower(record_key || ' ' || {label}), lower(%(text)s)) > 0)
ORDER BY id DESC LIMIT %(limit)s

-- name: staged_row
SELECT s.*, {label} AS label, r.url
FROM {kind}_staging s LEFT JOIN (SELECT id AS raw_ingest_id, url FROM raw_ingest) r USING (raw_ingest_id)
WHERE source = %s AND id = %s

-- name: legislators
SELECT l.id, display_name AS name, state, chamber, district, party, active
FROM entities_legislators l JOIN people ON slug = people_slug WHERE NOT l.hidden

-- name: events_of_run
SELECT jurisdiction, session, identifier, title, jsonb_object_agg(kind, detail) AS events
FROM bill_events e JOIN entities_bills b ON b.id = bill_id
WHERE e.id > %s AND run_id = %s GROUP BY b.id ORDER BY bool_or(kind = 'created'), min(e.id)

-- name: recent_runs
SELECT id, source, step, status, started_at, read, inserted + updated AS changed
FROM pipeline_runs
WHERE status <> 'running' AND step ~ '^(import|ingest|promote|score)'
ORDER BY id DESC LIMIT %s

-- name: letters
SELECT id, source, step, stage, location, error, retry_count, last_failed_at, remaining,
       length(kept) AS size, substring(kept FOR %(shown)s) AS payload
FROM (
    SELECT *, count(*) OVER () AS remaining FROM scrape_failures
    WHERE resolved_at IS NULL AND id < %(before)s ORDER BY id DESC LIMIT %(limit)s
) letter
CROSS JOIN LATERAL (
    SELECT coalesce(payload, (SELECT body FROM raw_ingest WHERE id = raw_ingest_id AND stage = 'file')) AS kept
) whole
ORDER BY id DESC

-- name: careers
SELECT key, concat_ws('; ', 'born ' || birth_date, string_agg(
    concat_ws(' ', o.name, t.district, '(' || t.party || ')',
              'from ' || start_date, 'until ' || end_date), '; ' ORDER BY position))
FROM person_keys JOIN people ON slug = people_slug
JOIN people_offices t ON person_id = slug JOIN offices o ON o.id = office_id
WHERE key = ANY(%s) GROUP BY key, birth_date
