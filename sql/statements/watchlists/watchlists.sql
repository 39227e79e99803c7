-- name: create
INSERT INTO watchlists (name, last_event_id) SELECT %s, coalesce(max(id), 0) FROM bill_events
ON CONFLICT (name) DO NOTHING

-- name: summaries
SELECT w.id, w.name, e.*, (SELECT count(*) FROM watchlist_destinations WHERE watchlist_id = w.id) AS destinations,
       (SELECT seen_at FROM watchlist_news WHERE watchlist_id = w.id ORDER BY id DESC LIMIT 1) AS last_news_at
FROM watchlists w, LATERAL (
    SELECT count(bill_id) AS bills, count(*) FILTER (WHERE kind = 'bill' AND bill_id IS NULL) AS waiting,
           count(*) FILTER (WHERE kind = 'search') AS searches, count(DISTINCT legislator_id) AS sponsors,
           count(committee_id) AS committees
    FROM watchlist_entries WHERE watchlist_id = w.id) e
ORDER BY lower(w.name), w.name

-- name: lacking_secrets
SELECT name, what FROM (
    SELECT watchlist_id AS id, service AS what, d.id AS place FROM watchlist_destinations d
    WHERE service <> 'DISCORD_WEBHOOK_URL' AND NOT EXISTS (SELECT FROM watchlist_secrets WHERE destination_id = d.id)
    UNION ALL
    SELECT id, NULL, NULL FROM watchlists w
    WHERE has_feeds AND NOT EXISTS (SELECT FROM watchlist_secrets WHERE feeds_of = w.id)
) lacking JOIN watchlists USING (id) ORDER BY name, place

-- name: entries
SELECT e.id, e.kind, e.after_event_id, e.bill_id, e.note, e.state, e.identifier, coalesce(b.session, s.name) AS session,
       e.first_year, e.last_year, e.q, e.topic, CASE WHEN NOT p.hidden THEN p.slug END AS slug, e.committee_id,
       coalesce(p.display_name, c.name, e.committee_id) AS name
FROM watchlist_entries e
LEFT JOIN entities_bills b ON b.id = e.bill_id
LEFT JOIN sessions s ON s.id = e.session_id
LEFT JOIN entities_legislators l ON l.id = e.legislator_id
LEFT JOIN people p ON p.slug = l.people_slug
LEFT JOIN committees c ON c.id = e.committee_id
WHERE e.watchlist_id = %s ORDER BY e.id

-- name: find_awaited
UPDATE watchlist_entries e SET bill_id = filed.bill_id
FROM (
    SELECT e.id, min(b.id) AS bill_id FROM watchlist_entries e
    JOIN sessions s ON s.jurisdiction = e.state
     AND coalesce(s.id = e.session_id, s.end_year >= e.first_year AND s.start_year <= e.last_year)
    JOIN entities_bills b ON (b.session_id, b.identifier) = (s.id, e.identifier) AND NOT b.hidden
    WHERE e.watchlist_id = %s AND e.kind = 'bill' AND e.bill_id IS NULL GROUP BY e.id
) filed
WHERE e.id = filed.id

-- name: twins
-- A vendor may name the relation on one of the two bills only.
WITH named AS (SELECT id, session_id, session, identifier, substituted_by FROM entities_bills WHERE id = ANY(%s)),
twins AS (
    SELECT n.id, twin.id AS twin_id, 'substitute for' AS how FROM named n
    JOIN entities_bills twin ON (twin.session_id, twin.identifier) = (n.session_id, n.substituted_by)
    UNION ALL
    SELECT n.id, twin.id, 'replaced by' FROM named n
    JOIN entities_bills twin ON (twin.session_id, twin.substituted_by) = (n.session_id, n.identifier)
    UNION ALL
    SELECT n.id, twin.id,
           CASE relation WHEN 'replaced-by' THEN 'substitute for' WHEN 'replaces' THEN 'replaced by' ELSE 'companion of' END
    FROM named n
    JOIN bill_relations r ON (r.bill_id, r.session) = (n.id, n.session)
    JOIN entities_bills twin ON (twin.session_id, twin.identifier) = (n.session_id, r.identifier)
    WHERE relation IN ('companion', 'replaces', 'replaced-by')
    UNION ALL
    SELECT n.id, twin.id,
           CASE relation WHEN 'replaces' THEN 'substitute for' WHEN 'replaced-by' THEN 'replaced by' ELSE 'companion of' END
    FROM named n
    JOIN bill_relations r ON (r.identifier, r.session) = (n.identifier, n.session)
    JOIN entities_bills twin ON (twin.id, twin.session_id) = (r.bill_id, n.session_id)
    WHERE relation IN ('companion', 'replaces', 'replaced-by')
)
SELECT DISTINCT ON (id, twin_id) id, twin_id, how FROM twins WHERE id <> twin_id ORDER BY id, twin_id, how DESC

-- name: bills
SELECT b.id, b.jurisdiction, b.session, b.identifier, b.hidden, b.title, b.url, b.last_action_date,
       CASE WHEN v.expired THEN 'EXPIRED' WHEN v.outcome_unknown THEN 'OUTCOME_UNKNOWN' ELSE b.status END AS status,
       (SELECT description FROM bill_actions WHERE bill_id = b.id AND (action_date > b.last_action_date) IS NOT TRUE
        ORDER BY position DESC LIMIT 1) AS last_action
FROM entities_bills b LEFT JOIN mv_bills_list v ON v.id = b.id
WHERE b.id = ANY(%(ids)s)
ORDER BY b.id <> ALL(%(first)s), b.last_action_date DESC NULLS LAST, b.id LIMIT %(limit)s

