"""Votes and sponsors that were stored before the constraint, as a frozen session keeps them. All are constructed."""

from hopper import sql
from hopper.db.migrations import migrate

STORED = """
    INSERT INTO offices VALUES ('house', 'us', 'lower', '', ''), ('senate', 'us', 'upper', '', '');
    INSERT INTO people (slug, display_name, other_names, contact, external_ids)
    SELECT slug, slug, '{}', '{}', '{}' FROM unnest(ARRAY['ash', 'elm', 'oak']) slug;
    INSERT INTO entities_legislators (people_slug, jurisdiction, level, state, chamber, active)
    SELECT slug, 'us', 'federal', 'CA', 'lower', true FROM people ORDER BY slug;
    INSERT INTO people_offices VALUES
        ('ash', 1, 'senate', 'CA', NULL, 'Green', NULL, NULL, false),
        ('elm', 1, 'house', 'CA', '1', 'Democratic', NULL, '2022-01-01', false),
        ('elm', 2, 'house', 'CA', '1', 'Republican', '2022-01-01', NULL, false),
        ('oak', 1, 'house', 'CA', '2', 'Republican', '2022-01-01', NULL, false);
    INSERT INTO sessions (jurisdiction, name, start_year, end_year, special, ordinal)
    VALUES ('us', '117', 2021, 2022, false, 1);
    INSERT INTO entities_bills (session_id, jurisdiction, session, identifier, title, measure, chamber, status,
                                own_status, introduced_date, source, legiscan_bill_id, part_sources)
    VALUES (1, 'us', '117', 'HR 1', '', 'bill', 'lower', 'PASSED', 'PASSED', '2021-03-01', 'legiscan', '77', '{}');
    INSERT INTO bill_sponsorships
    VALUES (1, 'ash', 1, 'Ash', 'primary', true, NULL), (1, 'elm', 2, 'Elm', 'primary', true, NULL);
    INSERT INTO roll_calls (bill_id, roll_call_key, source, vote_date, motion, yes_count, no_count, other_count)
    VALUES (1, 'repeat', 'legiscan', '2021-04-01', '', 1, 0, 2), (1, 'two', 'legiscan', '2022-04-01', '', 4, 1, 0);
    INSERT INTO votes VALUES
        (1, 1, 'elm', 2, 'Elm', 'yes'), (1, 2, 'elm', 2, 'Elm', 'yes'),
        (1, 3, 'ash', 1, 'Ash', 'not voting'), (1, 4, 'oak', 3, 'Oak', 'absent'),
        (2, 1, 'elm', 2, 'Elm', 'yes'), (2, 2, 'elm', 2, 'Elm', 'yes'),
        (2, 3, 'oak', 3, 'Oak', 'yes'), (2, 4, 'oak', 3, 'Oak', 'no')
"""


def test_stored_rows_are_cleaned_and_filled_in(new_hopper):
    hopper = new_hopper("template0")
    migrate(hopper.db, [number for number in sql.migrations() if number < 28])
    hopper.db.execute(STORED)
    migrate(hopper.db)
    assert hopper.rows("SELECT name, legislator_id, option, party FROM votes ORDER BY roll_call_id, position") == [
        ("Elm", 2, "yes", "Democratic"),
        ("Ash", 1, "present", "Green"),
        ("Oak", 3, "not voting", None),
        ("Elm", 2, "yes", "Republican"),
        ("Elm", None, "yes", None),
        ("Oak", None, "yes", None),
        ("Oak", None, "no", None),
    ]
    assert hopper.column("SELECT complete FROM roll_calls ORDER BY id") == [True, False]
    sponsors = hopper.rows("SELECT name, party FROM bill_sponsorships ORDER BY position")
    assert sponsors == [("Elm", "Democratic"), ("Ash", "Green")]
    assert hopper.rows("SELECT * FROM bill_source_ids") == [(1, "legiscan", "77")]
