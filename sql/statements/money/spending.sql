-- name: members
SELECT count(district) > 0, md5(coalesce(string_agg(concat(id, state, district), ' ' ORDER BY id), '') || %(doubts)s::jsonb)
FROM entities_legislators WHERE jurisdiction = 'us' AND chamber = 'lower' AND active

-- name: judge_districts
CREATE TEMPORARY VIEW judged AS
SELECT t.*, nullif(p.version_as_of, 'epoch')::date AS pulled_on,
       CASE WHEN p.part <> 'place_of_performance' THEN 'it goes by the recipient''s address'
            -- The vendor overwrites this one row with each place that it does not know.
            WHEN t.state IS NULL THEN 'the blank row, which is an arbitrary leftover'
            WHEN t.district = '90' THEN 'it spans several districts'
            WHEN row_number() OVER (PARTITION BY t.pull_id, t.state, t.district ORDER BY t.place) > 1
                THEN 'it repeats a seat' END AS reason
FROM raw_usaspending_by_district t JOIN staged_pulls p ON p.id = t.pull_id
WHERE t.fiscal_year = {period} AND t.geo_layer = 'district'

-- name: wanted_districts
-- Two people in one seat is a fault of the roster, and neither is chosen.
CREATE TEMPORARY TABLE wanted AS
SELECT state, district, fiscal_year, amount, population, per_capita,
       CASE WHEN unlinked_reason IS NULL THEN legislator_id END AS legislator_id, pulled_on, unlinked_reason
FROM judged LEFT JOIN (
    SELECT state, replace(district, 'At-Large', '0') AS district, min(id) AS legislator_id,
           count(*) AS members
    FROM entities_legislators WHERE jurisdiction = 'us' AND chamber = 'lower' AND active GROUP BY 1, 2
) seats USING (state, district)
CROSS JOIN LATERAL (
    SELECT coalesce(CASE WHEN district <> '0' THEN %(doubts)s::jsonb ->> state END,
                    CASE WHEN members IS NULL THEN 'No sitting member holds the seat.'
                         WHEN members > 1 THEN 'The roster gives the seat to several members.' END)
) why (unlinked_reason)
WHERE reason IS NULL

-- name: judge_states
CREATE TEMPORARY VIEW judged AS
SELECT t.*, nullif(p.version_as_of, 'epoch')::date AS pulled_on,
       CASE WHEN p.part <> 'place_of_performance' THEN 'it goes by the recipient''s address'
            WHEN t.state IS NULL THEN 'the blank row, which is an arbitrary leftover' END AS reason
FROM raw_usaspending_by_district t JOIN staged_pulls p ON p.id = t.pull_id
WHERE t.fiscal_year = {period} AND t.geo_layer = 'state'

-- name: wanted_states
CREATE TEMPORARY TABLE wanted AS
SELECT state, fiscal_year, amount, amount - coalesce(in_districts, 0) AS unattributed_amount, population, per_capita,
       pulled_on
FROM judged LEFT JOIN (
    SELECT state, fiscal_year, sum(amount) AS in_districts FROM usaspending_district_summary GROUP BY 1, 2
) districts USING (state, fiscal_year)
WHERE reason IS NULL

-- name: vacant_seats
SELECT DISTINCT state || '-' || lpad(district, 2, '0') FROM usaspending_district_summary d
WHERE legislator_id IS NULL AND fiscal_year = (SELECT max(fiscal_year) FROM usaspending_district_summary)
  AND NOT EXISTS (
    SELECT FROM entities_legislators l WHERE l.jurisdiction = 'us' AND l.chamber = 'lower' AND l.active
      AND (l.state, replace(l.district, 'At-Large', '0')) = (d.state, d.district))
ORDER BY 1

-- name: figures
SELECT count(DISTINCT fiscal_year) AS "Fiscal years", count(DISTINCT (state, district)) AS "Districts"
FROM usaspending_district_summary

-- name: members_without_district
SELECT fiscal_year, array_agg(l.people_slug ORDER BY l.people_slug)
FROM (SELECT DISTINCT fiscal_year FROM usaspending_district_summary) years
JOIN entities_legislators l ON l.jurisdiction = 'us' AND l.chamber = 'lower' AND l.active
WHERE NOT EXISTS (
    SELECT FROM usaspending_district_summary d
    WHERE (d.fiscal_year, d.state) = (years.fiscal_year, l.state)
      -- Another map may have no district of the member's number.
      AND (d.district = replace(l.district, 'At-Large', '0') OR %(doubts)s::jsonb ? d.state))
GROUP BY 1 ORDER BY 1

-- name: states_in_doubt
SELECT DISTINCT state FROM usaspending_district_summary WHERE unlinked_reason = %(doubts)s::jsonb ->> state ORDER BY 1
