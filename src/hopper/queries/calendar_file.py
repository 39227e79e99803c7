"""Meetings as an iCalendar file."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from hopper.queries.meeting_replies import WholeMeeting

MEDIA_TYPE = "text/calendar"
_STATUSES = {"scheduled": "CONFIRMED", "cancelled": "CANCELLED", "postponed": "CANCELLED", "unlisted": "TENTATIVE"}
#: Some calendars show a cancelled entry like any other, so its title says so too.
_MARKS = {"scheduled": "", "cancelled": "Cancelled: ", "postponed": "Postponed: ", "unlisted": "No longer listed: "}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_MOST_BILLS = 100


def _plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def calendar_file(
    name: str,
    meetings: Iterable[WholeMeeting],
    stamp: datetime,
    notes: Sequence[str] = (),
    link: Callable[[WholeMeeting], str | None] = lambda _: None,
) -> bytes:
    """Times are in UTC, which every calendar reads alike. No source says when a meeting ends."""
    calendar = Calendar()
    calendar.add("prodid", "-//Hopper//Hearings//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _plain(name))
    if notes:
        calendar.add("x-wr-caldesc", " ".join(notes))
    for meeting in meetings:
        event = Event()
        event.add("uid", f"meeting-{meeting.jurisdiction}-{meeting.id}@hopper")
        event.add("dtstamp", stamp.astimezone(UTC))
        if meeting.starts_at:
            event.add("dtstart", meeting.starts_at.astimezone(UTC))
        else:
            event.add("dtstart", meeting.meeting_date)
            event.add("duration", timedelta(days=1))
        event.add("summary", _plain(f"{_MARKS[meeting.status]}{meeting.jurisdiction.upper()} {meeting.name}"))
        event.add("status", _STATUSES[meeting.status])
        event.add("description", "\n".join(map(_plain, _description(meeting))))
        if meeting.location:
            event.add("location", _plain(meeting.location))
        if url := link(meeting):
            event.add("url", _plain(url))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _description(meeting: WholeMeeting) -> list[str]:
    lines = [
        f"{meeting.status.capitalize()}{'' if meeting.starts_at else ', with no time given'}.",
        meeting.subject or "",
    ]
    lines += [f"{bill.identifier}: {bill.title[:160]}" for bill in meeting.bills[:_MOST_BILLS]]
    if len(meeting.bills) > _MOST_BILLS:
        lines.append(f"And {len(meeting.bills) - _MOST_BILLS:,} more bills.")
    return list(filter(None, lines))
