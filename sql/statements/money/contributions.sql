-- name: members
SELECT count(*) > 0, md5(coalesce(string_agg(id || f.fec_candidate_id, ' ' ORDER BY id, f.fec_candidate_id), ''))
FROM legislator_fec_ids f JOIN entities_legislators ON id = legislator_id WHERE NOT hidden

-- name: prepare
CREATE TEMPORARY TABLE member_ids AS
SELECT f.fec_candidate_id COLLATE "C" AS candidate_id, min(l.id) AS legislator_id
FROM legislator_fec_ids f JOIN entities_legislators l ON l.id = f.legislator_id WHERE NOT l.hidden
GROUP BY 1 HAVING count(*) = 1;
-- By surname and first given name, since the roster can lack one of a member's ids.
CREATE TEMPORARY TABLE candidates AS
SELECT candidate_id, min(substring(upper(name) FROM '^[^,]*(?:,\s*\w+)?')) AS person
FROM raw_fec_candidates WHERE cycle = {period} GROUP BY 1;
-- Whose own campaign each committee is. The masters stand in for a cycle that has no file of linkages. A linkage can
-- be stray, so a committee that several people claim goes to the one whom the committee itself names.
CREATE TEMPORARY TABLE campaigns AS
WITH claims AS (
    SELECT *, person = ANY(array_agg(person) FILTER (WHERE legislator_id NOTNULL) OVER (PARTITION BY committee_id))
                  AS has_a_members_name
    FROM (
        SELECT committee_id, candidate_id, true AS is_linked, false AS is_own_word
        FROM raw_fec_linkages WHERE cycle = {period} AND designation IN ('P', 'A')
        UNION SELECT committee_id, candidate_id, false, true
        FROM raw_fec_committees WHERE cycle = {period} AND designation IN ('P', 'A')
        UNION SELECT principal_committee_id, candidate_id, false, false FROM raw_fec_candidates WHERE cycle = {period}
    ) claims LEFT JOIN member_ids USING (candidate_id) LEFT JOIN candidates USING (candidate_id)
    WHERE committee_id NOTNULL AND candidate_id NOTNULL
), claimed AS (
    SELECT committee_id,
           array_agg(DISTINCT legislator_id) FILTER (WHERE legislator_id NOTNULL) AS members,
           array_agg(DISTINCT person) FILTER (WHERE legislator_id NOTNULL) AS names,
           array_agg(candidate_id) FILTER (WHERE is_rival) AS rivals,
           min(legislator_id) FILTER (WHERE is_own_word) AS owner
    FROM (SELECT *, legislator_id IS NULL AND has_a_members_name IS NOT TRUE AS is_rival FROM claims) claims
    GROUP BY 1
    HAVING bool_or(legislator_id NOTNULL
                   AND (is_linked OR NOT EXISTS (SELECT FROM raw_fec_linkages WHERE cycle = {period})))
)
SELECT *, coalesce(owner, CASE WHEN cardinality(members) = 1 AND rivals IS NULL THEN members[1] END) AS legislator_id
FROM claimed;
ANALYZE member_ids, candidates, campaigns

-- name: judge_contributions
-- CAND_ID is often blank or out of date, so the receiving committee decides, unless the row names a rival claimant,
-- or names another candidate where the committee itself does not name the member.
CREATE TEMPORARY VIEW judged AS
SELECT t.*, member.legislator_id,
       CASE WHEN t.pull_id <> ALL({best}) THEN 'another file or route covers its cycle'
            WHEN t.memo THEN 'a memo entry, counted elsewhere'
            WHEN t.transaction_type IN ('24E', '24A') THEN 'an independent expenditure'
            WHEN t.transaction_type IS NULL OR t.transaction_type NOT IN ('24K', '24Z') THEN 'not a contribution'
            -- ActBlue, WinRed and Democracy Engine.
            WHEN t.earmarked OR t.committee_id IN ('C00401224', 'C00694323', 'C00468314')
                THEN 'passed on by a conduit'
            WHEN t.committee_id IS NULL THEN 'the giver has no FEC id'
            WHEN member.legislator_id NOTNULL THEN NULL
            WHEN c.members IS NULL THEN 'not to a member of Congress'
            WHEN cardinality(c.members) > 1 AND c.rivals IS NULL THEN 'to a committee of several members'
            ELSE 'to a committee that may be another candidate''s' END AS reason
