"""Which roll calls a reader asks for."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from hopper import sql
from hopper.core.errors import UsageError
from hopper.db.connection import Connection, column
from hopper.db.tables.bills import ENTITIES_BILLS, ROLL_CALLS, VOTES
from hopper.db.tables.views import ROLL_CALL_TALLIES
from hopper.legislatures import legislature
from hopper.queries.held_sessions import HeldSession, checked_sessions, held_sessions
from hopper.queries.parameters import (
    BadParameter,
    check_days,
    checked_choices,
    checked_states,
    checked_text,
    one_legislator,
)
from hopper.queries.typed_names import take_name
from hopper.records.tallies import bloc_of

#: `MISSED` stands for each way of saying that the member cast nothing.
OPTIONS = ["YES", "NO", "PRESENT", "MISSED"]
SORTS = ["LATEST", "CLOSEST"]
_CHAMBERS = {"house": "lower", "assembly": "lower", "senate": "upper", "council": "legislature"}
_SQL = sql.statements("vote_reading")
_TALLY, _CALL, _VOTE = ROLL_CALL_TALLIES.c, ROLL_CALLS.c, VOTES.c
_Condition = sa.ColumnElement[bool]


@dataclass(frozen=True)
class VoteFilter:
    """Each as it was typed. The API's parameters say what they mean."""

    state: str | None = None
    session: str | None = None
    chamber: str | None = None
    bill: str | None = None
    number: int | None = None
    since: date | None = None
    until: date | None = None
    party_line: bool | None = None
    max_margin: int | None = None
    passed: bool | None = None
    floor: bool | None = None
    member: str | None = None
    option: str | None = None
    against_party: bool | None = None
    sort: str | None = None
    id: int | None = None


class Chosen(NamedTuple):
    #: Gives the sort key, of which the last column is the roll call's id. The list runs from the greatest down.
    query: sa.Select[Any]
    states: list[str]
    #: The member's legislator ids.
    seats: list[int]
    is_by_margin: bool


def choose_votes(db: Connection, wanted: VoteFilter) -> Chosen:
    states, seats = checked_states(wanted.state), []
    is_by_margin = checked_choices("sort", wanted.sort, SORTS) == ["CLOSEST"]
    key = [-_TALLY.margin] * is_by_margin + [_TALLY.day, _TALLY.place, _TALLY.roll_call_id]
    is_hidden = sa.select(ENTITIES_BILLS.c.hidden).where(ENTITIES_BILLS.c.id == _CALL.bill_id).scalar_subquery()
    query = sa.select(*key).select_from(ROLL_CALL_TALLIES.join(ROLL_CALLS)).where(is_hidden.is_not(True))
    query = query.where(*_of_roll_calls(db, wanted, states))
    if is_by_margin:
        query = query.where((-_TALLY.margin).is_not(None))
    if member := checked_text("member", wanted.member):
        served: dict[int, str] = dict(db.execute(_SQL["seats"], [one_legislator(db, "member", member, states)]))
        seats, states = list(served), states or sorted(set(served.values()))
        query = query.join(VOTES, _VOTE.roll_call_id == _TALLY.roll_call_id).where(*_of_member(db, wanted, seats))
    elif wanted.option or wanted.against_party is not None:
        raise BadParameter("option" if wanted.option else "against_party", "It needs a `member`. Name one.")
    return Chosen(query, states, seats, is_by_margin)


def checked_chamber(typed: str | None, states: list[str]) -> str | None:
    if not (word := checked_text("chamber", typed).lower()):
        return None
    own = {key: facts.name for state in states for key, facts in legislature(state).chambers.items()}
    chamber = next((key for key, name in own.items() if name.lower() == word), _CHAMBERS.get(word, word))
    if chamber not in (known := list(own) or ["lower", "upper", "legislature"]):
        raise BadParameter("chamber", f"{typed!r} is no chamber here. Use {' or '.join(known)}.")
    return chamber


