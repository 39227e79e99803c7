-- name: known
SELECT kind, fingerprints, staging_ids FROM known_files WHERE (source, jurisdiction) = (%(source)s, %(jurisdiction)s)

-- name: confirm
-- A record with no stamp keeps the date that is inside it, and is ordered by when it was copied.
WITH standing AS (
    SELECT s.id, s.format, s.session, s.identifier, s.as_of AS staged_as_of, s.copied_at AS staged_copied_at,
           coalesce((given ->> 1)::timestamptz, s.as_of) AS as_of,
           CASE WHEN given ->> 1 IS NULL THEN %(copied_at)s ELSE 'epoch'::timestamptz END AS copied_at
    FROM jsonb_array_elements(%(stamps)s) given
    CROSS JOIN LATERAL (
        SELECT id, format, session, identifier, as_of, copied_at FROM {table}
        WHERE (id, source) = ((given ->> 0)::bigint, %(source)s)
          AND retired_at IS NULL AND strpos(record_key, %(earlier)s) = 0 OFFSET 0) s
), newer AS (
    SELECT id, as_of, copied_at FROM standing WHERE (as_of, copied_at) > (staged_as_of, staged_copied_at)
), confirmed AS ({confirm})
SELECT id, format, session, identifier, as_of FROM standing

-- name: staged
SELECT decode(given ->> 0, 'hex'), s.id FROM jsonb_array_elements(%(read)s) given
CROSS JOIN LATERAL (
    SELECT id FROM {table}
    WHERE source = %(source)s AND record_key = (given ->> 1) COLLATE "C" AND content_hash = decode(given ->> 2, 'hex')
    OFFSET 0) s

-- name: remember
INSERT INTO known_files AS old VALUES (%(source)s, %(jurisdiction)s, %(kind)s, %(fingerprints)b, %(ids)b)
ON CONFLICT (source, jurisdiction, kind) DO UPDATE SET fingerprints = excluded.fingerprints, staging_ids = excluded.staging_ids
WHERE old IS DISTINCT FROM excluded

-- name: open_letters
SELECT subject, stage = 'record' AND NOT starts_with(subject, %(inside)s) FROM scrape_failures
WHERE resolved_at IS NULL AND stage IN ('file', 'record') AND starts_with(location, %(inside)s)
