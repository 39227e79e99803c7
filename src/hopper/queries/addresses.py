"""Finds the bill that an address, or a name as people type it, stands for."""

import re

import sqlalchemy as sa

from hopper.core.errors import HopperError, UsageError
from hopper.core.phrases import examples
from hopper.db.connection import Connection
from hopper.db.tables.bills import ENTITIES_BILLS
from hopper.db.tables.declaring import compiled
from hopper.queries.bills import whole_bill
from hopper.queries.held_sessions import held_sessions
from hopper.queries.parameters import BadParameter, checked_text
from hopper.queries.replies import WholeBill
from hopper.queries.searching.numbers import law_named
from hopper.queries.searching.ranking import SEARCH, is_law
from hopper.queries.typed_names import Fit, TypedName, whole_name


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
    """By its id, its address, its number or its law's."""
    typed = checked_text("bill", typed)
    address = re.fullmatch(r"(?:.*/?bills/)?([A-Za-z]{2})/([^/]+)/([^/]+)/?", typed)
    if re.fullmatch("[0-9]{1,18}", typed):
        bill_id: int | None = int(typed)
    elif address:
        bill_id = only_one("bill", bills_at(db, *address.groups()))
    elif law_named(typed, False) or whole_name(typed):
        bill_id = only_one("bill", _numbered(db, typed))
    else:
        raise BadParameter("bill", f"{typed!r} is no bill's number. Write one as TX SB 2, or try `hopper search`.")
    if not (bill := whole_bill(db, bill_id) if bill_id else None):
        raise HopperError(f"No bill {typed!r} is held. `hopper coverage` shows which sessions are.")
    return bill


def _numbered(db: Connection, typed: str) -> list[Fit]:
    sessions = held_sessions(db)
    if (name := whole_name(typed)) and (fits := name.bills_in(db, name.sessions_among(sessions))):
        return fits
    if not (law := law_named(typed, False)):
        return []
    bill, by_id = ENTITIES_BILLS.c, {session.id: session for session in sessions}
    query = sa.select(bill.id, bill.session_id, bill.identifier, bill.title).join(SEARCH, SEARCH.c.bill_id == bill.id)
    laws = db.execute(*compiled(query.where(is_law(law), bill.substituted_by.is_(None)).order_by(bill.id)))
    return [Fit(id_, by_id[session_id], *rest) for id_, session_id, *rest in laws if session_id in by_id]
