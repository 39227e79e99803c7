"""`hopper hearings`."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from hopper.cli import options
from hopper.cli.options import FirstDay, LastDay, day_of
from hopper.cli.output import print_json, print_table
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.phrases import counted
from hopper.core.settings import load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.queries.meeting_replies import WholeMeeting

app = Typer()
_NO_LIMIT = 1_000_000
_BILLS_SHOWN = 8


@app.command()
def hearings(
    states: options.States = None,
    committee: Annotated[str | None, Option(help="A committee's id or name, such as 'Senate Judiciary'.")] = None,
    topic: options.Topic = None,
    bill: Annotated[str | None, Option(help="Only those that list this bill, such as co/2026A/HB1005.")] = None,
    kind: Annotated[str | None, Option(help="Only `committee` meetings, or only `floor` calendars.")] = None,
    since: FirstDay = None,
    until: LastDay = None,
    as_ics: Annotated[bool, Option("--ics", help="Print an iCalendar file instead of a table.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the committee meetings and floor calendars in these dates, else in the next seven days."""
    from hopper.queries.calendar_file import calendar_file
    from hopper.queries.meetings import MeetingFilter, list_meetings

    if as_ics and as_json:
        raise UsageError("--ics and --json exclude each other. Choose one.")
    wanted = MeetingFilter(
        state=",".join(options.states_of(states)),
        committee=committee,
        topic=topic,
        bill=bill,
        kind=kind,
        since=day_of("--since", since),
        until=day_of("--until", until),
    )
    with connect(load_settings()) as db:
        found = list_meetings(db, wanted, limit=_NO_LIMIT)
    if as_json:
        print_json(found.model_dump(mode="json", exclude={"next_cursor"}))
        return
    if as_ics:
        print(calendar_file("Hearings", found.items, clock.now(), found.notes).decode(), end="")
    elif found.items:
        print_table(("date", "time", "state", "meeting", "status", "place", "bills"), map(_line, found.items))
    sys.stdout.flush()
    days = f"from {found.since}" + (f" to {found.until}" if found.until else " on")
    print(f"{counted(len(found.items), 'meeting')} listed {days}.", *found.notes, sep="\n", file=sys.stderr)


def _line(meeting: "WholeMeeting") -> tuple[object, ...]:
    bills = ", ".join(bill.identifier for bill in meeting.bills[:_BILLS_SHOWN])
    more = len(meeting.bills) - _BILLS_SHOWN
    return (
        meeting.meeting_date,
        meeting.starts_at and f"{meeting.starts_at:%H:%M %Z}",
        meeting.jurisdiction.upper(),
        meeting.name,
        meeting.status,
        meeting.location,
        f"{bills} and {more:,} more" if more > 0 else bills or (meeting.subject or "")[:100],
    )
