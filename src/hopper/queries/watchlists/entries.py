"""What a list follows: bills, searches, sponsors and committees."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from hopper import sql
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.phrases import examples
from hopper.core.redaction import one_line
from hopper.db.connection import Connection, column, rows, value
from hopper.queries.committee_names import one_committee
from hopper.queries.held_sessions import HeldSession, held_sessions
from hopper.queries.parameters import checked_states, checked_text, one_legislator
from hopper.queries.typed_names import Fit, TypedName
from hopper.queries.watchlists import lists, sittings
from hopper.queries.watchlists.lists import Watchlist
from hopper.queries.watchlists.pasted import Line
from hopper.records.sessions import describe_session

LONGEST_NOTE = 1000
_MOST_YEARS_AHEAD = 4
_SQL = sql.statements("watchlists")
Fate = Literal["added", "already there", "waiting", "not added"]


@dataclass(frozen=True)
class Entry:
    id: int
    kind: Literal["bill", "search", "sponsor", "committee"]
    after_event_id: int
    bill_id: int | None
    note: str | None
    state: str | None
    identifier: str | None
    session: str | None
    first_year: int | None
    last_year: int | None
    q: str | None
    topic: str | None
    #: None for a sponsor who is hidden.
    slug: str | None
    committee_id: str | None
    name: str | None

    @property
    def awaited_in(self) -> str | None:
        """As it would be typed. A span of years is what typing nothing gives."""
        return self.session or (str(self.first_year) if self.first_year == self.last_year else None)

    def __str__(self) -> str:
        place = (self.state or "").upper()
        if self.kind == "bill":
            years = " to ".join(map(str, dict.fromkeys((self.first_year, self.last_year))))
            return f"{place} {self.identifier} ({self.session or years})"
        if self.kind == "search":
            parts = (self.q, self.topic and f"topic {self.topic}", place and f"in {place}")
            return ", ".join(filter(None, parts))
        return f"{self.name} ({place})"


@dataclass(frozen=True)
class Report:
    """What came of one thing that was asked for."""

    typed: str
    fate: Fate
    #: What is followed, or why nothing is.
    detail: str


def entries_of(db: Connection, watchlist: Watchlist) -> list[Entry]:
    db.execute(_SQL["find_awaited"], [watchlist.id])
    return [Entry(**row) for row in rows(db, _SQL["entries"], [watchlist.id])]


def _add(db: Connection, watchlist: Watchlist, kind: str, key: dict[str, Any], **more: Any) -> tuple[int, bool]:
    """Returns the entry's id, and whether it is new. Only what happens from now on is its news."""
    given = {"watchlist_id": watchlist.id, "kind": kind, **key}
    same = " AND ".join(f"{name} IS NULL" if cell is None else f"{name} = %({name})s" for name, cell in given.items())
    if held := value(db, f"SELECT min(id) FROM watchlist_entries WHERE {same}", given):
        return held, False
    given |= more
    statement = (
        f"INSERT INTO watchlist_entries (after_event_id, {', '.join(given)}) VALUES "
        f"((SELECT coalesce(max(id), 0) FROM bill_events), {', '.join(f'%({name})s' for name in given)}) RETURNING id"
    )
    return value(db, statement, given), True


def _follow(db: Connection, watchlist: Watchlist, typed: str, kind: str, key: dict[str, Any], **more: Any) -> Report:
    entry_id, is_new = _add(db, watchlist, kind, key, **more)
    entry = next(entry for entry in entries_of(db, watchlist) if entry.id == entry_id)
    return Report(typed, "added" if is_new else "already there", f"{kind}: {entry}")


def checked_search(q: str | None, topic: str | None, state: str | None) -> dict[str, str | None]:
    search = {
        "q": checked_text("q", q),
        "topic": checked_text("topic", topic),
        "state": ",".join(checked_states(state)),
    }
    if not any(search.values()):
        raise UsageError("That search would match every bill. Give words, a topic or a state.")
    return {name: text or None for name, text in search.items()}


def add_search(db: Connection, watchlist: Watchlist, q: str | None, topic: str | None, state: str | None) -> Report:
    return _follow(db, watchlist, q or topic or state or "", "search", checked_search(q, topic, state))


def add_sponsor(db: Connection, watchlist: Watchlist, typed: str, state: str | None) -> Report:
    """The person is followed, in whichever legislature. The entry holds an id, which a merge carries along."""
    slug = one_legislator(db, "sponsor", checked_text("sponsor", typed), checked_states(state))
    query = "SELECT id, jurisdiction FROM entities_legislators WHERE people_slug = %s ORDER BY NOT active, id LIMIT 1"
    [(legislator_id, place)] = db.execute(query, [slug])
    return _follow(db, watchlist, typed, "sponsor", {"legislator_id": legislator_id}, state=place)


def add_committee(db: Connection, watchlist: Watchlist, typed: str, state: str | None) -> Report:
    committee_id = one_committee(db, "committee", checked_text("committee", typed), checked_states(state))
    place = value(db, "SELECT jurisdiction FROM committees WHERE id = %s", [committee_id])
    with db.transaction():
        lists.lock(db, watchlist)
        sittings.gather(db, watchlist)
        report = _follow(db, watchlist, typed, "committee", {"committee_id": committee_id}, state=place)
        sittings.gather(db, watchlist, is_news=False)
    return report


