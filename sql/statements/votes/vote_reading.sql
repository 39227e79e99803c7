-- name: roll_calls
SELECT r.*, t.floor, t.margin, t.party_line, coalesce(t.parties, '[]') AS parties,
       CASE WHEN NOT starts_with(r.filed_under, %(no_bill)s) THEN r.filed_under END AS identifier,
       CASE WHEN b.id NOTNULL THEN json_build_object(
           'id', b.id, 'jurisdiction', b.jurisdiction, 'session', b.session, 'identifier', b.identifier, 'title', b.title)
       END AS bill
FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY wanted (id, place)
JOIN roll_calls r USING (id)
LEFT JOIN roll_call_tallies t ON t.roll_call_id = r.id
LEFT JOIN entities_bills b ON b.id = r.bill_id
WHERE b.hidden IS NOT TRUE
ORDER BY wanted.place

-- name: positions
SELECT v.roll_call_id, v.option, v.choice, v.party, coalesce(p.display_name, v.name) AS name, p.slug, l.state,
       CASE WHEN seat.held THEN seat.district ELSE l.district END AS district
FROM roll_calls r JOIN votes v ON v.roll_call_id = r.id
LEFT JOIN LATERAL (SELECT * FROM entities_legislators WHERE id = v.legislator_id AND NOT hidden OFFSET 0) l ON true
LEFT JOIN LATERAL (SELECT * FROM people WHERE slug = l.people_slug OFFSET 0) p ON true
LEFT JOIN LATERAL seat_on(p.slug, r.vote_date) seat ON true
WHERE r.id = ANY(%s) ORDER BY r.id, lower(coalesce(p.family_name, v.name)), v.position

-- name: merged_into
SELECT merged_into FROM former_roll_calls WHERE id = %s

-- name: seats
SELECT id, jurisdiction FROM entities_legislators WHERE people_slug = %s AND NOT hidden

-- name: party_labels
SELECT DISTINCT party FROM votes WHERE legislator_id = ANY(%s) AND party NOTNULL

-- name: without_votes
SELECT code FROM unnest(%s::text[]) code WHERE NOT EXISTS (SELECT FROM roll_call_tallies WHERE jurisdiction = code)

-- name: own_votes
SELECT legislator_id, roll_call_id, option, choice, party
FROM unnest(%s::bigint[], %s::bigint[]) wanted (legislator_id, roll_call_id) JOIN votes USING (legislator_id, roll_call_id)

-- name: latest_of_seats
-- Back through the legislature's roll calls, of which only those in the span of the member's own are looked into.
SELECT l.id, latest.* FROM entities_legislators l,
LATERAL (SELECT min(roll_call_id), max(roll_call_id) FROM votes WHERE legislator_id = l.id OFFSET 0) span,
LATERAL (
    SELECT day, place, roll_call_id FROM roll_call_tallies t
    WHERE span.max NOTNULL AND jurisdiction = l.jurisdiction AND roll_call_id BETWEEN span.min AND span.max
      AND EXISTS (SELECT FROM votes WHERE (legislator_id, roll_call_id) = (l.id, t.roll_call_id) OFFSET 0)
    ORDER BY day DESC, place DESC, roll_call_id DESC LIMIT %(limit)s) latest
WHERE l.id = ANY(%(seats)s)

-- name: bill
SELECT session_id, identifier FROM entities_bills WHERE id = %s AND NOT hidden

-- name: on_bills
SELECT r.id FROM unnest(%(sessions)s::integer[], %(identifiers)s::text[]) wanted (session_id, identifier), LATERAL (
    SELECT id FROM roll_calls WHERE (session_id, filed_under) = (wanted.session_id, wanted.identifier)
    UNION SELECT id FROM roll_calls WHERE session_id = wanted.session_id AND also_under NOTNULL AND identifier = ANY(also_under)
) r

-- name: attendance
SELECT a.*, p.slug, p.display_name AS name, l.state
FROM mv_legislator_votes a
JOIN sessions s ON (s.jurisdiction, s.name) = (a.jurisdiction, a.session)
JOIN entities_legislators l ON l.id = a.legislator_id AND NOT l.hidden
JOIN people p ON p.slug = l.people_slug
WHERE {chosen}
ORDER BY s.start_year DESC, s.special, s.ordinal DESC, s.id, a.chamber DESC, lower(p.family_name), p.slug

-- name: sessions
SELECT s.name, counted.* FROM sessions s, LATERAL (
    SELECT count(*) AS roll_calls, max(nullif(day, '0001-01-01')) AS last_date FROM roll_call_tallies WHERE session_id = s.id
) counted
WHERE s.jurisdiction = %s AND roll_calls > 0 ORDER BY start_year DESC, special, ordinal DESC

-- name: of_session
-- The oldest first, so that a new vote moves none to another page.
SELECT roll_call_id FROM roll_call_tallies
WHERE session_id = (SELECT id FROM sessions WHERE (jurisdiction, name) = (%(state)s, %(session)s))
ORDER BY day, chamber, place, roll_call_id LIMIT %(limit)s OFFSET %(offset)s

-- name: all_merged
SELECT f.id, merged_into FROM former_roll_calls f JOIN roll_calls r ON r.id = merged_into
