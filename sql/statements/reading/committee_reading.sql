-- name: committees
SELECT c.*, (
    SELECT coalesce(json_agg(m ORDER BY NOT is_chair, lower(role) = 'member', rank, family_name, slug), '[]')
    FROM (SELECT p.slug, p.display_name AS name, p.family_name, l.party, l.state, l.district, m.role, m.rank,
                 m.role ~* '^((lead |democratic |republican )?co-? ?)?chair(man|woman|person)?$|^president[ea]$' AS is_chair
          FROM committee_memberships m
          JOIN entities_legislators l ON l.id = m.legislator_id AND NOT l.hidden
          JOIN people p ON p.slug = l.people_slug
          WHERE m.committee_id = c.id) m) AS members
FROM (
    SELECT * FROM (
        SELECT c.*, parent.name AS parent_name,
               ARRAY[c.jurisdiction, lower(concat_ws(': ', parent.name, c.name)), c.id] COLLATE "C" AS sort_key
        FROM committees c LEFT JOIN committees parent ON parent.id = c.parent_id
        WHERE c.duplicate_of IS NULL AND c.id = coalesce(%(id)s, c.id)
          AND (%(parent_id)s::text IS NULL OR c.parent_id = %(parent_id)s)
          AND (%(states)s::text[] IS NULL OR c.jurisdiction = ANY(%(states)s))
          AND (%(chambers)s::text[] IS NULL OR upper(c.chamber) = ANY(%(chambers)s))) c
    WHERE strpos(sort_key[2], lower(%(q)s)) > 0 AND sort_key > %(after)s::text[]
    ORDER BY sort_key LIMIT %(limit)s) c
ORDER BY sort_key

-- name: bills
WITH stays AS (
    SELECT bill_id, max(referred_date) AS referred_date, max(reported_date) AS reported_date, bool_or(pending) AS pending
    FROM bill_committees WHERE committee_id = %(id)s AND (pending OR reported_date IS NOT NULL) GROUP BY 1
), listed AS (
    SELECT list, bill_id, referred_date, reported_date, count(*) OVER (PARTITION BY list) AS total,
           row_number() OVER (PARTITION BY list ORDER BY day DESC NULLS LAST, bill_id DESC) AS place
    FROM stays JOIN mv_bills_list b ON b.id = bill_id,
    LATERAL (SELECT CASE WHEN expired OR outcome_unknown THEN 'left_pending' ELSE 'pending' END, referred_date WHERE pending
             UNION ALL SELECT 'reported', reported_date WHERE reported_date IS NOT NULL) lists (list, day)
)
SELECT * FROM listed WHERE place <= %(most)s ORDER BY list, place

-- name: meetings
SELECT id FROM (
    SELECT * FROM meetings WHERE committee_id = %(id)s AND meeting_date >= %(today)s
    UNION ALL
    (SELECT * FROM meetings WHERE committee_id = %(id)s AND meeting_date < %(today)s
     ORDER BY meeting_date DESC, starts_at DESC, id DESC LIMIT %(most)s)) m
ORDER BY meeting_date, starts_at, id

-- name: pacs
SELECT o.id, o.name, o.kind, sum(amount) AS amount, count(*) FILTER (WHERE amount > 0) AS members
FROM (SELECT organization_id, sum(amount) AS amount FROM campaign_contributions
      WHERE legislator_id IN (SELECT legislator_id FROM committee_memberships WHERE committee_id = %(id)s)
      GROUP BY organization_id, legislator_id) gifts
JOIN entities_organizations o ON o.id = organization_id AND o.is_pac
GROUP BY o.id HAVING sum(amount) > 0 ORDER BY amount DESC, o.id LIMIT %(most)s
