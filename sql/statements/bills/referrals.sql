-- name: known
SELECT id, name, other_names, chamber, parent_id IS NOT NULL,
       EXISTS (SELECT FROM committee_memberships WHERE committee_id = c.id)
FROM committees c WHERE jurisdiction = %s AND duplicate_of IS NULL

-- name: decided
SELECT name, chamber, committee_id FROM committee_decisions WHERE jurisdiction = %s

-- name: names_in_use
SELECT DISTINCT c.name, c.chamber, committee_id FROM bill_committees c JOIN entities_bills b ON b.id = bill_id
WHERE jurisdiction = %s

-- name: names_of_meetings
SELECT DISTINCT committee, n.chamber FROM bill_notices n JOIN entities_bills b ON b.id = bill_id WHERE jurisdiction = %s

-- name: queue_relinks
-- A link that changes is no news about the bill, so it counts as a correction.
INSERT INTO bills_to_remerge (session_id, identifier, for_new_rules, for_new_links)
SELECT session_id, identifier, true, true FROM entities_bills
WHERE jurisdiction = %(jurisdiction)s AND NOT hidden
  AND id IN (SELECT bill_id FROM bill_committees WHERE name = ANY(%(names)s) OR committee_id = ANY(%(ids)s))
ON CONFLICT (session_id, identifier) DO UPDATE SET for_new_links = true

-- name: unlinked
-- Where none of a legislature's committees is loaded, there is nothing to choose from.
WITH uses AS (
    SELECT jurisdiction, c.name, c.chamber, count(*) AS referrals, 0 AS meetings
    FROM bill_committees c JOIN entities_bills b ON b.id = bill_id
    WHERE committee_id IS NULL AND NOT hidden GROUP BY 1, 2, 3
    UNION ALL
    SELECT jurisdiction, n.committee, n.chamber, 0, count(DISTINCT m.id)
    FROM meetings m JOIN meeting_bills ON meeting_id = m.id JOIN bill_notices n USING (bill_id, meeting_date, name)
    WHERE m.committee_id IS NULL AND n.committee <> '' GROUP BY 1, 2, 3
)
SELECT jurisdiction, name, chamber, sum(referrals)::integer AS referrals, sum(meetings)::integer AS meetings FROM uses u
WHERE coalesce(jurisdiction = ANY(%(states)s::text[]), true) AND jurisdiction IN (SELECT jurisdiction FROM committees)
  AND NOT EXISTS (SELECT FROM committee_decisions d
                  WHERE (d.jurisdiction, d.name) = (u.jurisdiction, lower(u.name)) AND d.chamber IN ('', u.chamber))
GROUP BY 1, 2, 3 ORDER BY sum(referrals + meetings) DESC, 1, 2, 3

-- name: decide
INSERT INTO committee_decisions (jurisdiction, name, chamber, committee_id)
VALUES (%(state)s, %(name)s, %(chamber)s, %(committee_id)s)
ON CONFLICT (jurisdiction, name, chamber) DO UPDATE SET committee_id = excluded.committee_id, decided_at = now()

-- name: undecide
DELETE FROM committee_decisions WHERE (jurisdiction, name) = (%(state)s, %(name)s) AND %(chamber)s IN ('', chamber)
