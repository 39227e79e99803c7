"""What the tests of Open States' steps share."""


def ingest(hopper, *flags, step="api", expect=0):
    return hopper("ingest", "openstates", step, *flags, "--json", expect=expect)


def staged(hopper):
    query = "SELECT jurisdiction || '/' || session, count(DISTINCT identifier) FROM bill_staging GROUP BY 1"
    return dict(hopper.rows(query))
