-- name: sources
SELECT name FROM unnest(%s::text[]) name
WHERE EXISTS (SELECT FROM member_staging WHERE source = name) OR EXISTS (SELECT FROM bill_staging WHERE source = name)
   OR name = 'fec' AND EXISTS (SELECT FROM entities_organizations)
   OR name = 'usaspending' AND EXISTS (SELECT FROM usaspending_district_summary)

-- name: session_bills
-- By number, so that a new action moves no bill to another page.
SELECT id FROM bills_listed WHERE session_id = (SELECT id FROM sessions WHERE (jurisdiction, name) = (%s, %s))
ORDER BY split_part(identifier, ' ', 1) COLLATE "C", length(identifier), identifier COLLATE "C"

-- name: standings
-- A bill that gave way to its twin shows the twin's status, and would count the one law twice.
SELECT CASE WHEN twin.id NOTNULL THEN 'SUBSTITUTED' WHEN b.expired THEN 'EXPIRED'
            WHEN b.outcome_unknown THEN 'OUTCOME_UNKNOWN' ELSE b.status END AS standing, count(*)
FROM mv_bills_list b LEFT JOIN (
    SELECT id FROM entities_bills WHERE substituted_by NOTNULL
      AND session_id = (SELECT id FROM sessions WHERE (jurisdiction, name) = (%(state)s, %(session)s))) twin USING (id)
WHERE (b.jurisdiction, b.session) = (%(state)s, %(session)s) GROUP BY 1

-- name: sponsored
-- The latest bills of each seat: those that it leads, and those that it joined.
SELECT seat, leads, latest.* FROM unnest(%s::bigint[], %s::boolean[], %s::integer[]) wanted (seat, leads, most), LATERAL (
    SELECT coalesce(b.last_action_date, '0001-01-01'), b.id FROM bill_sponsorships s JOIN bills_listed b ON b.id = s.bill_id
    WHERE s.legislator_id = seat AND (s.role = 'primary') = leads AND s.withdrawn_date IS NULL
    ORDER BY 1 DESC, 2 DESC LIMIT most) latest

-- name: scored
SELECT DISTINCT legislator_id FROM legislator_scores WHERE legislator_id = ANY(%s)

-- name: voters
SELECT dense_rank() OVER (ORDER BY lower(coalesce(p.family_name, v.name))), calls, positions,
       coalesce(p.display_name, v.name), p.slug, v.party, l.state, option, choice
FROM (SELECT legislator_id, name, party, option, choice, array_agg(roll_call_id) AS calls, array_agg(position) AS positions
      FROM votes WHERE roll_call_id = ANY(%s) GROUP BY 1, 2, 3, 4, 5) v
LEFT JOIN LATERAL (SELECT * FROM entities_legislators WHERE id = v.legislator_id AND NOT hidden OFFSET 0) l ON true
LEFT JOIN LATERAL (SELECT * FROM people WHERE slug = l.people_slug OFFSET 0) p ON true

-- name: signed
-- The bills that a member's page counts, in the groups by which a score takes or leaves them.
SELECT s.role = 'primary' AS is_led, s.withdrawn_date NOTNULL AS is_withdrawn, b.jurisdiction, b.session, b.chamber,
       b.measure IN ('bill', 'joint resolution') AS makes_law, count(*) AS bills
FROM bill_sponsorships s JOIN entities_bills b ON b.id = s.bill_id AND NOT b.hidden
WHERE s.legislator_id = ANY(%s) AND (s.role = 'primary' OR s.withdrawn_date IS NULL)
GROUP BY 1, 2, 3, 4, 5, 6

-- name: counts
SELECT (SELECT count(*) FROM raw_ingest) AS replies,
       (SELECT count(*) FROM member_staging) AS staged_members,
       (SELECT count(*) FROM bill_staging) AS staged_bills,
       (SELECT count(*) FROM scrape_failures WHERE resolved_at IS NULL) AS set_aside,
       (SELECT count(*) FROM people WHERE NOT hidden) AS people,
       (SELECT count(*) FROM entities_bills WHERE NOT hidden) AS bills,
       (SELECT count(*) FROM bill_texts) AS texts,
       (SELECT count(*) FROM roll_calls) AS roll_calls,
       (SELECT count(*) FROM mv_bills_list) AS listed,
       (SELECT count(DISTINCT jurisdiction) FROM mv_session_counts) AS legislatures,
       (SELECT count(*) FROM bill_scores) AS scored,
       (SELECT count(*) FROM scoring_queue WHERE status = 'pending') AS unscored

-- name: aliases
SELECT alias, slug FROM people_aliases JOIN people ON slug = people_slug WHERE NOT hidden

-- name: bills_to_search
SELECT id, identifier, title, CASE WHEN expired THEN 'EXPIRED' WHEN outcome_unknown THEN 'OUTCOME_UNKNOWN' ELSE status END,
       array_to_string(ARRAY(
           SELECT title FROM bill_titles WHERE bill_id = b.id AND kind <> 'official' AND length(title) <= 200
             AND title <> b.title ORDER BY position) || law_number, E'\n'),
       search_progress(status)
FROM mv_bills_list b
WHERE (jurisdiction, session) = (%s, %s) AND id NOT IN (SELECT id FROM entities_bills WHERE hidden) ORDER BY id

-- name: people_to_search
SELECT slug, p.display_name, p.given_name, p.search_words, l.jurisdiction, p.role_title, l.party, l.state, l.district
FROM entities_legislators l JOIN people p ON p.slug = l.people_slug
WHERE active = %s AND NOT l.hidden AND NOT p.hidden ORDER BY l.jurisdiction, l.id

-- name: passed_tests
SELECT model, rubric_version, verdict FROM model_tests t
WHERE passed AND EXISTS (SELECT FROM bill_scores WHERE test_id = t.id) ORDER BY id
