-- name: periods
-- A period is due when its pulls, or the members and maps that link it, differ from those of its last promotion.
SELECT p.source, p.period, p.pulls, m.members,
       p.pulls IS DISTINCT FROM done.pulls AS new_pulls, m.members IS DISTINCT FROM done.members AS new_members
FROM (
    SELECT source, period, md5(string_agg(id || ':' || version, ' ' ORDER BY id)) AS pulls FROM staged_pulls
    WHERE table_name <> 'raw_usaspending_awards' GROUP BY 1, 2
) p
JOIN (
    SELECT 'fec', md5(coalesce(string_agg(id || f.fec_candidate_id, ' ' ORDER BY id, f.fec_candidate_id), ''))
    FROM legislator_fec_ids f JOIN entities_legislators ON id = legislator_id WHERE NOT hidden
    UNION ALL
    SELECT 'usaspending', md5(coalesce(string_agg(concat(id, state, district), ' ' ORDER BY id), '') || %(doubts)s::jsonb)
    FROM entities_legislators WHERE jurisdiction = 'us' AND chamber = 'lower' AND active
) m (source, members) USING (source)
LEFT JOIN money_promotions done USING (source, period)
ORDER BY 1, 2

-- name: record
INSERT INTO money_promotions VALUES (%(source)s, %(period)s, %(pulls)s, %(members)s, %(left_out)s)
ON CONFLICT (source, period) DO UPDATE
SET pulls = excluded.pulls, members = excluded.members, left_out = excluded.left_out
WHERE money_promotions IS DISTINCT FROM excluded

-- name: fec_gate
SELECT EXISTS (SELECT FROM legislator_fec_ids JOIN entities_legislators ON id = legislator_id WHERE NOT hidden)

-- name: usaspending_gate
SELECT EXISTS (
    SELECT FROM entities_legislators WHERE jurisdiction = 'us' AND chamber = 'lower' AND active AND district NOTNULL)

-- name: best_pulls
-- One gift is in the giver's report and in the receiver's, under two ids. So a cycle is read from one side only.
SELECT id, format = first_value(format) OVER (ORDER BY row_count = 0, format = 'api', format = 'oth')
FROM staged_pulls WHERE table_name = %s AND period = %s

-- name: member_ids
CREATE TEMPORARY TABLE member_ids AS
SELECT f.fec_candidate_id COLLATE "C" AS candidate_id, min(l.id) AS legislator_id
FROM legislator_fec_ids f JOIN entities_legislators l ON l.id = f.legislator_id WHERE NOT l.hidden
GROUP BY 1 HAVING count(*) = 1

-- name: candidates
-- By surname and first given name, since the roster can lack one of a member's ids.
CREATE TEMPORARY TABLE candidates AS
SELECT candidate_id, min(substring(upper(name) FROM '^[^,]*(?:,\s*\w+)?')) AS person
FROM raw_fec_candidates WHERE cycle = %(period)s GROUP BY 1

-- name: campaigns
-- Whose own campaign each committee is. The masters stand in for a cycle that has no file of linkages. A linkage can
-- be stray, so a committee that several people claim goes to the one whom the committee itself names.
CREATE TEMPORARY TABLE campaigns AS
WITH claims AS (
    SELECT *, person = ANY(array_agg(person) FILTER (WHERE legislator_id NOTNULL) OVER (PARTITION BY committee_id))
                  AS has_a_members_name
    FROM (
        SELECT committee_id, candidate_id, true AS is_linked, false AS is_own_word
        FROM raw_fec_linkages WHERE cycle = %(period)s AND designation IN ('P', 'A')
        UNION SELECT committee_id, candidate_id, false, true
        FROM raw_fec_committees WHERE cycle = %(period)s AND designation IN ('P', 'A')
        UNION SELECT principal_committee_id, candidate_id, false, false FROM raw_fec_candidates WHERE cycle = %(period)s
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
                   AND (is_linked OR NOT EXISTS (SELECT FROM raw_fec_linkages WHERE cycle = %(period)s)))
)
SELECT *, coalesce(owner, CASE WHEN cardinality(members) = 1 AND rivals IS NULL THEN members[1] END) AS legislator_id
FROM claimed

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

-- name: reasons
SELECT reason, count(*) FROM judged WHERE reason NOTNULL GROUP BY 1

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

-- name: vacant_seats
SELECT DISTINCT state || '-' || lpad(district, 2, '0') FROM usaspending_district_summary d
WHERE legislator_id IS NULL AND fiscal_year = (SELECT max(fiscal_year) FROM usaspending_district_summary)
  AND NOT EXISTS (
    SELECT FROM entities_legislators l WHERE l.jurisdiction = 'us' AND l.chamber = 'lower' AND l.active
      AND (l.state, replace(l.district, 'At-Large', '0')) = (d.state, d.district))
ORDER BY 1

-- name: fec_figures
SELECT (SELECT count(*) FROM entities_organizations) AS "Organisations",
       (SELECT count(*) FROM campaign_contributions) AS "Contributions"

-- name: usaspending_figures
SELECT count(DISTINCT fiscal_year) AS "Fiscal years", count(DISTINCT (state, district)) AS "Districts"
FROM usaspending_district_summary

-- name: pulls
SELECT table_name, format, period, count(*) AS parts, sum(row_count) AS row_count, max(as_of) AS as_of
FROM staged_pulls WHERE source = %s GROUP BY 1, 2, 3 ORDER BY 3 DESC, 1, 2
