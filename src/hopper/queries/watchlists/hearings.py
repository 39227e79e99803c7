"""The meetings of a list: those of its committees, and those that list one of its bills."""

from datetime import date, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, column
from hopper.queries.meeting_replies import WholeMeeting
from hopper.queries.meetings import hearing_coverage, notes_on, whole_meetings
from hopper.queries.watchlists import entries, followed, lists
from hopper.queries.watchlists.lists import Watchlist

_COMING = timedelta(days=14)
_SQL = sql.statements("watchlists")


class Hearings(NamedTuple):
    #: The soonest first, each with only the list's own bills.
    meetings: list[WholeMeeting]
    #: Which of the list's legislatures no source gives any for.
    notes: list[str]


def between(db: Connection, watchlist: Watchlist, since: date, until: date) -> Hearings:
    own, days = entries.entries_of(db, watchlist), {"since": since, "until": until}
    bills = followed.reasons(db, own, column(db, _SQL["bills_on_agendas"], days))
    committees = [entry.committee_id for entry in own if entry.committee_id]
    meetings = whole_meetings(db, column(db, _SQL["meetings"], days | {"committees": committees, "bills": list(bills)}))
    for meeting in meetings:
        meeting.bills = [bill for bill in meeting.bills if bill.id in bills]
    places = [(entry.state or "").split(",") for entry in own]
    states = [] if [""] in places else sorted({state for its in places for state in its})
    return Hearings(meetings, list(notes_on(hearing_coverage(db, states), max(since, clock.today()))) if own else [])


def coming(db: Connection, watchlist: Watchlist) -> Hearings:
    today = today_of(db, watchlist)
    return between(db, watchlist, today, today + _COMING)


def today_of(db: Connection, watchlist: Watchlist) -> date:
    return clock.today_in(ZoneInfo(lists.time_zone(db, watchlist)))
