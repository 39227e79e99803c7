-- name: whole_meetings
SELECT m.*, (
    SELECT coalesce(json_agg(b ORDER BY split_part(identifier, ' ', 1), length(identifier), identifier, id), '[]')
    FROM (SELECT id, jurisdiction, session, identifier, title FROM meeting_bills JOIN entities_bills ON id = bill_id
          WHERE meeting_id = m.id AND NOT hidden) b) AS bills
FROM unnest(%s::bigint[]) WITH ORDINALITY wanted (id, place) JOIN meetings m USING (id)
ORDER BY place

-- name: with_subcommittees
SELECT id FROM committees WHERE %(id)s IN (id, parent_id)

-- name: coverage
SELECT jurisdiction,
       (SELECT max(meeting_date) FROM meetings m WHERE m.jurisdiction = j.jurisdiction) AS last_meeting_date,
       EXISTS (SELECT FROM meetings m WHERE m.jurisdiction = j.jurisdiction AND source <> 'federal') AS has_calendars,
       jurisdiction = 'us' AND EXISTS (SELECT FROM scheduled_meetings) AS has_schedules,
       jurisdiction = 'us' AND EXISTS (SELECT FROM scheduled_meetings WHERE chamber = 'lower') AS has_house_schedule,
       EXISTS (SELECT FROM source_polls p WHERE (p.source, p.jurisdiction) = ('legiscan', j.jurisdiction)
               AND last_poll_at IS NOT NULL) AS is_polled
FROM unnest(coalesce(%(states)s::text[], ARRAY(SELECT DISTINCT jurisdiction FROM sessions))) j (jurisdiction)
ORDER BY jurisdiction
