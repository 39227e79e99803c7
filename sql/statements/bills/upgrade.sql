-- name: note_rules
UPDATE promote_state SET rules = %(rules)s, members_worked_out_on = NULL WHERE rules IS DISTINCT FROM %(rules)s

-- name: queue_everything
UPDATE money_promotions SET members = '';
INSERT INTO bills_to_remerge (session_id, identifier, for_new_rules, for_new_links)
SELECT session_id, identifier, true, false FROM entities_bills WHERE NOT hidden
UNION
SELECT n.session_id, identifier, true, false FROM staged_records s
JOIN session_names n ON (n.source, n.jurisdiction, n.name) = (s.source, s.jurisdiction, s.session) WHERE merged_at NOTNULL
ON CONFLICT (session_id, identifier) DO UPDATE SET for_new_rules = true

-- name: sessions_behind
SELECT session_id, min(jurisdiction || ' ' || session), count(*) FROM entities_bills b
WHERE NOT hidden AND (%s OR (session_id, identifier) IN (
    SELECT session_id, identifier FROM bills_to_remerge WHERE for_new_rules))
GROUP BY 1 ORDER BY 2
