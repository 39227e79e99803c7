"""What the promoter's tests share."""

LATER = "2025-09-01T00:00:00Z"


def events(hopper):
    return hopper.column("SELECT kind FROM bill_events ORDER BY id")
