-- name: mark_sessions
INSERT INTO bills_to_refresh SELECT array_agg(id) FROM entities_bills WHERE session_id = ANY(%s) GROUP BY session_id

-- name: take_due
-- Hopper deletes no bill, but an operator may, to rebuild from staging.
CREATE TEMPORARY TABLE due AS
WITH taken AS (DELETE FROM bills_to_refresh RETURNING bill_ids)
SELECT unnest(bill_ids) AS id FROM taken
UNION SELECT bill_id FROM bill_search WHERE NOT EXISTS (SELECT FROM entities_bills WHERE id = bill_id)
ORDER BY 1;
ANALYZE due

-- name: list_bills
-- A stamped record's `copied_at` is the time of its fetch, if it was fetched. A frozen bill has no staged record.
CREATE TEMPORARY TABLE outdated ON COMMIT DROP AS SELECT id, seen_at, session_id FROM due JOIN bills_listed USING (id);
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
    last_action, roll_call_count)
SELECT b.id, b.jurisdiction, b.session, b.identifier, b.status, lead.name, lead.legislator_id,
       (SELECT count(*) FROM bill_sponsorships WHERE bill_id = b.id AND role <> 'primary' AND withdrawn_date IS NULL),
       coalesce((SELECT max(position) FROM bill_actions WHERE bill_id = b.id), 0), latest.description,
       (SELECT count(*) FROM roll_calls WHERE bill_id = b.id)
FROM due JOIN bills_listed b USING (id)
LEFT JOIN LATERAL (
    SELECT name, legislator_id FROM bill_sponsorships
    WHERE bill_id = b.id AND position = 1 AND role = 'primary') lead ON true
LEFT JOIN LATERAL (
    -- A row dated after the last action gives the day on which a law takes effect.
    SELECT description FROM bill_actions WHERE bill_id = b.id AND (action_date > b.last_action_date) IS NOT TRUE
    ORDER BY position DESC LIMIT 1) latest ON true;
-- A session in which a bill changed is counted again.
CREATE TEMPORARY TABLE recounted AS
SELECT id, jurisdiction FROM sessions
WHERE id IN (SELECT session_id FROM outdated UNION SELECT session_id FROM due JOIN bills_listed USING (id));
DELETE FROM session_holdings WHERE session_id IN (SELECT id FROM recounted);
INSERT INTO session_holdings
SELECT s.id, held.* FROM recounted s,
LATERAL (
    SELECT count(*) AS bills, count(*) FILTER (WHERE action_count > 0),
           count(*) FILTER (WHERE CASE WHEN sponsor_name NOTNULL THEN true
                                       ELSE EXISTS (SELECT FROM bill_sponsorships WHERE bill_id = b.id OFFSET 0) END),
           count(*) FILTER (WHERE roll_call_count > 0),
           count(*) FILTER (WHERE roll_call_count > 0 AND EXISTS (
               SELECT FROM roll_calls r WHERE r.bill_id = b.id
                 AND EXISTS (SELECT FROM votes WHERE roll_call_id = r.id OFFSET 0) OFFSET 0)),
           count(*) FILTER (WHERE has_bill_text),
           count(*) FILTER (WHERE b.status IN ('PASSED', 'PASSED_BOTH', 'SENT_TO_EXECUTIVE', 'VETOED', 'ENACTED')),
           max(last_action_date), array_agg(DISTINCT source)
    FROM bills_listed b JOIN bills_detailed USING (id) WHERE (b.jurisdiction, b.session_id) = (s.jurisdiction, s.id)) held
WHERE held.bills > 0;
DROP TABLE recounted

-- name: index_words
DELETE FROM bill_search WHERE bill_id IN (SELECT id FROM due WHERE NOT EXISTS (SELECT FROM entities_bills WHERE id = due.id));
INSERT INTO bill_search
SELECT b.id, b.jurisdiction, b.identifier, coalesce(b.last_action_date, '0001-01-01'), t.categories, title.words,
       title.words || search_words(left(concat_ws(' ',
           (SELECT string_agg(subject, ', ' ORDER BY position) FROM bill_subjects WHERE bill_id = b.id),
           array_to_string(t.categories, ', '), b.source_summary), 100000)),
       (SELECT search_text(text) FROM bill_texts WHERE bill_id = b.id ORDER BY position DESC LIMIT 1)
FROM due JOIN entities_bills b USING (id)
LEFT JOIN bill_taxonomy t ON t.bill_id = b.id
LEFT JOIN bill_search s ON s.bill_id = b.id,
LATERAL (SELECT search_words(left(b.title, 10000)) AS words OFFSET 0) title
WHERE s.bill_id IS NULL OR s.categories IS DISTINCT FROM t.categories OR b.id IN (
    SELECT bill_id FROM bill_events
    WHERE id > (SELECT events_indexed FROM promote_state) AND kind IN ('title', 'summary', 'subjects', 'texts'))
ORDER BY coalesce(b.last_action_date, '0001-01-01'), b.id
ON CONFLICT (bill_id) DO UPDATE
SET (day, categories, title_words, words, text_words)
    = (excluded.day, excluded.categories, excluded.title_words, excluded.words, excluded.text_words)

-- name: index_days
UPDATE bill_search s SET day = coalesce(b.last_action_date, '0001-01-01')
FROM due JOIN entities_bills b USING (id)
WHERE b.id = s.bill_id AND s.day <> coalesce(b.last_action_date, '0001-01-01')

-- name: settle
-- Every search reads a GIN index's pending list from end to end.
SELECT gin_clean_pending_list(name::regclass)
FROM unnest(ARRAY['bill_search_title', 'bill_search_words', 'bill_search_text']) name
