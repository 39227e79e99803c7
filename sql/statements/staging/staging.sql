-- name: holdings
SELECT s.record_key, s.id, s.content_hash, coalesce(c.as_of, s.as_of),
       coalesce(c.copied_at, s.copied_at), s.retired_at
FROM jsonb_array_elements_text(%s) AS wanted (key)
CROSS JOIN LATERAL (
    SELECT * FROM {kind}_staging WHERE source = %s AND record_key = wanted.key COLLATE "C" LIMIT 1) s
LEFT JOIN LATERAL (SELECT * FROM staging_confirmations WHERE staging_id = s.id LIMIT 1) c ON true

-- name: read_dates
SELECT coalesce(c.as_of, s.as_of) FROM {table} s LEFT JOIN staging_confirmations c ON c.staging_id = s.id
WHERE (source, jurisdiction, session, format) = (%s, %s, %s, %s) AND strpos(record_key, %s) = 0 ORDER BY 1 DESC

-- name: confirm_newer
INSERT INTO staging_confirmations AS old SELECT id, as_of, copied_at, true FROM newer
ON CONFLICT (staging_id) DO UPDATE
SET as_of = excluded.as_of, copied_at = excluded.copied_at, pending = true,
    promoted_as_of = CASE WHEN old.pending THEN old.promoted_as_of ELSE old.as_of END
WHERE (excluded.as_of, excluded.copied_at) > (old.as_of, old.copied_at)

-- name: confirm
WITH newer (id, as_of, copied_at) AS (
    SELECT (r ->> 0)::bigint, (r ->> 1)::timestamptz, (r ->> 2)::timestamptz FROM jsonb_array_elements(%s) r
) {confirm}

-- name: copies
SELECT wanted.key, coalesce(c.as_of, s.as_of), coalesce(c.copied_at, s.copied_at), content_hash, id,
       {payload}::text
FROM jsonb_array_elements_text(%(keys)s) AS wanted (key)
CROSS JOIN LATERAL (
    SELECT * FROM {kind}_staging WHERE source = %(source)s AND (
        record_key = wanted.key COLLATE "C"
        OR record_key BETWEEN (wanted.key || %(earlier)s COLLATE "C")
                          AND (wanted.key || %(earlier)s || 'g' COLLATE "C"))
    OFFSET 0) s
LEFT JOIN LATERAL (SELECT * FROM staging_confirmations WHERE staging_id = s.id LIMIT 1) c ON true

-- name: save_fields
INSERT INTO vendor_fields AS old VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT (source, format)
DO UPDATE SET records = old.records + excluded.records, ever = excluded.ever, always = excluded.always,
              new = excluded.new, gone = excluded.gone, changed_on = excluded.changed_on

-- name: add_dead_letter
INSERT INTO scrape_failures AS old (source, step, stage, location, subject, error, payload,
                                    raw_ingest_id, staging_id, as_of, first_failed_at, last_failed_at)
VALUES (%(source)s, %(step)s, %(stage)s, %(location)s, %(subject)s, %(error)s, %(payload)s,
        %(raw_ingest_id)s, %(staging_id)s, %(as_of)s, %(now)s, %(now)s)
ON CONFLICT (md5(subject)) WHERE resolved_at IS NULL DO UPDATE
SET error = excluded.error, payload = excluded.payload, raw_ingest_id = excluded.raw_ingest_id,
    staging_id = excluded.staging_id, last_failed_at = excluded.last_failed_at,
    as_of = greatest(old.as_of, excluded.as_of), retry_count = old.retry_count + 1

-- name: note_due
INSERT INTO details_due AS old (source, jurisdiction, session, identifier, priority, from_file)
VALUES (%s, %s, %s, %s, %s, %s)
ON CONFLICT (source, jurisdiction, session, identifier) DO UPDATE
SET priority = greatest(old.priority, excluded.priority), from_file = old.from_file AND excluded.from_file,
    queued_at = clock_timestamp()

-- name: bill_fields
SELECT DISTINCT ON (identifier) identifier, field
FROM bill_staging, LATERAL (SELECT coalesce(detail_json, list_json) -> %s::text OFFSET 0) f (field)
WHERE (source, jurisdiction, session) = (%s, %s, %s) AND retired_at IS NULL
  AND field NOT IN ('null', '[]')
ORDER BY identifier, strpos(record_key, %s), as_of DESC, content_hash
