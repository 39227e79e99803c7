CREATE VIEW bills_wide AS
SELECT l.id AS bill_id, l.jurisdiction, l.session, l.identifier, l.title, b.measure, b.chamber, l.status, l.expired,
       l.outcome_unknown, l.introduced_date, l.last_action_date, d.last_action,
       lead.name AS sponsor_name, lead.party AS sponsor_party, lead.slug AS sponsor_slug,
       (SELECT string_agg(name, '; ' ORDER BY position) FROM named_sponsors
        WHERE bill_id = l.id AND withdrawn_date IS NULL) AS sponsors,
       d.cosponsor_count,
       (SELECT string_agg(subject, '; ' ORDER BY position) FROM bill_subjects WHERE bill_id = l.id) AS subjects,
       l.law_number, l.enacted_date, l.effective_date, l.veto, l.veto_overridden, b.substituted_by, b.url, l.source,
       l.last_seen_at
FROM mv_bills_list l
JOIN entities_bills b ON b.id = l.id AND NOT b.hidden
LEFT JOIN bills_detailed d ON d.id = l.id
LEFT JOIN LATERAL (
    SELECT name, party, slug FROM named_sponsors WHERE bill_id = l.id AND position = 1 AND NOT is_secondary LIMIT 1
) lead ON true;
COMMENT ON VIEW bills_wide IS 'One row for each bill, with its lead sponsor, all its sponsors and its subjects, as of the last refresh. `sponsor_party` is that of the time. A bill whose `status` is pending may have `expired`, or be `outcome_unknown`.';

CREATE VIEW votes_wide AS
SELECT r.id AS roll_call_id, r.jurisdiction, r.session, r.chamber, r.vote_date, r.number, r.bill_id, b.identifier,
       b.title, r.motion, r.subject, r.result, r.passed, r.yes_count, r.no_count, r.complete,
       v.position, l.id AS legislator_id, p.slug, coalesce(p.display_name, v.name) AS name, v.party, l.state,
       CASE WHEN seat.held THEN seat.district ELSE l.district END AS district, v.option, v.choice, r.source
FROM roll_calls r
JOIN votes v ON v.roll_call_id = r.id
LEFT JOIN entities_bills b ON b.id = r.bill_id
LEFT JOIN entities_legislators l ON l.id = v.legislator_id AND NOT l.hidden
LEFT JOIN people p ON p.slug = l.people_slug
LEFT JOIN LATERAL seat_on(p.slug, r.vote_date) seat ON true
WHERE b.hidden IS NOT TRUE;
COMMENT ON VIEW votes_wide IS 'One row for each member on each roll call, with the bill and the result. `party` and `district` are those of the day. A name that is not linked has no `slug`. A roll call that names nobody has no row, and where `complete` is false the rows do not add up to the tally.';

CREATE VIEW sponsorships_wide AS
SELECT b.id AS bill_id, b.jurisdiction, b.session, b.identifier, b.title, b.status, listed.expired,
       listed.outcome_unknown, b.introduced_date, b.last_action_date, s.position, s.role, l.id AS legislator_id, p.slug,
       coalesce(p.display_name, s.name) AS name, s.is_person, s.party, l.state,
       CASE WHEN seat.held THEN seat.district ELSE l.district END AS district, s.withdrawn_date
FROM entities_bills b
JOIN bill_sponsorships s ON s.bill_id = b.id
LEFT JOIN mv_bills_list listed ON listed.id = b.id
LEFT JOIN entities_legislators l ON l.id = s.legislator_id AND NOT l.hidden
LEFT JOIN people p ON p.slug = l.people_slug
LEFT JOIN LATERAL seat_on(p.slug, b.introduced_date) seat ON true
WHERE NOT b.hidden;
COMMENT ON VIEW sponsorships_wide IS 'One row for each sponsor of each bill, the lead first. `party` and `district` are those of the time. One who withdrew has a `withdrawn_date`, and a name that is not linked has no `slug`.';

CREATE TABLE reader_login (password text NOT NULL);
COMMENT ON TABLE reader_login IS 'The password that `hopper url --read-only` gives. No backup holds it.';