FROM raw_fec_contributions t
LEFT JOIN campaigns c ON c.committee_id = t.other_id
LEFT JOIN member_ids named ON named.candidate_id = t.candidate_id
LEFT JOIN candidates k ON k.candidate_id = t.candidate_id
CROSS JOIN LATERAL (
    SELECT CASE WHEN c.members IS NULL OR named.legislator_id = ANY(c.members) THEN named.legislator_id
                WHEN t.candidate_id = ANY(c.rivals) THEN NULL
                WHEN c.owner IS NULL AND (k.person <> ALL(c.names) OR named.legislator_id NOTNULL) THEN NULL
                ELSE c.legislator_id END
) member (legislator_id)
WHERE t.cycle = {period}

-- name: wanted_contributions
CREATE TEMPORARY TABLE wanted AS
SELECT sub_id AS fec_sub_id, legislator_id, cycle, transaction_date AS contribution_date,
       transaction_type = '24Z' AS in_kind, amount > 5000 AS over_limit, amount::numeric(14, 2),
       committee_id AS organization_id, other_id AS recipient_committee_id, election
FROM judged WHERE reason IS NULL

-- name: judge_disbursements
CREATE TEMPORARY VIEW judged AS
SELECT *, CASE WHEN pull_id <> ALL({best}) THEN 'another file or route covers its cycle'
               WHEN memo THEN 'a memo entry, counted elsewhere' END AS reason,
       CASE WHEN transaction_date BETWEEN make_date({period} - 3, 1, 1)
                 AND (SELECT last_possible_day('raw_fec_disbursements', {period})) THEN transaction_date END AS day
FROM raw_fec_disbursements WHERE cycle = {period}

-- name: wanted_disbursements
CREATE TEMPORARY TABLE wanted AS
SELECT committee_id AS organization_id, cycle, legislator_id, amount, payments, first_date, last_date
FROM (
    SELECT committee_id, cycle, sum(amount)::numeric(16, 2) AS amount, count(*)::integer AS payments,
           min(day) AS first_date, max(day) AS last_date
    FROM judged WHERE reason IS NULL GROUP BY 1, 2
) totals LEFT JOIN campaigns USING (committee_id)

-- name: wanted_organizations
CREATE TEMPORARY TABLE wanted AS
WITH listed AS (
    SELECT DISTINCT ON (committee_id) c.* FROM raw_fec_committees c JOIN staged_pulls p ON p.id = c.pull_id
    ORDER BY committee_id, cycle DESC, p.format = 'api'
), named AS (
    SELECT DISTINCT organization_id FROM campaign_contributions
    UNION SELECT organization_id FROM committee_spending
)
SELECT coalesce(committee_id, organization_id) AS id, coalesce(trim(name), committee_id, organization_id) AS name,
       CASE WHEN committee_type IN ('X', 'Y', 'Z') THEN 'party'
            WHEN designation = 'D' THEN 'leadership'
            WHEN committee_type IN ('H', 'S', 'P') THEN 'campaign'
            WHEN committee_type = 'O' THEN 'super_pac'
            WHEN organization_type IN ('C', 'V', 'W') THEN 'corporate'
            WHEN organization_type = 'L' THEN 'labour'
            WHEN organization_type = 'T' THEN 'trade'
            WHEN organization_type = 'M' THEN 'membership'
            ELSE 'other' END AS kind,
       coalesce(committee_type IN ('N', 'Q', 'V', 'W') AND designation IS DISTINCT FROM 'J', false) AS is_pac,
       nullif(party, 'UNK') AS party, state,
       nullif(nullif(trim(connected_organization), ''), 'NONE') AS sponsor_name,
       committee_type, designation, organization_type, cycle
FROM listed FULL JOIN named ON organization_id = committee_id

-- name: figures
SELECT (SELECT count(*) FROM entities_organizations) AS "Organisations",
       (SELECT count(*) FROM campaign_contributions) AS "Contributions"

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
