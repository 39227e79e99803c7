-- name: count_wordings
CREATE TEMPORARY TABLE wording_counts AS
SELECT l.wording, l.is_open, b.jurisdiction, a.action_type, a.effective_type, count(*) AS actions, min(l.line) AS example
FROM bill_actions a
JOIN entities_bills b ON b.id = a.bill_id
JOIN action_lines l ON l.line = left(a.description, 300) COLLATE "C"
WHERE NOT b.hidden AND l.wording <> ''
GROUP BY 1, 2, 3, 4, 5

-- name: reopen
-- Their actions keep a forgotten mapping's type until the run ends, so that no status goes back and forth.
UPDATE wording_counts SET action_type = 'OTHER' WHERE is_open AND wording = ANY(%s)

-- name: find_open
CREATE TEMPORARY TABLE open_wordings AS
SELECT wording, min(example) AS example, jsonb_object_agg(jurisdiction, actions) AS actions, sum(actions) AS total
FROM (
    SELECT wording, jurisdiction, min(example) AS example, sum(actions) AS actions
    FROM wording_counts WHERE is_open AND action_type = 'OTHER' GROUP BY 1, 2
) in_each
-- Mapped now, it would only copy the decision, and outlive its undoing.
WHERE NOT EXISTS (SELECT FROM action_decisions d WHERE (d.jurisdiction, d.wording) = ('', in_each.wording))
GROUP BY wording;

UPDATE action_mappings m SET actions = o.actions
FROM open_wordings o WHERE o.wording = m.wording AND m.standing = 'doubtful' AND o.actions <> m.actions

-- name: count_new
SELECT count(*) FILTER (WHERE m.wording IS NULL), count(m.wording)
FROM open_wordings LEFT JOIN action_mappings m USING (wording)

-- name: new
-- Frequent wordings found the clusters, and rare ones join them.
SELECT wording, example, actions FROM open_wordings o
WHERE NOT EXISTS (SELECT FROM action_mappings WHERE wording = o.wording)
ORDER BY total DESC, wording LIMIT %s

-- name: known
-- Each type's most frequent wordings, as labels and rules type them. The model never learns from itself.
SELECT wording, effective_type FROM (
    SELECT *, row_number() OVER (PARTITION BY effective_type ORDER BY actions DESC, wording) AS place
    FROM (
        SELECT DISTINCT ON (wording) wording, effective_type, sum(actions) AS actions FROM wording_counts c
        WHERE NOT (is_open AND action_type = 'OTHER')
          AND NOT EXISTS (SELECT FROM action_mappings WHERE wording = c.wording AND standing = 'applied')
        GROUP BY 1, 2 ORDER BY wording, sum(actions) DESC, effective_type
    ) typed
) ranked
WHERE place <= %s

-- name: decided
SELECT wording, action_type FROM action_decisions WHERE jurisdiction = '' ORDER BY decided_at DESC, wording LIMIT %s

-- name: joinable
SELECT action_type, centre, denies, confidence, id FROM action_clusters WHERE model = %s ORDER BY id LIMIT %s

-- name: save_clusters
WITH new AS (
    SELECT nextval(pg_get_serial_sequence('action_clusters', 'id')) AS id, *
    FROM unnest(%(types)s::text[], %(confidences)s::real[], %(denies)s::boolean[], %(centres)b::bytea[])
         WITH ORDINALITY AS given (action_type, confidence, denies, centre, position)
), saved AS (
    INSERT INTO action_clusters OVERRIDING SYSTEM VALUE
    SELECT id, %(model)s, action_type, confidence, denies, centre FROM new
)
SELECT id FROM new ORDER BY position

-- name: apply
WITH applied AS (
    UPDATE action_mappings SET standing = 'applied' WHERE standing = 'sure' RETURNING wording, action_type
)
SELECT wording FROM applied WHERE action_type <> 'OTHER'
