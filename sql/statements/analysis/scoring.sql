-- name: chosen
SELECT b.id, b.last_action_date, b.prism_score
FROM entities_bills b JOIN sessions s ON s.id = b.session_id
WHERE NOT b.hidden
  AND (%(sources)s::text[] IS NULL OR b.source = ANY(%(sources)s))
  AND (%(states)s::text[] IS NULL OR b.jurisdiction = ANY(%(states)s))
  AND (%(session)s::text IS NULL OR lower(b.session) = lower(%(session)s))
  AND (%(year)s::integer IS NULL OR %(year)s BETWEEN s.start_year AND s.end_year)
  AND (%(bills)s::text[] IS NULL OR concat_ws('/', b.jurisdiction, b.session, b.identifier) = ANY(%(bills)s))

-- name: add_missing
INSERT INTO scoring_queue (bill_id) SELECT id FROM ({chosen}) b ON CONFLICT DO NOTHING

-- name: requeue
UPDATE scoring_queue
SET status = 'pending', enqueued_at = now(), attempts = 0, error = NULL, forced = %(forced)s
WHERE bill_id IN (SELECT id FROM ({chosen}) b WHERE prism_score IS NULL OR NOT %(spare_published)s)
  AND (status IN ('done', 'failed') OR (status = 'pending' AND %(forced)s))

-- name: count_published
SELECT count(prism_score) FROM ({chosen}) b

-- name: release
-- This run's bills, and those of runs that are over. The ledger marks killed runs whenever a step starts.
UPDATE scoring_queue q SET status = 'pending', run_id = NULL
WHERE run_id IS NOT NULL
  AND (run_id = %(run_id)s OR run_id = ANY(ARRAY(
      SELECT held.run_id FROM scoring_queue held
      WHERE held.run_id IS NOT NULL
        AND NOT EXISTS (SELECT FROM pipeline_runs WHERE id = held.run_id AND status = 'running'))))

-- name: waiting
SELECT q.bill_id FROM scoring_queue q JOIN ({chosen}) b ON b.id = q.bill_id
WHERE q.status = 'pending' AND q.run_id IS NULL
ORDER BY b.last_action_date DESC NULLS LAST, q.bill_id
LIMIT %(limit)s

-- name: claim
UPDATE scoring_queue q SET status = 'running', run_id = %(run_id)s
FROM entities_bills b
WHERE q.bill_id = %(bill_id)s AND q.status = 'pending' AND q.run_id IS NULL AND b.id = q.bill_id AND NOT b.hidden
RETURNING q.bill_id, concat_ws('/', b.jurisdiction, b.session, b.identifier), b.source, q.attempts, q.forced

-- name: count_attempt
UPDATE scoring_queue SET attempts = attempts + 1, error = %(error)s
WHERE bill_id = %(bill_id)s AND run_id = %(run_id)s AND status = 'running'

-- name: finish
UPDATE scoring_queue
SET run_id = NULL,
    status = CASE status WHEN 'running' THEN %(status)s ELSE status END,
    forced = forced AND status = 'pending',
    error = CASE %(status)s WHEN 'failed' THEN error END
WHERE bill_id = %(bill_id)s AND run_id = %(run_id)s

-- name: set_aside
SELECT b.jurisdiction, b.session, b.identifier, q.attempts, q.error
FROM scoring_queue q JOIN entities_bills b ON b.id = q.bill_id
WHERE q.status = 'failed' AND NOT b.hidden
ORDER BY 1, 2, 3

-- name: material
-- The sponsors are read only so that their names can be taken out.
SELECT b.title, b.source_summary, latest.text, latest.version,
       coalesce(sponsors.full_names, '{}'), coalesce(sponsors.surnames, '{}')
FROM entities_bills b
LEFT JOIN LATERAL (
    SELECT text, version FROM bill_texts WHERE bill_id = b.id ORDER BY position DESC LIMIT 1
) latest ON true
CROSS JOIN LATERAL (
    SELECT array_agg(DISTINCT coalesce(p.display_name, s.name)) AS full_names,
           array_agg(DISTINCT coalesce(nullif(p.family_name, ''), s.name)) AS surnames
    FROM bill_sponsorships s
    LEFT JOIN entities_legislators l ON l.id = s.legislator_id
    LEFT JOIN people p ON p.slug = l.people_slug
    WHERE s.bill_id = b.id AND s.is_person AND s.name <> ''
) sponsors
WHERE b.id = %s

-- name: stored
SELECT model, model_digest, rubric_version, input_hash, test_id FROM bill_scores WHERE bill_id = %s

-- name: forget_score
DELETE FROM bill_scores WHERE bill_id = %(bill_id)s

-- name: save_score
INSERT INTO bill_scores (
    bill_id, model_score, withheld, factors, quotes_dropped, basis, text_version, parts, characters_read, characters,
    model, model_digest, rubric_version, input_hash, test_id, scored_at)
VALUES (
    %(bill_id)s, %(model_score)s, %(withheld)s, %(factors)s, %(quotes_dropped)s, %(basis)s, %(text_version)s,
    %(parts)s, %(characters_read)s, %(characters)s,
    %(model)s, %(model_digest)s, %(rubric_version)s, %(input_hash)s, %(test_id)s, %(scored_at)s)

-- name: save_taxonomy
INSERT INTO bill_taxonomy (bill_id, categories, policy_actions, special_flags)
VALUES (%(bill_id)s, %(categories)s, %(policy_actions)s, %(special_flags)s)

-- name: save_summary
UPDATE entities_bills SET prism_summary = %(summary)s, prism_rating_category = NULL WHERE id = %(bill_id)s

-- name: labelled
-- A bill's policy area is stored among its subjects, so it is known only where just one of them is an area's name.
-- The order is a shuffle that is the same in every run and every database.
SELECT b.id, lower(b.title), min(s.subject)
FROM entities_bills b JOIN bill_subjects s ON s.bill_id = b.id
WHERE b.jurisdiction = 'us' AND NOT b.hidden AND s.subject = ANY(%s)
GROUP BY b.id HAVING count(*) = 1
ORDER BY sha256(convert_to(b.session || b.identifier, 'UTF8'))
