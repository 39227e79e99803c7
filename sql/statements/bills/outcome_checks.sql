-- name: summary
-- `found` has a legislature, a session, an identifier and a note. The newest session gives the examples.
SELECT jurisdiction, count(*),
       (array_agg(concat(jurisdiction, '/', session, '/', identifier, ' (' || note || ')')
                  ORDER BY session DESC, length(identifier), identifier))[:3]
FROM ({found}) found (jurisdiction, session, identifier, note)
GROUP BY 1 ORDER BY 1

-- name: laws
SELECT count(*) FROM entities_bills b
WHERE own_status IN ('ENACTED', 'VETOED') AND NOT hidden AND EXISTS (SELECT FROM bill_actions WHERE bill_id = b.id)

-- name: without_passage
-- A bill that gave way to its twin has the outcome, but not the votes.
SELECT b.jurisdiction, b.session, b.identifier, 'none in the ' || string_agg(o.chamber, ' or ' ORDER BY o.chamber)
       || CASE WHEN min(o.chamber) = 'legislature' THEN '' ELSE ' chamber' END
FROM entities_bills b JOIN offices o USING (jurisdiction)
WHERE b.own_status IN ('ENACTED', 'VETOED') AND NOT b.hidden AND b.substituted_by IS NULL
  AND EXISTS (SELECT FROM bill_actions WHERE bill_id = b.id)
  AND NOT EXISTS (SELECT FROM bill_actions WHERE bill_id = b.id AND effective_type = 'PASSED' AND chamber = o.chamber)
GROUP BY b.id

-- name: out_of_order
SELECT b.jurisdiction, b.session, b.identifier, format('law on %s, passed on %s', b.enacted_date, max(first.day))
FROM entities_bills b,
LATERAL (
    SELECT min(action_date) AS day FROM bill_actions WHERE bill_id = b.id AND effective_type = 'PASSED' GROUP BY chamber
) first
WHERE b.enacted_date IS NOT NULL AND NOT b.hidden
GROUP BY b.id HAVING max(first.day) > b.enacted_date

-- name: numbered_alike
-- Some legislatures number their laws anew in each year of a session.
SELECT jurisdiction, session, min(identifier), format('%s, as is %s', law_number, max(identifier))
FROM entities_bills WHERE law_number IS NOT NULL AND NOT hidden
GROUP BY jurisdiction, session, law_number, extract(year FROM enacted_date - 60) HAVING count(*) > 1

-- name: left_with_the_executive
-- No constitution gives an executive this long. The session's latest outcome shows how far the record goes.
SELECT b.jurisdiction, b.session, b.identifier, 'sent on ' || b.last_action_date
FROM entities_bills b
JOIN (SELECT session_id, max(enacted_date) AS day FROM entities_bills GROUP BY 1) latest USING (session_id)
WHERE b.own_status = 'SENT_TO_EXECUTIVE' AND NOT b.hidden AND b.last_action_date < latest.day - 65

-- name: twin_not_held
SELECT b.jurisdiction, b.session, b.identifier, b.substituted_by
FROM entities_bills b
WHERE b.substituted_by IS NOT NULL AND NOT b.hidden AND NOT EXISTS (
    SELECT FROM entities_bills WHERE session_id = b.session_id AND identifier = b.substituted_by AND NOT hidden)

-- name: on_the_vendors_word
SELECT b.jurisdiction, b.session, b.identifier, b.own_status
FROM entities_bills b
WHERE b.own_status IN ('ENACTED', 'VETOED') AND NOT b.hidden AND b.substituted_by IS NULL
  AND EXISTS (SELECT FROM bill_actions WHERE bill_id = b.id)
  AND NOT EXISTS (
      SELECT FROM bill_actions WHERE bill_id = b.id AND effective_type IN ('SIGNED', 'ENACTED', 'VETOED', 'VETO_OVERRIDDEN'))

-- name: disputed
SELECT jurisdiction, session, identifier, format('%s, against %s in the %s', own_status, min(said.value), min(said.key))
FROM entities_bills b, jsonb_each_text(other_opinions) said
WHERE other_opinions IS NOT NULL AND NOT hidden AND said.key LIKE '% {part}'
GROUP BY b.id

-- name: passed_only_by_roll_call
-- A committee's vote has fewer voices than half the chamber's largest vote.
WITH floor AS (
    SELECT session_id, chamber, max(yes_count + no_count) AS voices FROM roll_calls GROUP BY 1, 2
)
SELECT b.jurisdiction, b.session, b.identifier, min(format('%s to %s on %s', r.yes_count, r.no_count, r.vote_date))
FROM entities_bills b JOIN roll_calls r ON r.bill_id = b.id
JOIN floor ON (floor.session_id, floor.chamber) = (b.session_id, r.chamber)
WHERE b.own_status IN ('INTRODUCED', 'REFERRED', 'REPORTED', 'PASSED') AND NOT b.hidden AND b.substituted_by IS NULL
  AND r.passed AND r.yes_count > r.no_count AND r.yes_count * 2 > floor.voices
  AND r.motion ~* '(third|3rd|final) (reading|passage|action)|^(on )?passage'
  AND r.motion !~* 'amend|advance|order|reconsider|suspend|table|refer|committee|previous question'
  AND NOT EXISTS (SELECT FROM bill_actions WHERE bill_id = b.id AND effective_type = 'PASSED' AND chamber = r.chamber)
GROUP BY b.id
