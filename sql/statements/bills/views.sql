-- name: mark_sessions
INSERT INTO bills_to_refresh SELECT array_agg(id) FROM entities_bills WHERE session_id = ANY(%s) GROUP BY session_id

-- name: take_due
CREATE TEMPORARY TABLE due AS
WITH taken AS (DELETE FROM bills_to_refresh RETURNING bill_ids)
SELECT DISTINCT unnest(bill_ids) AS id FROM taken ORDER BY 1;
ANALYZE due

-- name: mark_all
INSERT INTO bills_to_refresh
SELECT array_agg(id) FROM (SELECT id FROM entities_bills UNION SELECT id FROM bills_listed UNION SELECT bill_id FROM bill_search) b
HAVING count(*) > 0

-- name: clear_totals
DELETE FROM session_totals;
DELETE FROM sponsor_totals

-- name: add_to_totals
-- Each due bill's row counts `sign` times: -1 before it is rewritten, and 1 after.
WITH counted AS MATERIALIZED (
    SELECT b.session_id, b.jurisdiction, b.session, b.status, b.source, has_bill_text, action_count, has_sponsors,
           roll_call_count, has_named_votes, led_by, joined_by, %s::integer AS sign
    FROM due JOIN bills_listed b USING (id) JOIN bills_detailed USING (id) WHERE b.session_id NOTNULL
), by_session AS (
    INSERT INTO session_totals AS t
    SELECT session_id, jurisdiction, session, status, source, sum(sign), sum(sign * (action_count > 0)::integer),
           sum(sign * has_sponsors::integer), sum(sign * (roll_call_count > 0)::integer),
           sum(sign * has_named_votes::integer), sum(sign * has_bill_text::integer)
    FROM counted GROUP BY 1, 2, 3, 4, 5
    ON CONFLICT (jurisdiction, session, session_id, status, source) DO UPDATE
    SET bills = t.bills + excluded.bills, with_actions = t.with_actions + excluded.with_actions,
        with_sponsors = t.with_sponsors + excluded.with_sponsors, with_votes = t.with_votes + excluded.with_votes,
        with_named_votes = t.with_named_votes + excluded.with_named_votes, with_text = t.with_text + excluded.with_text
)
INSERT INTO sponsor_totals AS t
SELECT legislator_id, sum(sign * (n <= cardinality(led_by))::integer), sum(sign * (n > cardinality(led_by))::integer)
FROM counted, unnest(led_by || joined_by) WITH ORDINALITY s (legislator_id, n) GROUP BY 1
ON CONFLICT (member_id) DO UPDATE
SET sponsored = t.sponsored + excluded.sponsored, cosponsored = t.cosponsored + excluded.cosponsored

-- name: list_bills
-- A stamped record's `copied_at` is the time of its fetch, if it was fetched. A frozen bill has no staged record.
CREATE TEMPORARY TABLE outdated ON COMMIT DROP AS SELECT id, seen_at FROM due JOIN bills_listed USING (id);
DELETE FROM bills_listed WHERE id IN (SELECT id FROM due);
INSERT INTO bills_listed (
    id, jurisdiction, session, identifier, title, status, session_id, seen_at, introduced_date, last_action_date,
    prism_score, prism_rating_category, source, has_summary, has_bill_text,
    texts_differ, law_number, enacted_date, effective_date, veto, veto_overridden)
SELECT b.id, b.jurisdiction, b.session, b.identifier, b.title, b.status, b.session_id,
       coalesce((
           SELECT nullif(max(greatest(s.as_of, c.as_of, CASE WHEN s.copied_at = s.fetched_at THEN s.copied_at END)), 'epoch')
           FROM session_names n
           JOIN bill_staging s ON (s.source, s.jurisdiction, s.session, s.identifier)
                                  = (n.source, n.jurisdiction, n.name, b.identifier)
           LEFT JOIN staging_confirmations c ON c.staging_id = s.id
           WHERE n.session_id = b.session_id AND s.merged_at NOTNULL), outdated.seen_at),
       b.introduced_date, b.last_action_date, b.prism_score, b.prism_rating_category, b.source,
       b.source_summary IS NOT NULL, EXISTS (SELECT FROM bill_texts WHERE bill_id = b.id),
       b.texts_differ, b.law_number, b.enacted_date, b.effective_date, b.veto, b.veto_overridden
FROM due JOIN entities_bills b USING (id)
LEFT JOIN outdated USING (id)
WHERE NOT b.hidden

-- name: detail_bills
DELETE FROM bills_detailed WHERE id IN (SELECT id FROM due);
INSERT INTO bills_detailed (
    id, jurisdiction, session, identifier, status, sponsor_name, sponsor_legislator_id, cosponsor_count, action_count,
    last_action, roll_call_count, led_by, joined_by, has_sponsors, has_named_votes)
