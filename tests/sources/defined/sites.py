"""What the tests of defined sources share."""

TITLES = "SELECT detail_json ->> 'title' FROM bill_staging WHERE source = %s ORDER BY identifier"
