"""Streams a table's rows. Only those declared with an order can leave, so no payload, request or setting does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from hopper.core.errors import UsageError
from hopper.db.connection import Connection
from hopper.db.tables import exportable, facts_of
from hopper.db.tables.bills import BILL_SCORES, ENTITIES_BILLS
from hopper.db.tables.declaring import compiled
from hopper.db.tables.people import ENTITIES_LEGISLATORS, PEOPLE
from hopper.db.tables.views import MV_BILLS_LIST
from hopper.queries.addresses import fits_of, only_one
from hopper.queries.filters import BillFilter, Selection, choose
from hopper.queries.held_sessions import held_sessions
from hopper.queries.money import checked_places
from hopper.queries.parameters import BadParameter, checked_text

#: As they stand now, with what only the view knows.
_BILLS = (
    sa.select(ENTITIES_BILLS, *MV_BILLS_LIST.c["expired", "outcome_unknown"])
    .outerjoin(MV_BILLS_LIST)
    .where(~ENTITIES_BILLS.c.hidden)
    .subquery()
)
_SHORT_NAMES = {
    "bills": "entities_bills",
    "legislators": "entities_legislators",
    "organizations": "entities_organizations",
    "contributions": "campaign_contributions",
}


def _owners(table: sa.Table) -> dict[str, sa.Column[Any]]:
    if table is PEOPLE:
        return {"slug": ENTITIES_LEGISLATORS.c.people_slug}
    return {name: key.column for name in facts_of(table).owner.split() for key in table.c[name].foreign_keys}


def _holds_bills(table: sa.Table) -> bool:
    return table is ENTITIES_BILLS or any(_holds_bills(owner.table) for owner in _owners(table).values())


@dataclass(frozen=True)
class _Filters:
    chosen: Selection
    by_place: bool
    #: Whether they ask only what a row without a bill can answer: its state and its session.
    need_no_bill: bool

    def rows_of(self, table: sa.Table) -> sa.Subquery:
        """The rows that pass, which for most tables are those whose owner does."""
        rows = sa.select(table)
        if table is ENTITIES_BILLS:
            return rows.where(table.c.id.in_(self.chosen.query(_BILLS.c.id))).subquery()
        if not (owners := _owners(table)):
            return self._in_place(table).subquery()
        keys = {name: sa.select(self.rows_of(owner.table).c[owner.name]) for name, owner in owners.items()}
        rows = rows.where(sa.or_(*(table.c[name].in_(passing) for name, passing in keys.items())))
        if self.need_no_bill and {"jurisdiction", "session", "bill_id"} <= set(table.c.keys()):
            return rows.union_all(self._in_place(table).where(table.c.bill_id.is_(None))).subquery()
        return rows.subquery()

    def _in_place(self, table: sa.Table) -> sa.Select[Any]:
        rows, states = sa.select(table), self.chosen.states
        if "hidden" in table.c:
            rows = rows.where(~table.c.hidden)
        if self.by_place:
            places = checked_places(",".join(states))
            return rows.where(sa.func.lower(table.c.state).in_(places)) if places else rows
        rows = rows.where(table.c.jurisdiction.in_(states)) if states and "jurisdiction" in table.c else rows
        return rows.where(*self.chosen.in_sessions(table))


def _without_withheld_leans(scores: sa.Subquery) -> sa.Subquery:
    """The factors would give the side away too."""
    public = {name: sa.case((scores.c.withheld.is_(None), scores.c[name])) for name in ("model_score", "factors")}
    return sa.select(*(public.get(each.name, each).label(each.name) for each in scores.c)).subquery()


def _bill_named(db: Connection, typed: str, chosen: Selection) -> int:
    """The state and the session that were asked for serve a number that names none."""
    held = [
        each for each in chosen.held or held_sessions(db) if each.jurisdiction in chosen.states or not chosen.states
    ]
    if not (bill_id := only_one("bill", fits_of(db, checked_text("bill", typed), held))):
        raise BadParameter(
            "bill", f"No bill {typed!r} is held there. Write one as TX SB 2 2025, or see `hopper coverage`."
        )
    return bill_id


@contextmanager
def exported(
    db: Connection, table: str, wanted: BillFilter, bills: Sequence[str] = ()
) -> Iterator[tuple[dict[str, str], Iterator[tuple[Any, ...]]]]:
    """Gives the columns' types by name, and the rows, all as of one moment."""
    table = _SHORT_NAMES.get(table, table)
    if (declared := exportable().get(table)) is None:
        raise UsageError(f"{table!r} cannot be exported. Choose from {', '.join(sorted(exportable()))}.")
    if not _holds_bills(declared) and (bills or replace(wanted, state=None) != BillFilter()):
        raise UsageError(f"{table} holds no bills, so --state is its only filter. Leave the others out.")
    facts, first, last = facts_of(declared), wanted.since or date.min, wanted.until or date.max
    # Dates in the wrong order are left for `choose` to refuse.
    if by_own_day := bool(facts.day and (wanted.since or wanted.until) and first <= last):
        wanted = replace(wanted, since=None, until=None)
    chosen = choose(db, wanted, _BILLS)
    if bills:
        chosen.conditions.append(_BILLS.c.id.in_([_bill_named(db, typed, chosen) for typed in bills]))
    need_no_bill = not bills and replace(wanted, state=None, session=None) == BillFilter()
    rows = _Filters(chosen, facts.by_place, need_no_bill).rows_of(declared)
    if declared is BILL_SCORES:
        rows = _without_withheld_leans(rows)
    query = sa.select(rows).order_by(sa.text(facts.order or ""))
    if by_own_day:
        query = query.where(rows.c[facts.day or ""].between(first, last))
    with db.transaction(), db.cursor("export") as cursor:
        # One text can be megabytes long.
        cursor.itersize = 20 if table in ("bill_texts", "bill_versions") else 2000
        cursor.execute(*compiled(query))
        yield {each.name: each.type_display for each in cursor.description or ()}, iter(cursor)
