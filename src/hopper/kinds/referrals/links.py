"""Reads a legislature's committees for linking, and finds what must be linked again when they change."""

from hopper import sql
from hopper.db.connection import Connection
from hopper.kinds.referrals.names import Committees, Known

_SQL = sql.statements("referrals")


def load_committees(db: Connection, jurisdiction: str) -> Committees:
    known = [Known(*row) for row in db.execute(_SQL["known"], [jurisdiction])]
    decided = {(name, chamber): id_ for name, chamber, id_ in db.execute(_SQL["decided"], [jurisdiction])}
    return Committees(jurisdiction, known, decided)


def queue_relinks(db: Connection, before: Committees, now: Committees) -> None:
    """A row does not keep its vendor's code, so every unlinked one is tried again."""
    stored = db.execute(_SQL["names_in_use"], [now.jurisdiction]).fetchall()
    names = [name for name, chamber, id_ in stored if not id_ or id_ != now.link(name, chamber)]
    # A name that was taken for a repeat of the referral before it has no row, so its committee stands in for it.
    ids = {id_ for key, id_ in before.decided.items() if now.decided.get(key) != id_}
    for id_ in before.known.keys() | now.known.keys():
        if (was := before.known.get(id_)) != (known := now.known.get(id_)):
            ids.add(id_ if was or not known else before.link(known.name, known.chamber))
    db.execute(
        _SQL["queue_relinks"], {"jurisdiction": now.jurisdiction, "names": names, "ids": list(filter(None, ids))}
    )
