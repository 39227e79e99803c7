"""The layouts of registry sources, with their history. Rows are added and change status; none is deleted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import msgspec
from psycopg.types.json import Json, Jsonb

from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.db.connection import Connection, column, lock_until_commit, rows, value
from hopper.sourcekit.site_layouts import Layout, Selector
from hopper.sources.defined.crawl import PAGE_STAMPS

Origin = Literal["registry", "derived", "model", "operator"]
Status = Literal["live", "proposed", "rejected", "retired", "replaced"]


@dataclass(frozen=True)
class StoredLayout:
    id: int
    source: str
    layout: Layout
    origin: Origin
    status: Status
    evidence: dict[str, Any]
    #: Oldest first; each has `at`, `status` and `note`.
    history: list[dict[str, str]]
    created_at: datetime


def history(db: Connection, source: str | None = None, status: Status | None = None) -> list[StoredLayout]:
    """Oldest first."""
    query = (
        "SELECT * FROM scraper_selectors WHERE source = coalesce(%s, source) AND status = coalesce(%s, status) "
        "ORDER BY id"
    )
    return [_stored(**row) for row in rows(db, query, [source, status])]


def _stored(layout: str, fields: Any, **row: Any) -> StoredLayout:
    return StoredLayout(layout=Layout(layout, msgspec.convert(fields, dict[str, Selector])), **row)


def sources(db: Connection) -> list[str]:
    """Every defined source that has run, whether or not the registry still has it."""
    return column(db, "SELECT DISTINCT source FROM scraper_selectors ORDER BY 1")


def next_live(db: Connection, source: str, written: Sequence[Layout]) -> list[Layout]:
    """Those that are live after `follow_registry`: the registry's, then the others. So a repair evicts nothing."""
    known = history(db, source)
    rolled_back = [row.layout for row in known if row.origin == "registry" and row.status == "retired"]
    own = [layout for layout in written if layout not in rolled_back]
    names = {layout.name for layout in own}
    return own + [
        r.layout for r in known if r.status == "live" and r.origin != "registry" and r.layout.name not in names
    ]


def add(
    db: Connection,
    source: str,
    layout: Layout,
    origin: Origin,
    status: Status = "live",
    note: str = "",
    evidence: Mapping[str, Any] | None = None,
) -> int:
    """No two live layouts of a source may share a name."""
    id_: int = value(
        db,
        "INSERT INTO scraper_selectors (source, layout, fields, origin, status, evidence, history, created_at) "
        "VALUES (%s, %s, %s, %s, %s, %s, %s, %s) RETURNING id",
        [
            source, layout.name, Json(layout.fields), origin, status, Jsonb(evidence or {}), _event(status, note),
            clock.now(),
        ],
    )  # fmt: skip
    if status == "live":
        _fetch_again(db, source)
    return id_


def set_status(db: Connection, id_: int, status: Status, note: str = "") -> None:
    query = "UPDATE scraper_selectors SET status = %s, history = history || %s WHERE id = %s RETURNING source"
    if not (source := value(db, query, [status, _event(status, note), id_])):
        raise UsageError(f"There is no layout {id_}.")
    if status in ("live", "retired"):
        _fetch_again(db, source)


def _fetch_again(db: Connection, source: str) -> None:
    """Other layouts may read more from a page whose HEAD has not changed."""
    query = "UPDATE vendor_stamps SET stamp = '' WHERE source = %s AND starts_with(key, %s) AND stamp <> ''"
    db.execute(query, [source, PAGE_STAMPS])


def _event(status: Status, note: str) -> Jsonb:
    return Jsonb([{"at": clock.now().isoformat(), "status": status, "note": note}])


def follow_registry(db: Connection, source: str, layouts: Sequence[Layout]) -> None:
    """Records what is new or edited in the entry. One that was rolled back stays so until it is edited."""
    with db.transaction():
        lock_until_commit(db, "selectors")
        known = [row for row in history(db, source) if row.origin == "registry" and row.status != "replaced"]
        for row in known:
            if row.layout not in layouts:
                set_status(db, row.id, "replaced", "the registry entry changed")
        taken = {row.layout.name: row for row in history(db, source, "live")}
        for layout in layouts:
            if all(row.layout != layout for row in known):
                if layout.name in taken:
                    set_status(db, taken[layout.name].id, "replaced", "the registry entry took its name")
                add(db, source, layout, "registry")
