-- name: holdings
-- Vendors date some actions ahead.
SELECT s.jurisdiction, s.name, start_year, end_year, special, adjourned_at, confirmed_at, is_final IS TRUE AS is_final,
       bills, with_sponsors, with_votes, with_named_votes, with_text, past_a_chamber, sources,
       (SELECT max(last_action_date) FROM bills_listed WHERE session_id = s.id AND last_action_date <= %(today)s
       ) AS latest_action_date,
       (SELECT coalesce(max(total), 0) FROM session_names n
        JOIN vendor_counts v ON (v.source, v.kind, v.jurisdiction, v.session) = (n.source, 'bill', n.jurisdiction, n.name)
        WHERE n.session_id = s.id) AS vendor_count
FROM sessions s JOIN (
    SELECT session_id, sum(bills)::integer AS bills,
           sum(with_sponsors)::integer AS with_sponsors, sum(with_votes)::integer AS with_votes,
           sum(with_named_votes)::integer AS with_named_votes, sum(with_text)::integer AS with_text,
           coalesce(sum(bills) FILTER (
               WHERE status IN ('PASSED', 'PASSED_BOTH', 'SENT_TO_EXECUTIVE', 'VETOED', 'ENACTED')), 0)::integer AS past_a_chamber,
           array_agg(DISTINCT source) AS sources
    FROM session_totals WHERE jurisdiction = ANY(%(states)s) GROUP BY 1) h ON h.session_id = s.id
LEFT JOIN session_confirmations c ON c.session_id = s.id
WHERE s.jurisdiction = ANY(%(states)s)
ORDER BY start_year DESC, special, ordinal DESC

-- name: latest_actions
SELECT code, (SELECT nullif(max(coalesce(last_action_date, '0001-01-01')), '0001-01-01') FROM mv_bills_list
              WHERE jurisdiction = code AND coalesce(last_action_date, '0001-01-01') <= %(today)s)
FROM unnest(%(states)s::text[]) code
