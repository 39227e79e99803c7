"""How a public table is declared. Its migration creates it, and a test holds the two together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ClauseElement, Column, DateTime, ForeignKey, MetaData, Table, make_url

METADATA = MetaData()
DIALECT = make_url("postgresql+psycopg://").get_dialect()(paramstyle="pyformat")  # type: ignore[call-arg]
Time = DateTime(timezone=True)


@dataclass(frozen=True)
class Facts:
    #: The heading that it stands under in the table reference.
    section: str
    #: How its rows are sorted in an export. A table without an order is not exported.
    order: str | None = None
    #: The columns that name what a row belongs to. An export takes the rows whose owner passes its filters.
    owner: str = ""
    #: The column that an export's `since` and `until` bound, where that is not its bill's last action.
    day: str | None = None
    #: True for federal money, where a state means the member's, the committee's or the place of the spending.
    by_place: bool = False
    #: True where promote writes it from staging alone, so that no order of loading may show in it.
    is_promoted: bool = False


@dataclass(frozen=True)
class Section:
    heading: str

    def table(self, name: str, **facts: Any) -> Callable[..., Table]:
        """Call the result with each column's type, or its foreign key, in the table's own order."""

        def with_columns(**columns: Any) -> Table:
            declared: list[Column[Any]] = [Column(column, kind) for column, kind in columns.items()]
            return Table(name, METADATA, *declared, info={"facts": Facts(self.heading, **facts)})

        return with_columns


def facts_of(table: Table) -> Facts:
    facts: Facts = table.info["facts"]
    return facts


def exportable() -> dict[str, Table]:
    return {name: table for name, table in METADATA.tables.items() if facts_of(table).order}


def compiled(query: ClauseElement) -> tuple[str, Mapping[str, Any] | None]:
    """Its text and its parameters, for psycopg to run."""
    written = query.compile(dialect=DIALECT, compile_kwargs={"render_postcompile": True})
    return str(written), written.params


def bill() -> ForeignKey:
    return ForeignKey("entities_bills.id")


def legislator() -> ForeignKey:
    return ForeignKey("entities_legislators.id")


def person() -> ForeignKey:
    return ForeignKey("people.slug")
