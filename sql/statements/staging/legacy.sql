-- name: keep_bill_scores
-- Until Hopper scores the bill itself. Its place in the queue is spent, as after a scoring, while it has a score.
WITH old AS (
    SELECT DISTINCT ON (bill_id) bill_id, scores.*
    FROM unnest(%s::bigint[], %s::bigint[], %s::boolean[]) AS given (staging_id, bill_id, is_live)
    JOIN legacy_bill_staging s ON s.id = staging_id,
    jsonb_to_record(CASE WHEN is_live THEN s.detail_json -> 'scores' ELSE '{}' END)
        AS scores (prism_score integer, prism_summary text, prism_rating_category text)
    WHERE NOT EXISTS (SELECT FROM bill_scores WHERE bill_id = given.bill_id)
    ORDER BY bill_id, scores.prism_score IS NULL, scores IS NULL, s.copied_at DESC, s.content_hash
), kept AS (
    UPDATE entities_bills b
    SET prism_score = old.prism_score, prism_summary = old.prism_summary,
        prism_rating_category = old.prism_rating_category
    FROM old
    WHERE b.id = old.bill_id AND (b.prism_score, b.prism_summary, b.prism_rating_category)
          IS DISTINCT FROM (old.prism_score, old.prism_summary, old.prism_rating_category)
    RETURNING b.id, b.prism_score IS NOT NULL AS is_scored
), spent AS (
    INSERT INTO scoring_queue (bill_id, status) SELECT id, 'done' FROM kept WHERE is_scored
    ON CONFLICT (bill_id) DO UPDATE SET status = 'done' WHERE scoring_queue.status = 'pending'
), due_again AS (
    UPDATE scoring_queue SET status = 'pending' FROM kept WHERE bill_id = kept.id AND NOT is_scored AND status = 'done'
)
SELECT id, is_scored FROM kept

-- name: left_over
SELECT s.id FROM legacy_{kind}_staging s JOIN raw_ingest r ON r.id = s.raw_ingest_id
WHERE r.url = %(url)s AND s.retired_at IS NULL AND (%(states)s::text[] = '{{}}' OR s.jurisdiction = ANY(%(states)s))
  AND NOT EXISTS (SELECT FROM unnest(%(keys)s::text[]) given (key) WHERE key COLLATE "C" = s.record_key)

-- name: corrected_bill
-- A row has a successor where its own id and title have come again, as another bill. Ids alone repeat between databases.
WITH named AS (
    SELECT id, split_part(record_key, '|', 5) AS own_id, detail_json -> 'bill' ->> 'title' AS title, record_key
    FROM legacy_bill_staging
)
SELECT old.id FROM named old
WHERE old.id = ANY(%(left)s) AND own_id <> '' AND (own_id, title) IN (
    SELECT own_id, title FROM named JOIN unnest(%(keys)s::text[]) given (key) ON key COLLATE "C" = record_key)

-- name: corrected_text
SELECT t.id FROM legacy_text_staging t JOIN legacy_bill_staging b USING (jurisdiction, session, identifier)
WHERE t.id = ANY(%(left)s) GROUP BY t.id HAVING bool_and(b.retired_at IS NOT NULL)

-- name: retire
UPDATE legacy_{kind}_staging SET retired_at = %s, merged_at = NULL WHERE id = ANY(%s)

-- name: keep_slugs
INSERT INTO people_aliases AS held
SELECT slug, people_slug FROM (SELECT substr(key, 8) AS slug, people_slug FROM person_keys WHERE key ^@ 'legacy:') old
WHERE NOT EXISTS (SELECT FROM people WHERE slug = old.slug)
  AND NOT EXISTS (SELECT FROM people_aliases WHERE (alias, people_slug) = (old.slug, old.people_slug))
ON CONFLICT (alias) DO UPDATE SET people_slug = excluded.people_slug

-- name: keep_legislator_score
UPDATE entities_legislators l SET {score} = old.score
FROM (
    SELECT DISTINCT ON (1, 2) k.people_slug, s.jurisdiction, (s.raw_json -> 'scores' -> '{score}')::float8 AS score
    FROM legacy_member_staging s JOIN person_keys k ON k.key = 'legacy:' || (s.raw_json ->> 'slug')
    WHERE s.raw_json -> 'scores' ? '{score}' AND s.retired_at IS NULL
    ORDER BY 1, 2, s.copied_at DESC, s.record_key
) old
WHERE (l.people_slug, l.jurisdiction) = (old.people_slug, old.jurisdiction) AND l.{score} IS DISTINCT FROM old.score
  AND NOT EXISTS (SELECT FROM legislator_scores WHERE legislator_id = l.id AND name = '{score}')
RETURNING l.people_slug
