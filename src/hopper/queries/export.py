"""Streams a table's rows. Only those declared with an order can leave, so no payload, request or setting does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import Column, Table

from hopper.core.errors import UsageError
from hopper.db.connection import Connection
from hopper.db.tables import METADATA, facts_of
from hopper.db.tables.bills import ENTITIES_BILLS
from hopper.db.tables.people import ENTITIES_LEGISLATORS, PEOPLE
from hopper.queries.filters import BillFilter, select
from hopper.queries.money import checked_places

_BILLS = (
    "SELECT b.id FROM (SELECT e.*, l.expired, l.outcome_unknown FROM entities_bills e "
    "LEFT JOIN mv_bills_list l USING (id)) b {join} "
    "WHERE NOT b.hidden AND {where}"
)
_IN_PLACE = "(%(places)s::text[] IS NULL OR lower(state) = ANY(%(places)s))"
_SHORT_NAMES = {
    "bills": "entities_bills",
    "legislators": "entities_legislators",
    "organizations": "entities_organizations",
    "contributions": "campaign_contributions",
}


def exportable() -> dict[str, Table]:
    return {name: table for name, table in METADATA.tables.items() if facts_of(table).order}


def _owners(table: Table) -> dict[str, Column[Any]]:
    return {name: key.column for name in facts_of(table).owner.split() for key in table.c[name].foreign_keys}


def _holds_bills(table: Table) -> bool:
    return table is ENTITIES_BILLS or any(_holds_bills(owner.table) for owner in _owners(table).values())


def _condition(table: Table, by_place: bool) -> str:
    """On the table under the alias `b`."""
    if table is ENTITIES_BILLS:
        return f"id IN ({_BILLS})"
    if table is PEOPLE:
        seated = _condition(ENTITIES_LEGISLATORS, by_place)
        return f"slug IN (SELECT people_slug FROM entities_legislators b WHERE {seated})"
    if owners := _owners(table):
        return " OR ".join(
            f"{name} IN (SELECT {owner.name} FROM {owner.table.name} b WHERE {_condition(owner.table, by_place)})"
            for name, owner in owners.items()
        )
    return ("NOT hidden AND " if "hidden" in table.c else "") + (_IN_PLACE if by_place else "{where}")


@contextmanager
def exported(
    db: Connection, table: str, wanted: BillFilter
) -> Iterator[tuple[dict[str, str], Iterator[tuple[Any, ...]]]]:
    """Gives the columns' types by name, and the rows, all as of one moment."""
    table = _SHORT_NAMES.get(table, table)
    if (declared := exportable().get(table)) is None:
        raise UsageError(f"{table!r} cannot be exported. Choose from {', '.join(sorted(exportable()))}.")
    if not _holds_bills(declared) and replace(wanted, state=None) != BillFilter():
        raise UsageError(f"{table} holds no bills, so --state is its only filter. Leave the others out.")
    chosen, facts = select(db, wanted), facts_of(declared)
    condition = _condition(declared, facts.by_place).format(join=chosen.join, where=chosen.where)
    query = f"SELECT * FROM {table} b WHERE {condition} ORDER BY {facts.order}"
    with db.transaction(), db.cursor("export") as cursor:
        # One text can be megabytes long.
        cursor.itersize = 20 if table in ("bill_texts", "bill_versions") else 2000
        cursor.execute(query, chosen.params | {"places": checked_places(",".join(chosen.states)) or None})
        yield {each.name: each.type_display for each in cursor.description or ()}, iter(cursor)
