"""What the tests of `hopper prune` share."""

#: By then the 119th Congress, which the builders' bills belong to, has closed.
AFTER_THE_CONGRESS = "2027-03-01"
NEWER = "2025-09-01T12:00:00Z"
