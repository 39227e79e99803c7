"""What the tests of `hopper import` share."""

LATER = "2025-09-01T00:00:00Z"


def imported(hopper, *arguments, expect=0):
    return hopper("import", *arguments, "--json", expect=expect)
