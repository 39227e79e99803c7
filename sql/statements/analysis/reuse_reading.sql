-- name: with_matches
SELECT id FROM unnest(%s::bigint[]) id
WHERE EXISTS (SELECT FROM bill_similarities WHERE id IN (bill_id, other_bill_id))
   OR EXISTS (SELECT FROM summary_matches WHERE id IN (bill_id, other_bill_id))

-- name: matches
-- A pair has no relation until its run has ended.
WITH by_text AS (
    SELECT other_bill_id AS other_id, relation, score, bill_share, other_share, shared_words
    FROM bill_similarities WHERE bill_id = %(bill)s AND relation IS NOT NULL
    UNION ALL
    SELECT bill_id, relation, score, other_share, bill_share, shared_words
    FROM bill_similarities WHERE other_bill_id = %(bill)s AND relation IS NOT NULL),
by_summary AS (
    SELECT bill_id + other_bill_id - %(bill)s AS other_id, cosine, texts_compared
    FROM summary_matches WHERE %(bill)s IN (bill_id, other_bill_id))
SELECT other_id, CASE WHEN score IS NULL THEN 'summary' ELSE 'text' END AS evidence,
       coalesce(relation, 'cross_state') AS relation, score, bill_share, other_share, shared_words, cosine,
       score IS NOT NULL OR texts_compared AS texts_compared
FROM by_text FULL JOIN by_summary USING (other_id)
WHERE other_id = coalesce(%(other)s::bigint, other_id)
ORDER BY score DESC NULLS LAST, cosine DESC, other_id

-- name: passages
-- A text is null if it is no longer the one that was matched.
SELECT passages, texts[1], texts[2] FROM bill_similarities s, LATERAL (
    SELECT array_agg(CASE WHEN md5(text) = digest AND matched_at_threshold IS NOT NULL THEN text END ORDER BY id) AS texts
    FROM unnest(ARRAY[s.bill_id, s.other_bill_id]) id
    LEFT JOIN reuse_texts r ON r.bill_id = id
    LEFT JOIN LATERAL (SELECT text FROM bill_texts WHERE bill_id = id ORDER BY position DESC LIMIT 1) t ON true) both_texts
WHERE (s.bill_id, s.other_bill_id) = (%s, %s)

-- name: families
SELECT family_id AS id, (array_agg(b.id ORDER BY position))[1] AS earliest_id, count(*) AS bill_count,
       count(*) FILTER (WHERE status IN ('ENACTED', 'ADOPTED')) AS enacted_count,
       array_agg(jurisdiction ORDER BY position) AS each_jurisdiction, max(introduced_date) AS last_introduced_date
FROM bill_families f JOIN entities_bills b ON b.id = f.bill_id
WHERE NOT hidden AND (%(family)s::bigint IS NULL OR family_id = %(family)s)
GROUP BY family_id
HAVING count(*) > 1 AND count(DISTINCT jurisdiction) >= %(fewest)s
   AND (%(states)s::text[] IS NULL OR bool_or(jurisdiction = ANY(%(states)s)))
   AND (%(id)s::numeric IS NULL OR (-count(DISTINCT jurisdiction), family_id) > (-%(spread)s::numeric, %(id)s::numeric))
ORDER BY count(DISTINCT jurisdiction) DESC, family_id LIMIT %(limit)s

-- name: members
SELECT f.bill_id AS id, closest.* FROM bill_families f LEFT JOIN LATERAL (
    SELECT o.bill_id AS closest_id, relation, score
    FROM bill_similarities s
    JOIN bill_families o ON o.bill_id = s.bill_id + s.other_bill_id - f.bill_id AND o.family_id = f.family_id
    JOIN entities_bills b ON b.id = o.bill_id AND NOT hidden
    WHERE f.bill_id IN (s.bill_id, s.other_bill_id) AND relation IS NOT NULL
    ORDER BY o.position > f.position, score DESC, o.position LIMIT 1) closest ON true
WHERE f.family_id = %s ORDER BY f.position

-- name: pairs
SELECT bill_id, other_bill_id FROM bill_similarities WHERE relation IS NOT NULL ORDER BY 1, 2
