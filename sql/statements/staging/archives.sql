-- name: sessions_named
-- The shared name comes first; a source's own name for the session is understood too.
SELECT id, name, closed OR tier IS NOT DISTINCT FROM 'dormant' FROM sessions
WHERE jurisdiction = %(jurisdiction)s AND (lower(name) = lower(%(name)s) OR id IN (
    SELECT session_id FROM session_names WHERE jurisdiction = %(jurisdiction)s AND lower(name) = lower(%(name)s)))
ORDER BY name = %(name)s DESC, lower(name) = lower(%(name)s) DESC, id

-- name: holdings
SELECT s.source, count(*), count(*) FILTER (WHERE s.merged_at IS NULL),
       count(*) FILTER (WHERE s.id IN (SELECT staging_id FROM scrape_failures WHERE resolved_at IS NULL))
FROM session_names n
JOIN {table} s ON (s.source, s.jurisdiction, s.session) = (n.source, n.jurisdiction, n.name)
WHERE n.session_id = %s
GROUP BY 1

-- name: records
SELECT s.source, s.format, s.record_key, s.session, {session_year} AS session_year, s.identifier, s.content_hash,
       coalesce(c.as_of, s.as_of) AS as_of, coalesce(c.copied_at, s.copied_at) AS copied_at,
       s.fetched_at, s.retired_at, s.path_inside, {payload}::text AS payload,
       r.url AS origin_url, r.sha256 AS origin_sha256, r.size AS origin_size, r.fetched_at AS origin_fetched_at
FROM session_names n
JOIN {table} s ON (s.source, s.jurisdiction, s.session) = (n.source, n.jurisdiction, n.name)
LEFT JOIN staging_confirmations c ON c.staging_id = s.id
LEFT JOIN raw_ingest r ON r.id = s.raw_ingest_id
WHERE n.session_id = %s

-- name: remove
WITH removed AS (
    DELETE FROM {table} s USING session_names n
    WHERE (s.source, s.jurisdiction, s.session) = (n.source, n.jurisdiction, n.name) AND n.session_id = %s
    RETURNING s.id
), confirmations AS (
    DELETE FROM staging_confirmations WHERE staging_id IN (SELECT id FROM removed)
)
SELECT count(*) FROM removed

-- name: waiting
SELECT s.source, s.kind, count(*)
FROM session_names n
JOIN staged_records s ON (s.source, s.jurisdiction, s.session) = (n.source, n.jurisdiction, n.name)
WHERE n.session_id = %(session_id)s AND n.source = ANY(%(sources)s) AND (%(all)s OR s.merged_at IS NULL)
GROUP BY 1, 2

-- name: origin
-- A row made here has a filter that no request has, so the check of the bytes never meets it.
WITH found AS (
    SELECT id FROM raw_ingest WHERE url = %(url)s AND sha256 = %(sha256)s AND fetched_at = %(fetched_at)s LIMIT 1
), made AS (
    INSERT INTO raw_ingest (source, url, filter, sha256, size, fetched_at)
    SELECT %(source)s, %(url)s, 'session archive', %(sha256)s, %(size)s, %(fetched_at)s
    WHERE NOT EXISTS (SELECT FROM found)
    RETURNING id
)
SELECT id FROM found UNION ALL SELECT id FROM made

-- name: deletions
SELECT session, identifier, retired_at FROM archived_deletions WHERE archive_id = %s AND source = %s

-- name: published_again
SELECT s.record_key
FROM unnest(%(keys)s::text[], %(times)s::timestamptz[]) AS retired (key, at)
JOIN {table} s ON s.source = %(source)s AND s.record_key = retired.key COLLATE "C"
LEFT JOIN staging_confirmations c ON c.staging_id = s.id
WHERE greatest(s.as_of, s.copied_at, c.as_of, c.copied_at) > retired.at

-- name: retire
UPDATE {table} s SET retired_at = retired.at, merged_at = NULL
FROM unnest(%(keys)s::text[], %(times)s::timestamptz[], %(hashes)s::bytea[]) AS retired (key, at, hash)
WHERE s.source = %(source)s AND s.record_key = retired.key COLLATE "C" AND s.content_hash = retired.hash
  AND s.retired_at IS NULL
