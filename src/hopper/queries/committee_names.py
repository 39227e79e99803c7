"""Finds the one committee that a reader names."""

from hopper.core.phrases import examples
from hopper.db.connection import Connection, value
from hopper.kinds.referrals.names import chamber_in, words_of
from hopper.queries.parameters import BadParameter


def committee_id_of(db: Connection, typed: str) -> str | None:
    """In either case. The id of a committee that its source lists twice means the one that bills are linked to."""
    query = "SELECT coalesce(duplicate_of, id) FROM committees WHERE lower(id) = lower(%s)"
    id_: str | None = value(db, query, [typed]) if typed.isprintable() else None
    return id_


def one_committee(db: Connection, parameter: str, typed: str, states: list[str]) -> str:
    """From its id or its name, such as `Senate Judiciary`."""
    if id_ := committee_id_of(db, typed):
        return id_
    query = (
        "SELECT id, name, chamber FROM committees WHERE duplicate_of IS NULL AND coalesce(jurisdiction = ANY(%s), true)"
    )
    named = [
        id_
        for id_, name, chamber in db.execute(f"{query} ORDER BY id", [states or None])
        if words_of(name) == words_of(typed) and chamber_in(typed) in (None, chamber)
    ]
    if len(named) > 1:
        raise BadParameter(parameter, f"{typed!r} could be {examples(named)}. Give its state and chamber, or its id.")
    if not named:
        raise BadParameter(parameter, f"No committee has the name or id {typed!r}. Look it up among the committees.")
    return str(named[0])
