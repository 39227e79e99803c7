ALTER TABLE people ADD search_words text NOT NULL DEFAULT '';
UPDATE people SET search_words = lower(display_name || ' ' || replace(slug, '-', ' '));
COMMENT ON TABLE people IS 'One row for each human. A slug never changes. `hidden` means that no live record is left. `search_words` has the words of all their names, without accents or punctuation.';

ALTER TABLE committee_spending ADD first_date date, ADD last_date date;
COMMENT ON TABLE committee_spending IS 'What each FEC committee paid to organisations in operating costs, from `first_date` to `last_date`. Payments to people are not stored, so are not in it. `legislator_id` is set for a member''s own campaign.';

-- Filers mistype dates. None can be later than its cycle, or than the copy that it was read from.
CREATE FUNCTION last_possible_day(staging_table text, cycle integer) RETURNS date LANGUAGE sql STABLE
RETURN (SELECT least(make_date(cycle, 12, 31), max(version_as_of AT TIME ZONE 'UTC')::date) FROM staged_pulls
        WHERE table_name = staging_table AND period = cycle AND row_count > 0
          AND version_as_of > make_date(cycle - 1, 1, 1));

CREATE VIEW campaign_periods AS
SELECT cycle, min(day) FILTER (WHERE is_possible) AS first_date, max(day) FILTER (WHERE is_possible) AS last_date
FROM (
    SELECT cycle, day, day BETWEEN make_date(cycle - 1, 1, 1) AND last_possible_day('raw_fec_contributions', cycle)
    FROM (SELECT DISTINCT cycle, contribution_date AS day FROM campaign_contributions) days
) days (cycle, day, is_possible)
GROUP BY cycle;
COMMENT ON VIEW campaign_periods IS 'The part of each cycle that is held: its first and last day with a gift to any member.';

DROP MATERIALIZED VIEW mv_campaign_money;
CREATE MATERIALIZED VIEW mv_campaign_money AS
WITH givers AS (
    SELECT g.*, o.name, o.kind, o.is_pac
    FROM (SELECT legislator_id, organization_id, sum(amount) AS amount, count(*) AS contributions
          FROM campaign_contributions GROUP BY 1, 2) g
    JOIN entities_organizations o ON o.id = g.organization_id
), periods AS (
    SELECT * FROM campaign_periods
), cycles AS (
    SELECT legislator_id, sum(amount) AS amount, sum(contributions)::integer AS contributions,
           array_agg(cycle ORDER BY cycle) AS cycles,
           jsonb_agg(to_jsonb(c) - 'legislator_id' ORDER BY cycle) AS by_cycle
    FROM (SELECT * FROM (SELECT legislator_id, cycle, sum(amount) AS amount, count(*) AS contributions
                         FROM campaign_contributions GROUP BY 1, 2) sums JOIN periods USING (cycle)) c
    GROUP BY 1
), kinds AS (
    SELECT legislator_id, jsonb_agg(to_jsonb(k) - 'legislator_id' ORDER BY amount DESC, kind) AS by_kind
    FROM (SELECT legislator_id, kind, sum(amount) AS amount, sum(contributions) AS contributions FROM givers GROUP BY 1, 2) k
    GROUP BY 1
), pacs AS (
    SELECT legislator_id,
           jsonb_agg(jsonb_build_object('id', organization_id, 'name', name, 'kind', kind, 'amount', amount) ORDER BY place) AS top_pacs
    FROM (SELECT *, row_number() OVER (PARTITION BY legislator_id ORDER BY amount DESC, organization_id) AS place
          FROM givers WHERE is_pac AND amount > 0) ranked
    WHERE place <= 10 GROUP BY 1
)
SELECT cycles.*, coalesce(by_kind, '[]') AS by_kind, coalesce(top_pacs, '[]') AS top_pacs, held.*
FROM cycles LEFT JOIN kinds USING (legislator_id) LEFT JOIN pacs USING (legislator_id), (
    SELECT min(first_date) AS first_date, max(last_date) AS last_date, jsonb_agg(p ORDER BY cycle) AS periods
    FROM periods p) held;
CREATE UNIQUE INDEX ON mv_campaign_money (legislator_id);
COMMENT ON MATERIALIZED VIEW mv_campaign_money IS 'One row for each member with a contribution: net totals by cycle and by kind of giver, and the ten PACs that gave most. The totals cover `first_date` to `last_date`, and `periods` has the dates held of each cycle.';

DROP MATERIALIZED VIEW mv_finance_ideology_gap;
CREATE MATERIALIZED VIEW mv_finance_ideology_gap AS
SELECT l.id AS legislator_id, l.people_slug, p.display_name, l.state, l.chamber, l.active,
       s.basis ->> 'party' AS party, l.ideology_score,
       (s.basis -> 'ideology_in_party')::float8 AS ideology_in_party,
       (s.basis -> 'donor_lean')::float8 AS donor_lean, s.score AS donor_alignment_score,
       (s.basis -> 'gap')::float8 AS gap,
       (s.counts -> 'pacs')::integer AS pacs, (s.counts -> 'party_members')::integer AS party_members,
       s.method_version,
       (s.basis -> 'periods' -> 0 ->> 'first_date')::date AS first_date,
       (s.basis -> 'periods' -> -1 ->> 'last_date')::date AS last_date
FROM legislator_scores s
JOIN entities_legislators l ON l.id = s.legislator_id AND NOT l.hidden
JOIN people p ON p.slug = l.people_slug
WHERE s.name = 'donor_alignment_score' AND s.score IS NOT NULL;
CREATE UNIQUE INDEX ON mv_finance_ideology_gap (legislator_id);
COMMENT ON MATERIALIZED VIEW mv_finance_ideology_gap IS 'Each member with a donor score, from the gifts of `first_date` to `last_date`. A positive `gap` means that their PACs fund more conservative members than do the PACs of party colleagues with the same ideology. It is an association, not influence.';
