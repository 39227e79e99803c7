ALTER TABLE staged_rosters DROP CONSTRAINT staged_rosters_pkey,
    ADD kind text NOT NULL DEFAULT 'member',
    ADD PRIMARY KEY (source, jurisdiction, kind, as_of);
-- These were dated by their file's time, which says nothing of their age.
UPDATE staged_rosters SET as_of = 'epoch' WHERE source = 'openstates' AND as_of = copied_at;
COMMENT ON TABLE staged_rosters IS 'Each source''s two newest complete lists of sitting members, and of the committees that have any.';

CREATE TABLE unlisted_bills (
    source text,
    list text,
    jurisdiction text,
    session text,
    identifier text,
    since timestamptz NOT NULL,
    PRIMARY KEY (source, list, jurisdiction, session, identifier)
);
COMMENT ON TABLE unlisted_bills IS 'Staged bills that the vendor''s last list left out. They are taken as deleted if a later list does too.';

-- Null for a merge of which no rows were remembered.
ALTER TABLE legislator_aliases ADD merged_at timestamptz;
ALTER TABLE legislator_aliases ALTER merged_at SET DEFAULT now();

CREATE TABLE merged_rows (
    alias bigint NOT NULL REFERENCES legislator_aliases ON DELETE CASCADE,
    table_name text NOT NULL,
    content jsonb NOT NULL
);
CREATE INDEX ON merged_rows (alias);
COMMENT ON TABLE merged_rows IS 'What belonged to a legislator before a merge, so that a split can give it back.';

-- Null in a decision that was made before there was a choice: it overrides only a name that was never in doubt.
ALTER TABLE link_decisions ADD overrides boolean;
COMMENT ON TABLE link_decisions IS 'An operator''s word on whom a name means in a session. An empty `chamber` means any. It settles the open uses of the name, and the linked ones too if it `overrides`.';

ALTER TABLE jurisdiction_tiers ADD left_active_at timestamptz;
