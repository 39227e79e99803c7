"""Finds the bills that an operator names. Every command takes these names."""

import re

from hopper import sql
from hopper.core.errors import BadInput, HopperError, UsageError
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.db.connection import Connection
from hopper.queries.addresses import fits_of
from hopper.records.identifiers import normalise_identifier

_MOST_CHOICES = 5
_SQL = sql.statements("bill_names")


def find_bill(db: Connection, typed: str) -> tuple[str, str, str]:
    """Its jurisdiction, session and identifier. It may be staged and not yet promoted."""
    if vote := re.fullmatch(r"vote\s+(\d{1,18})", typed, re.IGNORECASE):
        return _filed_under(db, int(vote[1]))
    found = bills_named(db, typed)
    if not found:
        raise HopperError(f"No bill {typed!r} is promoted or staged. Name one as us/117/HR3076, or by its source key.")
    if len(found) > 1:
        choices = ", ".join("/".join(bill) for bill in found[:_MOST_CHOICES])
        raise UsageError(f"{typed!r} could be any of {len(found)} bills. Name one, such as {choices}.")
    return found[0]


def bills_named(db: Connection, typed: str) -> list[tuple[str, str, str]]:
    """All that the name fits, hidden and staged ones too."""
    is_id = typed.isdecimal() and len(typed) < 18
    found = set(db.execute(_SQL["by_id"], [int(typed)])) if is_id else set()
    found = found or set(db.execute(_SQL["by_source_id"], [typed]))
    found = found or _by_parts(db, typed)
    return sorted(found or {(fit.session.jurisdiction, fit.session.name, fit.identifier) for fit in fits_of(db, typed)})


def _by_parts(db: Connection, typed: str) -> set[tuple[str, str, str]]:
    jurisdiction, session, identifier = _read_name(typed)
    return {
        (place, shared, identifier)
        for place, shared, own in db.execute(_SQL["by_identifier"], {"identifier": identifier})
        if jurisdiction in (None, place) and session in (None, shared, own)
    }


def _filed_under(db: Connection, roll_call_id: int) -> tuple[str, str, str]:
    if not (found := db.execute(_SQL["by_roll_call"], [roll_call_id]).fetchone()):
        raise HopperError(
            f"No roll call has the id {roll_call_id}. It is the number in the address of the vote's page."
        )
    return found


def _read_name(typed: str) -> tuple[str | None, str | None, str]:
    """`us/117/HR 3076`, `ny S11` or `HR3076`: the jurisdiction and the session may be left out."""
    parts = [part.strip() for part in typed.split("/")] if "/" in typed else typed.split()
    # `SC` and `AR` are states, but `SC 12` is a bill.
    is_state = len(parts) > 1 and parts[0].lower() in JURISDICTIONS and not (len(parts) == 2 and parts[1].isdigit())
    jurisdiction = parts.pop(0).lower() if is_state else None
    session = parts.pop(0) if len(parts) > 1 and ("/" in typed or parts[0][0].isdigit()) else None
    try:
        return jurisdiction, session, normalise_identifier(jurisdiction or FEDERAL, " ".join(parts))
    except BadInput as error:
        raise UsageError(f"{error}. Name a bill as us/117/HR3076.") from None
