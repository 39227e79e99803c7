"""The session calendar's rules. The dates are those of the shipped table of sessions."""

from datetime import UTC, date, datetime, timedelta

import pytest

from hopper.pipeline.polling.calendar import TICKS, date_hint, is_due, judge, sessions_of

TODAY = date(2026, 8, 5)


def tier(counts_by_days_ago, hint=None):
    return judge({TODAY - timedelta(days): count for days, count in counts_by_days_ago.items()}, TODAY, hint).tier


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ({0: 20}, "active"),
        ({0: 10, 9: 10}, "active"),
        ({0: 19}, "interim"),
        ({10: 5000}, "interim"),
        ({44: 1}, "interim"),
        ({45: 5000}, "dormant"),
        ({3: 0}, "dormant"),
        ({}, "dormant"),
    ],
)
def test_recent_actions_set_the_tier(actions, expected):
    assert tier(actions) == expected


def test_laws_that_take_effect_later_are_not_activity():
    assert tier({-1: 500}) == "dormant"


def test_dates_lift_a_dormant_legislature_but_neither_make_nor_unmake_an_active_one():
    assert tier({}, hint="convenes soon") == "interim"
    assert tier({1: 300}, hint="convenes soon") == "active"


@pytest.mark.parametrize(
    ("jurisdiction", "today", "expected"),
    [
        ("al", "2025-12-22", None),
        ("al", "2025-12-23", "convenes on 2026-01-13"),
        ("al", "2026-03-01", "in session by its published dates"),
        ("al", "2026-04-03", None),
        # Beyond the table, earlier years stand in.
        ("md", "2026-12-28", "usually convenes around 2027-01-08"),
        ("md", "2031-12-28", "usually convenes around 2032-01-14"),
        ("md", "2027-08-01", None),
        # Texas sits in odd years only.
        ("tx", "2026-12-28", "usually convenes around 2027-01-10"),
        ("tx", "2027-12-28", None),
        # Oregon starts in February of even years, and in January of odd ones.
        ("or", "2027-12-28", None),
        ("or", "2028-01-20", "usually convenes around 2028-02-02"),
        # The second year of a session has no date of its own.
        ("il", "2025-12-28", "usually convenes around 2026-01-08"),
        ("me", "2025-12-04", None),
        ("me", "2025-12-28", "usually convenes around 2026-01-03"),
        ("me", "2026-11-20", "usually convenes around 2026-12-04"),
        ("us", "2026-12-28", "usually convenes around 2027-01-03"),
        ("us", "2027-01-02", "convenes on 2027-01-03"),
    ],
)
def test_a_legislature_is_expected_by_its_dates_or_its_habits(jurisdiction, today, expected):
    today = date.fromisoformat(today)
    assert date_hint(sessions_of(jurisdiction, today), today) == expected


@pytest.mark.parametrize(
    ("tier", "tick", "hours_ago", "expected"),
    [
        ("active", "active", 0.9, True),
        ("active", "active", 0.1, False),
        ("active", "interim", 0.9, False),
        ("interim", "interim", 23.9, True),
        ("interim", "active", 23.9, False),
        ("interim", "active", 24, True),
        ("dormant", "dormant", 167, True),
        ("dormant", "interim", 167, False),
        ("dormant", "active", 169, True),
    ],
)
def test_a_tick_polls_its_own_tier_and_whatever_is_overdue(tier, tick, hours_ago, expected):
    now = datetime(2026, 8, 5, tzinfo=UTC)
    assert is_due(tier, TICKS[tier], now - timedelta(hours=hours_ago), tick, now) is expected
