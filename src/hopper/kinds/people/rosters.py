"""The staged lists of who sits, and how far an undated one can be believed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.phrases import counted, examples
from hopper.db.connection import Connection
from hopper.kinds.people.identity import Person
from hopper.records import Term
from hopper.records.seats import district_key

_SQL = sql.statements("members")


@dataclass(frozen=True)
class StagedRoster:
    source: str
    as_of: datetime
    keys: frozenset[str]
    #: It has no date, and lacks someone who came later than anyone on it.
    is_outdated: bool = False


#: By jurisdiction: each source's two newest, the newer first.
Rosters = Mapping[str, list[StagedRoster]]


def load_rosters(db: Connection, kind: str, excluded_in: Callable[[str], Collection[str]]) -> Rosters:
    rosters = defaultdict(list)
    for jurisdiction, source, as_of, keys in db.execute(_SQL["rosters"], [kind]):
        if source not in excluded_in(jurisdiction):
            rosters[jurisdiction].append(StagedRoster(source, as_of, frozenset(keys)))
    return rosters


def left_off_rosters(db: Connection, jurisdictions: Collection[str] | None = None) -> Iterator[str]:
    for code, source, names in db.execute(
        _SQL["left_off_rosters"], [None if jurisdictions is None else list(jurisdictions)]
    ):
        yield (
            f"{JURISDICTIONS[code]}: the newest roster of {source} lacks {counted(len(names), 'sitting member')} "
            f"({examples(names)}). They sit until a successor, an end date or a second roster says otherwise: "
            f"run `hopper ingest {source} members`."
        )


def weighed(rosters: Rosters, people: list[Person], today: date) -> Rosters:
    """A source's only roster counts as today's if it has no date, unless the terms of its people show it to be old."""

    def weigh(code: str, roster: StagedRoster) -> StagedRoster:
        if roster.as_of > clock.EPOCH or sum(other.source == roster.source for other in rosters[code]) > 1:
            return roster
        if _is_outdated(roster, code, people, today):
            return replace(roster, is_outdated=True)
        return replace(roster, as_of=clock.now())

    return {code: [weigh(code, roster) for roster in listed] for code, listed in rosters.items()}


def _is_outdated(roster: StagedRoster, jurisdiction: str, people: list[Person], today: date) -> bool:
    latest = {True: date.min, False: date.min}
    for person in people:
        terms = [t for staged in person.records for t in staged.record.terms if t.jurisdiction == jurisdiction]
        is_listed = not roster.keys.isdisjoint(person.keys)
        # Someone who has since moved to another seat is listed in the old one.
        listed_in = {_seat(term) for term in terms if not (term.start or term.end)}
        for term in terms:
            is_held = _seat(term) in listed_in if is_listed else term.covers(today)
            if is_held and term.start and term.start <= today and not term.approximate:
                latest[is_listed] = max(latest[is_listed], term.start)
    return latest[False] > latest[True]


def _seat(term: Term) -> tuple[str, str]:
    return term.chamber, district_key(term.district)