SELECT b.id, b.jurisdiction, b.session, b.identifier, b.status, s.lead_name, s.lead_id, s.cosponsors,
       coalesce((SELECT max(position) FROM bill_actions WHERE bill_id = b.id), 0), latest.description,
       calls.count, coalesce(s.led_by, '{}'), coalesce(s.joined_by, '{}'), s.count > 0, calls.has_names IS TRUE
FROM due JOIN bills_listed b USING (id)
CROSS JOIN LATERAL (
    SELECT count(*), count(*) FILTER (WHERE has_joined) AS cosponsors,
           min(name) FILTER (WHERE leads AND position = 1) AS lead_name,
           min(legislator_id) FILTER (WHERE leads AND position = 1) AS lead_id,
           array_agg(legislator_id) FILTER (WHERE legislator_id NOTNULL AND leads) AS led_by,
           array_agg(legislator_id) FILTER (WHERE legislator_id NOTNULL AND has_joined) AS joined_by
    FROM bill_sponsorships,
    LATERAL (SELECT role = 'primary' AS leads, role <> 'primary' AND withdrawn_date IS NULL AS has_joined) kind
    WHERE bill_id = b.id) s
CROSS JOIN LATERAL (
    SELECT count(*), bool_or(EXISTS (SELECT FROM votes WHERE roll_call_id = r.id OFFSET 0)) AS has_names
    FROM roll_calls r WHERE bill_id = b.id) calls
LEFT JOIN LATERAL (
    -- A row dated after the last action gives the day on which a law takes effect.
    SELECT description FROM bill_actions WHERE bill_id = b.id AND (action_date > b.last_action_date) IS NOT TRUE
    ORDER BY position DESC LIMIT 1) latest ON true

-- name: index_words
DELETE FROM bill_search WHERE bill_id IN (SELECT id FROM due WHERE NOT EXISTS (SELECT FROM entities_bills WHERE id = due.id));
INSERT INTO bill_search
SELECT b.id, b.jurisdiction, b.identifier, coalesce(b.last_action_date, '0001-01-01'), t.categories, title.words,
       title.words || search_words(left(concat_ws(' ',
           (SELECT string_agg(subject, ', ' ORDER BY position) FROM bill_subjects WHERE bill_id = b.id),
           array_to_string(t.categories, ', '), other.long, b.source_summary), 100000)),
       (SELECT search_text(text) FROM bill_texts WHERE bill_id = b.id ORDER BY position DESC LIMIT 1),
       search_progress(b.own_status), search_names(b.title) || coalesce(other.names, '{}')
FROM due JOIN entities_bills b USING (id)
LEFT JOIN bill_taxonomy t ON t.bill_id = b.id
LEFT JOIN bill_search s ON s.bill_id = b.id,
LATERAL (
    -- An official title is a sentence, and counts as the summary does.
    SELECT string_agg(title, '. ' ORDER BY position) FILTER (WHERE is_short AND place = 1) AS short,
           string_agg(title, '. ' ORDER BY position) FILTER (WHERE NOT is_short AND place = 1) AS long,
           array_agg(name ORDER BY position, place) FILTER (WHERE is_short) AS names
    FROM bill_titles o, LATERAL (SELECT kind <> 'official' AND length(title) <= 200) length (is_short),
         unnest(CASE WHEN is_short THEN search_names(title) ELSE '{0}' END) WITH ORDINALITY names (name, place)
    WHERE o.bill_id = b.id AND o.title <> b.title) other,
LATERAL (SELECT search_words(left(concat_ws('. ', left(b.title, 10000), other.short), 100000)) AS words OFFSET 0) title
WHERE s.names IS NULL OR s.categories IS DISTINCT FROM t.categories OR b.id IN (
    SELECT bill_id FROM bill_events
    WHERE id > (SELECT events_indexed FROM promote_state) AND kind IN ('title', 'titles', 'summary', 'subjects', 'texts'))
ORDER BY coalesce(b.last_action_date, '0001-01-01'), b.id
ON CONFLICT (bill_id) DO UPDATE
SET (day, categories, title_words, words, text_words, progress, names)
    = (excluded.day, excluded.categories, excluded.title_words, excluded.words, excluded.text_words, excluded.progress,
       excluded.names)

-- name: index_days
UPDATE bill_search s SET day = coalesce(b.last_action_date, '0001-01-01'), progress = search_progress(b.own_status)
FROM due JOIN entities_bills b USING (id)
WHERE b.id = s.bill_id
  AND (s.day, s.progress) <> (coalesce(b.last_action_date, '0001-01-01'), search_progress(b.own_status))

-- name: settle
DELETE FROM session_totals WHERE bills = 0;
-- Every search reads a GIN index's pending list from end to end.
SELECT gin_clean_pending_list(name::regclass)
FROM unnest(ARRAY['bill_search_title', 'bill_search_words', 'bill_search_text']) name