-- name: bills_with_events
SELECT DISTINCT bill_id FROM bill_events
WHERE id > %(after)s AND id <= %(end)s AND kind = ANY(%(kinds)s) AND NOT correction

-- name: changes
-- What each promotion did to each bill.
SELECT b.id AS bill_id, b.jurisdiction, b.session_id, b.introduced_date, b.last_action_date, e.run_id,
       max(e.id) AS event_id, max(e.occurred_at) AS seen_at,
       jsonb_agg(jsonb_build_array(e.kind, e.detail) ORDER BY e.id) AS events
FROM bill_events e JOIN entities_bills b ON b.id = e.bill_id
WHERE e.id > %(after)s AND e.id <= %(end)s AND e.kind = ANY(%(kinds)s) AND NOT e.correction
  AND e.bill_id = ANY(%(bills)s) AND NOT b.hidden
GROUP BY b.id, e.run_id ORDER BY event_id

-- name: first_loads
-- When each session of a legislature was first promoted, the earliest first.
SELECT s.id, e.occurred_at::date, e.run_id FROM sessions s,
LATERAL (SELECT * FROM bill_events
         WHERE bill_id = (SELECT min(id + 0) FROM entities_bills WHERE session_id = s.id) ORDER BY id LIMIT 1) e
WHERE s.jurisdiction = %s ORDER BY e.id

-- name: news
SELECT n.*, coalesce(b.jurisdiction, m.jurisdiction) AS jurisdiction, coalesce(b.session, '') AS session,
       coalesce(b.identifier, m.name) AS identifier, coalesce(b.title, m.subject, '') AS title, coalesce(b.url, m.url) AS url
FROM watchlist_news n LEFT JOIN entities_bills b ON b.id = n.bill_id LEFT JOIN meetings m ON m.id = n.meeting_id
WHERE n.watchlist_id = %(list)s AND n.id > %(after)s AND n.seen_at >= %(since)s AND (NOT b.hidden OR m.id NOTNULL)
ORDER BY n.id DESC LIMIT %(limit)s

-- name: changed_meetings
-- It is still yesterday in some capitols.
SELECT m.id, m.jurisdiction, m.name, m.kind, meeting, told.as_told AS was,
       EXISTS (SELECT FROM meeting_bills WHERE meeting_id = m.id) AS has_bills
FROM meetings m
CROSS JOIN jsonb_build_object(
    'status', m.status, 'meeting_date', m.meeting_date, 'starts_at', m.starts_at, 'location', m.location) meeting
LEFT JOIN watchlist_meetings told ON (told.watchlist_id, told.meeting_id) = (%(list)s, m.id)
WHERE m.meeting_date >= %(today)s::date - 1 AND meeting IS DISTINCT FROM told.as_told AND m.committee_id IN (
    SELECT c.id FROM watchlist_entries e JOIN committees c ON e.committee_id IN (c.id, c.parent_id)
    WHERE e.watchlist_id = %(list)s AND e.kind = 'committee')
ORDER BY m.meeting_date, m.starts_at, m.id

-- name: note_meeting
INSERT INTO watchlist_meetings VALUES (%(list)s, %(meeting)s, %(as_told)s)
ON CONFLICT (watchlist_id, meeting_id) DO UPDATE SET as_told = excluded.as_told

-- name: add_meeting_news
INSERT INTO watchlist_news (watchlist_id, meeting_id, seen_at, lines) VALUES (%(list)s, %(meeting)s, %(now)s, %(lines)s)

-- name: destinations
SELECT d.id, d.watchlist_id, w.name AS list_name, d.service, d.last_news_id, jsonb_array_length(d.outbox) AS waiting,
       d.digest_hour, d.time_zone, d.last_digest_on, d.sent_at, d.failed_at, d.problem, s.secret
FROM watchlist_destinations d
JOIN watchlists w ON w.id = d.watchlist_id
LEFT JOIN watchlist_secrets s ON s.destination_id = d.id
WHERE d.watchlist_id = coalesce(%s, d.watchlist_id) ORDER BY d.id

-- name: time_zone_state
SELECT state FROM watchlist_entries WHERE watchlist_id = %s AND length(state) = 2 GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1

-- name: add_destination
INSERT INTO watchlist_destinations (watchlist_id, service, last_news_id)
SELECT %(list)s, %(service)s, coalesce(max(id), 0) FROM watchlist_news WHERE watchlist_id = %(list)s RETURNING id

-- name: has_prefix
SELECT EXISTS (SELECT FROM entities_bills WHERE session_id = ANY(%s) AND starts_with(identifier, %s))

-- name: prefixes
SELECT split_part(identifier, ' ', 1) FROM entities_bills WHERE session_id = ANY(%s) GROUP BY 1 ORDER BY count(*) DESC LIMIT 10

-- name: roll_calls
SELECT vote_date, chamber, motion, passed, yes_count, no_count FROM roll_calls WHERE id = ANY(%s) ORDER BY vote_date, id

-- name: lists_versions
SELECT EXISTS (SELECT FROM bill_documents WHERE bill_id = %s AND kind = 'version')

-- name: meetings
SELECT id FROM meetings m
WHERE meeting_date BETWEEN %(since)s AND %(until)s AND (
    committee_id IN (SELECT id FROM committees WHERE id = ANY(%(committees)s) OR parent_id = ANY(%(committees)s))
    OR id IN (SELECT meeting_id FROM meeting_bills WHERE bill_id = ANY(%(bills)s)))
ORDER BY meeting_date, starts_at, id

-- name: bills_on_agendas
SELECT DISTINCT bill_id FROM meetings m JOIN meeting_bills ON meeting_id = m.id
WHERE meeting_date BETWEEN %(since)s AND %(until)s
