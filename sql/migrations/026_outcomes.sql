ALTER TABLE entities_bills
    ADD COLUMN texts_differ boolean NOT NULL DEFAULT false,
    ADD COLUMN law_number text,
    ADD COLUMN enacted_date date,
    ADD COLUMN effective_date date,
    ADD COLUMN veto text CHECK (veto IN ('full', 'item', 'pocket')),
    ADD COLUMN veto_overridden boolean NOT NULL DEFAULT false,
    ADD COLUMN other_opinions jsonb;
COMMENT ON TABLE entities_bills IS 'One row for each bill. `status` is that of the bill in `substituted_by`, if there is one, else `own_status`. The law and the veto are the bill''s own, so that each is counted once. `texts_differ` means that both chambers passed it, and have not agreed on one text. `other_opinions` holds what a vendor''s status or another source''s history says instead. `part_sources` names the source and format of each part. `hidden` means that no live record is left.';
CREATE INDEX ON entities_bills (session_id) INCLUDE (own_status, veto, veto_overridden)
WHERE own_status IN ('ENACTED', 'VETOED') AND substituted_by IS NULL AND NOT hidden;

ALTER TABLE mv_bills_list
    ADD COLUMN texts_differ boolean NOT NULL DEFAULT false,
    ADD COLUMN law_number text,
    ADD COLUMN enacted_date date,
    ADD COLUMN effective_date date,
    ADD COLUMN veto text,
    ADD COLUMN veto_overridden boolean NOT NULL DEFAULT false;
CREATE INDEX ON mv_bills_list (veto) WHERE veto IS NOT NULL;

ALTER TABLE bill_actions ADD COLUMN act_date date;
COMMENT ON TABLE bill_actions IS 'Every action as published, oldest first, from position 1. `action_type` is the vendor''s label or the wording''s type. `effective_type` is the milestone that it counts as, or OTHER. `chamber` is the one that acted. `act_date` is set where the act took place on another day than `action_date`, on which it was entered.';