def add_bills(
    db: Connection, watchlist: Watchlist, lines: Iterable[Line], state: str = "", session: str = "", wait: bool = False
) -> list[Report]:
    """`state` and `session` serve the lines that name none. A line that fits no bill, or several, adds nothing."""
    sessions, reports = held_sessions(db), []
    with db.transaction():
        lists.lock(db, watchlist)
        db.execute(_SQL["find_awaited"], [watchlist.id])
        for line in lines:
            try:
                if not line.name:
                    raise UsageError(line.problem)
                note = _checked_note(line.note)
                entry_id, fate, detail = _add_bill(db, watchlist, line.name.within(state, session), sessions, wait)
                if note:
                    set_note(db, watchlist, entry_id, note)
                reports.append(Report(line.typed, fate, detail))
            except UsageError as error:
                reports.append(Report(line.typed, "not added", str(error)))
    return reports


def _add_bill(
    db: Connection, watchlist: Watchlist, name: TypedName, held: list[HeldSession], wait: bool
) -> tuple[int, Fate, str]:
    place, possible = name.jurisdiction, name.sessions_among(held)
    meant = [each for each in possible if each.is_latest or name.session_in(each.jurisdiction)]
    found = name.bills_in(db, possible)
    fitting = [bill for bill in found if bill.session in meant or bill.session.is_current]
    if len(fitting) > 1:
        raise UsageError(f"It fits {examples([str(bill) for bill in fitting])}. Name one of them.")
    if fitting and (bill := fitting[0]).session in meant:
        more = {"state": bill.session.jurisdiction, "identifier": bill.identifier}
        entry_id, is_new = _add(db, watchlist, "bill", {"bill_id": bill.id}, **more)
        closed = ", in a session that has closed" * bill.session.closed
        return entry_id, "added" if is_new else "already there", f"{bill}{closed}: {one_line(bill.title, 80)}"
    if not place:
        raise UsageError(f"No such bill is held. {_older(found)}Correct it, or name its state to wait for it.")
    identifier = name.identifier_in(place)
    hint = _older(found) or _other_prefixes(db, identifier, meant)
    if not wait:
        where = f"{place.upper()} {examples([each.name for each in meant]) or name.session}".strip()
        lack = f"{where} has no {identifier}" if meant else f"No bills of {where} are held"
        raise UsageError(f"{lack}. {hint}Correct it, or wait for it to be filed.")
    entry_id, _ = _add(db, watchlist, "bill", {"state": place, "identifier": identifier, **_awaited_in(name, meant)})
    return entry_id, "waiting", f"{place.upper()} {identifier} is not filed yet. {hint}".strip()


def _older(found: list[Fit]) -> str:
    return f"An older session has {found[-1]}. " if found else ""


def _other_prefixes(db: Connection, identifier: str, sessions: list[HeldSession]) -> str:
    ids, prefix = [each.id for each in sessions], identifier.split()[0]
    if not ids or value(db, _SQL["has_prefix"], [ids, f"{prefix} "]):
        return ""
    return f"Its numbers start with {', '.join(column(db, _SQL['prefixes'], [ids]))}. "


def _awaited_in(name: TypedName, meant: list[HeldSession]) -> dict[str, int]:
    """Numbers start again with each session, so a wait must end."""
    this_year = clock.today().year
    if not (session := name.session_in(name.jurisdiction)):
        first = min((each.start_year for each in meant), default=this_year)
        last = max((each.end_year for each in meant if not each.closed), default=this_year + 1)
    elif len(meant) == 1:
        return {"session_id": meant[0].id}
    elif re.fullmatch("20[0-9][0-9]", session):
        first = last = int(session)
    else:
        traits = describe_session(name.jurisdiction, session, 0)
        first, last = traits.start_year, traits.end_year
    if not meant and not this_year - 1 <= last <= this_year + _MOST_YEARS_AHEAD:
        raise UsageError(f"The session {session!r} is not held, and is not a coming one. Give the bill's year.")
    return {"first_year": first, "last_year": last}


def _checked_note(note: str) -> str:
    if len(note := " ".join(note.replace("\0", " ").split())) > LONGEST_NOTE:
        raise UsageError(f"A note has at most {LONGEST_NOTE:,} characters. Shorten it.")
    return note.encode(errors="replace").decode()


def set_note(db: Connection, watchlist: Watchlist, entry_id: int, note: str) -> None:
    statement = "UPDATE watchlist_entries SET note = nullif(%s, '') WHERE (id, watchlist_id) = (%s, %s)"
    db.execute(statement, [_checked_note(note), entry_id, watchlist.id])


def entry_named(entries: list[Entry], line: Line) -> Entry:
    """By a bill's name, or by the number that the list shows beside anything."""

    def fits(entry: Entry) -> bool:
        if not (name := line.name):
            return line.typed.lstrip("#") == str(entry.id)
        place = entry.state or ""
        return (
            entry.kind == "bill"
            and name.jurisdiction in ("", place)
            and name.identifier_in(place) == entry.identifier
            and (entry.session or str(entry.first_year)).lower().startswith(name.session.lower())
        )

    if len(found := list(filter(fits, entries))) > 1:
        raise UsageError(f"{line.typed!r} fits {examples([f'{entry} (no. {entry.id})' for entry in found])}. Name one.")
    if not found:
        raise UsageError(f"{line.typed!r} is not on that list. Name a bill, or the number of an entry.")
    return found[0]


def remove(db: Connection, watchlist: Watchlist, entry_ids: list[int]) -> None:
    db.execute("DELETE FROM watchlist_entries WHERE id = ANY(%s) AND watchlist_id = %s", [entry_ids, watchlist.id])
