"""Which session is current, and when a legislature's silence is more than a recess."""

from datetime import date

import pytest

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.pipeline.polling.sittings import current_session, is_in_session, stands_still

day = date.fromisoformat


@pytest.mark.parametrize(
    ("code", "today", "years"),
    [
        ("ga", "2026-08-05", (2025, 2026)),
        ("ga", "2027-01-02", (2025, 2026)),
        ("ga", "2028-03-01", (2027, 2028)),
        ("al", "2027-01-20", (2026, 2026)),
        ("al", "2027-03-01", (2027, 2027)),
        ("tx", "2026-03-01", (2025, 2025)),
        ("tx", "2028-03-01", (2027, 2027)),
        ("us", "2027-01-02", (2025, 2026)),
        ("us", "2027-01-03", (2027, 2028)),
    ],
)
def test_the_current_session_is_the_last_to_have_begun_even_if_no_file_lists_it(code, today, years):
    session = current_session(code, day(today))
    assert (session.start_year, session.end_year, session.special) == (*years, False)


def test_every_legislature_has_a_current_session_for_years_to_come():
    for code in JURISDICTIONS:
        for year in range(2026, 2033):
            assert year - 1 <= current_session(code, date(year, 7, 1)).end_year, (code, year)


@pytest.mark.parametrize(
    ("code", "latest", "today", "reported"),
    [
        ("nj", "2026-01-28", "2026-02-06", False),
        ("nj", "2026-01-28", "2026-02-16", True),
        ("nj", "2026-01-28", "2027-01-02", True),
        ("nj", "2026-06-30", "2026-08-20", False),
        ("ga", "2025-05-14", "2025-11-01", False),
        ("al", "2026-04-16", "2026-12-01", False),
        ("al", "2026-04-16", "2027-02-25", True),
        ("tx", "2025-09-22", "2026-03-01", False),
        ("us", "2026-03-02", "2026-06-01", True),
    ],
)
def test_only_days_on_which_it_sits_count_as_silence(code, latest, today, reported):
    assert (is_in_session(code, day(today)) and stands_still(code, day(latest), day(today))) is reported
