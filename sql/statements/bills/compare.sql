-- name: sessions
-- A legislature's sessions, newest first, each with the sources that have named it.
SELECT s.id, array_agg(DISTINCT n.source)
FROM sessions s JOIN session_names n ON n.session_id = s.id
WHERE s.jurisdiction = %s AND (
    EXISTS (SELECT FROM session_archives a WHERE a.session_id = s.id)
    OR EXISTS (SELECT FROM bill_staging b WHERE (b.source, b.jurisdiction, b.session) = (n.source, n.jurisdiction, n.name)))
GROUP BY s.id
ORDER BY s.start_year DESC, s.special, s.ordinal DESC, s.name

-- name: identifiers
SELECT DISTINCT b.identifier
FROM session_names n JOIN bill_staging b ON (b.source, b.jurisdiction, b.session) = (n.source, n.jurisdiction, n.name)
WHERE n.session_id = %s AND n.source = ANY(%s)

-- name: shared_legislatures
SELECT jurisdiction FROM (
    SELECT source, jurisdiction FROM session_names
    UNION
    SELECT source, jurisdiction FROM bill_staging WHERE merged_at IS NULL
) found
GROUP BY 1 HAVING count(*) > 1 ORDER BY 1
