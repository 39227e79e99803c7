-- name: decided
-- A legislature's own decisions come last, and so win.
SELECT example, action_type FROM action_decisions WHERE jurisdiction IN ('', %s) ORDER BY jurisdiction, decided_at

-- name: applied
SELECT wording, action_type FROM action_mappings WHERE standing = 'applied' AND action_type <> 'OTHER'

-- name: new_lines
SELECT DISTINCT left(description, 300) COLLATE "C" FROM bill_actions a
WHERE NOT EXISTS (SELECT FROM action_lines WHERE line = left(a.description, 300) COLLATE "C")

-- name: queue_bills
WITH affected AS (
    SELECT DISTINCT b.session_id, b.identifier
    FROM action_lines l
    JOIN bill_actions a ON left(a.description, 300) COLLATE "C" = l.line
    JOIN entities_bills b ON b.id = a.bill_id
    WHERE l.wording = ANY(%(wordings)s) AND %(state)s IN ('', b.jurisdiction) AND NOT b.hidden
), queued AS (
    INSERT INTO bills_to_remerge SELECT * FROM affected
    ON CONFLICT (session_id, identifier) DO UPDATE SET for_new_links = true
)
SELECT count(*) FROM affected

-- name: save_decision
INSERT INTO action_decisions AS old (jurisdiction, wording, example, action_type)
SELECT %(state)s, unnest(%(wordings)s::text[]), unnest(%(examples)s::text[]), %(type)s
ON CONFLICT (jurisdiction, wording) DO UPDATE SET action_type = excluded.action_type, decided_at = now()
WHERE old.action_type <> excluded.action_type

-- name: drop_decision
DELETE FROM action_decisions
WHERE jurisdiction = %(state)s AND (wording = ANY(%(wordings)s) OR example = ANY(%(examples)s))

-- name: decisions
SELECT nullif(jurisdiction, '') AS jurisdiction, action_type, example, wording, decided_at, count(*) OVER () AS total
FROM action_decisions WHERE %(state)s = '' OR jurisdiction IN ('', %(state)s)
ORDER BY decided_at DESC, wording, jurisdiction LIMIT %(limit)s OFFSET %(offset)s

-- name: doubtful
-- Those that may hide the most milestones come first.
WITH undecided AS (
    SELECT m.cluster_id, m.wording, m.example, m.method, m.confidence,
           sum(counted.value::integer)::integer AS actions, array_agg(counted.key ORDER BY counted.key) AS jurisdictions
    FROM action_mappings m, jsonb_each_text(m.actions) counted
    WHERE m.standing = 'doubtful' AND %(state)s IN ('', counted.key)
      AND (%(cluster)s::bigint IS NULL OR m.cluster_id = %(cluster)s)
      AND NOT EXISTS (SELECT FROM action_decisions d WHERE d.wording = m.wording AND d.jurisdiction IN ('', counted.key))
    GROUP BY m.wording
)
SELECT c.id AS cluster, c.action_type, round(c.confidence::numeric, 2)::float AS confidence,
       sum(u.actions)::integer AS actions,
       jsonb_agg(jsonb_build_object(
           'wording', u.wording, 'example', u.example, 'method', u.method, 'actions', u.actions,
           'confidence', round(u.confidence::numeric, 2), 'jurisdictions', u.jurisdictions
       ) ORDER BY u.actions DESC, u.wording) AS wordings,
       count(*) OVER () AS total
FROM undecided u JOIN action_clusters c ON c.id = u.cluster_id
GROUP BY c.id
ORDER BY c.action_type <> 'OTHER' AND c.confidence >= 0.5 DESC, sum(u.actions) DESC, c.id
LIMIT %(limit)s OFFSET %(offset)s
