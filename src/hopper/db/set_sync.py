"""Makes part of a table equal to another table, by sets, writing only the rows that differ."""

from collections.abc import Sequence
from typing import NamedTuple

from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, column


class Changes(NamedTuple):
    inserted: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0

    @property
    def rows(self) -> int:
        return self.inserted + self.updated + self.unchanged

    @property
    def any(self) -> bool:
        return bool(self.inserted or self.updated or self.removed)

    def count_in(self, outcome: Outcome, source: str, kind: str) -> None:
        outcome.count(source, kind, "inserted", times=self.inserted)
        outcome.count(source, kind, "updated", times=self.updated)
        outcome.count(source, kind, "unchanged", times=self.unchanged)
        # These were not read, so they are a kind of their own.
        outcome.count(source, f"removed_{kind}", "updated", times=self.removed)


def plan_by_sets(db: Connection) -> None:
    """Until the transaction ends. Statistics take a scope that has just been filled for an empty one."""
    db.execute("SET LOCAL enable_nestloop = off")


def make_equal(db: Connection, table: str, within: str, wanted: str, key: Sequence[str], weight: str = "1") -> Changes:
    """The rows of `table` that meet the condition `within` become those of the table `wanted`.

    `weight` names a column, where one row stands for several in the counts. Call it inside a transaction.
    """
    columns = column(
        db, "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum", [wanted]
    )
    listed = ", ".join(columns)
    held = f"(SELECT {listed} FROM {table} WHERE {within})"
    same_key = " AND ".join(f"held.{name} = wanted.{name}" for name in key)
    of_held, of_wanted = (", ".join(f"{side}.{name}" for name in columns) for side in ("held", "wanted"))
    same = f"({of_held}) IS NOT DISTINCT FROM ({of_wanted})"
    plan_by_sets(db)
    db.execute(f"ANALYZE {wanted} ({', '.join(key)})")
    fates = db.execute(
        f"""
        SELECT CASE WHEN held.{key[0]} IS NULL THEN 'inserted' WHEN wanted.{key[0]} IS NULL THEN 'removed'
                    WHEN {same} THEN 'unchanged' ELSE 'updated' END,
               sum(coalesce(wanted.weight, held.weight))
        FROM (SELECT *, {weight} AS weight FROM {wanted}) wanted
        FULL JOIN (SELECT *, {weight} AS weight FROM {held} held) held ON {same_key} GROUP BY 1
        """
    )
    changes = Changes(**dict(fates))
    if changes.updated or changes.removed:
        db.execute(
            f"DELETE FROM {table} held WHERE {within} "
            f"AND NOT EXISTS (SELECT FROM {wanted} wanted WHERE {same_key} AND {same})"
        )
    if changes.inserted or changes.updated:
        missing = f"WHERE NOT EXISTS (SELECT FROM {held} held WHERE {same_key})" if changes.unchanged else ""
        db.execute(f"INSERT INTO {table} ({listed}) SELECT {listed} FROM {wanted} wanted {missing}")
    return changes
