-- name: queries
SELECT typed, search_query(typed)::text FROM unnest(%s::text[]) typed

-- name: wanted_part
SELECT querytree(search_query(%s))

-- name: is_matched
SELECT EXISTS (SELECT FROM search_knows(ARRAY[%s]))

-- name: known
SELECT search_knows(%s)

-- name: titles_with
-- Gathered first, so that the index is used however many bills the planner expects.
WITH found AS MATERIALIZED (SELECT bill_id, progress FROM bill_search WHERE title_words @@ %s::tsquery)
SELECT concat_ws(' ', title, ARRAY(SELECT title FROM bill_titles WHERE bill_id = id))
FROM (SELECT bill_id AS id FROM found ORDER BY progress DESC, bill_id LIMIT 100) best JOIN entities_bills USING (id) WHERE NOT hidden

-- name: summaries_with
WITH found AS MATERIALIZED (SELECT bill_id FROM bill_search WHERE words @@ %s::tsquery)
SELECT concat_ws(' ', title, left(source_summary, 100000), ARRAY(
    SELECT subject FROM bill_subjects WHERE bill_id = id UNION ALL SELECT title FROM bill_titles WHERE bill_id = id))
FROM (SELECT bill_id AS id FROM found ORDER BY bill_id LIMIT 20) best JOIN entities_bills USING (id) WHERE NOT hidden

-- name: passages
-- Where the words may have matched, the most telling first. A bill is read only as deeply as its match lay.
SELECT id, place, passage FROM unnest(%s::bigint[], %s::text[]) found (id, way) JOIN entities_bills b USING (id),
LATERAL (
    SELECT 1, 'title', left(title, 10000)
    UNION ALL SELECT 2, 'other_title', left(title, 10000) FROM bill_titles WHERE bill_id = b.id
    UNION ALL SELECT 3, 'summary', left(source_summary, 100000) WHERE way = 'summary'
    UNION ALL SELECT 4, 'subjects', string_agg(subject, '; ' ORDER BY position) FROM bill_subjects
              WHERE bill_id = b.id AND way = 'summary'
    UNION ALL SELECT 5, 'categories', array_to_string(categories, '; ') FROM bill_taxonomy
              WHERE bill_id = b.id AND way = 'summary'
    UNION ALL (SELECT 6, 'text', left(text, 100000) FROM bill_texts WHERE bill_id = b.id AND way = 'text'
               ORDER BY position DESC LIMIT 1)
) passages (rank, place, passage)
WHERE passage <> '' AND (way <> 'text' OR place = 'text') ORDER BY id, rank, length(passage), passage
