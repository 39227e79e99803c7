-- name: doubtful_people
SELECT d.jurisdiction, d.key, d.name, d.reason,
       (SELECT jsonb_agg(jsonb_build_object('key', other.key, 'name', display_name) ORDER BY other.key)
        FROM unnest(candidate_keys) AS other (key)
        LEFT JOIN person_keys USING (key) LEFT JOIN people ON slug = people_slug) AS candidates
FROM doubtful_people d
WHERE coalesce(jurisdiction = ANY(%(states)s::text[]), true)
ORDER BY 1, 3, 2

-- name: unlinked_names
WITH shown AS (
    SELECT id, session_id FROM entities_bills
    WHERE NOT hidden AND coalesce(jurisdiction = ANY(%(states)s::text[]), true)
), uses AS (
    SELECT session_id, sponsor_key AS reference, true AS as_sponsor
    FROM bill_sponsorships JOIN shown ON id = bill_id
    WHERE legislator_id IS NULL AND is_person
    UNION ALL
    SELECT session_id, voter_key, false
    FROM votes JOIN roll_calls r ON r.id = roll_call_id
    WHERE legislator_id IS NULL AND coalesce(jurisdiction = ANY(%(states)s::text[]), true)
), counted AS (
    SELECT session_id, reference, count(*) FILTER (WHERE as_sponsor) AS sponsorships,
           count(*) FILTER (WHERE NOT as_sponsor) AS votes
    FROM uses GROUP BY 1, 2
)
SELECT s.jurisdiction, s.name AS session, n.name, n.chamber, n.key, sponsorships, votes,
       (SELECT coalesce(jsonb_agg(jsonb_build_object(
                   'slug', slug, 'name', display_name, 'chamber', l.chamber, 'district', l.district,
                   'key', (SELECT min(key) FROM person_keys WHERE people_slug = slug)) ORDER BY slug), '[]')
        FROM people JOIN entities_legislators l ON l.people_slug = slug AND l.jurisdiction = s.jurisdiction
        WHERE slug = ANY(n.candidates)) AS candidates
FROM counted c
JOIN name_links n ON n.session_id = c.session_id AND n.reference = c.reference COLLATE "C"
JOIN sessions s ON s.id = c.session_id
WHERE NOT EXISTS (
    SELECT FROM link_decisions d
    WHERE (d.jurisdiction, d.session, d.name, d.key) = (s.jurisdiction, s.name, n.name, %(nobody)s)
      AND d.chamber IN ('', n.chamber))
ORDER BY sponsorships + votes DESC, 1, 2, 3, 4

-- name: decisions
SELECT 'link' AS decision, jurisdiction, session, nullif(chamber, '') AS chamber, name AS subject,
       nullif(key, %(nobody)s) AS key, decided_at
FROM link_decisions
WHERE coalesce(jurisdiction = ANY(%(states)s::text[]), true)
UNION ALL
SELECT 'committee', jurisdiction, NULL, nullif(chamber, ''), name, committee_id, decided_at FROM committee_decisions
WHERE coalesce(jurisdiction = ANY(%(states)s::text[]), true)
UNION ALL
SELECT decision, sat.jurisdiction, NULL, NULL, d.key, other_key, decided_at
FROM person_decisions d CROSS JOIN LATERAL (
    SELECT min(jurisdiction) AS jurisdiction, bool_or(jurisdiction = ANY(%(states)s::text[])) AS wanted
    FROM person_keys k JOIN entities_legislators USING (people_slug)
    WHERE k.key IN (d.key, d.other_key)) sat
WHERE %(states)s::text[] IS NULL OR wanted
ORDER BY decided_at, subject

-- name: keys_with_id
SELECT key FROM person_keys WHERE %(typed)s IN (key, substr(key, strpos(key, ':') + 1)) ORDER BY 1

-- name: key_of_slug
SELECT min(key) FROM person_keys
WHERE people_slug = coalesce((SELECT people_slug FROM people_aliases WHERE alias = %(typed)s), %(typed)s)

