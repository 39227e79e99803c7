"""Lists of bills, and whole bills. Lists read the views; a whole bill is read as it stands now."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from hopper import sql
from hopper.db.connection import Connection, rows
from hopper.db.tables.declaring import compiled
from hopper.kinds.bills.parts import PARTS
from hopper.queries import paging
from hopper.queries.bill_parts import selecting
from hopper.queries.filters import BillFilter, Selection, choose, comes_after
from hopper.queries.freshness import freshness
from hopper.queries.parameters import checked_states
from hopper.queries.replies import WRITTEN_PARTS, Bill, Page, WholeBill
from hopper.queries.searching.ranking import Way

_SQL = sql.statements("reading")
#: Which of the ways to match, the last action's date or the score, and the bill's id.
_Key = tuple[int, date | int, int]


def list_bills(
    db: Connection, wanted: BillFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT
) -> Page[Bill]:
    """Latest action first; with `q`, the best match."""
    ids, next_cursor = page_of_bills(db, wanted, cursor, limit)
    items = [Bill(**row) for row in listed(db, list(ids))]
    return Page[Bill](items=items, next_cursor=next_cursor, freshness=freshness(db, checked_states(wanted.state)))


def page_of_bills(
    db: Connection, wanted: BillFilter, cursor: str | None, limit: int
) -> tuple[dict[int, Way | None], str | None]:
    """Each bill's id, in order, with the way in which it matched `q`; and the next cursor."""
    chosen = choose(db, wanted)
    ways: list[Way | None] = [*chosen.matches] or [None]
    after = paging.decode(cursor, tuple[int, date | int, int]) if cursor else None
    if after and not (0 <= after[0] < len(ways) and isinstance(after[1], int) == bool(chosen.matches)):
        raise paging.bad_cursor()
    keys: list[_Key] = []
    for match in range(after[0] if after else 0, len(ways)):
        if len(keys) <= limit:
            keys += _keys(db, chosen, match, after if after and after[0] == match else None, limit + 1 - len(keys))
    next_cursor = paging.encode(*keys[limit - 1]) if len(keys) > limit else None
    return {bill_id: ways[match] for match, _, bill_id in keys[:limit]}, next_cursor


def _keys(db: Connection, chosen: Selection, match: int, after: _Key | None, limit: int) -> list[_Key]:
    key = chosen.sort_key
    query = chosen.ranked(match) if chosen.matches else chosen.query(*key).order_by(*map(sa.desc, key))
    if after:
        query = query.where(comes_after(list(query.selected_columns), *after[1:]))
    return [(match, rank, bill_id) for rank, bill_id in db.execute(*compiled(query.limit(limit)))]


def listed(db: Connection, ids: Sequence[int]) -> list[dict[str, Any]]:
    """The fields of `Bill`, in the order of `ids`."""
    return rows(db, _SQL["listed"], [list(ids)])


def whole_bills(db: Connection, ids: Sequence[int], with_voters: bool = True) -> list[WholeBill]:
    """Leaves out those that are hidden or unknown. One statement reads them, so none is half promoted."""
    found = rows(db, _SQL["whole_bills"].format(parts=selecting(PARTS, WRITTEN_PARTS)), [with_voters, list(ids)])
    fresh = {state: freshness(db, [state]) for state in {row["jurisdiction"] for row in found}}
    return [WholeBill(**row, freshness=fresh[row["jurisdiction"]]) for row in found]


def whole_bill(db: Connection, bill_id: int) -> WholeBill | None:
    return next(iter(whole_bills(db, [bill_id])), None)
