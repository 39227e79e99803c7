-- name: texts_to_index
SELECT b.id FROM entities_bills b LEFT JOIN reuse_texts r ON r.bill_id = b.id
WHERE NOT b.hidden AND b.id IN (SELECT bill_id FROM bill_texts)
  AND (%(full)s OR r.method IS DISTINCT FROM %(method)s
       OR EXISTS (SELECT FROM bill_events WHERE bill_id = b.id AND id > r.last_event_id AND kind = 'texts'))
ORDER BY b.id

-- name: redlined_texts
SELECT wanted.id, coalesce((SELECT max(id) FROM bill_events WHERE bill_id = wanted.id AND kind = 'texts'), 0),
       md5(t.text), (SELECT digest FROM reuse_texts WHERE bill_id = wanted.id AND method = %(method)s), t.text
FROM unnest(%(bills)s::bigint[]) wanted (id),
LATERAL (SELECT text FROM bill_texts WHERE bill_id = wanted.id ORDER BY position DESC LIMIT 1) t

-- name: save_sketches
INSERT INTO reuse_texts AS r (method, bill_id, last_event_id, digest, fingerprints)
SELECT %s, * FROM unnest(%b::bigint[], %b::bigint[], %b::text[], %b::bytea[])
ON CONFLICT (bill_id) DO UPDATE
SET (method, last_event_id, digest, fingerprints, matched_at_threshold) = (
    excluded.method, excluded.last_event_id, excluded.digest, excluded.fingerprints,
    CASE WHEN (r.method, r.digest) = (excluded.method, excluded.digest) THEN r.matched_at_threshold END)

-- name: sketches
SELECT wanted.id, b.jurisdiction, r.fingerprints
FROM unnest(%b::bigint[]) wanted (id),
LATERAL (SELECT jurisdiction FROM entities_bills WHERE id = wanted.id AND NOT hidden LIMIT 1) b,
LATERAL (SELECT fingerprints FROM reuse_texts WHERE bill_id = wanted.id LIMIT 1) r

-- name: indexed_texts
SELECT wanted.id, t.text FROM unnest(%s::bigint[]) wanted (id),
LATERAL (SELECT text FROM bill_texts WHERE bill_id = wanted.id ORDER BY position DESC LIMIT 1) t
WHERE md5(t.text) = (SELECT digest FROM reuse_texts WHERE bill_id = wanted.id)

-- name: make_due
UPDATE reuse_texts SET matched_at_threshold = NULL WHERE %(full)s OR matched_at_threshold <> %(threshold)s

-- name: forget_texts
DELETE FROM reuse_texts r USING entities_bills b
WHERE b.id = r.bill_id AND (b.hidden OR NOT EXISTS (SELECT FROM bill_texts WHERE bill_id = b.id))

-- name: forget_pairs
WITH matched AS NOT MATERIALIZED (SELECT bill_id AS id FROM reuse_texts WHERE matched_at_threshold IS NOT NULL),
uncompared AS (
    UPDATE summary_matches s SET texts_compared = false
    WHERE texts_compared AND NOT EXISTS (SELECT FROM matched a, matched b WHERE (a.id, b.id) = (s.bill_id, s.other_bill_id)))
DELETE FROM bill_similarities s
WHERE NOT EXISTS (SELECT FROM matched a, matched b WHERE (a.id, b.id) = (s.bill_id, s.other_bill_id))
RETURNING bill_id, other_bill_id

-- name: texts_to_match
SELECT bill_id, sum(length(fingerprints) / 4) OVER (ORDER BY bill_id) / %s
FROM reuse_texts WHERE matched_at_threshold IS NULL ORDER BY bill_id

-- name: pairs_of
SELECT bill_id, other_bill_id FROM bill_similarities
WHERE bill_id = ANY(%(bills)s::bigint[]) OR other_bill_id = ANY(%(bills)s::bigint[])

-- name: sizes
SELECT bill_id, length(fingerprints) / 4 FROM reuse_texts WHERE bill_id = ANY(%s::bigint[])

-- name: mark_matched
UPDATE reuse_texts SET matched_at_threshold = %s WHERE bill_id = ANY(%s)

-- name: proposed_pairs
SELECT s.bill_id, s.other_bill_id FROM summary_matches s
JOIN reuse_texts a ON a.bill_id = s.bill_id JOIN reuse_texts b ON b.bill_id = s.other_bill_id
WHERE NOT texts_compared ORDER BY 1, 2

-- name: mark_compared
UPDATE summary_matches SET texts_compared = true
WHERE (bill_id, other_bill_id) IN (SELECT * FROM unnest(%s::bigint[], %s::bigint[]))

-- name: name_relations
-- A companion or a reintroduction is much the same bill, not one that holds a part of the other.
WITH named AS (
    SELECT s.bill_id, s.other_bill_id, CASE
        WHEN a.jurisdiction <> b.jurisdiction THEN 'cross_state'
        WHEN least(bill_share, other_share) < 0.4 THEN 'same_state'
        WHEN a.session_id <> b.session_id THEN 'reintroduction'
        WHEN coalesce(a.chamber <> b.chamber, left(a.identifier, 1) <> left(b.identifier, 1)) THEN 'companion'
        ELSE 'same_state' END AS relation
    FROM bill_similarities s JOIN entities_bills a ON a.id = s.bill_id JOIN entities_bills b ON b.id = s.other_bill_id)
UPDATE bill_similarities s SET relation = named.relation FROM named
WHERE (s.bill_id, s.other_bill_id) = (named.bill_id, named.other_bill_id) AND s.relation IS DISTINCT FROM named.relation

-- name: links
SELECT bill_id, other_bill_id, least(bill_share, other_share) FROM bill_similarities
WHERE relation <> 'same_state' OR least(bill_share, other_share) >= %s
ORDER BY score DESC, shared_words DESC, 1, 2

-- name: earliest_first
SELECT b.id FROM entities_bills b JOIN sessions s ON s.id = b.session_id
WHERE b.id = ANY(%s::bigint[])
ORDER BY coalesce(b.introduced_date, (SELECT min(version_date) FROM bill_texts WHERE bill_id = b.id),
                  make_date(s.start_year, 12, 31)), b.jurisdiction, b.session, b.identifier
