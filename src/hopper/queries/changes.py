"""What changed, in the order in which it was committed."""

import re
from typing import Any

import sqlalchemy as sa

from hopper import sql
from hopper.core.phrases import counted
from hopper.db.connection import Connection, rows, value
from hopper.db.tables.bills import BILL_EVENTS, ENTITIES_BILLS
from hopper.db.tables.declaring import compiled
from hopper.queries import labels, paging
from hopper.queries.filters import BillFilter, Selection, choose
from hopper.queries.freshness import freshness
from hopper.queries.meeting_lines import line_of
from hopper.queries.parameters import BadParameter
from hopper.queries.replies import BillName, Change, Page

_SQL = sql.statements("reading")
_EVENT, _BILL = BILL_EVENTS.c, ENTITIES_BILLS.c
_NAME = _BILL["id", "jurisdiction", "session", "identifier"]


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
    chosen = choose(db, wanted, ENTITIES_BILLS)
    end = last_event(db, chosen)
    if cursor and not re.fullmatch("now|[0-9]{1,18}", cursor):
        raise paging.bad_cursor()
    after = end if cursor == "now" else int(cursor or 0)
    if after > end and after > value(db, _SQL["last_event_id_given"]):
        # It is from another database, or from before a restore. Obeyed, it would pass over the coming changes.
        raise BadParameter("cursor", "It is past this database's last change. Leave it out to start again.")
    if bill_id:
        followed_bill(db, bill_id)
    found = _read(db, _changes(chosen, bill_id, after, end).order_by(_EVENT.id).limit(limit))
    reached = found[-1].id if len(found) == limit else max(after, end)
    return Page[Change](items=found, next_cursor=str(reached), freshness=freshness(db, chosen.states))


def latest_changes(db: Connection, wanted: BillFilter, bill_id: int | None = None, limit: int = 100) -> list[Change]:
    """Newest first, without corrections."""
    chosen = choose(db, wanted, ENTITIES_BILLS)
    query = _changes(chosen, bill_id, 0, last_event(db, chosen)).where(~_EVENT.correction)
    return _read(db, query.order_by(_EVENT.id.desc()).limit(limit))


def _events(chosen: Selection, after: int, end: int, *columns: Any) -> sa.Select[Any]:
    events = chosen.query(*columns).join(BILL_EVENTS, _EVENT.bill_id == _BILL.id)
    return events.where(_EVENT.id > after, _EVENT.id <= end)


def _changes(chosen: Selection, bill_id: int | None, after: int, end: int) -> sa.Select[Any]:
    """Of a hidden bill, a reader learns only that it was hidden."""
    title = sa.case((~_BILL.hidden, _BILL.title)).label("title")
    event = _EVENT.id.label("event_id"), *_EVENT["kind", "detail", "occurred_at", "correction"]
    query = _events(chosen, after, end, *_NAME, title, *event).where(~_BILL.hidden | (_EVENT.kind == "hidden"))
    return query if bill_id is None else query.where(_EVENT.bill_id == bill_id)


def _read(db: Connection, query: sa.Select[Any]) -> list[Change]:
    return [Change.model_validate(row | {"id": row["event_id"], "bill": row}) for row in rows(db, *compiled(query))]


def label(bill: BillName) -> str:
    return f"{bill.jurisdiction.upper()} {bill.identifier} ({bill.session})"


def describe(change: Change) -> str:
    detail = change.detail
    if change.kind == "status":
        return f"status changed from “{labels.status(detail['from'])}” to “{labels.status(detail['to'])}”"
    if change.kind == "actions" and (added := detail["to"] - detail["from"]) > 0:
        return counted(added, "new action")
    if change.kind == "meetings":
        return line_of(detail, change.bill.jurisdiction)
    events = {"created": "added", "hidden": "removed by its source", "restored": "restored"}
    return events.get(change.kind, f"{change.kind.replace('_', ' ')} changed")
