-- name: freshness
-- Vendors date some actions ahead, such as the day on which a law takes effect.
-- Through the view of `bills_listed`, the latest day would not be read from the end of its index.
SELECT refreshed_at, changes <> changes_in_views AS refresh_due,
       (SELECT min(polled_at) FROM (
            SELECT max(last_poll_at) AS polled_at FROM source_polls
            WHERE %(states)s::text[] IS NULL OR jurisdiction = ANY(%(states)s) GROUP BY jurisdiction) polls) AS polled_at,
       (SELECT nullif(max((
            SELECT max(coalesce(last_action_date, '0001-01-01')) FROM bills_listed
            WHERE (%(states)s::text[] IS NULL OR jurisdiction = state)
              AND coalesce(last_action_date, '0001-01-01') <= %(today)s)), '0001-01-01')
        FROM unnest(coalesce(%(states)s::text[], '{all}')) state) AS latest_action_date
FROM promote_state

-- name: listed
SELECT b.*, d.last_action, coalesce(p.display_name, d.sponsor_name) AS sponsor_name, p.people_slug AS sponsor_slug
FROM unnest(%s::bigint[]) WITH ORDINALITY wanted (id, place)
JOIN mv_bills_list b USING (id)
LEFT JOIN mv_bill_detail d USING (id)
LEFT JOIN LATERAL (SELECT * FROM mv_legislator_profiles WHERE id = d.sponsor_legislator_id OFFSET 0) p ON true
WHERE NOT (SELECT hidden FROM entities_bills WHERE id = b.id)
ORDER BY place

-- name: whole_bills
SELECT b.*, (listed.expired AND listed.status = b.status) IS TRUE AS expired, listed.last_seen_at,
       (listed.outcome_unknown AND listed.status = b.status) IS TRUE AS outcome_unknown,
       actions,
       (SELECT description FROM bill_actions WHERE bill_id = b.id AND (action_date > b.last_action_date) IS NOT TRUE
        ORDER BY position DESC LIMIT 1) AS last_action,
       (SELECT id FROM entities_bills WHERE session_id = b.session_id AND identifier = b.substituted_by AND NOT hidden
       ) AS substitute_id,
       sponsors, lead ->> 'name' AS sponsor_name, lead ->> 'slug' AS sponsor_slug,
       texts, json_array_length(texts) > 0 AS has_bill_text,
       ARRAY(SELECT subject FROM bill_subjects WHERE bill_id = b.id ORDER BY position) AS subjects,
       (SELECT coalesce(json_agg(i ORDER BY source, source_id), '[]') FROM bill_source_ids i WHERE bill_id = b.id
       ) AS source_ids,
       (SELECT coalesce(json_agg(r ORDER BY vote_date, number, id), '[]') FROM (
            SELECT c.*, (SELECT coalesce(json_agg(v ORDER BY position), '[]') FROM (
                SELECT position, option, coalesce(p.display_name, name) AS name, p.slug, votes.party, l.state,
                       CASE WHEN seat.held THEN seat.district ELSE l.district END AS district
                FROM votes
                LEFT JOIN entities_legislators l ON l.id = legislator_id AND NOT l.hidden
                LEFT JOIN people p ON p.slug = l.people_slug
                LEFT JOIN LATERAL seat_on(p.slug, c.vote_date) seat ON true
                WHERE roll_call_id = c.id AND %s) v) AS votes
            FROM roll_calls c WHERE bill_id = b.id) r) AS roll_calls,
       (SELECT coalesce(json_agg(r ORDER BY position), '[]') FROM (
            SELECT r.*, (SELECT id FROM entities_bills WHERE id = related_bill_id AND NOT hidden)
            FROM bill_relations r WHERE bill_id = b.id) r) AS relations,
       (SELECT coalesce(json_agg(m ORDER BY meeting_date, starts_at, id), '[]')
        FROM meeting_bills JOIN meetings m ON m.id = meeting_id WHERE bill_id = b.id) AS meetings,
       (SELECT to_json(a) FROM (
            SELECT b.prism_summary, t.*, withheld, basis, partly_read, model, rubric_version, scored_at,
                   CASE WHEN withheld IS NULL THEN factors ELSE '[]' END AS factors,
                   (SELECT to_json(m) FROM model_tests m WHERE m.id = test_id AND passed NOTNULL) AS test
            FROM bill_scores JOIN bill_taxonomy t USING (bill_id) WHERE bill_id = b.id) a
       ) AS analysis
       {parts}
FROM entities_bills b
LEFT JOIN mv_bills_list listed ON listed.id = b.id,
LATERAL (SELECT coalesce(json_agg(a ORDER BY position), '[]') AS actions FROM bill_actions a WHERE bill_id = b.id) a,
LATERAL (
    SELECT coalesce(json_agg(n ORDER BY position), '[]') AS sponsors,
           json_agg(n) FILTER (WHERE position = 1 AND NOT is_secondary) -> 0 AS lead
    FROM named_sponsors n WHERE bill_id = b.id) n,
