-- name: mark_all
INSERT INTO vote_days_to_count
SELECT session_id, coalesce(vote_date, '0001-01-01') FROM roll_calls WHERE coalesce(session_id = ANY(%(sessions)s), true)
UNION SELECT session_id, day FROM roll_call_tallies WHERE coalesce(session_id = ANY(%(sessions)s), true)

-- name: terms
-- Some rosters do not say when a former member left.
SELECT l.id AS member_id, o.chamber, t.district, t.position, t.dates_approximate, t.end_date NOTNULL OR l.active AS is_dated,
       coalesce(t.start_date, '-infinity') AS first_day, coalesce(t.end_date, 'infinity') AS end_day
FROM entities_legislators l
CROSS JOIN LATERAL (SELECT * FROM people_offices WHERE person_id = l.people_slug OFFSET 0) t
JOIN offices o ON o.id = t.office_id AND o.jurisdiction = l.jurisdiction
WHERE l.jurisdiction = s.jurisdiction AND NOT l.hidden
  AND coalesce(t.start_date < make_date(s.end_year + 2, 1, 1), true)
  AND coalesce(t.end_date >= make_date(s.start_year - 1, 11, 1), true)

-- name: note_rosters
-- Returns the sessions whose members or terms are not those that their votes were counted against.
WITH now AS (
    SELECT s.id, p.member_changes, was.digest AS old_digest, (
        SELECT md5(coalesce(string_agg(
            concat_ws(' ', member_id, chamber, district, dates_approximate, is_dated, first_day, least(end_day, make_date(s.end_year + 2, 1, 1))),
            ',' ORDER BY member_id, position), ''))
        FROM ({terms}) t) AS digest
    FROM promote_state p, sessions s LEFT JOIN vote_rosters was ON was.session_id = s.id
    WHERE was.member_changes IS DISTINCT FROM p.member_changes
      AND (SELECT true FROM roll_calls WHERE session_id = s.id LIMIT 1)
), noted AS (
    INSERT INTO vote_rosters SELECT id, member_changes, digest FROM now
    ON CONFLICT (session_id) DO UPDATE SET member_changes = excluded.member_changes, digest = excluded.digest
)
SELECT id FROM now WHERE digest IS DISTINCT FROM old_digest

-- name: take_due
WITH taken AS (DELETE FROM vote_days_to_count RETURNING *)
SELECT s.id, s.jurisdiction, array_agg(DISTINCT day) FROM taken JOIN sessions s ON s.id = session_id GROUP BY s.id

-- name: seat
-- A member may vote on the day on which their term ends, but is not expected to.
CREATE TEMPORARY TABLE seated AS
SELECT day, chamber, member_id, max(district) FILTER (WHERE day < end_day) AS district,
       bool_or(day < end_day) AS sits, bool_or(day < end_day AND NOT dates_approximate) AS is_due
FROM sessions s, LATERAL ({terms} OFFSET 0) t, unnest(%(days)s::date[]) day
WHERE s.id = %(session_id)s AND is_dated AND day BETWEEN first_day AND end_day
GROUP BY 1, 2, 3

-- name: sitting
SELECT day, chamber, count(*) FROM seated WHERE sits GROUP BY 1, 2

-- name: doubt_shared_seats
-- On a day when the roster has more members than seats, only someone who has a district alone surely served.
UPDATE seated SET is_due = false
WHERE (day, chamber) IN (SELECT * FROM unnest(%s::date[], %s::text[]))
  AND (district IS NULL OR (day, chamber, district) IN (
      SELECT day, chamber, district FROM seated WHERE sits GROUP BY 1, 2, 3 HAVING count(*) > 1))

-- name: roll_calls
SELECT r.id, coalesce(vote_date, '0001-01-01') AS day, chamber, number, yes_count, no_count, other_count, complete,
       coalesce(counts, '[]') AS counts, coalesce(unlinked, 0) AS unlinked, coalesce(absentees, 0) AS absentees
FROM roll_calls r, LATERAL (
    SELECT json_agg(json_build_array(party, option, names)) AS counts, sum(names - linked) AS unlinked,
           sum(names - choices) FILTER (WHERE option NOT IN ('yes', 'no', 'present', 'abstain')) AS absentees
    FROM (SELECT party, option, count(*) AS names, count(legislator_id) AS linked, count(choice) AS choices
          FROM votes WHERE roll_call_id = r.id GROUP BY 1, 2) v) v
WHERE session_id = %(session_id)s AND (vote_date = ANY(%(days)s) OR vote_date IS NULL AND '0001-01-01' = ANY(%(days)s))
ORDER BY filed_under, roll_call_key

-- name: clear
-- A roll call may have moved here from a day that is not due yet.
WITH days AS (DELETE FROM member_vote_days WHERE session_id = %(session_id)s AND day = ANY(%(days)s)),
     sums AS (DELETE FROM member_vote_sums WHERE session_id = %(session_id)s)
DELETE FROM roll_call_tallies
WHERE session_id = %(session_id)s AND day = ANY(%(days)s) OR roll_call_id = ANY(%(ids)s)

