ALTER TABLE pipeline_runs ADD sequence_id uuid, ADD flow_run_id uuid, ADD retry_at timestamptz;
CREATE INDEX ON pipeline_runs (sequence_id);
CREATE INDEX ON pipeline_runs (flow_run_id);
COMMENT ON TABLE pipeline_runs IS 'The ledger: one row for each run of each step. `counts` splits the totals by source, kind and reason. Steps that were started together share a `sequence_id`. `flow_run_id` is the run in Prefect, if there was one. `retry_at` is when a step or a request that failed was to be tried again.';

-- The console says how many bills a run hid or brought back.
CREATE INDEX ON bill_events (run_id) WHERE kind IN ('hidden', 'restored');
