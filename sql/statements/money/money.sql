-- name: periods
-- A period is due when its row sets, or the members and maps that link it, differ from those of its last promotion.
SELECT source, period, p.pulls, %(members)s::text AS members,
       p.pulls IS DISTINCT FROM done.pulls AS new_rows, %(members)s IS DISTINCT FROM done.members AS new_members
FROM (
    SELECT source, period, md5(string_agg(id || ':' || version, ' ' ORDER BY id)) AS pulls FROM staged_pulls
    WHERE source = %(source)s AND table_name <> ALL(%(only_staged)s::text[]) GROUP BY 1, 2
) p LEFT JOIN money_promotions done USING (source, period)
ORDER BY period

-- name: record
INSERT INTO money_promotions VALUES (%(source)s, %(period)s, %(pulls)s, %(members)s, %(left_out)s)
ON CONFLICT (source, period) DO UPDATE
SET pulls = excluded.pulls, members = excluded.members, left_out = excluded.left_out
WHERE money_promotions IS DISTINCT FROM excluded

-- name: best_row_sets
-- One gift is in the giver's report and in the receiver's, under two ids. So a cycle is read from one side only.
SELECT id, format = first_value(format) OVER (ORDER BY row_count = 0, format = 'api', format = 'oth')
FROM staged_pulls WHERE table_name = %s AND period = %s

-- name: reasons
SELECT reason, count(*) FROM judged WHERE reason NOTNULL GROUP BY 1

-- name: row_sets
SELECT table_name, format, period, count(*) AS parts, sum(row_count) AS row_count, max(as_of) AS as_of
FROM staged_pulls WHERE source = %s GROUP BY 1, 2, 3 ORDER BY 3 DESC, 1, 2