def _of_roll_calls(db: Connection, wanted: VoteFilter, states: list[str]) -> list[_Condition]:
    session = checked_text("session", wanted.session)
    sessions = checked_sessions(db, session, states) if session else None
    check_days("since", wanted.since, wanted.until)
    equal = (
        (_TALLY.chamber, checked_chamber(wanted.chamber, states)), (_CALL.number, wanted.number),
        (_TALLY.party_line, wanted.party_line), (_CALL.passed, wanted.passed), (_TALLY.floor, wanted.floor),
        (_TALLY.roll_call_id, wanted.id),
    )  # fmt: skip
    conditions = [field == given for field, given in equal if given is not None]
    if states:
        conditions.append(_TALLY.jurisdiction.in_(states))
    if sessions:
        conditions.append(sa.or_(*(_of_session(each, session) for each in sessions)))
    if wanted.since or wanted.until:
        # An undated vote sorts as the first day of all, and is in no span.
        conditions += [_TALLY.day.between(wanted.since or date.min, wanted.until or date.max), _TALLY.day > date.min]
    if wanted.max_margin is not None:
        conditions.append(-_TALLY.margin >= -wanted.max_margin)
    if bill := checked_text("bill", wanted.bill):
        conditions.append(_TALLY.roll_call_id.in_(_on_bill(db, bill, states, sessions)))
    return conditions


def _of_session(session: HeldSession, typed: str) -> _Condition:
    """A year that is not the session's own name means only that year's votes."""
    condition = _TALLY.session_id == session.id
    if re.fullmatch("[12][0-9]{3}", typed) and typed != session.name and session.start_year != session.end_year:
        return condition & _TALLY.day.between(date(int(typed), 1, 1), date(int(typed), 12, 31))
    return condition


def _on_bill(db: Connection, typed: str, states: list[str], sessions: list[HeldSession] | None) -> list[int]:
    """A number is looked for among the votes, so that its bill need not be held."""
    if typed.isascii() and typed.isdecimal() and len(typed) <= 18:
        if not (bills := db.execute(_SQL["bill"], [int(typed)]).fetchall()):
            raise BadParameter("bill", f"No bill has the id {typed}. Write a bill's number with its letters: HB 12.")
    else:
        name, rest = take_name(typed) or (None, "")
        if not name or rest.strip(" ."):
            raise BadParameter("bill", f"{typed!r} is neither a bill's id nor its number. Write one as HB 12.")
        held = sessions or [s for s in held_sessions(db, even_if_empty=True) if not states or s.jurisdiction in states]
        try:
            bills = [(each.id, name.identifier_in(each.jurisdiction)) for each in name.sessions_among(held)]
        except UsageError as error:
            raise BadParameter("bill", str(error)) from None
    asked = {"sessions": [session_id for session_id, _ in bills], "identifiers": [number for _, number in bills]}
    return column(db, _SQL["on_bills"], asked)


def _of_member(db: Connection, wanted: VoteFilter, seats: list[int]) -> list[_Condition]:
    conditions: list[_Condition] = [_VOTE.legislator_id.in_(seats)]
    if options := checked_choices("option", wanted.option, OPTIONS):
        meanings = {
            "YES": _VOTE.option == "yes",
            "NO": _VOTE.option == "no",
            "PRESENT": _VOTE.option.in_(["present", "abstain"]),
            "MISSED": _VOTE.option.not_in(["yes", "no", "present", "abstain"]) & _VOTE.choice.is_(None),
        }
        conditions.append(sa.or_(*(meanings[option] for option in options)))
    if wanted.against_party is not None:
        sides = (("yes", "no"), ("no", "yes")) if wanted.against_party else (("yes", "yes"), ("no", "no"))
        cases = (
            (_VOTE.party == label) & (_VOTE.option == option) & _TALLY.parties.contains(_took_side(label, side))
            for label in column(db, _SQL["party_labels"], [seats])
            for option, side in sides
        )
        conditions.append(sa.or_(sa.false(), *cases))
    return conditions


def _took_side(label: str, side: str) -> sa.ColumnElement[Any]:
    entry = sa.func.jsonb_build_object("party", sa.cast(bloc_of(label), sa.Text), "side", sa.cast(side, sa.Text))
    return sa.func.jsonb_build_array(entry, type_=JSONB)
