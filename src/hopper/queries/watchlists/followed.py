"""The bills that a list's entries come to."""

from collections import defaultdict
from typing import Any, NamedTuple

import sqlalchemy as sa

from hopper import sql
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column, rows
from hopper.db.tables.bills import ENTITIES_BILLS
from hopper.db.tables.committees import BILL_COMMITTEES, MEETING_BILLS, MEETINGS
from hopper.db.tables.declaring import compiled
from hopper.db.tables.people import COMMITTEES
from hopper.queries import labels
from hopper.queries.filters import BillFilter, choose
from hopper.queries.held_sessions import held_sessions
from hopper.queries.watchlists.entries import Entry
from hopper.queries.watchlists.messages import address_of, link_to

CSV_COLUMNS = ("state", "session", "bill", "title", "status", "last_action_date", "last_action", "note", "why", "link")
_SQL = sql.statements("watchlists")


class Reason(NamedTuple):
    entry: Entry
    #: For a twin of the entry's bill: what it is to that bill.
    came_with: str | None = None

    def __str__(self) -> str:
        return self.came_with or ("by number" if self.entry.kind == "bill" else f"{self.entry.kind}: {self.entry}")


def reasons(db: Connection, entries: list[Entry], among: list[int] | None = None) -> dict[int, list[Reason]]:
    """By bill id, the closest reason first. Without `among`, a search or a sponsor gives current bills only."""
    found: dict[int, list[Reason]] = defaultdict(list)
    named = {entry.bill_id: entry for entry in reversed(entries) if entry.bill_id}
    for bill_id, entry in named.items():
        found[bill_id].append(Reason(entry))
    for bill_id, twin_id, how in db.execute(_SQL["twins"], [list(named)]):
        found[twin_id].append(Reason(named[bill_id], f"{how} {named[bill_id].identifier}"))
    scope: sa.ColumnElement[bool]
    if among is None:
        scope = ENTITIES_BILLS.c.session_id.in_([each.id for each in held_sessions(db) if each.is_current])
    else:
        scope = ENTITIES_BILLS.c.id == sa.any_(sa.literal(among, sa.ARRAY(sa.BigInteger)))
    for entry in entries:
        if (query := _bills_of_entry(db, entry)) is not None:
            for bill_id in column(db, *compiled(query.where(scope, ~ENTITIES_BILLS.c.hidden))):
                found[bill_id].append(Reason(entry))
    return dict(found) if among is None else {bill_id: found[bill_id] for bill_id in found.keys() & among}


def _bills_of_entry(db: Connection, entry: Entry) -> sa.Select[Any] | None:
    bill_id = ENTITIES_BILLS.c.id
    if entry.kind == "committee":
        own = COMMITTEES.c
        committees = sa.select(own.id).where((own.id == entry.committee_id) | (own.parent_id == entry.committee_id))
        referred = sa.select(BILL_COMMITTEES.c.bill_id).where(BILL_COMMITTEES.c.committee_id.in_(committees))
        heard = sa.select(MEETING_BILLS.c.bill_id).join(MEETINGS).where(MEETINGS.c.committee_id.in_(committees))
        return sa.select(bill_id).where(bill_id.in_(referred.union(heard)))
    if entry.kind == "search":
        return choose(db, BillFilter(q=entry.q, topic=entry.topic, state=entry.state), ENTITIES_BILLS).query(bill_id)
    return choose(db, BillFilter(sponsor=entry.slug), ENTITIES_BILLS).query(bill_id) if entry.slug else None


def bills_of(
    db: Connection, settings: Settings, why: dict[int, list[Reason]], limit: int | None = None
) -> list[dict[str, Any]]:
    """Those followed by number come first, with their twins; then the latest action is first."""
    first = [bill_id for bill_id, its in why.items() if its[0].entry.kind == "bill"]
    found = []
    for bill in rows(db, _SQL["bills"], {"ids": list(why), "first": first, "limit": limit and max(limit, len(first))}):
        best = why[bill["id"]][0]
        own = best.entry if best.entry.bill_id == bill["id"] else None
        found.append(
            {
                "state": bill["jurisdiction"].upper(),
                "session": bill["session"],
                "bill": bill["identifier"],
                "title": bill["title"],
                "status": "Removed by its source" if bill["hidden"] else labels.status(bill["status"]),
                "last_action_date": bill["last_action_date"],
                "last_action": bill["last_action"],
                "note": own and own.note,
                "why": "; ".join(dict.fromkeys(map(str, why[bill["id"]]))),
                "link": link_to(settings, address_of(bill["id"], bill), bill["url"]),
                "bill_id": bill["id"],
                "entry": own and own.id,
            }
        )
    return found


def table_of(bills: list[dict[str, Any]], entries: list[Entry]) -> list[list[Any]]:
    """The rows under `CSV_COLUMNS`, with the bills that are waited for."""
    awaited = [
        {"state": (entry.state or "").upper(), "session": entry.awaited_in, "bill": entry.identifier}
        | {"status": "Not filed yet", "note": entry.note, "why": "by number"}
        for entry in entries
        if entry.kind == "bill" and not entry.bill_id
    ]
    return [[row.get(name) for name in CSV_COLUMNS] for row in (*bills, *awaited)]
