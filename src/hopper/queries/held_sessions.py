"""The sessions that hold bills, and which of them people mean."""

import re
from dataclasses import dataclass

from hopper.core.phrases import examples
from hopper.db.connection import Connection
from hopper.queries.parameters import BadParameter
from hopper.records.sessions import session_title

# With EXISTS, the planner expects an early match, and scans the table of bills once for each session.
_HELD = """
    SELECT id, jurisdiction, name, start_year, end_year, closed,
           start_year >= coalesce(max(start_year) FILTER (WHERE NOT special) OVER (PARTITION BY jurisdiction), 0)
    FROM sessions s
    WHERE %s OR (
        SELECT id FROM entities_bills WHERE session_id = s.id AND NOT hidden ORDER BY identifier LIMIT 1) NOTNULL
    ORDER BY jurisdiction, start_year, special, ordinal"""
_MOST_EXAMPLES = 10


@dataclass(frozen=True)
class HeldSession:
    id: int
    jurisdiction: str
    name: str
    start_year: int
    end_year: int
    closed: bool
    #: Whether no regular session of a later year is held.
    is_latest: bool

    @property
    def is_current(self) -> bool:
        return self.is_latest or not self.closed

    @property
    def title(self) -> str:
        return session_title(self.jurisdiction, self.name)


def held_sessions(db: Connection, even_if_empty: bool = False) -> list[HeldSession]:
    return [HeldSession(*row) for row in db.execute(_HELD, [even_if_empty])]


def sessions_called(typed: str, held: list[HeldSession]) -> list[HeldSession]:
    """Of each legislature: the one of that name or title, else those of that year or with those words in the title."""
    words = _words(typed)
    year = int(words[0]) if re.fullmatch("[0-9]{4}", " ".join(words)) else 0
    found = []
    for place in dict.fromkeys(each.jurisdiction for each in held):
        its = [each for each in held if each.jurisdiction == place]
        found += (
            [each for each in its if words in (_words(each.name), _words(each.title))]
            or [each for each in its if each.start_year <= year <= each.end_year]
            or [each for each in its if _is_described_by(words, each)]
        )
    return found


def checked_sessions(db: Connection, typed: str, states: list[str]) -> list[HeldSession]:
    """A wrong guess at a name must not pass for a session without bills."""
    known = [each for each in held_sessions(db, even_if_empty=True) if not states or each.jurisdiction in states]
    if found := sessions_called(typed, known):
        return found
    newest = sorted(known, key=lambda each: -each.start_year)
    names = list(dict.fromkeys(f"{each.name} ({each.title})" for each in newest))
    some = f"Those held are {examples(names, _MOST_EXAMPLES)}" if known else "No session is held there"
    raise BadParameter("session", f"None has the name or the year {typed!r}. {some}.")


def _words(name: str) -> list[str]:
    """`117th` is `117`."""
    return [re.sub(r"^(\d+)(?:st|nd|rd|th)$", r"\1", word) for word in re.findall("[a-z0-9]+", name.lower())]


def _is_described_by(words: list[str], session: HeldSession) -> bool:
    """Texas's `89th` is each session of that legislature. A lone `2` could be any part of a title, and is none."""
    title = _words(session.title)
    if len(words) < 2:
        return words == title[:1]
    return set(words) <= {*title, *map(str, range(session.start_year, session.end_year + 1))}