LATERAL (
    SELECT coalesce(json_agg(t ORDER BY position), '[]') AS texts
    FROM (SELECT position, version, version_date, source, url FROM bill_texts WHERE bill_id = b.id) t) t
WHERE b.id = ANY(%s) AND NOT b.hidden
ORDER BY b.id

-- name: text
SELECT t.*, (SELECT to_json(v) FROM (
    SELECT previous_version, words_added, words_removed, diff AS changes FROM bill_versions
    WHERE (bill_id, source, version) = (t.bill_id, t.source, t.version)) v) AS diff,
    (SELECT position FROM bill_texts WHERE (bill_id, source, position) = (t.bill_id, t.source, t.position - 1)
    ) AS compared_with
FROM bill_texts t JOIN entities_bills b ON b.id = t.bill_id
WHERE t.bill_id = %s AND t.position = %s AND NOT b.hidden

-- name: legislators
SELECT * FROM (
    SELECT l.*, p.slug, lower(concat_ws(' ', p.family_name, p.display_name)) AS sort_name,
           e.ideology_score, e.prism_score, e.effectiveness_score, e.bipartisanship_score, e.donor_alignment_score,
           e.vote_ideology_score
    FROM mv_legislator_profiles l JOIN people p ON p.slug = l.people_slug JOIN entities_legislators e USING (id)
    WHERE NOT p.hidden
      AND (%(states)s::text[] IS NULL OR l.jurisdiction = ANY(%(states)s))
      AND (%(chambers)s::text[] IS NULL OR upper(l.chamber) = ANY(%(chambers)s))
      AND (%(party)s = '' OR starts_with(lower(l.party), lower(%(party)s)))
      AND (%(district)s = '' OR ltrim(lower(l.district), '0') = ltrim(lower(%(district)s), '0'))
      AND (%(represents)s::text[] IS NULL OR l.level = 'federal' AND l.state = ANY(%(represents)s))
      AND (%(active)s::boolean IS NULL OR l.active = %(active)s)
      AND (p.search_words ~ ALL(%(patterns)s::text[]) OR p.slug = %(q)s)
) l
WHERE (sort_name, id) > (%(name)s, %(id)s)
ORDER BY sort_name, id LIMIT %(limit)s

-- name: people
SELECT p.*,
       (SELECT coalesce(json_agg(l ORDER BY active DESC, id), '[]') FROM (
            SELECT l.*, p.slug, p.display_name, p.role_title, p.image,
                   coalesce(v.bills_sponsored, 0) AS bills_sponsored, coalesce(v.bills_cosponsored, 0) AS bills_cosponsored
            FROM entities_legislators l LEFT JOIN mv_legislator_profiles v USING (id)
            WHERE l.people_slug = p.slug AND NOT l.hidden) l) AS legislators,
       (SELECT coalesce(json_agg(t ORDER BY position), '[]') FROM (
            SELECT t.*, o.name AS office FROM people_offices t JOIN offices o ON o.id = t.office_id
            WHERE t.person_id = p.slug) t) AS terms,
       (SELECT coalesce(json_agg(c ORDER BY id), '[]') FROM (
            SELECT c.id, concat_ws(': ', parent.name, c.name) AS committee, m.role, c.url
            FROM entities_legislators l
            JOIN committee_memberships m ON m.legislator_id = l.id
            JOIN committees c ON c.id = m.committee_id AND c.duplicate_of IS NULL
            LEFT JOIN committees parent ON parent.id = c.parent_id
            WHERE l.people_slug = p.slug) c) AS committees
FROM people p WHERE p.slug = ANY(%s) AND NOT p.hidden ORDER BY p.slug

-- name: legislatures
WITH sitting AS (SELECT jurisdiction, count(*) FROM mv_legislator_profiles WHERE active GROUP BY 1)
SELECT j.jurisdiction, t.tier, coalesce(sitting.count, 0) AS sitting_legislators, totals.*,
       ARRAY(SELECT DISTINCT source FROM mv_session_counts WHERE jurisdiction = j.jurisdiction ORDER BY 1) AS sources,
       (SELECT coalesce(json_agg(s ORDER BY start_year DESC, special, ordinal DESC), '[]') FROM (
            SELECT s.*, sum(c.bills) AS bills FROM sessions s
            JOIN mv_session_counts c ON (c.jurisdiction, c.session) = (s.jurisdiction, s.name)
            WHERE s.jurisdiction = j.jurisdiction GROUP BY s.id) s) AS sessions,
       (SELECT max(last_poll_at) FROM source_polls WHERE jurisdiction = j.jurisdiction) AS polled_at,
       (SELECT nullif(max(coalesce(last_action_date, '0001-01-01')), '0001-01-01') FROM bills_listed
        WHERE jurisdiction = j.jurisdiction AND coalesce(last_action_date, '0001-01-01') <= %(today)s
       ) AS latest_action_date
