-- name: coverage
-- A source has a part in the bills that it leads, and in those where its record is merged behind another source's.
WITH behind AS (
    SELECT DISTINCT n.source, b.id
    FROM session_names n
    JOIN bill_staging s ON (s.source, s.jurisdiction, s.session) = (n.source, n.jurisdiction, n.name)
    JOIN entities_bills b ON (b.session_id, b.identifier) = (n.session_id, s.identifier) AND b.source <> n.source
    WHERE n.session_id = ANY(ARRAY(SELECT session_id FROM session_names GROUP BY 1 HAVING min(source) <> max(source)))
      AND s.merged_at IS NOT NULL AND s.retired_at IS NULL
      AND NOT EXISTS (SELECT FROM exclusion_lists e WHERE e.source = n.source AND n.jurisdiction = ANY(e.states))
), parts AS (
    SELECT source, true AS leads, id, jurisdiction, session_id, source_summary IS NOT NULL AS has_summary,
           prism_summary IS NOT NULL AS is_scored
    FROM entities_bills WHERE NOT hidden
    UNION ALL
    SELECT behind.source, false, id, jurisdiction, session_id, source_summary IS NOT NULL, prism_summary IS NOT NULL
    FROM behind JOIN entities_bills USING (id) WHERE NOT hidden
)
SELECT b.*, coalesce(naming_a_person, 0) AS naming_a_person, coalesce(resolved, 0) AS resolved
FROM (
    SELECT source, leads, jurisdiction, session_id, count(*) AS bills, count(*) FILTER (WHERE has_summary) AS summaries,
           count(t.bill_id) AS texts, count(*) FILTER (WHERE is_scored) AS scored
    FROM parts LEFT JOIN (SELECT DISTINCT bill_id FROM bill_texts) t ON t.bill_id = id
    GROUP BY 1, 2, 3, 4
) b LEFT JOIN sponsor_coverage USING (session_id)

-- name: waiting
SELECT source, session IS NULL AS of_members, kind, count(*) FROM staged_records
WHERE merged_at IS NULL GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3

-- name: latest_steps
-- Newest first, the last run of each step for each scope, and for each set of sources that a run for all has counted.
SELECT id, source, step, scope, started_at, flow_run_id::text, counted
FROM pipeline_runs JOIN (
    SELECT max(id) AS id,
           CASE WHEN source = 'all' THEN jsonb_path_query_array(counts, '$[*].source ? (@ != "all")') END AS counted
    FROM pipeline_runs WHERE step ~ '^(ingest|promote|score|re[fpt]|extract)' GROUP BY source, step, scope, 2
) latest USING (id)
ORDER BY id DESC

-- name: hidden_by_runs
SELECT kind, count(*) FROM bill_events WHERE kind IN ('hidden', 'restored') AND run_id = ANY(%s) GROUP BY 1 ORDER BY 1

-- name: staged
SELECT jurisdiction, count(*) AS total, count(*) FILTER (WHERE merged_at IS NULL) AS waiting
FROM {kind}_staging WHERE source = %s GROUP BY 1 ORDER BY 1

-- name: staged_rows
SELECT id, jurisdiction, format, record_key, {label} AS label, as_of, merged_at, retired_at
FROM {kind}_staging
WHERE source = %(source)s AND id < %(before)s AND jurisdiction = coalesce(%(state)s, jurisdiction)
  AND (merged_at IS NULL OR NOT %(waiting)s)
  AND {condition}
ORDER BY id DESC LIMIT %(limit)s

-- name: staged_row
SELECT s.*, {label} AS label, r.url
FROM {kind}_staging s LEFT JOIN (SELECT id AS raw_ingest_id, url FROM raw_ingest) r USING (raw_ingest_id)
WHERE source = %s AND id = %s

-- name: legislators
SELECT l.id, display_name AS name, state, chamber, district, party, active
FROM entities_legislators l JOIN people ON slug = people_slug WHERE NOT l.hidden

-- name: events_of_run
-- Changes to bills that were there come before new bills.
SELECT jurisdiction, session, identifier, title, events, total
FROM (
    SELECT bill_id AS id, jsonb_object_agg(kind, detail) AS events, count(*) OVER () AS total,
           row_number() OVER (ORDER BY bool_or(kind = 'created'), min(id)) AS position
    FROM bill_events WHERE id > %(after)s AND run_id = %(run)s GROUP BY bill_id ORDER BY position LIMIT %(limit)s
) changed JOIN entities_bills USING (id)
ORDER BY position

-- name: kinds_of_event
SELECT kind, count(DISTINCT bill_id) FROM bill_events WHERE id > %(after)s AND run_id = %(run)s
GROUP BY 1 ORDER BY 2 DESC, 1

-- name: recent_runs
SELECT id, source, step, status, started_at, read,
       inserted + updated
       + (SELECT count(*) FROM bill_events WHERE kind = 'hidden' AND run_id = pipeline_runs.id) AS changed