-- name: save_person_decision
INSERT INTO person_decisions (key, other_key, decision) VALUES (%s, %s, %s)
ON CONFLICT (key, other_key) DO UPDATE SET decision = excluded.decision, decided_at = now()

-- name: drop_person_decision
DELETE FROM person_decisions d USING (SELECT %s::text AS decision, %s::text[] AS typed) asked
WHERE d.decision = asked.decision
  AND ARRAY[key, substr(key, strpos(key, ':') + 1)] && typed
  AND ARRAY[other_key, substr(other_key, strpos(other_key, ':') + 1)] && typed
RETURNING key, other_key

-- name: sessions_with_name
SELECT DISTINCT s.name FROM name_links n JOIN sessions s ON s.id = session_id
WHERE jurisdiction = %(state)s AND s.name = coalesce(%(session)s, s.name)
  AND lower(n.name) = lower(%(name)s) AND coalesce(%(chamber)s IN ('', chamber), true)
ORDER BY 1

-- name: chamber_apart
-- The one chamber in which a member sat that session, if a namesake sat in the other.
SELECT min(o.chamber) FILTER (WHERE person_id = %(slug)s)
FROM sessions s JOIN name_links n ON n.session_id = s.id
JOIN people_offices ON person_id = ANY(n.candidates) JOIN offices o ON o.id = office_id
WHERE (s.jurisdiction, o.jurisdiction, s.name, lower(n.name)) = (%(state)s, %(state)s, %(session)s, lower(%(name)s))
  AND coalesce(start_date < make_date(end_year, 11, 1), true) AND coalesce(end_date > make_date(start_year, 2, 1), true)
HAVING count(DISTINCT o.chamber) > 1 AND count(DISTINCT o.chamber) FILTER (WHERE person_id = %(slug)s) = 1

-- name: save_link_decision
INSERT INTO link_decisions (jurisdiction, session, name, chamber, key, overrides)
SELECT DISTINCT jurisdiction, s.name, n.name, %(chamber)s::text, %(key)s::text, %(overrides)s
FROM name_links n JOIN sessions s ON s.id = session_id
WHERE jurisdiction = %(state)s AND s.name = coalesce(%(session)s, s.name)
  AND lower(n.name) = lower(%(name)s) AND coalesce(%(chamber)s IN ('', chamber), true)

-- name: uses_of_name
WITH named AS (
    SELECT n.reference, n.name, n.candidates, session_id FROM name_links n JOIN sessions s ON s.id = session_id
    WHERE (jurisdiction, s.name) = (%(state)s, %(session)s)
      AND lower(n.name) = lower(%(name)s) AND coalesce(%(chamber)s IN ('', chamber), true)
), bills AS (
    SELECT id, identifier FROM entities_bills WHERE session_id IN (SELECT session_id FROM named) AND NOT hidden
), uses AS (
    SELECT identifier, name, sponsor_key AS key, legislator_id, '' AS chamber FROM bill_sponsorships JOIN bills ON id = bill_id
    UNION ALL
    SELECT filed_under, name, voter_key, legislator_id, r.chamber
    FROM votes JOIN roll_calls r ON r.id = roll_call_id WHERE session_id IN (SELECT session_id FROM named)
)
SELECT identifier, l.people_slug AS slug FROM uses LEFT JOIN entities_legislators l ON l.id = legislator_id
WHERE EXISTS (SELECT FROM named WHERE named.name = uses.name AND (key = reference OR key = ANY(candidates)))
  AND (%(chamber)s = '' OR uses.chamber IN ('', %(chamber)s))
ORDER BY 2, 1

-- name: is_decided
SELECT EXISTS (
    SELECT FROM link_decisions WHERE (jurisdiction, session, lower(name)) = (%(state)s, %(session)s, lower(%(name)s)))

-- name: drop_link_decision
DELETE FROM link_decisions
WHERE jurisdiction = %(state)s AND session = coalesce(%(session)s, session)
  AND lower(name) = lower(%(name)s) AND (%(chamber)s IN ('', chamber) OR chamber = %(typed_chamber)s)
