-- name: recent_actions
SELECT b.jurisdiction, b.session_id, a.action_date, count(*)
FROM entities_bills b
JOIN bill_actions a ON a.bill_id = b.id
WHERE b.last_action_date >= %(since)s AND NOT b.hidden AND a.action_date BETWEEN %(since)s AND %(today)s
GROUP BY 1, 2, 3

-- name: with_data
SELECT jurisdiction FROM sessions
UNION
SELECT jurisdiction FROM entities_legislators WHERE NOT hidden

-- name: store_tier
INSERT INTO jurisdiction_tiers AS old (jurisdiction, tier, reason) VALUES (%s, %s, %s)
ON CONFLICT (jurisdiction) DO UPDATE
SET tier = excluded.tier, reason = excluded.reason,
    left_active_at = CASE WHEN old.tier = 'active' THEN %s ELSE old.left_active_at END
WHERE (old.tier, old.reason) <> (excluded.tier, excluded.reason)

-- name: store_interval
INSERT INTO source_polls AS old (source, jurisdiction, poll_interval) VALUES (%s, %s, %s)
ON CONFLICT (source, jurisdiction) DO UPDATE SET poll_interval = excluded.poll_interval
WHERE old.poll_interval IS DISTINCT FROM excluded.poll_interval

-- name: record_poll
INSERT INTO source_polls (source, jurisdiction, last_poll_at)
SELECT DISTINCT %(source)s, state, %(now)s FROM unnest(%(states)s::text[]) state
ON CONFLICT (source, jurisdiction) DO UPDATE
SET last_poll_at = excluded.last_poll_at, first_due_at = NULL, called_for = false

-- name: standings
SELECT source, jurisdiction, tier, last_poll_at, first_due_at, called_for, left_active_at
FROM source_polls JOIN jurisdiction_tiers USING (jurisdiction)

-- name: overview
SELECT jurisdiction, tier,
       reason || CASE WHEN count(poll_interval) = 0 THEN '; no source is set up to poll it' ELSE '' END AS reason,
       max(last_poll_at) AS last_poll_at,
       min(greatest(%(now)s, CASE WHEN NOT called_for THEN last_poll_at + poll_interval END))
           FILTER (WHERE poll_interval IS NOT NULL) AS next_poll_at
FROM jurisdiction_tiers LEFT JOIN source_polls USING (jurisdiction)
GROUP BY jurisdiction
ORDER BY jurisdiction <> 'us', jurisdiction

-- name: last_news
SELECT max(fetched_at) FROM bill_staging WHERE source = %s AND jurisdiction = %s

-- name: call_for_poll
UPDATE source_polls SET called_for = true
WHERE jurisdiction = %(jurisdiction)s AND poll_interval IS NOT NULL AND (%(poll_now)s OR jurisdiction IN (
    SELECT jurisdiction FROM jurisdiction_tiers WHERE tier = 'dormant'
    EXCEPT SELECT jurisdiction FROM tier_overrides))

-- name: last_feed_read
SELECT tried_at, failures, url, sha256, etag, last_modified FROM feed_reads WHERE feed = %s

-- name: feed_tried
INSERT INTO feed_reads (feed, tried_at, failures) VALUES (%s, %s, %s)
ON CONFLICT (feed) DO UPDATE SET tried_at = excluded.tried_at, failures = excluded.failures

-- name: feed_read
INSERT INTO feed_reads (feed, tried_at, url, sha256, etag, last_modified) VALUES (%s, %s, %s, %s, %s, %s)
ON CONFLICT (feed) DO UPDATE
SET tried_at = excluded.tried_at, failures = 0, url = excluded.url, sha256 = excluded.sha256,
    etag = excluded.etag, last_modified = excluded.last_modified

-- name: see_items
INSERT INTO feed_items SELECT %(feed)s, fingerprint, %(now)s FROM unnest(%(shown)s::bytea[]) fingerprint
ON CONFLICT DO NOTHING
RETURNING fingerprint

-- name: forget_items
DELETE FROM feed_items WHERE feed = %(feed)s AND seen_at < %(before)s AND fingerprint <> ALL(%(shown)s::bytea[])

-- name: untried_bills
SELECT unnest(bills), congress FROM feed_fetches WHERE jurisdiction = %s AND failures = 0

-- name: queue_bills
INSERT INTO feed_fetches (jurisdiction, congress, bills, queued_at, next_try_at)
VALUES (%(jurisdiction)s, %(congress)s, %(bills)s, %(now)s, %(now)s)

-- name: drop_polled_bills
DELETE FROM feed_fetches f USING source_polls p
WHERE p.jurisdiction = f.jurisdiction AND p.last_poll_at > f.queued_at + %s

-- name: due_bills
SELECT id, jurisdiction, congress, bills, queued_at, failures FROM feed_fetches
WHERE %(at_once)s OR next_try_at <= %(now)s
ORDER BY failures > 0, row_number() OVER (PARTITION BY jurisdiction, failures > 0 ORDER BY id), id

-- name: reserve_moment
INSERT INTO host_pace AS pace VALUES (%(host)s, clock_timestamp() + make_interval(secs => %(gap)s))
ON CONFLICT (host) DO UPDATE
SET next_request_at = greatest(pace.next_request_at, clock_timestamp()) + make_interval(secs => %(gap)s)
RETURNING extract(epoch FROM next_request_at - clock_timestamp())
