"""Makes tables hold given rows, writing only what differs."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hopper.db.connection import Connection, copy_in, value

Row = tuple[Any, ...]
_BULK_ROWS = 500


@dataclass(frozen=True)
class Children:
    """A table whose rows belong to an owner, named by its first column, and are replaced as a set."""

    table: str
    columns: tuple[str, ...]

    def read(self, db: Connection, owners: Collection[Any]) -> dict[Any, set[Row]]:
        held: dict[Any, set[Row]] = defaultdict(set)
        if owners:
            query = f"SELECT {', '.join(self.columns)} FROM {self.table} WHERE {self.columns[0]} = ANY(%s)"
            for row in db.execute(query, [list(owners)]):
                held[row[0]].add(row[1:])
        return held

    def replace(
        self, db: Connection, wanted: Mapping[Any, Sequence[Row]], held: Mapping[Any, set[Row]] | None = None
    ) -> set[Any]:
        """Rows are given without their owner. Returns the owners whose rows changed."""
        held = self.read(db, wanted) if held is None else held
        changed = [owner for owner, rows in wanted.items() if (set(rows) != held[owner] if held.get(owner) else rows)]
        if outdated := [owner for owner in changed if held.get(owner)]:
            db.execute(f"DELETE FROM {self.table} WHERE {self.columns[0]} = ANY(%s)", [outdated])
        if count := sum(len(wanted[owner]) for owner in changed):
            with keys_trusted(db, self.table, count):
                copy_in(db, self.table, self.columns, ((owner, *row) for owner in changed for row in wanted[owner]))
        return set(changed)


@contextmanager
def keys_trusted(db: Connection, table: str, rows: int) -> Iterator[None]:
    """For many rows, skips the check of each one's foreign keys, which is half the database's work in a first load.

    The keys were read or written under the promote lock, in this transaction. The setting needs a privilege,
    and would silence an operator's own triggers, so it is used only where neither is in the way.
    """
    allowed = rows >= _BULK_ROWS and value(
        db,
        "SELECT has_parameter_privilege('session_replication_role', 'SET') "
        "AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = %s::regclass AND NOT tgisinternal "
        "AND tgname <> 'refresh_deleted_bills')",
        [table],
    )
    if allowed:
        db.execute("SET LOCAL session_replication_role = replica")
    yield
    if allowed:
        db.execute("SET LOCAL session_replication_role = DEFAULT")


def upsert(
    db: Connection,
    table: str,
    key: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    returning: Sequence[str] = (),
) -> list[Row]:
    """Returns, for each row that was new or different, its key and then the `returning` columns."""
    if not (rows := list(rows)):
        return []
    columns = list(rows[0])
    listed = ", ".join(columns)
    values = [name for name in columns if name not in key]
    db.execute(f"CREATE TEMPORARY TABLE incoming ON COMMIT DROP AS SELECT {listed} FROM {table} LIMIT 0")
    copy_in(db, "incoming", columns, (tuple(row.values()) for row in rows))
    old, new = (", ".join(f"{side}.{name}" for name in values) for side in (table, "excluded"))
    written = db.execute(
        f"""
        INSERT INTO {table} ({listed}) SELECT * FROM incoming
        ON CONFLICT ({", ".join(key)}) DO UPDATE SET ({", ".join(values)}) = ROW({new})
        WHERE ROW({old}) IS DISTINCT FROM ROW({new})
        RETURNING {", ".join([*key, *returning])}
        """
    ).fetchall()
    db.execute("DROP TABLE incoming")
    return written
