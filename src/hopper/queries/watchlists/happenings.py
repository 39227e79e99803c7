"""What a promotion did to a bill, in words, leaving out whatever only catches up with the past."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from hopper import sql
from hopper.db.connection import Connection, value
from hopper.legislatures import legislature
from hopper.queries import labels
from hopper.queries.held_sessions import HeldSession, held_sessions
from hopper.queries.meeting_lines import line_of

KINDS = ["created", "status", "actions", "roll_calls", "documents", "texts", "meetings"]
#: How late a vendor may publish something that does not carry the bill further.
_RECENT = timedelta(days=30)
#: What is dated this long before a legislature's first load, or a new session's, belongs to that load.
_BEFORE_LEGISLATURE, _BEFORE_SESSION = timedelta(days=2), timedelta(days=14)
_SQL = sql.statements("watchlists")


@dataclass
class Change:
    bill_id: int
    jurisdiction: str
    session_id: int
    introduced_date: date | None
    last_action_date: date | None
    run_id: int | None
    event_id: int
    seen_at: datetime
    #: Each a kind and its detail.
    events: list[tuple[str, dict[str, Any]]]

    def details(self, kind: str) -> list[dict[str, Any]]:
        return [detail for its, detail in self.events if its == kind]

    def new(self, kind: str) -> list[Any]:
        return [gained for detail in self.details(kind) for gained in detail.get("new", ())]


@dataclass
class Backfill:
    """Tells what is news of one bill from what only fills in its past."""

    session: HeldSession
    #: The first day that Hopper has watched the session for.
    watched_from: date
    seen_on: date
    by_number: bool

    def is_news(self, day: date, moves_on: bool = False) -> bool:
        """`moves_on` says that it carries the bill past what was held, which counts however long Hopper was off."""
        if day >= max(self.watched_from, self.seen_on - _RECENT):
            return True
        if self.by_number:
            return moves_on and self.session.is_current
        return moves_on and not self.session.closed and day >= self.watched_from


class Reader:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._first_loads: dict[str, dict[int, tuple[date, int | None]]] = {}

    @cached_property
    def _sessions(self) -> dict[int, HeldSession]:
        return {session.id: session for session in held_sessions(self._db)}

    def lines(self, change: Change, by_number: bool) -> list[str]:
        if (place := change.jurisdiction) not in self._first_loads:
            self._first_loads[place] = {
                id_: (day, run) for id_, day, run in self._db.execute(_SQL["first_loads"], [place])
            }
        loads, seen_on = self._first_loads[place], change.seen_at.date()
        first_day, first_run = next(iter(loads.values()))
        if (change.run_id == first_run and not by_number) or not (session := self._sessions.get(change.session_id)):
            return []
        watched_from = max(first_day - _BEFORE_LEGISLATURE, loads[session.id][0] - _BEFORE_SESSION)
        backfill = Backfill(session, watched_from, seen_on, by_number)
        if change.details("created"):
            if not (lines := _filing(change, backfill)):
                return []
            return [*lines, *self._votes(change, backfill, None), *_hearings(change, backfill)]
        actions = _actions(change, backfill)
        # What comes with new actions, and is as late as they are, is news however late they are told.
        moved_from = min(filter(None, (day for day, _ in actions)), default=None)
        return [
            *_status(change, backfill, bool(actions)),
            *self._votes(change, backfill, moved_from),
            *_hearings(change, backfill),
            *self._versions(change, backfill, moved_from),
            *(f"{labels.day(day) or 'Action'}: {description}" for day, description in actions),
        ]

    def _votes(self, change: Change, backfill: Backfill, moved_from: date | None) -> Iterator[str]:
        ids = change.new("roll_calls")
        for day, chamber, motion, passed, yes, no in self._db.execute(_SQL["roll_calls"], [ids]) if ids else ():
            if _came_now(day, change, backfill, moved_from):
                where = f"{labels.chamber_name(chamber, change.jurisdiction)} vote" if chamber else "Vote"
                result = ({True: "passed", False: "failed"}.get(passed), f"{yes}-{no}" if yes or no else None)
                yield f"{_listed(where, labels.day(day))}: {_listed(*result) or 'no tally given'}. {motion}".strip()

    def _versions(self, change: Change, backfill: Backfill, moved_from: date | None) -> Iterator[str]:
        versions = [paper for paper in change.new("documents") if paper["kind"] == "version"]
        # A text that is fetched has been told of already, when it was linked.
        if (fetched := change.new("texts")) and not value(self._db, _SQL["lists_versions"], [change.bill_id]):
            versions += fetched
        for version in versions:
            if _came_now(_day(version["date"]), change, backfill, moved_from):
                yield f"New text: {labels.version_name(version['title'], change.jurisdiction)}"


def _came_now(day: date | None, change: Change, backfill: Backfill, moved_from: date | None) -> bool:
    day = day or change.last_action_date or backfill.seen_on
    return backfill.is_news(day, moves_on=moved_from is not None and day >= moved_from)


def _filing(change: Change, backfill: Backfill) -> list[str]:
    if not backfill.is_news(change.introduced_date or change.last_action_date or backfill.seen_on, moves_on=True):
        return []
    status = [change.details("created")[0]["status"], *(detail["to"] for detail in change.details("status"))][-1]
    introduced = f"introduced {labels.day(change.introduced_date)}" if change.introduced_date else None
    return [f"{_listed('New bill', introduced)}. Status: {labels.status(status)}"]


def _actions(change: Change, backfill: Backfill) -> list[tuple[date | None, str]]:
    found = []
    for detail in change.details("actions"):
        for action in detail.get("new", ()):
            day = _day(action["date"]) or change.last_action_date or backfill.seen_on
            if backfill.is_news(day, moves_on=day >= (_day(detail.get("since")) or day)):
                found.append((_day(action["date"]), action["description"]))
    return found


def _status(change: Change, backfill: Backfill, has_moved: bool) -> Iterator[str]:
    """It may change with no new action, as when a substitute moves or a vendor states it."""
    if not (statuses := change.details("status")) or (was := statuses[0]["from"]) == (now := statuses[-1]["to"]):
        return
    last_day = change.last_action_date or backfill.seen_on
    if has_moved or (not change.new("actions") and backfill.is_news(last_day, moves_on=True)):
        yield f"Status: {labels.status(now)} (was: {labels.status(was)})"


def _hearings(change: Change, backfill: Backfill) -> Iterator[str]:
    """One that is past is told only if the bill's own history has yet to reach it."""
    zone = ZoneInfo(legislature(change.jurisdiction).time_zone)
    for meeting in change.details("meetings"):
        day = max(date.fromisoformat(each["meeting_date"]) for each in (meeting, meeting.get("was", meeting)))
        is_ahead = meeting["change"] == "scheduled" and day > (change.last_action_date or date.max)
        if day >= change.seen_at.astimezone(zone).date() or (is_ahead and backfill.is_news(day, moves_on=True)):
            yield line_of(meeting, change.jurisdiction)


def _listed(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def _day(written: str | None) -> date | None:
    return date.fromisoformat(written) if written else None
