-- name: dead_letters
DELETE FROM scrape_failures WHERE resolved_at < %(cutoff)s

-- name: quota_rows
DELETE FROM quota_usage WHERE period_start + ('1 ' || period)::interval < %(cutoff)s

-- name: ledger_rows
-- Each step keeps its last run, and its last good one. By the first of all, the database knows its backups.
DELETE FROM pipeline_runs
WHERE started_at < %(cutoff)s AND status <> 'running' AND id > (SELECT min(id) FROM pipeline_runs)
  AND id NOT IN (SELECT max(id) FROM pipeline_runs GROUP BY source, step)
  AND id NOT IN (SELECT max(id) FROM pipeline_runs WHERE status = 'ok' GROUP BY source, step)

-- name: raw_bodies
WITH expired AS (
    SELECT id, kept_file FROM raw_ingest r
    WHERE fetched_at < %(cutoff)s AND (body IS NOT NULL OR kept_file IS NOT NULL)
      AND NOT EXISTS (SELECT FROM scrape_failures WHERE raw_ingest_id = r.id AND resolved_at IS NULL)
      AND NOT EXISTS (SELECT FROM pipeline_runs WHERE id = r.run_id AND status = 'running')
)
UPDATE raw_ingest r SET body = NULL, kept_file = NULL FROM expired WHERE r.id = expired.id RETURNING expired.kept_file

-- name: tables_naming_raw_rows
SELECT c.oid::regclass::text FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
WHERE a.attname = 'raw_ingest_id' AND c.relkind IN ('r', 'p') AND NOT c.relispartition
  AND c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())

-- name: raw_rows
-- The check of the bytes reads the last row of each request, so that one always stays.
DELETE FROM raw_ingest r
WHERE fetched_at < %(cutoff)s
  AND EXISTS (SELECT FROM raw_ingest later WHERE later.url = r.url AND later.filter = r.filter AND later.id > r.id)
  AND NOT EXISTS (SELECT FROM pipeline_runs WHERE id = r.run_id AND status = 'running')
  AND NOT EXISTS (SELECT FROM ({in_use}) used WHERE raw_ingest_id = r.id)
