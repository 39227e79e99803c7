"""Joins the vendor's tables into whole bills, in bounded memory."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

import msgspec

from hopper.core.errors import BadInput
from hopper.files.spreadsheets import FAULT
from hopper.sourcekit.formats import Json
from hopper.sources.openstates.tables import BILLS, CHILDREN, VOTES, Table

_PARENTS = {table.parent.dump_name for table in CHILDREN if table.parent}


class Join:
    """Gathers rows on disk, since the tables come one after another and may not fit in memory."""

    def __init__(self, db: sqlite3.Connection, organization_classes: Mapping[str, str]) -> None:
        self._db = db
        self._organization_classes = organization_classes
        db.executescript(
            """
            PRAGMA journal_mode = OFF;
            CREATE TABLE rows (tab, id, parent_tab, parent_id, field, body);
            CREATE INDEX parents ON rows (tab, id) WHERE id IS NOT NULL;
            """
        )

    def add(self, table: Table, rows: Iterable[Json]) -> None:
        parent = table.parent.dump_name if table.parent else ""
        has_children = table.dump_name in _PARENTS
        self._db.executemany(
            "INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?)",
            (
                (table.dump_name, row.get("id") if has_children else None, parent, row.pop(table.link, ""),
                 table.field, self._encode(row))
                for row in rows
            ),
        )  # fmt: skip

    def _encode(self, row: Json) -> bytes:
        if found := self._organization_classes.get(row.get("organization_id") or row.get("from_organization_id") or ""):
            row["organization_classification"] = found
        return msgspec.json.encode(row)

    def has(self, table: Table, id_: str) -> bool:
        query = "SELECT 1 FROM rows WHERE tab = ? AND id = ?"
        return self._db.execute(query, (table.dump_name, id_)).fetchone() is not None

    def bills(self) -> Iterator[Json]:
        """Each bill with all its rows nested in it. A fault in one of them is the bill's own."""
        self._db.execute("CREATE INDEX children ON rows (parent_tab, parent_id)")
        return (row for _, row in self._rows_under("", ""))

    def orphans(self) -> Iterator[tuple[str, Json]]:
        """Each id that rows belong to but no table holds, with those rows. Call it after `bills`."""
        for tab, id_ in self._db.execute(
            """
            SELECT parent_tab, parent_id FROM rows child WHERE parent_tab <> '' GROUP BY 1, 2
            HAVING NOT EXISTS (SELECT 1 FROM rows WHERE tab = child.parent_tab AND id = child.parent_id)
            """
        ):
            yield id_, self._filled({}, tab, id_)

    def _rows_under(self, tab: str, id_: str) -> Iterator[tuple[str, Json]]:
        query = "SELECT tab, id, field, body FROM rows WHERE parent_tab = ? AND parent_id = ?"
        for own_tab, own_id, field, body in self._db.execute(query, (tab, id_)):
            row = msgspec.json.decode(body)
            yield field, self._filled(row, own_tab, own_id) if own_id else row

    def _filled(self, row: Json, tab: str, id_: str) -> Json:
        for field, child in self._rows_under(tab, id_):
            row.setdefault(field, []).append(child)
            # A roll call is a record of its own, and is quarantined alone.
            if FAULT in child and not (tab == BILLS.dump_name and field == VOTES.field):
                row.setdefault(FAULT, child[FAULT])
        return row


@contextmanager
def joining(organizations: Iterable[Json]) -> Iterator[Join]:
    classes = {row["id"]: row["classification"] for row in organizations if row.keys() >= {"id", "classification"}}
    # With no name, SQLite makes a temporary file that even a killed process does not leave behind.
    with closing(sqlite3.connect("")) as db:
        try:
            yield Join(db, classes)
        except sqlite3.OperationalError as error:
            raise BadInput(f"its tables cannot be joined in TMPDIR, which may need more room ({error})") from None
