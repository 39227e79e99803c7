"""Lets `ingest` and `run` take a bill by any of its names, though a source knows only numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hopper.core.errors import UsageError
from hopper.core.jurisdictions import FEDERAL
from hopper.core.settings import Settings
from hopper.db.connection import Connection, connect, value
from hopper.pipeline.steps import check_scope
from hopper.queries.bill_names import bills_named
from hopper.queries.typed_names import whole_name
from hopper.sourcekit.steps import Scope

_START_YEAR = "SELECT start_year FROM sessions WHERE jurisdiction = %s AND name = %s"


class _Asked(NamedTuple):
    number: str
    state: str | None = None
    congress: int | None = None
    year: int | None = None


def narrowed_to_bills(settings: Settings, scope: Scope, sources: Sequence[str] = ()) -> Scope:
    """The legislature and the session that the bills' names give become the scope's, and their numbers stay."""
    if all(map(_is_only_a_number, scope.bills)):
        return scope
    with connect(settings) as db:
        asked = [_Asked(typed) if _is_only_a_number(typed) else _read(db, typed) for typed in scope.bills]
    states = {bill.state for bill in asked if bill.state}
    sessions = {(bill.congress, bill.year) for bill in asked if bill.congress or bill.year}
    congress, year = next(iter(sessions), (scope.congress, scope.session_year))
    is_elsewhere = scope.states and not states <= set(scope.states)
    is_other_session = scope.congress not in (None, congress) or scope.session_year not in (None, year)
    if len(states) > 1 or len(sessions) > 1 or is_elsewhere or is_other_session:
        raise UsageError(
            "--bill: one run reads the bills of one legislature and session. Run it once for each, and leave out "
            "--state, --congress and --session-year where the name gives them."
        )
    numbers = tuple(bill.number for bill in asked)
    scope = replace(scope, states=tuple(states) or scope.states, congress=congress, session_year=year, bills=numbers)
    for source in sources:
        check_scope(settings, source, scope)
    return scope


def _is_only_a_number(typed: str) -> bool:
    name = whole_name(typed)
    return name is not None and not (name.state or name.session)


def _read(db: Connection, typed: str) -> _Asked:
    """The bill need not be held yet, if its name says enough."""
    name, held = whole_name(typed), bills_named(db, typed)
    if len(held) == 1 and not (name and not name.session):
        return _in_session(db, *held[0])
    if name and name.state:
        return _in_session(db, name.jurisdiction, name.session, f"{name.prefix} {name.number}")
    if name or held:
        raise UsageError(f"--bill: {typed!r} does not say which bill it is. Name it as us/117/HR3076.")
    # A source may number its bills in a way of its own.
    return _Asked(typed)


def _in_session(db: Connection, state: str, session: str, number: str) -> _Asked:
    if not session:
        return _Asked(number, state)
    if state == FEDERAL and (congress := re.fullmatch(r"([1-9]\d{0,2})(?:st|nd|rd|th)?", session)):
        return _Asked(number, state, congress=int(congress[1]))
    written = re.match(r"(?:19|20)\d\d", session)
    if not (year := value(db, _START_YEAR, [state, session]) or (written and int(written[0]))):
        raise UsageError(f"--bill: {state.upper()} has no session {session!r} here. Give its year in its place.")
    return _Asked(number, state, year=year)
