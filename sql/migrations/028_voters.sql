CREATE TABLE bill_source_ids (
    bill_id bigint REFERENCES entities_bills,
    source text,
    source_id text,
    PRIMARY KEY (bill_id, source, source_id)
);
COMMENT ON TABLE bill_source_ids IS 'Every source''s id for a bill. A source that gives none has the key `jurisdiction/session/identifier`.';
INSERT INTO bill_source_ids
SELECT id, source,
       coalesce(prism_bill_id, nyleg_bill_id, openstates_bill_id, legiscan_bill_id, alison_bill_id, registry_bill_id)
FROM entities_bills;

-- The values given here stand until a promote works them out from staging, which for a frozen session is once it thaws.
CREATE TEMPORARY TABLE held AS
SELECT l.id AS legislator_id, o.chamber, coalesce(t.party, l.party) AS party, t.position,
       coalesce(t.start_date, '-infinity') AS first_day, coalesce(t.end_date, 'infinity') AS end_day
FROM entities_legislators l
JOIN people_offices t ON t.person_id = l.people_slug
JOIN offices o ON o.id = t.office_id AND o.jurisdiction = l.jurisdiction;
CREATE INDEX ON held (legislator_id, position);
ANALYZE held;

ALTER TABLE bill_sponsorships ADD position integer, ADD party text;
UPDATE bill_sponsorships s SET position = placed.position, party = placed.party
FROM (
    SELECT bill_id, sponsor_key, term.party, row_number() OVER (
               PARTITION BY bill_id ORDER BY role <> 'primary', coalesce(term.chamber <> b.chamber, false), sponsor_key
           ) AS position
    FROM bill_sponsorships s
    JOIN entities_bills b ON b.id = bill_id
    JOIN sessions ON sessions.id = b.session_id
    LEFT JOIN LATERAL (
        SELECT * FROM held
        WHERE legislator_id = s.legislator_id AND end_day > coalesce(b.introduced_date, make_date(start_year, 2, 1))
          AND first_day <= greatest(b.last_action_date, make_date(start_year, 2, 1))
        ORDER BY position LIMIT 1) term ON true
) placed
WHERE (s.bill_id, s.sponsor_key) = (placed.bill_id, placed.sponsor_key);
ALTER TABLE bill_sponsorships ALTER position SET NOT NULL;
COMMENT ON TABLE bill_sponsorships IS 'One row for each bill and sponsor. `position` runs from 1 in the source''s order, but with the lead sponsor first. `party` is the sponsor''s at the time, and null where that is not known. `legislator_id` is null while unresolved, and for a committee. `sponsor_key` is the person''s slug, or else the reference in `name_links`.';

-- The term that covers the day or, for a bill filed early, the next one.
CREATE FUNCTION seat_on(slug text, day date) RETURNS TABLE (held boolean, district text) LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT true, district FROM people_offices
    WHERE person_id = slug AND coalesce(end_date, 'infinity') > day ORDER BY position LIMIT 1;
END;

CREATE OR REPLACE VIEW named_sponsors AS
SELECT s.bill_id, coalesce(p.display_name, s.name) AS name, p.slug, s.party, l.state,
       CASE WHEN seat.held THEN seat.district ELSE l.district END AS district,
       s.role, s.withdrawn_date, s.role <> 'primary' AS is_secondary, s.sponsor_key, s.position
FROM bill_sponsorships s
JOIN entities_bills b ON b.id = s.bill_id
LEFT JOIN entities_legislators l ON l.id = s.legislator_id AND NOT l.hidden
LEFT JOIN people p ON p.slug = l.people_slug
LEFT JOIN LATERAL seat_on(p.slug, b.introduced_date) seat ON true;
COMMENT ON VIEW named_sponsors IS 'Each sponsorship, with the legislator''s name, slug and seat at the time where it is linked.';

-- A member with several votes on one roll call keeps the first if they agree, and none if they differ.
CREATE TEMPORARY TABLE doubled AS
SELECT roll_call_id, legislator_id, min(position) AS first, min(option) = max(option) AS agree
FROM votes WHERE legislator_id IS NOT NULL GROUP BY 1, 2 HAVING count(*) > 1;
-- A name that the tally has no room for is a repeat. Any other is a namesake.
DELETE FROM votes v USING doubled d, roll_calls r
WHERE (v.roll_call_id, v.legislator_id) = (d.roll_call_id, d.legislator_id) AND d.agree AND v.position > d.first
  AND r.id = v.roll_call_id
  AND (SELECT count(*) FROM votes WHERE roll_call_id = r.id AND option = v.option)
      > CASE v.option WHEN 'yes' THEN r.yes_count WHEN 'no' THEN r.no_count ELSE r.other_count END;
UPDATE votes v SET legislator_id = NULL, voter_key = concat('|', r.chamber, '|', v.name) FROM doubled d, roll_calls r
WHERE (v.roll_call_id, v.legislator_id) = (d.roll_call_id, d.legislator_id) AND NOT (d.agree AND v.position = d.first)
  AND r.id = v.roll_call_id;

DROP INDEX votes_legislator_id_idx;
ALTER TABLE votes ADD party text;
UPDATE votes v
SET party = (SELECT party FROM held
             WHERE legislator_id = v.legislator_id AND end_day > r.day AND first_day <= greatest(r.day, r.opening)
             ORDER BY position LIMIT 1),
    -- LegiScan files Congress's Present under NV, and its Not Voting under Absent.
    option = CASE WHEN NOT r.is_shifted THEN option
                  WHEN option = 'not voting' THEN 'present' WHEN option = 'absent' THEN 'not voting' ELSE option END
FROM (SELECT r.id, coalesce(vote_date, make_date(start_year, 2, 1)) AS day, make_date(start_year, 2, 1) AS opening,
             (b.jurisdiction, r.source) = ('us', 'legiscan') AS is_shifted
      FROM roll_calls r JOIN entities_bills b ON b.id = r.bill_id JOIN sessions s ON s.id = b.session_id) r
WHERE r.id = v.roll_call_id;
ALTER TABLE votes ADD CONSTRAINT one_vote_each UNIQUE (legislator_id, roll_call_id);
COMMENT ON TABLE votes IS 'How each member voted, once on a roll call. `legislator_id` is null while unresolved. `option` is yes, no, present, abstain, not voting, absent, excused or other. `party` is the member''s on the day, and null where that is not known.';

ALTER TABLE roll_calls ADD complete boolean NOT NULL DEFAULT false;
UPDATE roll_calls r SET complete = true
FROM (SELECT roll_call_id, count(*) FILTER (WHERE option = 'yes') AS yes, count(*) FILTER (WHERE option = 'no') AS no
      FROM votes GROUP BY 1) named
WHERE (r.id, r.yes_count, r.no_count) = (named.roll_call_id, named.yes, named.no);
COMMENT ON TABLE roll_calls IS 'Recorded votes on a bill. `chamber` is the one whose members are on the roll. `complete` means that the names in `votes` add up to `yes_count` and `no_count`.';
COMMENT ON TABLE bill_events IS 'What changed, with ids in commit order. `kind` is created, hidden, restored, source, title, summary, status, actions, sponsors, subjects, relations, source_ids, texts, roll_calls, or details for any other column. A `correction` is no news: a newer Hopper read the same records differently.';

DROP TABLE held, doubled;
UPDATE promote_state SET changes = changes + 1 WHERE EXISTS (SELECT FROM entities_bills);
INSERT INTO bills_to_refresh SELECT array_agg(id) FROM entities_bills GROUP BY session_id;
