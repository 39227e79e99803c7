-- name: periods_held
SELECT periods FROM mv_campaign_money LIMIT 1

-- name: campaigns
SELECT l.people_slug, EXISTS (SELECT FROM legislator_fec_ids WHERE legislator_id = l.id) AS has_fec_id, m.*
FROM entities_legislators l LEFT JOIN mv_campaign_money m ON m.legislator_id = l.id
WHERE l.people_slug = ANY(%s) AND l.jurisdiction = 'us' AND NOT l.hidden

-- name: spending
SELECT cycle, sum(amount) AS amount, sum(payments) AS payments,
       min(first_date) AS first_date, max(last_date) AS last_date
FROM committee_spending WHERE {owner} = %s GROUP BY cycle ORDER BY cycle

-- name: federal_spending
WITH districts AS (
    SELECT lower(d.state) AS state, d.fiscal_year, min(d.pulled_on) AS pulled_on,
           json_agg(json_build_object(
               'district', d.district, 'amount', d.amount, 'population', d.population, 'per_capita', d.per_capita,
               'legislator_slug', l.people_slug, 'unlinked_reason', d.unlinked_reason)
               ORDER BY length(d.district), d.district) AS districts
    FROM usaspending_district_summary d
    LEFT JOIN entities_legislators l ON l.id = d.legislator_id AND NOT l.hidden
    WHERE (%(states)s::text[] IS NULL OR lower(d.state) = ANY(%(states)s))
      AND (%(year)s::integer IS NULL OR d.fiscal_year = %(year)s)
    GROUP BY 1, 2
), states AS (
    SELECT lower(state) AS state, fiscal_year, amount, unattributed_amount, population, per_capita, pulled_on,
           CASE WHEN amount > 0 THEN round(unattributed_amount / amount, 4) END AS unattributed_share
    FROM usaspending_state_summary
    WHERE (%(states)s::text[] IS NULL OR lower(state) = ANY(%(states)s))
      AND (%(year)s::integer IS NULL OR fiscal_year = %(year)s)
)
SELECT upper(state) AS state, fiscal_year, coalesce(d.pulled_on, s.pulled_on) AS pulled_on,
       coalesce(d.pulled_on, s.pulled_on, %(today)s) <= make_date(fiscal_year, 9, 30) AS partial,
       to_json(s) AS state_total, coalesce(districts, '[]') AS districts
FROM districts d FULL JOIN states s USING (state, fiscal_year)
ORDER BY state, fiscal_year

-- name: organizations
SELECT * FROM entities_organizations
WHERE (%(kinds)s::text[] IS NULL OR upper(kind) = ANY(%(kinds)s))
  AND NOT EXISTS (SELECT FROM unnest(%(words)s::text[]) word
                  WHERE strpos(lower(concat_ws(' ', name, sponsor_name)), lower(word)) = 0)
  AND id > %(after)s
ORDER BY id LIMIT %(limit)s

-- name: recipients
SELECT p.slug, p.display_name AS name, l.party, sum(c.amount) AS amount
FROM campaign_contributions c
JOIN entities_legislators l ON l.id = c.legislator_id AND NOT l.hidden
JOIN people p ON p.slug = l.people_slug
WHERE c.organization_id = %s GROUP BY l.id, p.slug ORDER BY amount DESC, p.slug

-- name: contributions
SELECT c.cycle, c.fec_sub_id::text, c.contribution_date, c.amount, c.in_kind, c.over_limit, c.election,
       l.people_slug AS legislator_slug, o.id AS organization_id, o.name AS organization_name, o.kind AS organization_kind
FROM campaign_contributions c
JOIN entities_legislators l ON l.id = c.legislator_id AND NOT l.hidden
JOIN entities_organizations o ON o.id = c.organization_id
WHERE (%(seat)s::bigint IS NULL OR c.legislator_id = %(seat)s)
  AND (%(organization)s::text IS NULL OR c.organization_id = %(organization)s)
  AND (%(cycle)s::integer IS NULL OR c.cycle = %(cycle)s)
  AND (c.cycle, c.fec_sub_id) < (%(after_cycle)s::integer, %(after_id)s::bigint)
ORDER BY c.cycle DESC, c.fec_sub_id DESC LIMIT %(limit)s

-- name: scores
SELECT l.jurisdiction, s.* FROM legislator_scores s JOIN entities_legislators l ON l.id = s.legislator_id
WHERE l.people_slug = %s AND NOT l.hidden ORDER BY l.active DESC, l.id, s.name

-- name: peer_scores
SELECT s.score FROM legislator_scores s JOIN entities_legislators l ON l.id = s.legislator_id
WHERE l.jurisdiction = %(jurisdiction)s AND s.name = %(name)s AND s.score IS NOT NULL AND NOT l.hidden
  AND s.basis ->> 'chamber' IS NOT DISTINCT FROM %(chamber)s AND s.basis ->> 'party' IS NOT DISTINCT FROM %(party)s

-- name: finance_gaps
SELECT g.*, g.people_slug AS slug FROM mv_finance_ideology_gap g
WHERE NOT (SELECT hidden FROM entities_legislators WHERE id = g.legislator_id) ORDER BY gap DESC, legislator_id
