-- name: retire
-- If the bill's records are in an archive, the deletion is remembered for when they come back.
WITH gone (retired_at, source, jurisdiction, session, identifier) AS (
    VALUES (%s::timestamptz, %s, %s, %s, %s)
), remembered AS (
    INSERT INTO archived_deletions
    SELECT g.source, g.jurisdiction, g.session, g.identifier, g.retired_at, a.archive_id
    FROM gone g
    JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (g.source, g.jurisdiction, g.session)
    JOIN session_archives a USING (session_id)
    ON CONFLICT DO NOTHING
)
UPDATE bill_staging s SET retired_at = g.retired_at, merged_at = NULL FROM gone g
WHERE (s.source, s.jurisdiction, s.session, s.identifier) = (g.source, g.jurisdiction, g.session, g.identifier)
  AND s.retired_at IS NULL

-- name: unlisted
SELECT jurisdiction, session, identifier, since FROM unlisted_bills WHERE (source, list) = (%(source)s, %(list)s)

-- name: note_unlisted
INSERT INTO unlisted_bills VALUES (%(source)s, %(list)s, %(jurisdiction)s, %(session)s, %(identifier)s, %(as_of)s)

-- name: forget_unlisted
DELETE FROM unlisted_bills
WHERE (source, list, jurisdiction, session, identifier)
      = (%(source)s, %(list)s, %(jurisdiction)s, %(session)s, %(identifier)s)

-- name: newly_left_out
SELECT cardinality(ARRAY(SELECT unnest(keys) EXCEPT SELECT unnest(%(keys)s::text[])))
       * (as_of <= %(as_of)s AND (as_of = 'epoch' OR as_of > %(outdated)s))::integer
FROM staged_rosters
WHERE (source, jurisdiction, kind) = (%(source)s, %(jurisdiction)s, %(kind)s)
ORDER BY as_of DESC LIMIT 1

-- name: note_roster
-- Lists of one date are one reading. Of two that no time tells apart, the shorter may have been cut.
INSERT INTO staged_rosters AS old (source, jurisdiction, kind, as_of, copied_at, keys)
VALUES (%(source)s, %(jurisdiction)s, %(kind)s, %(as_of)s, %(copied_at)s, %(keys)s)
ON CONFLICT (source, jurisdiction, kind, as_of) DO UPDATE
SET copied_at = excluded.copied_at, keys = excluded.keys,
    merged_at = CASE WHEN excluded.keys = old.keys THEN old.merged_at END
WHERE (excluded.copied_at, cardinality(excluded.keys), excluded.keys) > (old.copied_at, cardinality(old.keys), old.keys)

-- name: keep_two_rosters
DELETE FROM staged_rosters WHERE ctid IN (
    SELECT ctid FROM staged_rosters WHERE (source, jurisdiction, kind) = (%(source)s, %(jurisdiction)s, %(kind)s)
    ORDER BY as_of DESC OFFSET 2)
