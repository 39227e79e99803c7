CREATE TABLE member_vote_sums (
    session_id integer NOT NULL,
    chamber text NOT NULL,
    member_id bigint NOT NULL,
    roll_calls bigint NOT NULL,
    voted bigint NOT NULL,
    present bigint NOT NULL,
    unexplained bigint NOT NULL,
    party_votes bigint NOT NULL,
    with_party bigint NOT NULL,
    incomplete bigint NOT NULL,
    party text,
    PRIMARY KEY (session_id, chamber, member_id)
);
CREATE INDEX ON member_vote_sums (member_id);
COMMENT ON TABLE member_vote_sums IS 'What `mv_legislator_votes` shows: the sums of `member_vote_days`.';

CREATE OR REPLACE VIEW mv_legislator_votes AS
SELECT member_id AS legislator_id, s.jurisdiction, s.name AS session, chamber, roll_calls, voted, present,
       roll_calls - voted - present AS missed, unexplained AS missed_unexplained,
       party_votes, with_party, incomplete AS incomplete_roll_calls, party
FROM member_vote_sums JOIN sessions s ON s.id = session_id;

ALTER TABLE member_vote_days ADD party text;
DROP INDEX member_vote_days_member_id_idx;
DELETE FROM vote_rosters;
UPDATE promote_state SET changes = changes + 1 WHERE EXISTS (SELECT FROM roll_calls);
