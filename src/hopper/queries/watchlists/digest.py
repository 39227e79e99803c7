"""A list's day: its hearings first, and then its news."""

from datetime import date
from typing import Any

from hopper.core.inert_text import inert
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.db.connection import Connection
from hopper.queries import labels
from hopper.queries.meeting_replies import WholeMeeting
from hopper.queries.watchlists import hearings, messages
from hopper.queries.watchlists.lists import Watchlist
from hopper.queries.watchlists.messages import Item

_MOST_BILLS = 25


def title_of(watchlist: Watchlist, day: date) -> str:
    return f"Digest of {inert(watchlist.name)}, {labels.day(day)}"


def items_of(
    db: Connection, settings: Settings, watchlist: Watchlist, day: date, news: list[dict[str, Any]], if_quiet: str = ""
) -> list[Item]:
    """Empty on a quiet day, unless `if_quiet` is given. Hearings that no source gives must not pass for none."""
    meetings, notes = hearings.between(db, watchlist, day, day)
    if not (meetings or news or if_quiet):
        return []
    items = [_hearing(settings, meeting) for meeting in meetings] + messages.items_of(settings, news)
    return (items or [Item(if_quiet)]) + [Item(note) for note in notes]


def _hearing(settings: Settings, meeting: WholeMeeting) -> Item:
    status = {"scheduled": "", "unlisted": "no longer listed"}.get(meeting.status, meeting.status)
    when = ", ".join(filter(None, ("Today", labels.clock_time(meeting.starts_at), status)))
    heading = ", ".join(filter(None, (f"{when}: {meeting.jurisdiction.upper()} {meeting.name}", meeting.location)))
    lines = [f"{bill.identifier}: {bill.title}" for bill in meeting.bills[:_MOST_BILLS]] or list(
        filter(None, [meeting.subject])
    )
    if more := meeting.bills[_MOST_BILLS:]:
        lines.append(f"And {counted(len(more), 'more bill')}.")
    return Item(heading, tuple(lines), messages.link_to(settings, messages.meeting_address(meeting.id), meeting.url))
