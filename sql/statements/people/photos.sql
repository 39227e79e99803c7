-- name: people
SELECT p.slug, p.image, l.bioguide_id, l.active, f.addresses, f.next_check_at, f.url, f.etag, f.last_modified
FROM people p
JOIN (
    SELECT people_slug, max(bioguide_id) AS bioguide_id, bool_or(active) AS active, array_agg(jurisdiction) AS places
    FROM entities_legislators WHERE NOT hidden GROUP BY 1
) l ON l.people_slug = p.slug
LEFT JOIN photos f ON f.people_slug = p.slug
WHERE NOT p.hidden AND coalesce(l.places && %s::text[], true)
-- The hash mixes the hosts in each batch, as each host is asked one thing at a time.
ORDER BY l.active DESC, p.image IS NULL, md5(p.slug)

-- name: save
INSERT INTO photos (people_slug, addresses, next_check_at, error, url, etag, last_modified)
VALUES (%(slug)s, %(addresses)s, %(next_check_at)s, %(error)s, %(url)s, %(etag)s, %(last_modified)s)
ON CONFLICT (people_slug) DO UPDATE
SET (addresses, next_check_at, error, url, etag, last_modified) = (
    excluded.addresses, excluded.next_check_at, excluded.error, excluded.url, excluded.etag, excluded.last_modified)

-- name: forget_the_gone
DELETE FROM photos WHERE people_slug NOT IN (SELECT slug FROM people WHERE NOT hidden) RETURNING people_slug
