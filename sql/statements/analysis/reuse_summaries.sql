-- name: current_summaries
-- Many states publish a title and no summary. The model reads less than 2,000 characters.
CREATE TEMPORARY TABLE current_summaries AS
SELECT id, jurisdiction, digest, summary FROM (
    SELECT id, jurisdiction, digest, summary, count(*) OVER (PARTITION BY digest) AS bills
    FROM entities_bills,
    LATERAL (SELECT left(coalesce(source_summary, title), 2000) AS summary OFFSET 0) s,
    LATERAL (SELECT md5(summary)::uuid AS digest) d
    WHERE NOT hidden AND split_part(translate(summary, E'\n', ' '), ' ', %(fewest_words)s) <> '') counted
WHERE bills <= %(most_bills)s

-- name: newest_first
SELECT digest FROM current_summaries GROUP BY digest ORDER BY max(id) DESC

-- name: summaries
SELECT DISTINCT digest, summary FROM current_summaries WHERE digest = ANY(%s)

-- name: known_summaries
SELECT digest FROM summary_vectors WHERE model = %s

-- name: held_vectors
SELECT digest FROM summary_vectors WHERE model = %s AND vector IS NOT NULL

-- name: vectors
SELECT digest, vector FROM summary_vectors WHERE model = %s AND digest = ANY(%b)

-- name: save_vectors
INSERT INTO summary_vectors (model, digest, vector) SELECT %s, * FROM unnest(%b::uuid[], %b::bytea[])
ON CONFLICT (model, digest) DO UPDATE SET vector = excluded.vector

-- name: summaries_to_search
SELECT digest FROM summary_vectors
WHERE model = %(model)s AND coalesce(searched_at_threshold > %(threshold)s, true)
  AND digest IN (SELECT digest FROM current_summaries)

-- name: mark_searched
UPDATE summary_vectors SET searched_at_threshold = %(threshold)s WHERE model = %(model)s AND digest = ANY(%(digests)s)

-- name: save_neighbours
INSERT INTO summary_neighbours
SELECT %s, least(one, other), greatest(one, other), least(cosine, 1)
FROM unnest(%s::uuid[], %s::uuid[], %s::float8[]) near (one, other, cosine)
ON CONFLICT DO NOTHING

-- name: pair_bills
WITH near AS (
    SELECT digest, other_digest, cosine FROM summary_neighbours WHERE model = %(model)s AND cosine >= %(threshold)s
    UNION ALL
    SELECT digest, digest, 1 FROM current_summaries GROUP BY digest HAVING count(*) > 1),
wanted AS (
    SELECT DISTINCT least(a.id, b.id) AS bill_id, greatest(a.id, b.id) AS other_bill_id,
           round(cosine::numeric, 4)::float8 AS cosine
    FROM near JOIN current_summaries a USING (digest) JOIN current_summaries b ON b.digest = other_digest
    WHERE a.jurisdiction <> b.jurisdiction),
dropped AS (
    DELETE FROM summary_matches m
    WHERE NOT EXISTS (SELECT FROM wanted WHERE (bill_id, other_bill_id) = (m.bill_id, m.other_bill_id))),
written AS (
    INSERT INTO summary_matches AS m
    SELECT * FROM wanted EXCEPT SELECT bill_id, other_bill_id, cosine FROM summary_matches
    ON CONFLICT (bill_id, other_bill_id) DO UPDATE SET cosine = excluded.cosine RETURNING 1)
SELECT count(*) FROM written

-- name: lacking_texts
SELECT count(DISTINCT id) FROM summary_matches, LATERAL (VALUES (bill_id), (other_bill_id)) side (id)
WHERE NOT EXISTS (SELECT FROM bill_texts t WHERE t.bill_id = side.id)

-- name: ask_for_texts
-- First those never asked for; of these, those whose partner has a text already, since one fetch settles the pair.
WITH chosen AS (
    SELECT b.id, b.source, b.jurisdiction, b.session, s.start_year, b.identifier
    FROM summary_matches m
    CROSS JOIN LATERAL (VALUES (m.bill_id, m.other_bill_id), (m.other_bill_id, m.bill_id)) side (id, partner)
    JOIN entities_bills b ON b.id = side.id
    JOIN sessions s ON s.id = b.session_id
    LEFT JOIN reuse_text_requests r ON r.bill_id = b.id
    LEFT JOIN reuse_texts held ON held.bill_id = side.partner
    WHERE b.source = ANY(%(sources)s) AND NOT b.hidden AND NOT EXISTS (SELECT FROM bill_texts WHERE bill_id = b.id)
    GROUP BY b.id, s.id, r.bill_id
    ORDER BY r.asked_at NULLS FIRST, count(held.bill_id) > 0 DESC, max(cosine) DESC, min(m.bill_id), b.id
    LIMIT %(most)s),
noted AS (
    INSERT INTO reuse_text_requests SELECT id, %(now)s FROM chosen
    ON CONFLICT (bill_id) DO UPDATE SET asked_at = excluded.asked_at)
SELECT source, jurisdiction, session, start_year, identifier FROM chosen
