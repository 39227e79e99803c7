-- name: party_labels
SELECT DISTINCT party FROM bill_sponsorships WHERE party NOTNULL

-- name: much_signed
-- The shuffle is the same in every run.
SELECT b.id, lower(b.title), signed.everyone, signed.democrats, signed.republicans, b.jurisdiction, b.measure
FROM (
    SELECT bill_id, count(*) AS everyone, count(*) FILTER (WHERE party = ANY(%(D)s)) AS democrats,
           count(*) FILTER (WHERE party = ANY(%(R)s)) AS republicans
    FROM bill_sponsorships WHERE is_person AND withdrawn_date IS NULL
    GROUP BY bill_id HAVING count(*) >= %(fewest)s) signed
JOIN entities_bills b ON b.id = signed.bill_id
WHERE NOT b.hidden AND (b.source_summary <> b.title OR EXISTS (SELECT FROM bill_texts WHERE bill_id = b.id))
ORDER BY sha256(convert_to(b.session || b.identifier, 'UTF8')), b.jurisdiction

-- name: add_test
INSERT INTO model_tests (model, model_digest, rubric_version, rubric_hash)
SELECT %(model)s, %(digest)s, %(version)s, %(hash)s
EXCEPT SELECT model, model_digest, rubric_version, rubric_hash FROM model_tests

-- name: test
SELECT id, passed, verdict FROM model_tests
WHERE (model, model_digest, rubric_version, rubric_hash) = (%(model)s, %(digest)s, %(version)s, %(hash)s)

-- name: save_test
UPDATE model_tests SET passed = %(passed)s, verdict = %(verdict)s, measures = %(measures)s, tested_at = %(now)s
WHERE id = %(id)s

-- name: adopt_earlier_scores
-- Those made before there were tests.
WITH added AS (
    INSERT INTO model_tests (model, model_digest, rubric_version, rubric_hash)
    SELECT DISTINCT model, model_digest, rubric_version, '' FROM bill_scores WHERE test_id IS NULL
    ON CONFLICT (model, model_digest, rubric_version, rubric_hash) DO UPDATE SET rubric_hash = ''
    RETURNING *
)
UPDATE bill_scores s SET test_id = t.id FROM added t
WHERE s.test_id IS NULL AND (s.model, s.model_digest, s.rubric_version) = (t.model, t.model_digest, t.rubric_version)
RETURNING bill_id

-- name: other_untested
SELECT id FROM model_tests t
WHERE passed IS NULL AND id <> %s AND EXISTS (SELECT FROM bill_scores WHERE test_id = t.id) ORDER BY id

-- name: share_test
-- With the scores that the same model and rubric made before there were tests.
UPDATE model_tests earlier
SET (passed, verdict, measures, tested_at) = (own.passed, own.verdict, own.measures, own.tested_at)
FROM model_tests own
WHERE earlier.id = %(earlier)s AND own.id = %(own)s AND own.passed NOTNULL AND earlier.rubric_hash = ''
  AND (earlier.model, earlier.model_digest, earlier.rubric_version) = (own.model, own.model_digest, own.rubric_version)

-- name: scored_under
SELECT bill_id FROM bill_scores WHERE test_id = %s

-- name: held_back
SELECT t.model, t.rubric_version, t.passed NOTNULL, count(*)
FROM model_tests t JOIN bill_scores s ON s.test_id = t.id
WHERE t.passed IS NOT TRUE AND t.id <> %s GROUP BY t.id ORDER BY t.id

-- name: answers
SELECT s.bill_id, s.basis, s.model_score, jsonb_path_query_array(s.factors, '$[*].lean'), s.withheld, t.passed,
       b.title, b.prism_summary, b.prism_score, b.prism_rating_category
FROM bill_scores s JOIN model_tests t ON t.id = s.test_id JOIN entities_bills b ON b.id = s.bill_id
WHERE s.bill_id = ANY(%s::bigint[])

-- name: publish
WITH judged AS (
    SELECT * FROM unnest(%s::bigint[], %s::text[], %s::integer[], %s::text[], %s::boolean[])
        AS judged (bill_id, withheld, score, band, has_summary)
), explained AS (
    UPDATE bill_scores s SET withheld = j.withheld FROM judged j
    WHERE s.bill_id = j.bill_id AND s.withheld IS DISTINCT FROM j.withheld
)
UPDATE entities_bills b
SET prism_score = score, prism_rating_category = band, prism_summary = CASE WHEN has_summary THEN prism_summary END
FROM judged WHERE b.id = bill_id

-- name: withdraw_from_signers
WITH withdrawn AS (
    UPDATE legislator_scores SET score = NULL, withheld = %(why)s
    WHERE name = 'prism_score' AND score NOTNULL
      AND legislator_id IN (SELECT legislator_id FROM bill_sponsorships WHERE bill_id = ANY(%(bills)s::bigint[]))
    RETURNING legislator_id
)
UPDATE entities_legislators SET prism_score = NULL WHERE id IN (SELECT legislator_id FROM withdrawn)

-- name: legislatures_to_rescore
SELECT DISTINCT l.jurisdiction FROM legislator_scores s JOIN entities_legislators l ON l.id = s.legislator_id
WHERE s.name = 'prism_score' AND s.withheld = %s
