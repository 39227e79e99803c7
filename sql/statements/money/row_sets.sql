-- name: open
INSERT INTO staged_pulls (source, table_name, format, period, part, as_of, copied_at, sha256, version_as_of)
SELECT %(source)s, %(table)s, %(format)s, %(period)s, %(part)s, %(as_of)s, %(copied_at)s, %(sha256)s, %(as_of)s
WHERE NOT EXISTS (
    SELECT FROM staged_pulls WHERE (table_name, period, format, part) = (%(table)s, %(period)s, %(format)s, %(part)s))

-- name: find
SELECT id, row_count, as_of, copied_at, sha256 FROM staged_pulls
WHERE (table_name, period, format, part) = (%(table)s, %(period)s, %(format)s, %(part)s)

-- name: close
UPDATE staged_pulls
SET as_of = %(as_of)s, copied_at = %(copied_at)s, sha256 = %(sha256)s, raw_ingest_id = %(raw_ingest_id)s,
    row_count = %(rows)s, version = version + %(changed)s::integer,
    version_as_of = CASE WHEN %(changed)s THEN %(as_of)s ELSE version_as_of END
WHERE id = %(id)s

-- name: count_keys
SELECT count(DISTINCT {key}) FROM {table} WHERE {within}

-- name: drop_repeats
-- Which of them stays does not depend on their order in the file.
DELETE FROM {table} WHERE {within} AND ctid = ANY(ARRAY(
    SELECT unnest((array_agg(ctid ORDER BY t::text COLLATE "C" DESC))[2:]) FROM {table} t
    WHERE {within} AND {key} IN (SELECT {key} FROM {table} WHERE {within} GROUP BY 1 HAVING count(*) > 1)
    GROUP BY {key}))

-- name: spare
-- A row that has gone bad does not take its good copy with it.
INSERT INTO incoming SELECT * FROM {table}
WHERE {within} AND {key}::text IN (SELECT unnest(%s::text[]) EXCEPT SELECT {key}::text FROM incoming)

-- name: formats
SELECT DISTINCT format FROM staged_pulls WHERE table_name = %s AND period = %s

-- name: member_fec_ids
-- Of those who sit, or who have sat since the cycle began.
SELECT DISTINCT f.fec_candidate_id FROM legislator_fec_ids f JOIN entities_legislators l ON l.id = f.legislator_id
WHERE NOT l.hidden AND (l.active OR EXISTS (
    SELECT FROM people_offices WHERE person_id = l.people_slug AND end_date > make_date(%s - 1, 1, 3)))
ORDER BY 1

-- name: last_reads
-- Of the steps that bring the money itself. What only ever came from files, or for a named period, is never late.
SELECT source, coalesce(max(finished_at) FILTER (WHERE status = 'ok'), min(started_at)) FROM pipeline_runs
WHERE (source, step) IN (SELECT * FROM unnest(%s::text[], %s::text[])) AND scope = ''
GROUP BY 1 ORDER BY 1
