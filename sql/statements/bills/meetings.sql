-- name: days_of_bills
SELECT meeting_date FROM bill_notices WHERE bill_id = ANY(%(bill_ids)s)
UNION
SELECT s.meeting_date FROM scheduled_meetings s
CROSS JOIN string_to_table(s.bills, ',') listed (identifier)
JOIN entities_bills b ON (b.session_id, b.identifier) = (s.session_id, listed.identifier)
WHERE s.bills <> '' AND s.session_id = (SELECT session_id FROM entities_bills WHERE id = (%(bill_ids)s::bigint[])[1])
  AND b.id = ANY(%(bill_ids)s)

-- name: all_days
SELECT DISTINCT meeting_date FROM meetings WHERE jurisdiction = %s

-- name: listings
SELECT meeting_date, start_time, name, committee, n.chamber, code, kind, location, subject, n.status,
       origin, ARRAY[bill_id], position, NULL AS source_id, NULL AS url
FROM bill_notices n
WHERE meeting_date = ANY(%(days)s)
  AND (SELECT jurisdiction = %(jurisdiction)s AND NOT hidden FROM entities_bills WHERE id = bill_id)
UNION ALL
SELECT meeting_date, start_time, name, committee, chamber, code, kind, location, subject, status,
       origin, ARRAY(SELECT id FROM entities_bills b
                     WHERE b.session_id = s.session_id AND identifier = ANY(string_to_array(bills, ',')) AND NOT hidden),
       0, source_id, url
FROM scheduled_meetings s
WHERE meeting_date = ANY(%(days)s) AND session_id IN (SELECT id FROM sessions WHERE jurisdiction = %(jurisdiction)s)

-- name: held
SELECT m.*, ARRAY(SELECT bill_id FROM meeting_bills WHERE meeting_id = m.id) AS bill_ids
FROM meetings m WHERE jurisdiction = %(jurisdiction)s AND meeting_date = ANY(%(days)s) ORDER BY id

-- name: new_ids
SELECT nextval('meetings_id_seq') FROM generate_series(1, %s) ORDER BY 1
