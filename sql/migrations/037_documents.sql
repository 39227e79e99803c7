ALTER TABLE entities_bills ADD official_url text;

CREATE TABLE bill_titles (
    bill_id bigint REFERENCES entities_bills,
    position integer,
    title text NOT NULL,
    kind text NOT NULL,
    PRIMARY KEY (bill_id, position)
);
COMMENT ON TABLE bill_titles IS 'Every title that a source lists for any version of a bill, each wording once. `kind` is short, part (the short title of a part of the bill), official or other.';

CREATE TABLE bill_documents (
    bill_id bigint REFERENCES entities_bills,
    position integer,
    kind text NOT NULL,
    title text NOT NULL,
    document_date date,
    url text,
    PRIMARY KEY (bill_id, position)
);
COMMENT ON TABLE bill_documents IS 'Links to a bill''s papers, fetched or not, each kind oldest first. `kind` is version, amendment, fiscal_note (a cost estimate too), report, analysis or other.';

ALTER TABLE bill_relations ADD related_bill_id bigint;
UPDATE bill_relations r SET related_bill_id = other.id FROM entities_bills own, entities_bills other
WHERE own.id = r.bill_id AND (other.jurisdiction, other.session, other.identifier) = (own.jurisdiction, r.session, r.identifier);
CREATE INDEX ON bill_relations (identifier, session) WHERE related_bill_id IS NULL;
COMMENT ON TABLE bill_relations IS 'Companions, substitutes and earlier sessions'' versions of a bill. `related_bill_id` is null while that bill is not in the database.';
