"""`scoring_queue`, as one of several scorers sees it.

A bill belongs to the run in its `run_id` until that run lets go or dies. Promote may set it back to pending
meanwhile. It then stays pending whatever the run makes of it, and is read afresh once it is free.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import psycopg

from hopper import sql
from hopper.core.redaction import one_line
from hopper.db.connection import Connection, rows

MOST_ATTEMPTS = 3
# The order is worked out again after this many, so that a bill that moves during a long run goes ahead.
_BILLS_PER_LOOK = 200
_SQL = sql.statements("scoring")


class Claim(NamedTuple):
    bill_id: int
    name: str
    source: str
    attempts: int
    forced: bool


class Queue:
    def __init__(self, db: Connection, run_id: int | None, chosen: dict[str, Any]) -> None:
        self._db = db
        self._parameters = chosen | {"run_id": run_id}

    def _execute(self, statement: str, **parameters: Any) -> psycopg.Cursor[tuple[Any, ...]]:
        return self._db.execute(statement.format(chosen=_SQL["chosen"]), self._parameters | parameters)

    def __enter__(self) -> "Queue":
        self._execute(_SQL["release"])
        return self

    def __exit__(self, *_: object) -> None:
        # With the database gone, the next scorer does this.
        with suppress(psycopg.OperationalError):
            self._execute(_SQL["release"])

    def add_missing(self) -> None:
        self._execute(_SQL["add_missing"])

    def requeue(self, forced: bool, spare_published: bool) -> None:
        self._execute(_SQL["requeue"], forced=forced, spare_published=spare_published)

    def count_published(self) -> int:
        [(bills,)] = self._execute(_SQL["count_published"])
        return int(bills)

    def count_waiting(self) -> int:
        return self._execute(_SQL["waiting"], limit=None).rowcount

    def claims(self) -> Iterator[Claim]:
        while waiting := self._execute(_SQL["waiting"], limit=_BILLS_PER_LOOK).fetchall():
            for (bill_id,) in waiting:
                if row := self._execute(_SQL["claim"], bill_id=bill_id).fetchone():
                    yield Claim(*row)

    def count_attempt(self, claim: Claim, error: Exception) -> None:
        self._execute(_SQL["count_attempt"], bill_id=claim.bill_id, error=one_line(error))

    def finish(self, claim: Claim, failed: bool = False) -> None:
        self._execute(_SQL["finish"], bill_id=claim.bill_id, status="failed" if failed else "done")


def set_aside(db: Connection) -> list[dict[str, Any]]:
    return rows(db, _SQL["set_aside"])