FROM unnest(%(states)s::text[]) WITH ORDINALITY j (jurisdiction, place)
LEFT JOIN jurisdiction_tiers t USING (jurisdiction)
LEFT JOIN sitting USING (jurisdiction),
LATERAL (
    SELECT coalesce(sum(bills), 0)::bigint AS bills, coalesce(json_object_agg(status, bills), '{}') AS bills_by_status
    FROM (SELECT status, sum(bills) AS bills FROM mv_session_counts
          WHERE jurisdiction = j.jurisdiction GROUP BY 1 ORDER BY 1) c) totals
ORDER BY place

-- name: outcomes
-- A bill that gave way to its twin shows the twin's status, and would count the one law twice.
SELECT session_id, count(*) FILTER (WHERE own_status = 'ENACTED') AS laws,
       count(*) FILTER (WHERE veto IN ('full', 'pocket')) AS vetoes,
       count(*) FILTER (WHERE veto IN ('full', 'pocket') AND veto_overridden) AS vetoes_overridden
FROM entities_bills
WHERE session_id = ANY(%s) AND own_status IN ('ENACTED', 'VETOED') AND substituted_by IS NULL AND NOT hidden
GROUP BY 1

-- name: moves
SELECT wanted AS id, moved_on, milestones,
       (SELECT coalesce(json_agg(n ORDER BY position), '[]') FROM named_sponsors n
        WHERE bill_id = wanted) AS sponsors
FROM unnest(%(ids)s::bigint[]) wanted, LATERAL (
    SELECT max(day) AS moved_on, json_agg(a ORDER BY day, position) AS milestones
    FROM bill_actions a, coalesce(act_date, action_date) day
    WHERE bill_id = wanted AND effective_type = ANY(%(types)s) AND day BETWEEN %(since)s AND %(until)s
) moves
WHERE moved_on IS NOT NULL

-- name: move_rows
-- The same members sign bill after bill, so each one's name is looked up once.
WITH signers AS (
    SELECT bill_id, position, role = 'primary' AS leads, legislator_id, name, party FROM bill_sponsorships
    WHERE bill_id = ANY(%(ids)s::bigint[]) AND withdrawn_date IS NULL
), members AS MATERIALIZED (
    SELECT l.id, p.slug, p.display_name FROM entities_legislators l JOIN people p ON p.slug = l.people_slug
    WHERE l.id = ANY(ARRAY(SELECT DISTINCT legislator_id FROM signers)) AND NOT l.hidden
), signed AS MATERIALIZED (
    SELECT bill_id AS id, string_agg(label, '; ') FILTER (WHERE leads) AS sponsors,
           json_agg(ARRAY[name, slug]) FILTER (WHERE leads) AS leads,
           string_agg(label, '; ') FILTER (WHERE NOT leads) AS cosponsors
    FROM (SELECT bill_id, leads, slug, coalesce(display_name, name) AS name,
                 concat(coalesce(display_name, name), ' (' || nullif(party, '') || ')') AS label
          FROM signers LEFT JOIN members ON members.id = legislator_id ORDER BY bill_id, position) named
    GROUP BY bill_id)
SELECT moved_on, b.jurisdiction, b.session, b.identifier, b.title,
       array_to_string(ARRAY(SELECT type FROM unnest(types) WITH ORDINALITY t (type, n) GROUP BY 1 ORDER BY min(n)), '; '),
       action, CASE WHEN expired THEN 'EXPIRED' WHEN outcome_unknown THEN 'OUTCOME_UNKNOWN' ELSE status END,
       coalesce(sponsors, ''), coalesce(leads, '[]'), coalesce(cosponsors, ''), b.id
FROM unnest(%(ids)s::bigint[]) WITH ORDINALITY wanted (id, place) LEFT JOIN signed USING (id),
LATERAL (SELECT * FROM mv_bills_list WHERE id = wanted.id OFFSET 0) b, LATERAL (
    SELECT max(day) AS moved_on, array_agg(effective_type ORDER BY day, position) AS types,
           (array_agg(description ORDER BY day DESC, position DESC))[1] AS action
    FROM (SELECT *, coalesce(act_date, action_date) AS day FROM bill_actions) a
    WHERE bill_id = b.id AND effective_type = ANY(%(types)s) AND day BETWEEN %(since)s AND %(until)s) moves
WHERE moved_on IS NOT NULL AND b.id NOT IN (SELECT id FROM entities_bills WHERE hidden)
ORDER BY place

-- name: last_event_id_given
SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence('bill_events', 'id')), 0)

-- name: current_slug
SELECT slug FROM people WHERE NOT hidden AND slug = coalesce(
    (SELECT people_slug FROM people_aliases WHERE alias = %(key)s),
    (SELECT people_slug FROM entities_legislators WHERE id = coalesce(
        (SELECT legislator_id FROM legislator_aliases WHERE alias = %(number)s), %(number)s)),
    %(key)s)
