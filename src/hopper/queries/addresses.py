"""Finds the bill that an address, or a name as people type it, stands for."""

import re

from hopper.core.errors import UsageError
from hopper.core.phrases import examples
from hopper.db.connection import Connection
from hopper.queries.held_sessions import held_sessions
from hopper.queries.parameters import BadParameter, checked_text
from hopper.queries.typed_names import Fit, TypedName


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
