-- Each promotion asks whether any session has gone quiet, which must not read every bill.
CREATE INDEX ON entities_bills (session_id, last_action_date) WHERE own_status <> 'ENACTED';
