"""When a legislature sits, by its published or usual dates, and whether its data has stood still meanwhile."""

from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from hopper.legislatures import legislature
from hopper.pipeline.polling.calendar import sessions_of
from hopper.records.sessions import SessionTraits, describe_session

_PRECEDENTS = 3
_EARLIEST_DAY_OF_JANUARY = 3
#: Where no adjournment is published. Nearly every legislature sits for longer.
_SHORT_SITTING = timedelta(days=75)
#: No legislature rests for long in a session's first months. Later, some take the summer off.
_FIRST_MONTHS = timedelta(days=120)
_LONGEST_EARLY_RECESS = timedelta(days=14)
_LONGEST_RECESS = timedelta(days=60)


class Sitting(NamedTuple):
    first: date
    last: date
    #: False in a session's later years, whose first day is not published.
    opens_a_session: bool


def _regular_sessions(code: str, year: int) -> list[SessionTraits]:
    """Those that start by that year, oldest first."""
    listed = (session for each in (year - 1, year) for session in sessions_of(code, date(each, 12, 31)))
    return [session for session in dict.fromkeys(listed) if not session.special and session.start_year <= year]


def sitting_in(code: str, year: int) -> Sitting | None:
    """A session of two years sits in both for the same months. A year with no dates is like the last but one."""
    for session in reversed(_regular_sessions(code, year)[-_PRECEDENTS:]):
        like = [each for each in range(session.start_year, min(session.end_year, year) + 1) if each % 2 == year % 2]
        if not (like and session.convenes):
            continue
        # California and Maine organise in December.
        first = session.convenes + relativedelta(years=year - session.start_year)
        first = max(first, date(year, 1, _EARLIEST_DAY_OF_JANUARY))
        last = session.adjourns + relativedelta(year=year) if session.adjourns else first + _SHORT_SITTING
        if last < first or legislature(code).sessions.january_start:
            last = date(year, 12, 31)
        return Sitting(first, last, like[-1] == session.start_year)
    return None


def current_session(code: str, today: date) -> SessionTraits | None:
    """The latest regular session that has begun. One that the legislature's file lacks is named for its year."""
    sessions = _regular_sessions(code, today.year)
    begun = [session for session in sessions if (session.convenes or date(session.start_year, 2, 1)) <= today]
    if not begun:
        return None
    current = begun[-1]
    for year in range(current.end_year + 1, today.year + 1):
        if year > current.end_year and (sitting := sitting_in(code, year)) and sitting.first <= today:
            current = describe_session(code, str(year), year)
    return current


def is_in_session(code: str, today: date) -> bool:
    sitting, session = sitting_in(code, today.year), current_session(code, today)
    return bool(sitting and sitting.first <= today <= sitting.last) or bool(
        session and session.adjourns and today <= session.adjourns
    )


def stands_still(code: str, since: date, until: date) -> bool:
    """Whether the legislature sat, between these days, for longer than a recess could explain."""
    quiet = timedelta()
    for sitting in filter(None, (sitting_in(code, year) for year in range(since.year, until.year + 1))):
        in_this_year = max(min(sitting.last, until) - max(sitting.first, since), timedelta())
        is_early = sitting.opens_a_session and until <= min(sitting.last, sitting.first + _FIRST_MONTHS)
        if is_early and in_this_year > _LONGEST_EARLY_RECESS:
            return True
        quiet += in_this_year
    return quiet > _LONGEST_RECESS