FROM pipeline_runs
WHERE status <> 'running' AND step ~ '^(import|ingest|promote|score)'
ORDER BY id DESC LIMIT %s

-- name: letters
SELECT id, source, step, stage, location, error, retry_count, last_failed_at, remaining,
       length(kept) AS size, substring(kept FOR %(shown)s) AS payload
FROM (
    SELECT *, count(*) OVER () AS remaining FROM scrape_failures
    WHERE resolved_at IS NULL AND id < %(before)s ORDER BY id DESC LIMIT %(limit)s
) letter
CROSS JOIN LATERAL (
    SELECT coalesce(payload, (SELECT body FROM raw_ingest WHERE id = raw_ingest_id AND stage = 'file')) AS kept
) whole
ORDER BY id DESC

-- name: people
-- Those who have one of the keys, or whose name matches. A person who has sat in two legislatures is one row.
SELECT slug, display_name AS name, ARRAY(SELECT key FROM person_keys WHERE people_slug = slug ORDER BY 1) AS keys,
       concat_ws('; ', 'born ' || birth_date, (
           SELECT string_agg(concat_ws(' ', o.name, t.district, '(' || t.party || ')', 'from ' || start_date,
                                       'until ' || end_date), '; ' ORDER BY position)
           FROM people_offices t JOIN offices o ON o.id = office_id WHERE person_id = slug)) AS career,
       (SELECT concat_ws(' ', o.name, t.district) FROM people_offices t JOIN offices o ON o.id = office_id
        WHERE person_id = slug ORDER BY position DESC LIMIT 1) AS seat,
       count(*) OVER () AS total
FROM people
WHERE slug IN (SELECT people_slug FROM person_keys WHERE key = ANY(%(keys)s))
   OR (search_words ~ ALL(%(patterns)s::text[]) AND NOT hidden AND slug IN (
           SELECT people_slug FROM entities_legislators WHERE NOT hidden AND %(state)s IN ('', jurisdiction)))
ORDER BY EXISTS (SELECT FROM entities_legislators WHERE people_slug = slug AND active) DESC, display_name, slug
LIMIT %(limit)s

-- name: committees
SELECT c.id, c.jurisdiction, c.chamber, concat_ws(': ', parent.name, c.name) AS name
FROM committees c LEFT JOIN committees parent ON parent.id = c.parent_id
WHERE c.jurisdiction = ANY(%s) AND c.duplicate_of IS NULL ORDER BY c.chamber, 4

-- name: bills_of_people
SELECT people_slug, b.id, b.identifier, b.session, left(b.title, 200) AS title
FROM entities_legislators l JOIN bill_sponsorships ON legislator_id = l.id JOIN entities_bills b ON b.id = bill_id
WHERE people_slug = ANY(%s) AND NOT b.hidden
GROUP BY people_slug, b.id ORDER BY b.id

-- name: bills_of_names
-- The bills in which each name is an unlinked sponsor or voter. A decision for a chamber takes only that chamber's.
WITH named AS MATERIALIZED (
    SELECT place, session_id, reference
    FROM unnest(%s::text[], %s::text[], %s::text[], %s::text[]) WITH ORDINALITY AS asked (code, session, name, chamber, place)
    JOIN sessions s ON (s.jurisdiction, s.name) = (code, asked.session)
    JOIN name_links n ON n.session_id = s.id AND lower(n.name) = lower(asked.name) AND asked.chamber IN ('', n.chamber)
), uses AS (
    SELECT bill_id, sponsor_key AS reference FROM bill_sponsorships
    WHERE legislator_id IS NULL AND sponsor_key = ANY(ARRAY(SELECT reference FROM named))
    UNION
    SELECT r.bill_id, voter_key FROM votes JOIN roll_calls r ON r.id = roll_call_id
    WHERE legislator_id IS NULL AND voter_key = ANY(ARRAY(SELECT reference FROM named))
)
SELECT place, b.id, b.identifier, b.session, left(b.title, 200) AS title
FROM uses JOIN entities_bills b ON b.id = bill_id AND NOT b.hidden
JOIN named ON named.session_id = b.session_id AND named.reference = uses.reference COLLATE "C"
GROUP BY place, b.id ORDER BY b.id

-- name: bills_of_wordings
SELECT cluster, b.id, b.identifier, upper(b.jurisdiction) || ' ' || b.session AS session, left(b.title, 200) AS title
FROM unnest(%(clusters)s::integer[], %(wordings)s::text[]) AS asked (cluster, wording)
JOIN action_lines l ON l.wording = asked.wording COLLATE "C"
JOIN bill_actions a ON left(a.description, 300) COLLATE "C" = l.line
JOIN entities_bills b ON b.id = a.bill_id
WHERE %(state)s IN ('', b.jurisdiction) AND NOT b.hidden
GROUP BY cluster, b.id ORDER BY b.id
