"""Reads who signed which bills, for one chamber and one two-year term at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from hopper import sql
from hopper.db.connection import Connection
from hopper.legislatures import legislature

_SQL = sql.statements("legislator_scores")


class Bill(NamedTuple):
    origin: str | None
    #: One of the legislature's `policy_measures`. The others are mostly ceremony or procedure.
    is_policy: bool
    #: From 0 to 4: out of committee, passed one chamber, passed the legislature, enacted.
    stage: int
    leads: list[int]
    cosponsors: list[int]
    #: Each signer's party when they signed. For one who is left out, the party in `Chamber` stands.
    parties: Mapping[int, str | None] = {}

    @property
    def signers(self) -> list[int]:
        return self.leads + self.cosponsors


@dataclass(frozen=True)
class Chamber:
    name: str
    sessions: list[str]
    #: The members who signed anything, each with the party in which they signed the most.
    parties: dict[int, str | None]
    #: Every bill that one of them signed, with its other sponsors left out. Its first primary sponsor here leads it.
    bills: list[Bill]
    #: The state that each member is from.
    homes: dict[int, str]


def terms(db: Connection, jurisdiction: str, statement: str) -> Iterator[tuple[int, list[int], list[str]]]:
    """Each two-year term's first year, with the ids and names of those of its sessions that the statement lists.

    Oldest first. Terms are kept apart, or the main difference between members would be when they served.
    """
    sessions = db.execute(statement, [jurisdiction]).fetchall()
    for year, grouped in groupby(sessions, lambda session: legislature(jurisdiction).term_start(session[2])):
        ids, names, _ = zip(*grouped, strict=True)
        yield year, list(ids), list(names)


def chambers(db: Connection, jurisdiction: str) -> Iterator[Chamber]:
    homes: dict[int, str] = dict(db.execute(_SQL["homes"], [jurisdiction]).fetchall())
    measures = list(legislature(jurisdiction).procedure.policy_measures)
    for year, ids, names in terms(db, jurisdiction, _SQL["sessions"]):
        bills = [_bill(*row) for row in db.execute(_SQL["signed_bills"], {"sessions": ids, "measures": measures})]
        # A term of office reaches some weeks into the years on either side.
        span = {"jurisdiction": jurisdiction, "first": date(year, 2, 1), "last": date(year + 1, 11, 1)}
        for name, parties in _members(db, bills, span).items():
            own = (_only(parties, bill) for bill in bills)
            yield Chamber(name, names, parties, [bill for bill in own if bill.signers], homes)


def _bill(
    origin: str | None, is_policy: bool, stage: int, ids: list[int], parties: list[str | None], leads: list[int] | None
) -> Bill:
    leads = leads or []
    others = [id_ for id_ in ids if id_ not in leads]
    return Bill(origin, is_policy, stage, leads, others, dict(zip(ids, parties, strict=True)))


def _only(members: dict[int, str | None], bill: Bill) -> Bill:
    leads = [id_ for id_ in bill.leads if id_ in members]
    return bill._replace(leads=leads[:1], cosponsors=leads[1:] + [id_ for id_ in bill.cosponsors if id_ in members])


def _members(db: Connection, bills: list[Bill], span: dict[str, object]) -> dict[str, dict[int, str | None]]:
    """Who sat where. A member's latest chamber does not tell, and many states let either chamber sign a bill."""
    origins: dict[int, Counter[str | None]] = defaultdict(Counter)
    parties: dict[int, Counter[str]] = defaultdict(Counter)
    for bill in bills:
        for id_, party in bill.parties.items():
            origins[id_][bill.origin] += 1
            if party:
                parties[id_][party] += 1
    members: dict[str, dict[int, str | None]] = defaultdict(dict)
    for id_, latest, held, possible in db.execute(_SQL["seats"], span | {"ids": list(origins)}):
        signed = origins[id_]
        # Old terms are often missing or misdated. Then, and for someone who moved mid-term, the bills decide.
        seats = [name for name in held if signed[name]] or possible
        chamber = max(seats, key=lambda name: (signed[name], name == latest))
        members[chamber][id_] = max(sorted(parties[id_]), key=parties[id_].__getitem__, default=None)
    return members