-- name: count_members
-- A day on which a member voted is a day on which they served, whatever the roster says. Where the roster has no
-- dates, so is any day on which a roll names them.
WITH counted AS (
    SELECT * FROM jsonb_to_recordset(%(counted)s)
        AS (id bigint, day date, chamber text, complete boolean, leaves_off boolean, lines jsonb)
), named AS (
    SELECT day, chamber, legislator_id AS member_id,
           count(*) FILTER (WHERE complete) AS named, count(*) FILTER (WHERE NOT complete) AS incomplete,
           count(*) FILTER (WHERE leaves_off) AS not_left_off,
           count(*) FILTER (WHERE complete AND has_voted) AS voted,
           count(*) FILTER (WHERE complete AND option IN ('present', 'abstain')) AS present,
           count(*) FILTER (WHERE complete AND option = 'other' AND NOT has_voted) AS unexplained,
           count(line) FILTER (WHERE has_voted) AS party_votes, count(*) FILTER (WHERE line = option) AS with_party,
           bool_or(has_voted OR option IN ('present', 'abstain')) AS attended, max(party) AS party
    FROM counted c, LATERAL (
        SELECT legislator_id, option, party, option IN ('yes', 'no') OR choice NOTNULL AS has_voted, lines ->> party AS line
        FROM votes WHERE roll_call_id = c.id AND legislator_id NOTNULL OFFSET 0) v
    GROUP BY 1, 2, 3
), leaving_off AS (
    SELECT day, chamber, count(*) AS rolls FROM counted WHERE leaves_off GROUP BY 1, 2
), undated AS (
    SELECT chamber, member_id FROM sessions s, LATERAL ({terms}) t WHERE s.id = %(session_id)s AND NOT is_dated
)
INSERT INTO member_vote_days
SELECT %(session_id)s, day, chamber, member_id, coalesce(named, 0),
       CASE WHEN is_due OR attended THEN coalesce(rolls, 0) - coalesce(not_left_off, 0) ELSE 0 END,
       coalesce(incomplete, 0), coalesce(voted, 0), coalesce(present, 0), coalesce(unexplained, 0),
       coalesce(party_votes, 0), coalesce(with_party, 0), (attended OR named NOTNULL AND sits NOTNULL) IS TRUE, party
FROM named FULL JOIN seated USING (day, chamber, member_id) LEFT JOIN leaving_off USING (day, chamber)
WHERE attended OR is_due AND rolls > 0 OR named NOTNULL AND (sits NOTNULL OR (chamber, member_id) IN (TABLE undated))

-- name: sum_members
-- To be left off a roll is to miss it only in a chamber whose rolls never name those who are absent. Even there,
-- a name that is not linked, such as `Speaker`, may be that of a member who is never on a roll beside it.
WITH naming AS (
    SELECT DISTINCT chamber FROM roll_call_tallies WHERE session_id = %(session_id)s AND names_absentees AND chamber NOTNULL
), open AS MATERIALIZED (
    SELECT t.chamber, day, roll_call_id, unnest(names) AS name
    FROM roll_call_tallies t JOIN roll_calls r ON r.id = roll_call_id, LATERAL (
        SELECT array_agg(name) AS names FROM votes WHERE roll_call_id = r.id AND legislator_id IS NULL) v
    WHERE t.session_id = %(session_id)s AND floor AND complete AND t.chamber NOT IN (TABLE naming)
      AND cardinality(names) <= %(most_open)s
), in_doubt AS MATERIALIZED (
    SELECT chamber, member_id, count(DISTINCT roll_call_id) AS rolls
    FROM open JOIN member_vote_days USING (chamber, day)
    WHERE session_id = %(session_id)s AND unnamed > 0 AND (chamber, name, member_id) NOT IN (
        SELECT chamber, open.name, legislator_id FROM open JOIN votes USING (roll_call_id) WHERE legislator_id NOTNULL)
    GROUP BY 1, 2
), summed AS (
    SELECT chamber, member_id, sum(named) AS named, sum(incomplete) AS incomplete, sum(voted) AS voted,
           CASE WHEN chamber IN (TABLE naming) THEN 0 ELSE sum(unnamed) END AS unnamed,
           sum(present) AS present, sum(unexplained) AS unexplained,
           sum(party_votes) AS party_votes, sum(with_party) AS with_party,
           (array_agg(party ORDER BY day DESC) FILTER (WHERE party NOTNULL))[1] AS party
    FROM member_vote_days WHERE session_id = %(session_id)s GROUP BY 1, 2 HAVING bool_or(surely_served)
)
INSERT INTO member_vote_sums
SELECT %(session_id)s, chamber, member_id, named + left_off, voted, present, unexplained + left_off, party_votes,
       with_party, incomplete + unnamed - left_off, party
FROM summed LEFT JOIN in_doubt USING (chamber, member_id), LATERAL (SELECT greatest(0, unnamed - coalesce(rolls, 0))) sure (left_off)
