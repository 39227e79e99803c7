CREATE TABLE model_tests (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    model text NOT NULL,
    model_digest text NOT NULL,
    rubric_version text NOT NULL,
    rubric_hash text NOT NULL,
    passed boolean,
    verdict text,
    measures jsonb,
    tested_at timestamptz,
    UNIQUE (model, model_digest, rubric_version, rubric_hash)
);
COMMENT ON TABLE model_tests IS 'How the leans of a model and rubric compare with who signed the bills. Only those that `passed` have leans published; it is null while untested. `rubric_hash` covers all that the model is told, and is empty for scores made before there were tests.';

ALTER TABLE bill_scores ADD test_id integer REFERENCES model_tests;
CREATE INDEX ON bill_scores (test_id);
COMMENT ON TABLE bill_scores IS 'What stands behind each bill''s `prism_score`: the factors with their quotes, what was read, by which model, and that model''s test. Where `withheld` gives a reason, `model_score` and `factors` are kept only to be judged again: do not publish them. `test_id` is null until the first scoring run after an upgrade.';
