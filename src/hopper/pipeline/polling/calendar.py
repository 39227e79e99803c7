"""The session calendar, as pure functions: how busy a legislature is, and whether a poll is due.

Published session dates are typed by hand and often wrong. So they can lift a legislature from
dormant to interim, but only its actions make it active.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from hopper.legislatures import legislature
from hopper.records.sessions import SessionTraits, known_sessions
from hopper.sourcekit.registry import Tier

#: How often each tier's schedule fires, busiest first.
TICKS: dict[Tier, timedelta] = {
    "active": timedelta(hours=1),
    "interim": timedelta(days=1),
    "dormant": timedelta(days=7),
}
TIERS = tuple(TICKS)

ACTIVE_ACTIONS = 20
#: Long enough to outlast a week's recess with both its weekends.
ACTIVE_DAYS = 10
INTERIM_DAYS = 45
#: Bills are filed before the first day, and a day worked out from earlier years can be weeks off.
_AROUND_CONVENING = timedelta(days=21)
_PRECEDENTS = 3


class Verdict(NamedTuple):
    tier: Tier
    reason: str


def judge(actions: Mapping[date, int], today: date, hint: str | None = None) -> Verdict:
    """`actions` are counted by day. `hint` is a reason to expect some, such as `date_hint` gives."""
    # A later date is a hearing that is planned, or the day on which a law takes effect.
    ages = {(today - day).days: count for day, count in actions.items() if day <= today and count}
    recent = sum(count for age, count in ages.items() if age < ACTIVE_DAYS)
    if recent >= ACTIVE_ACTIONS:
        return Verdict("active", f"{recent:,} actions in {ACTIVE_DAYS} days")
    if hint:
        return Verdict("interim", hint)
    if ages and min(ages) < INTERIM_DAYS:
        return Verdict("interim", f"last action on {today - timedelta(days=min(ages))}")
    return Verdict("dormant", f"no action in {INTERIM_DAYS} days")


def sessions_of(jurisdiction: str, today: date) -> list[SessionTraits]:
    """The sessions whose dates are known, oldest first."""
    facts = legislature(jurisdiction).sessions
    if not (facts.numbering and facts.january_start):
        return list(known_sessions(jurisdiction).values())
    number = facts.numbering.number_in(today.year)
    year = facts.numbering.first_year_of(number)
    return [SessionTraits(str(number), year, year + 1, convenes=date(year, 1, facts.january_start))]


def date_hint(sessions: Sequence[SessionTraits], today: date) -> str | None:
    """Why the dates alone suggest that a legislature sits now or soon, if they do."""
    for session in sessions:
        if session.convenes and today <= session.convenes <= today + _AROUND_CONVENING:
            return f"convenes on {session.convenes}"
    for session in sessions:
        if session.convenes and session.convenes <= today <= (session.adjourns or session.convenes + _AROUND_CONVENING):
            return "in session by its published dates"
    for year in (today.year, today.year + 1):
        for day in _usual_first_days(sessions, year):
            if abs(day - today) <= _AROUND_CONVENING:
                return f"usually convenes around {day}"
    return None


def _usual_first_days(sessions: Sequence[SessionTraits], year: int) -> Iterator[date]:
    """Odd and even years differ: Texas sits only in odd ones, and Florida starts earlier in even ones."""
    dated = [(session, session.convenes) for session in sessions if session.convenes and not session.special]
    if any(session.start_year == year for session, _ in dated):
        return
    precedents = [
        (session, convenes, past)
        for session, convenes in dated
        for past in range(session.start_year, min(session.end_year, year) + 1)
        if past % 2 == year % 2
    ]
    for session, convenes, past in reversed(precedents[-_PRECEDENTS:]):
        day = convenes + relativedelta(years=year - session.start_year)
        # California and Maine organise in December, but resume their second year in January.
        yield day if past == session.start_year else max(day, date(year, 1, 3))


def is_due(tier: Tier, interval: timedelta, last_poll_at: datetime | None, tick: Tier, now: datetime) -> bool:
    """A tier's own tick polls what is nearly due; any tick polls what is overdue."""
    if last_poll_at is None:
        return True
    # A poll ends a little after its tick, and would otherwise be just too recent at the next.
    early = min(interval, TICKS[tick]) / 2 if tick == tier else timedelta()
    return now >= last_poll_at + interval - early
