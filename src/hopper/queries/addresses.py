"""Finds the bill that an address, or a name as people type it, stands for."""

import re
from typing import Any

import sqlalchemy as sa

from hopper.core.errors import HopperError, UsageError
from hopper.core.phrases import examples
from hopper.db.connection import Connection
from hopper.db.tables.bills import BILL_SOURCE_IDS, ENTITIES_BILLS
from hopper.db.tables.declaring import compiled
from hopper.queries.bills import whole_bill
from hopper.queries.held_sessions import HeldSession, held_sessions
from hopper.queries.parameters import BadParameter, checked_text
from hopper.queries.replies import WholeBill
from hopper.queries.searching.numbers import law_named
from hopper.queries.searching.ranking import SEARCH, is_law
from hopper.queries.typed_names import Fit, TypedName, whole_name

_ADDRESS = re.compile(r"(?:.*/?bills/)?([A-Za-z]{2})/([^/]+)/([^/]+)/?")
_FITS = (
    sa.select(*ENTITIES_BILLS.c["id", "session_id", "identifier", "title"])
    .where(~ENTITIES_BILLS.c.hidden)
    .order_by(ENTITIES_BILLS.c.id)
)


def bills_at(db: Connection, state: str, session: str, number: str) -> list[Fit]:
    """Several, where the session is a year that had several with such a bill."""
    state, session = checked_text("state", state), checked_text("session", session)
    number = re.sub(r"^([^\d_-]+)[_-]", r"\1", checked_text("number", number))
    name = TypedName("", number, state, session)
    try:
        return name.bills_in(db, name.sessions_among(held_sessions(db))) if state and session else []
    except UsageError:
        return []


def only_one(parameter: str, fits: list[Fit]) -> int | None:
    """Of several, none is chosen."""
    if len(fits) > 1:
        choices = [f"{fit.address} ({fit.session.title})" for fit in reversed(fits)]
        raise BadParameter(parameter, f"It could be {examples(choices, 8)}. Give one of these.")
    return fits[0].id if fits else None


def one_bill(db: Connection, typed: str) -> WholeBill:
    typed = checked_text("bill", typed)
    bill_id = only_one("bill", fits_of(db, typed))
    if not (bill_id or typed.isdecimal() or _ADDRESS.fullmatch(typed) or law_named(typed, False) or whole_name(typed)):
        raise BadParameter("bill", f"{typed!r} is no bill's number. Write one as TX SB 2, or try `hopper search`.")
    if not (bill := whole_bill(db, bill_id) if bill_id else None):
        raise HopperError(f"No bill {typed!r} is held. `hopper coverage` shows which sessions are.")
    return bill


def fits_of(db: Connection, typed: str, among: list[HeldSession] | None = None) -> list[Fit]:
    """By an id, an address, a number, a law's number or a source's key. A number is looked for `among` those."""
    held, bill = held_sessions(db), ENTITIES_BILLS.c
    if re.fullmatch("[0-9]{1,18}", typed):
        found = _fitting(db, _FITS.where(bill.id == int(typed)), held)
    elif address := _ADDRESS.fullmatch(typed):
        found = bills_at(db, *address.groups())
    else:
        found = _numbered(db, typed, held if among is None else among)
    keyed = sa.select(BILL_SOURCE_IDS.c.bill_id).where(BILL_SOURCE_IDS.c.source_id == typed)
    return found or _fitting(db, _FITS.where(bill.id.in_(keyed)), held)


def _numbered(db: Connection, typed: str, sessions: list[HeldSession]) -> list[Fit]:
    if (name := whole_name(typed)) and (fits := name.bills_in(db, name.sessions_among(sessions))):
        return fits
    if not (law := law_named(typed, False)):
        return []
    bill = ENTITIES_BILLS.c
    laws = _FITS.join(SEARCH, SEARCH.c.bill_id == bill.id).where(is_law(law), bill.substituted_by.is_(None))
    return _fitting(db, laws, sessions)


def _fitting(db: Connection, query: sa.Select[Any], sessions: list[HeldSession]) -> list[Fit]:
    by_id = {session.id: session for session in sessions}
    found = db.execute(*compiled(query))
    return [Fit(id_, by_id[session_id], *rest) for id_, session_id, *rest in found if session_id in by_id]
