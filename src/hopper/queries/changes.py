"""What changed, in the order in which it was committed."""

import re
from typing import Any

from hopper import sql
from hopper.core.phrases import counted
from hopper.db.connection import Connection, rows, value
from hopper.queries import paging
from hopper.queries.filters import BadParameter, BillFilter, Selection, select
from hopper.queries.freshness import freshness
from hopper.queries.replies import BillName, Change, Page

_SQL = sql.statements("reading")


def last_event(db: Connection, chosen: Selection) -> int:
    """Words match only what has been indexed, so a later event must wait, or a cursor would pass it unseen."""
    indexed, any_event = "SELECT events_indexed FROM promote_state", "SELECT coalesce(max(id), 0) FROM bill_events"
    return int(value(db, indexed if chosen.uses_words else any_event))


def followed_bill(db: Connection, bill_id: int) -> BillName:
    """A hidden bill can still be followed, since it may be restored."""
    for row in rows(db, "SELECT id, jurisdiction, session, identifier FROM entities_bills WHERE id = %s", [bill_id]):
        return BillName(**row)
    raise BadParameter("bill", f"There is no bill {bill_id}. Look its id up in /api/bills.")


def changes(
    db: Connection,
    wanted: BillFilter,
    bill_id: int | None = None,
    cursor: str | None = None,
    limit: int = paging.DEFAULT_LIMIT,
) -> Page[Change]:
    """Oldest first. There is always a `next_cursor`, to ask again with later; `now` starts at the present."""
    chosen = select(db, wanted)
    end = last_event(db, chosen)
    if cursor and not re.fullmatch("now|[0-9]{1,18}", cursor):
        raise paging.bad_cursor()
    after = end if cursor == "now" else int(cursor or 0)
    if after > end and after > value(db, _SQL["last_event_id_given"]):
        # It is from another database, or from before a restore. Obeyed, it would pass over the coming changes.
        raise BadParameter("cursor", "It is past this database's last change. Leave it out to start again.")
    if bill_id:
        followed_bill(db, bill_id)
    found = _read(db, chosen, bill_id, "ASC", after=after, end=end, limit=limit, news_only=False)
    reached = found[-1].id if len(found) == limit else max(after, end)
    return Page[Change](items=found, next_cursor=str(reached), freshness=freshness(db, chosen.states))


def latest_changes(db: Connection, wanted: BillFilter, bill_id: int | None = None, limit: int = 100) -> list[Change]:
    """Newest first, without corrections."""
    chosen = select(db, wanted)
    return _read(db, chosen, bill_id, "DESC", after=0, end=last_event(db, chosen), limit=limit, news_only=True)


def _read(db: Connection, chosen: Selection, bill_id: int | None, order: str, **bounds: Any) -> list[Change]:
    query = _SQL["changes"].format(join=chosen.join, where=chosen.where, order=order)
    return [Change(**row) for row in rows(db, query, chosen.params | bounds | {"bill_id": bill_id})]


def label(bill: BillName) -> str:
    return f"{bill.jurisdiction.upper()} {bill.identifier} ({bill.session})"


def describe(change: Change) -> str:
    detail = change.detail
    if change.kind == "status":
        return f"status changed from {plain(detail['from'])} to {plain(detail['to'])}"
    if change.kind == "actions" and (added := detail["to"] - detail["from"]) > 0:
        return counted(added, "new action")
    events = {"created": "added", "hidden": "removed by its source", "restored": "restored"}
    return events.get(change.kind, f"{plain(change.kind)} changed")


def plain(code: str) -> str:
    return code.lower().replace("_", " ")
