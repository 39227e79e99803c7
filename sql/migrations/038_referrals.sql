ALTER TABLE committees ADD other_names text[] NOT NULL DEFAULT '{}', ADD duplicate_of text;
COMMENT ON TABLE committees IS 'Committees and subcommittees. The id is the jurisdiction and the code: `us-SSAF`. Where a source lists one committee twice, `duplicate_of` names the row that bills and meetings are linked to.';

CREATE TABLE bill_committees (
    bill_id bigint REFERENCES entities_bills,
    position integer,
    committee_id text REFERENCES committees,
    name text NOT NULL,
    chamber text,
    referred_date date,
    reported_date date,
    pending boolean NOT NULL,
    is_subcommittee boolean NOT NULL,
    PRIMARY KEY (bill_id, position)
);
CREATE INDEX ON bill_committees (committee_id) WHERE pending OR reported_date IS NOT NULL;
COMMENT ON TABLE bill_committees IS 'Each referral of a bill, oldest first. `committee_id` is null while the name is not certain. `pending` means that the committee had the bill at its last action, even if its session has since ended.';

CREATE TABLE committee_decisions (
    jurisdiction text,
    name text,
    chamber text,
    committee_id text,
    decided_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (jurisdiction, name, chamber)
);
COMMENT ON TABLE committee_decisions IS 'An operator''s word on which committee a name, in lower case, means. An empty `chamber` means any, and a null `committee_id` none.';
