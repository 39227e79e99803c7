-- name: candidates_matched
-- In any staged cycle, since a senator need not be a candidate in each.
SELECT l.people_slug, bool_or(f.fec_candidate_id IN (SELECT candidate_id FROM raw_fec_candidates))
FROM entities_legislators l JOIN legislator_fec_ids f ON f.legislator_id = l.id
WHERE l.active AND EXISTS (SELECT FROM raw_fec_candidates WHERE cycle >= %s) GROUP BY 1 ORDER BY 1

-- name: unlinked_cycles
SELECT DISTINCT period FROM staged_pulls p
WHERE table_name = 'raw_fec_contributions' AND row_count > 0 AND NOT EXISTS (
    SELECT FROM staged_pulls WHERE table_name = 'raw_fec_linkages' AND period = p.period AND row_count > 0)
ORDER BY 1

-- name: linked_committees
SELECT count(DISTINCT committee_id) FROM raw_fec_linkages k
WHERE designation IN ('P', 'A') AND candidate_id IN (SELECT fec_candidate_id FROM legislator_fec_ids)

-- name: unlisted_givers
SELECT id FROM entities_organizations
WHERE cycle IS NULL AND id IN (SELECT organization_id FROM campaign_contributions) ORDER BY 1

-- name: empty_cycles
SELECT DISTINCT period FROM staged_pulls JOIN money_promotions USING (source, period)
WHERE table_name = 'raw_fec_contributions' AND row_count > 0
  AND NOT EXISTS (SELECT FROM campaign_contributions WHERE cycle = period)
ORDER BY 1

-- name: rows_per_cycle
SELECT cycle, count(*) FROM campaign_contributions GROUP BY 1 ORDER BY 1

-- name: aligned
-- No row unless Congress has been scored since contributions last changed.
SELECT (SELECT count(*) FROM entities_legislators WHERE donor_alignment_score NOTNULL)
FROM (SELECT max(id) FROM pipeline_runs WHERE step = 'score legislators' AND status = 'ok' AND scope ~ '^$|us') scored (id)
WHERE (scored.id NOTNULL OR EXISTS (SELECT FROM entities_legislators WHERE donor_alignment_score NOTNULL))
  AND NOT EXISTS (
    SELECT FROM pipeline_runs
    WHERE step = 'promote money' AND id > coalesce(scored.id, 0)
      AND counts @? '$[*] ? (@.kind == "contribution" && @.inserted + @.updated > 0)')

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
