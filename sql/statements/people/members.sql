-- name: jurisdictions_with_work
SELECT jurisdiction FROM staged_records
WHERE session IS NULL AND source = ANY(%(sources)s)
  AND (%(all)s OR merged_at IS NULL OR id IN (SELECT staging_id FROM staging_confirmations WHERE pending))
UNION SELECT jurisdiction FROM staged_rosters WHERE source = ANY(%(sources)s) AND merged_at IS NULL

-- name: staged_rows
SELECT s.id, s.source, s.format, s.record_key, s.jurisdiction, s.content_hash,
       coalesce(c.as_of, s.as_of), coalesce(c.copied_at, s.copied_at),
       s.merged_at IS NULL, s.retired_at IS NOT NULL, CASE WHEN s.source <> ALL(%(excluded)s::text[]) THEN s.raw_json::text END
FROM {table} s LEFT JOIN staging_confirmations c ON c.staging_id = s.id
WHERE s.jurisdiction = coalesce(%(jurisdiction)s, s.jurisdiction)
  AND (%(ids)s::bigint[] IS NULL OR s.id = ANY(%(ids)s))
ORDER BY s.source, s.record_key

-- name: records_of_legislatures
-- With the records that their people have elsewhere. Null where someone new waits, who may be anyone anywhere.
WITH known AS MATERIALIZED (
    SELECT split_part(key, ':', 2) AS vendor_id FROM person_keys
    WHERE people_slug IN (SELECT people_slug FROM entities_legislators WHERE jurisdiction = ANY(%(states)s)))
SELECT array_agg(id) FROM member_staging
WHERE jurisdiction = ANY(%(states)s) OR source_member_id IN (SELECT vendor_id FROM known)
HAVING bool_and(merged_at NOTNULL OR source_member_id IN (SELECT vendor_id FROM known))

-- name: keys_of_people
SELECT array_agg(key) FROM person_keys
WHERE people_slug IN (SELECT people_slug FROM entities_legislators WHERE jurisdiction = ANY(%s) AND NOT hidden)
GROUP BY people_slug

-- name: slugs_of_keys
SELECT key, people_slug FROM person_keys WHERE key IN (SELECT unnest(%s::text[]))

-- name: seniority
SELECT people_slug, min(id) FROM entities_legislators WHERE people_slug IN (SELECT unnest(%s::text[])) GROUP BY 1

-- name: due_by_date
SELECT NOT coalesce(%s <@ daterange(members_worked_out_on, members_valid_until), false)
       OR members_worked_out_on IS NULL
FROM promote_state

-- name: take_confirmations
UPDATE staging_confirmations SET pending = false
WHERE pending AND staging_id IN (SELECT id FROM staged_records WHERE session IS NULL AND jurisdiction = ANY(%s))

-- name: decided_pairs
SELECT key, other_key FROM person_decisions WHERE decision = %s ORDER BY 1, 2

-- name: jurisdictions_of_keys
SELECT DISTINCT jurisdiction FROM person_keys JOIN entities_legislators USING (people_slug)
WHERE NOT hidden AND key IN (SELECT unnest(%s::text[]))

-- name: sitting_keys
SELECT jurisdiction, array_agg(key), state, chamber, district FROM entities_legislators JOIN person_keys USING (people_slug)
WHERE active AND jurisdiction = ANY(%s) GROUP BY id

-- name: rosters
SELECT jurisdiction, source, as_of, keys FROM staged_rosters WHERE kind = %s ORDER BY source, as_of DESC

-- name: left_off_rosters
WITH newest AS MATERIALIZED (
    SELECT DISTINCT ON (jurisdiction, source) jurisdiction, source, keys FROM staged_rosters r
    WHERE kind = 'member' AND coalesce(jurisdiction = ANY(%s::text[]), true) AND NOT EXISTS (
        SELECT FROM exclusion_lists e WHERE e.source = r.source AND r.jurisdiction = ANY(e.states))
    ORDER BY jurisdiction, source, as_of DESC
)
SELECT jurisdiction, source, array_agg(display_name ORDER BY display_name)
FROM newest JOIN entities_legislators USING (jurisdiction) JOIN people ON slug = people_slug
WHERE active AND (
    SELECT NOT bool_or(key = ANY(keys)) FROM person_keys k
    WHERE k.people_slug = slug AND split_part(key, ':', 1) = split_part(keys[1], ':', 1))
GROUP BY 1, 2 ORDER BY 1, 2

-- name: take_rosters
UPDATE staged_rosters SET merged_at = %s WHERE jurisdiction = ANY(%s) AND merged_at IS NULL
RETURNING source, jurisdiction, kind, as_of

-- name: put_roster_back
UPDATE staged_rosters SET merged_at = NULL WHERE (source, jurisdiction, kind, as_of) = (%s, %s, %s, %s)

-- name: sitting_by_key
SELECT key, id FROM person_keys JOIN entities_legislators USING (people_slug) WHERE active AND jurisdiction = %s

-- name: drop_lost_keys
DELETE FROM person_keys
WHERE people_slug IN (SELECT unnest(%(slugs)s::text[])) AND key NOT IN (SELECT unnest(%(keys)s::text[]))

-- name: hide_the_rest
WITH gone AS (
    UPDATE entities_legislators SET hidden = true, active = false
    WHERE jurisdiction = ANY(%(jurisdictions)s) AND NOT hidden
      AND id NOT IN (SELECT unnest(%(live)s::bigint[]))
    RETURNING id, people_slug
), people_gone AS (
    UPDATE people SET hidden = true
    WHERE slug IN (SELECT people_slug FROM gone) AND NOT EXISTS (
        SELECT FROM entities_legislators l
        WHERE l.people_slug = people.slug AND NOT l.hidden AND l.id NOT IN (SELECT id FROM gone))
)
SELECT count(*) FROM gone

-- name: save_supplements
UPDATE member_staging s SET supplement_json = wanted.supplement
FROM unnest(%s::bigint[], %s::jsonb[]) AS wanted (id, supplement)
WHERE s.id = wanted.id AND s.supplement_json IS DISTINCT FROM wanted.supplement
