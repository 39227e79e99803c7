-- name: vendor_counts
SELECT v.source, v.kind, v.jurisdiction, v.session, v.total,
       CASE v.kind
           WHEN 'bill' THEN (
               SELECT count(*) FROM (
                   SELECT identifier FROM bill_staging s
                   WHERE (s.source, s.jurisdiction, s.session) = (v.source, v.jurisdiction, v.session)
                     AND retired_at IS NULL
                   GROUP BY 1) bills)
           ELSE (
               SELECT count(DISTINCT source_member_id) FROM member_staging s
               WHERE (s.source, s.jurisdiction) = (v.source, v.jurisdiction))
       END
FROM vendor_counts v
WHERE v.kind = %s
ORDER BY 1, 3, 4

-- name: archived
SELECT source, jurisdiction, name FROM session_names JOIN session_archives USING (session_id)

-- name: with_bills
SELECT jurisdiction FROM sessions s WHERE EXISTS (SELECT FROM entities_bills WHERE session_id = s.id AND NOT hidden)

-- name: waiting
SELECT kind, source, jurisdiction, count(*) FROM staged_records
WHERE merged_at IS NULL AND jurisdiction <> '' GROUP BY 1, 2, 3 ORDER BY 1 DESC, 2, 3

-- name: incomplete_members
SELECT l.people_slug, lacking.what
FROM entities_legislators l
JOIN people p ON p.slug = l.people_slug
CROSS JOIN LATERAL (VALUES
    ('a name', p.display_name = ''),
    ('an office', NOT EXISTS (SELECT FROM people_offices WHERE person_id = p.slug)),
    ('a state', l.state = ''),
    ('a party', l.active AND l.party IS NULL),
    ('a district', l.active AND l.district IS NULL AND (l.level, l.chamber) <> ('federal', 'upper'))
) AS lacking (what, is_so)
WHERE lacking.is_so AND NOT l.hidden
ORDER BY 2, 1

-- name: twice
SELECT string_agg(people_slug, ' and ' ORDER BY people_slug)
FROM entities_legislators l
JOIN people p ON p.slug = l.people_slug
CROSS JOIN LATERAL (VALUES
    ('bioguide', l.bioguide_id),
    ('openstates', l.openstates_id),
    ('seat', CASE WHEN l.active THEN concat_ws('|', lower(p.display_name), l.state, l.chamber, l.district) END)
) AS same (what, value)
WHERE NOT l.hidden AND same.value IS NOT NULL
GROUP BY l.jurisdiction, same.what, same.value HAVING count(*) > 1
ORDER BY 1

-- name: sitting
SELECT jurisdiction, chamber, lower(state), district, count(*) FROM entities_legislators
WHERE active AND NOT hidden GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4

-- name: emptied_chambers
-- Each chamber that has had members, with how many sit, and how many sat just before a term last ended.
WITH terms AS (
    SELECT t.*, max(end_date) FILTER (WHERE end_date <= %(today)s) OVER (PARTITION BY office_id) - 1 AS eve
    FROM people_offices t JOIN people p ON p.slug = person_id AND NOT p.hidden
)
SELECT o.name,
       (SELECT count(*) FROM entities_legislators l
        WHERE (l.jurisdiction, l.chamber) = (o.jurisdiction, o.chamber) AND active AND NOT hidden),
       count(DISTINCT person_id) FILTER (
           WHERE NOT dates_approximate AND eve >= start_date AND eve < coalesce(end_date, 'infinity'))
FROM offices o JOIN terms ON office_id = o.id
GROUP BY o.id ORDER BY 1

-- name: unlisted
SELECT list, array_agg(identifier ORDER BY identifier) FROM unlisted_bills GROUP BY 1 ORDER BY 1

-- name: unsponsored
-- A number that is reserved for a party's leader is no bill yet.
SELECT concat_ws('/', jurisdiction, session, identifier) FROM entities_bills b
WHERE NOT hidden AND NOT EXISTS (SELECT FROM bill_sponsorships WHERE bill_id = b.id)
  AND NOT starts_with(title, 'Reserved for the ')
ORDER BY 1

-- name: view_rows
SELECT 'mv_bills_list', (SELECT count(*) FROM mv_bills_list), (SELECT count(*) FROM entities_bills WHERE NOT hidden)
UNION ALL
SELECT 'mv_bill_detail', (SELECT count(*) FROM mv_bill_detail), (SELECT count(*) FROM entities_bills WHERE NOT hidden)

-- name: untitled
SELECT concat_ws('/', jurisdiction, session, identifier) FROM entities_bills
WHERE NOT hidden AND (title = '' OR session = '') ORDER BY 1

-- name: shares
SELECT count(*), count(source_summary), count(*) FILTER (WHERE id IN (SELECT bill_id FROM bill_texts))
FROM entities_bills WHERE NOT hidden

-- name: coverage
SELECT s.jurisdiction, s.name, c.naming_a_person, c.resolved, c.previous_share
FROM sponsor_coverage c JOIN sessions s ON s.id = c.session_id
WHERE c.naming_a_person > 0 ORDER BY 1, 2

-- name: unqueued
SELECT source, count(*) FROM entities_bills b
WHERE NOT hidden AND NOT EXISTS (SELECT FROM scoring_queue WHERE bill_id = b.id)
GROUP BY 1 ORDER BY 1
