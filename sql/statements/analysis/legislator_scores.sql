-- name: sessions
SELECT id, name, start_year FROM sessions s
WHERE jurisdiction = %s AND EXISTS (SELECT FROM entities_bills WHERE session_id = s.id AND NOT hidden)
ORDER BY start_year, special, ordinal, name

-- name: signed_bills
SELECT b.chamber, b.measure = ANY(%(measures)s),
       CASE WHEN b.status = 'ENACTED' THEN 4
            WHEN b.status IN ('PASSED_BOTH', 'ADOPTED', 'SENT_TO_EXECUTIVE', 'VETOED') THEN 3
            WHEN b.status = 'PASSED' THEN 2
            WHEN b.status = 'REPORTED' THEN 1
            WHEN b.status IN ('INTRODUCED', 'REFERRED') THEN 0
            -- The status of a bill that died does not say how far it had come.
            ELSE (SELECT coalesce(max(CASE effective_type WHEN 'PASSED' THEN 2 WHEN 'REPORTED' THEN 1 END), 0)
                  FROM bill_actions WHERE bill_id = b.id) END,
       array_agg(l.id ORDER BY s.position), array_agg(s.party ORDER BY s.position),
       -- Where the lead is not linked, nobody is credited in their place.
       CASE WHEN min(s.position) = 1 THEN array_agg(l.id ORDER BY s.position) FILTER (WHERE s.role = 'primary') END
FROM entities_bills b
JOIN bill_sponsorships s ON s.bill_id = b.id AND s.withdrawn_date IS NULL
JOIN entities_legislators l ON l.id = s.legislator_id AND l.jurisdiction = b.jurisdiction AND NOT l.hidden
WHERE b.session_id = ANY(%(sessions)s) AND NOT b.hidden
GROUP BY b.id ORDER BY b.id

-- name: homes
SELECT id, state FROM entities_legislators WHERE jurisdiction = %s

-- name: seats
SELECT l.id, l.chamber,
       ARRAY(SELECT DISTINCT o.chamber
             FROM people_offices t JOIN offices o ON o.id = t.office_id
             WHERE t.person_id = l.people_slug AND o.jurisdiction = l.jurisdiction
               AND coalesce(t.start_date <= %(last)s, true) AND coalesce(t.end_date >= %(first)s, true) ORDER BY 1),
       ARRAY(SELECT chamber FROM offices WHERE jurisdiction = %(jurisdiction)s)
FROM entities_legislators l WHERE l.id IN (SELECT unnest(%(ids)s::bigint[]))
ORDER BY l.id

-- name: scored_bills
SELECT s.legislator_id, s.role = 'primary' AND s.position = 1, count(*), sum(b.prism_score)
FROM entities_bills b
JOIN bill_sponsorships s ON s.bill_id = b.id AND s.withdrawn_date IS NULL
JOIN entities_legislators l ON l.id = s.legislator_id AND l.jurisdiction = b.jurisdiction AND NOT l.hidden
WHERE b.jurisdiction = %s AND b.prism_score IS NOT NULL AND NOT b.hidden
GROUP BY 1, 2

-- name: pac_gifts
SELECT c.legislator_id, c.organization_id, sum(c.amount)::float8
FROM campaign_contributions c
JOIN entities_organizations o ON o.id = c.organization_id AND o.is_pac
JOIN entities_legislators l ON l.id = c.legislator_id AND NOT l.hidden
GROUP BY 1, 2 ORDER BY 1, 2

-- name: drop_the_rest
DELETE FROM legislator_scores s USING entities_legislators l
WHERE l.id = s.legislator_id AND l.jurisdiction = %s AND s.name = %s
  AND s.legislator_id NOT IN (SELECT unnest(%s::bigint[]))

-- name: fill_column
UPDATE entities_legislators l SET {name} = s.score
FROM entities_legislators own
LEFT JOIN legislator_scores s ON s.legislator_id = own.id AND s.name = '{name}'
WHERE own.id = l.id AND l.jurisdiction = %s AND l.{name} IS DISTINCT FROM s.score

-- name: legislatures
SELECT DISTINCT jurisdiction FROM entities_legislators l
WHERE EXISTS (SELECT FROM bill_sponsorships WHERE legislator_id = l.id)
   OR EXISTS (SELECT FROM member_vote_sums WHERE member_id = l.id)
   OR EXISTS (SELECT FROM legislator_scores WHERE legislator_id = l.id)
ORDER BY 1

-- name: with_a_score
SELECT id FROM entities_legislators WHERE jurisdiction = %s AND {name} IS NOT NULL

-- name: stamp
UPDATE legislator_scores SET scored_at = %s WHERE name = %s AND legislator_id IN (SELECT unnest(%s::bigint[]))

-- name: sessions_with_votes
SELECT id, name, start_year FROM sessions s
WHERE jurisdiction = %s AND EXISTS (SELECT FROM member_vote_sums WHERE session_id = s.id)
ORDER BY start_year, special, ordinal, name

-- name: voting_chambers
SELECT chamber, array_agg(name ORDER BY start_year, special, ordinal, name)
FROM (SELECT DISTINCT session_id, chamber FROM member_vote_sums WHERE session_id = ANY(%s)) held
JOIN sessions s ON s.id = session_id GROUP BY 1 ORDER BY 1

-- name: voters
SELECT member_id, mode() WITHIN GROUP (ORDER BY d.party)
FROM member_vote_days d JOIN entities_legislators l ON l.id = member_id AND NOT l.hidden
WHERE session_id = ANY(%(sessions)s) AND d.chamber = %(chamber)s
GROUP BY 1 HAVING bool_or(surely_served) ORDER BY 1

-- name: divisions
-- A calendar of bills passed on one vote is a roll call of each, so a day's identical rolls count once.
SELECT DISTINCT ON (day, yeas, nays) yeas, nays
FROM roll_call_tallies t JOIN roll_calls r ON r.id = t.roll_call_id, LATERAL (
    SELECT coalesce(array_agg(legislator_id ORDER BY legislator_id) FILTER (WHERE option = 'yes'), '{}') AS yeas,
           coalesce(array_agg(legislator_id ORDER BY legislator_id) FILTER (WHERE option = 'no'), '{}') AS nays
    FROM votes WHERE roll_call_id = r.id AND legislator_id NOTNULL) v
WHERE t.session_id = ANY(%(sessions)s) AND t.chamber = %(chamber)s AND floor AND complete AND yes_count > 0 AND no_count > 0
ORDER BY day, yeas, nays
