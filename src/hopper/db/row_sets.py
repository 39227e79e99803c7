"""Stages a complete row set in place of the last one of its scope, all or nothing."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from hopper import sql
from hopper.db.connection import Connection, lock_until_commit, value
from hopper.db.set_sync import Changes, make_equal
from hopper.sourcekit.row_sets import Row, RowSet, is_key

REPEATED = "it repeats the id of another row"
_SQL = sql.statements("row_sets")
# Control characters that no vendor means, so that whole chunks can be escaped at once.
_BETWEEN_CELLS, _BETWEEN_ROWS = "\x1f", "\x1e"
_ESCAPES = (("\\", "\\\\"), ("\n", "\\n"), ("\r", "\\r"), ("\0", ""), (_BETWEEN_ROWS, "\n"))


class Copy(NamedTuple):
    """One copy of a scope. The greater replaces the lesser."""

    as_of: datetime
    copied_at: datetime
    sha256: bytes

    @classmethod
    def of(cls, modified_at: datetime | None, copied_at: datetime, sha256: bytes) -> "Copy":
        """A zip's times go by two seconds, and 1980 is what it holds when it was given none."""
        as_of = modified_at if modified_at and modified_at.year != 1980 else copied_at
        return cls(as_of.replace(second=as_of.second // 2 * 2, microsecond=0), copied_at, sha256)


def lock(db: Connection, source: str) -> None:
    """Promote takes it too, so that it counts the very rows that it reads."""
    lock_until_commit(db, f"row_sets {source}")


def replace(
    db: Connection, source: str, row_set: RowSet, copy: Copy, raw_ingest_id: int | None, even_if_older: bool
) -> Changes | None:
    """None means that a newer copy is staged, and the row set has not been read."""
    table = row_set.table
    if table.partitioned and not value(db, "SELECT to_regclass(%s)", [part := f"{table.name}_{row_set.period}"]):
        # Apart from the rows, because it shuts readers out of the whole table.
        with db.transaction():
            lock(db, source)
            db.execute(f"CREATE TABLE IF NOT EXISTS {part} PARTITION OF {table.name} FOR VALUES IN ({row_set.period})")
    scope = {
        "source": source,
        "table": table.name,
        "format": row_set.format,
        "period": row_set.period,
        "part": row_set.part,
    }
    with db.transaction():
        lock(db, source)
        db.execute(_SQL["open"], scope | copy._asdict())
        [(pull_id, row_count, *staged)] = db.execute(_SQL["find"], scope)
        if copy < Copy(*staged) and not even_if_older:
            return None
        changes = _replace_rows(db, row_set, pull_id, is_first=not row_count)
        row_set.check_period(row_count, changes.removed)
        row_count += changes.inserted - changes.removed
        news = {"id": pull_id, "changed": changes.any, "raw_ingest_id": raw_ingest_id, "rows": row_count}
        db.execute(_SQL["close"], news | copy._asdict())
    return changes


def _replace_rows(db: Connection, row_set: RowSet, pull_id: int, is_first: bool) -> Changes:
    table, key = row_set.table, row_set.table.columns[0]
    within = f"pull_id = {pull_id} AND {table.period} = {row_set.period}"
    # With nothing to compare them with, the rows go straight to their table.
    target = table.name if is_first else "incoming"
    if not is_first:
        db.execute(f"CREATE TEMPORARY TABLE incoming (LIKE {table.name})")
    listed = ", ".join(("pull_id", table.period, *table.columns))
    with db.cursor() as cursor:
        with cursor.copy(f"COPY {target} ({listed}) FROM STDIN (DELIMITER E'\\x1f', NULL '')") as copy:
            for chunk in _copy_text(row_set, pull_id):
                copy.write(chunk)
        copied = cursor.rowcount
    row_set.check_sound(copied)
    if value(db, _SQL["count_keys"].format(table=target, key=key, within=within)) < copied:
        row_set.skipped[REPEATED] = db.execute(
            _SQL["drop_repeats"].format(table=target, key=key, within=within)
        ).rowcount
    if is_first:
        return Changes(inserted=copied - row_set.skipped[REPEATED])
    spared = 0
    if keys := [row.key for row in row_set.bad if row.key and is_key(row.key)]:
        spared = db.execute(_SQL["spare"].format(table=table.name, key=key, within=within), [keys]).rowcount
    changes = make_equal(db, table.name, within, "incoming", [key])
    db.execute("DROP TABLE incoming")
    # A spared row has been counted already, as quarantined.
    return changes._replace(unchanged=changes.unchanged - spared)


def _copy_text(row_set: RowSet, pull_id: int) -> Iterator[str]:
    start = f"{pull_id}{_BETWEEN_CELLS}{row_set.period}{_BETWEEN_CELLS}"
    separators = len(row_set.table.columns) + 1

    def joined(rows: list[Row]) -> str:
        return start + (_BETWEEN_ROWS + start).join(map(_BETWEEN_CELLS.join, rows)) + _BETWEEN_ROWS

    for rows in filter(None, row_set.chunks):
        text = joined(rows)
        if text.count(_BETWEEN_CELLS) != separators * len(rows) or text.count(_BETWEEN_ROWS) != len(rows):
            blanks = str.maketrans(_BETWEEN_CELLS + _BETWEEN_ROWS, "  ")
            text = joined([[cell.translate(blanks) for cell in row] for row in rows])
        for character, escaped in _ESCAPES:
            text = text.replace(character, escaped)
        yield text
