-- name: holders
-- Every table that names a legislator: whether a row can stand unlinked, its primary key, and the columns beside
-- which a legislator can stand only once.
SELECT c.relname::text, NOT a.attnotnull,
       ARRAY(SELECT attname::text FROM pg_index i JOIN pg_attribute k ON k.attrelid = indrelid AND k.attnum = ANY(indkey)
             WHERE indrelid = c.oid AND indisprimary),
       ARRAY(SELECT attname::text FROM pg_index i JOIN pg_attribute k ON k.attrelid = indrelid AND k.attnum = ANY(indkey)
             WHERE indrelid = c.oid AND indisunique AND a.attnum = ANY(indkey) AND k.attnum <> a.attnum)
FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
WHERE a.attname = 'legislator_id' AND c.relkind = 'r' AND c.relnamespace = current_schema()::regnamespace
ORDER BY 1

-- name: score_columns
SELECT attname::text FROM pg_attribute
WHERE attrelid = 'entities_legislators'::regclass AND attname LIKE '%\_score' AND NOT attisdropped

-- name: pairs
SELECT lost.id, kept.id FROM entities_legislators lost JOIN entities_legislators kept USING (jurisdiction)
WHERE lost.people_slug = %(lost)s AND kept.people_slug = %(kept)s

-- name: leave_alias
WITH alias AS (INSERT INTO legislator_aliases VALUES (%(lost)s, %(kept)s, %(slug)s))
INSERT INTO merged_rows SELECT %(lost)s, 'entities_legislators', to_jsonb(l) FROM entities_legislators l
WHERE id IN (%(lost)s, %(kept)s)

-- name: remember
INSERT INTO merged_rows SELECT %(lost)s, %(table)s, to_jsonb(t) FROM {table} t WHERE legislator_id = %(lost)s

-- name: remember_withheld
-- A score takes the place of a note that there is none.
WITH replaced AS (
    DELETE FROM legislator_scores s WHERE legislator_id = %(kept)s AND score IS NULL AND name IN (
        SELECT name FROM legislator_scores WHERE legislator_id = %(lost)s AND score NOTNULL)
    RETURNING s
)
INSERT INTO merged_rows SELECT %(lost)s, 'legislator_scores', to_jsonb(s) FROM replaced

-- name: repoint
UPDATE {table} SET legislator_id = %(kept)s WHERE legislator_id = %(lost)s

-- name: unlink
UPDATE {table} t SET legislator_id = NULL
WHERE legislator_id = %(lost)s AND EXISTS (SELECT FROM {table} other WHERE other.legislator_id = %(kept)s {clash})

-- name: carry
WITH moved AS (DELETE FROM {table} t WHERE legislator_id = %(lost)s RETURNING t)
INSERT INTO {table} SELECT (jsonb_populate_record(t, jsonb_build_object('legislator_id', %(kept)s))).* FROM moved
ON CONFLICT DO NOTHING

-- name: carry_score
UPDATE entities_legislators l SET {score} = other.{score} FROM entities_legislators other
WHERE l.id = %(kept)s AND other.id = %(lost)s AND l.{score} IS NULL

-- name: absorb
WITH moved AS (
    UPDATE entities_legislators SET people_slug = %(kept)s WHERE people_slug = %(lost)s
), keys AS (
    UPDATE person_keys SET people_slug = %(kept)s WHERE people_slug = %(lost)s
), older_slugs AS (
    UPDATE people_aliases SET people_slug = %(kept)s WHERE people_slug = %(lost)s
), new_slug AS (
    INSERT INTO people_aliases VALUES (%(lost)s, %(kept)s)
)
DELETE FROM people WHERE slug = %(lost)s

-- name: move_legislators
UPDATE entities_legislators l SET people_slug = %(slug)s
WHERE people_slug = %(former)s AND jurisdiction = ANY(%(jurisdictions)s)
  AND NOT EXISTS (SELECT FROM entities_legislators WHERE (people_slug, jurisdiction) = (%(slug)s, l.jurisdiction))

-- name: shared_legislators
-- The former person's rows in these legislatures, each with the id that this one gave up to it, if any.
SELECT l.id, min(a.alias) FROM entities_legislators l
LEFT JOIN legislator_aliases a ON a.legislator_id = l.id AND a.former_slug = %(slug)s
WHERE l.people_slug = %(former)s AND l.jurisdiction = ANY(%(jurisdictions)s) GROUP BY 1

-- name: revive
INSERT INTO entities_legislators OVERRIDING SYSTEM VALUE
SELECT (jsonb_populate_record(kept, %(no_scores)s || coalesce(m.content, '{}')
                                    || jsonb_build_object('id', %(lost)s, 'people_slug', %(slug)s::text))).*
FROM entities_legislators kept
LEFT JOIN merged_rows m
    ON (m.alias, m.table_name) = (%(lost)s, 'entities_legislators') AND m.content -> 'id' = to_jsonb(%(lost)s)
WHERE kept.id = %(kept)s

-- name: remembered
SELECT was.* FROM merged_rows m, jsonb_populate_record(NULL::{table}, m.content) was
WHERE (m.alias, m.table_name) = (%(lost)s, '{table}')

-- name: point_back
UPDATE {table} t SET legislator_id = %(lost)s FROM ({remembered}) was
WHERE ({own_key}) = ({its_key}) AND coalesce(t.legislator_id, %(kept)s) = %(kept)s

-- name: give_back
DELETE FROM {table} t USING ({remembered}) was
WHERE t.legislator_id = %(kept)s AND to_jsonb(t) - 'legislator_id' = to_jsonb(was) - 'legislator_id'

-- name: restore
INSERT INTO {table} {remembered} ON CONFLICT DO NOTHING

-- name: drop_joint_scores
-- Whatever was scored while two were one rests on the work of both.
DELETE FROM legislator_scores
WHERE legislator_id = %(kept)s
  AND scored_at >= coalesce((SELECT merged_at FROM legislator_aliases WHERE alias = %(lost)s), '-infinity')

-- name: own_score
-- A score that has no row of its own came from an old database.
UPDATE entities_legislators SET {score} = coalesce(
    (SELECT score FROM legislator_scores WHERE (legislator_id, name) = (%(kept)s, '{score}')),
    (SELECT (content ->> '{score}')::float8 FROM merged_rows m
     WHERE (alias, table_name) = (%(lost)s, 'entities_legislators') AND content -> 'id' = to_jsonb(%(kept)s)
       AND NOT %(was_scored)s))
WHERE id = %(kept)s
