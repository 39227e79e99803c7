"""The run ledger: every step leaves a row, however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

import psycopg
from psycopg.types.json import Jsonb

from hopper.core import clock
from hopper.core.errors import HopperError, Refused, UsageError
from hopper.core.outcome import FATES, Outcome
from hopper.db.connection import Connection, rows

# A run holds the advisory lock (this, its id) while it lives, so a killed one can be told from a slow one.
_RUN_LOCKS = 0x484F50
_IS_DEAD = f"""
    status = 'running' AND NOT EXISTS (
        SELECT FROM pg_locks
        WHERE locktype = 'advisory' AND classid = {_RUN_LOCKS} AND objid::bigint = pipeline_runs.id
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
"""
_STATUS = f"CASE WHEN {_IS_DEAD} THEN 'interrupted' ELSE status END AS status"
_sequence: ContextVar[UUID | None] = ContextVar("sequence", default=None)
_flow_run: ContextVar[str | None] = ContextVar("flow run", default=None)


@contextmanager
def one_sequence(begun: UUID | None = None) -> Iterator[None]:
    """The steps recorded inside were started together. A sequence inside another is a part of it."""
    token = _sequence.set(begun or _sequence.get() or uuid4())
    try:
        yield
    finally:
        _sequence.reset(token)


@contextmanager
def in_flow_run(flow_run_id: str | None) -> Iterator[None]:
    token = _flow_run.set(flow_run_id)
    try:
        yield
    finally:
        _flow_run.reset(token)


def whereabouts() -> tuple[UUID | None, str | None]:
    """The sequence and the flow run, for `continuing` them in another process."""
    return _sequence.get(), _flow_run.get()


@contextmanager
def continuing(whereabouts: tuple[UUID | None, str | None]) -> Iterator[None]:
    with one_sequence(whereabouts[0]), in_flow_run(whereabouts[1]):
        yield


@contextmanager
def recording(db: Connection, source: str, step: str, scope: str = "") -> Iterator[Outcome]:
    """A failure or refusal ends in the outcome. Wrong usage, and any fault of Hopper's own, is recorded and raised."""
    outcome = Outcome(source, step)
    db.execute(f"UPDATE pipeline_runs SET status = 'interrupted' WHERE {_IS_DEAD}")
    [(outcome.run_id, _)] = db.execute(
        "INSERT INTO pipeline_runs (source, step, scope, started_at, sequence_id, flow_run_id) "
        f"VALUES (%s, %s, %s, %s, %s, %s) RETURNING id, pg_advisory_lock({_RUN_LOCKS}, id::integer)",
        [source, step, scope, clock.now(), _sequence.get() or uuid4(), _flow_run.get()],
    )
    try:
        yield outcome
    except Refused as refusal:
        outcome.refuse(str(refusal))
    except HopperError as error:
        outcome.fail(str(error))
        if isinstance(error, UsageError):
            _finish(db, outcome, outcome.status)
            raise
    except BaseException as error:
        outcome.fail(f"{type(error).__name__}: {error}")
        with suppress(psycopg.Error):
            _finish(db, outcome, "failed" if isinstance(error, Exception) else "interrupted")
        raise
    outcome.judge_quarantine()
    _finish(db, outcome, outcome.status)


def _finish(db: Connection, outcome: Outcome, status: str) -> None:
    db.execute(
        "UPDATE pipeline_runs SET source = %s, status = %s, finished_at = %s, counts = %s, problems = %s, "
        f"retry_at = NULL, warnings = %s, {', '.join(f'{fate} = %s' for fate in FATES)} WHERE id = %s",
        [
            outcome.source,
            status,
            clock.now(),
            Jsonb(outcome.rows()),
            outcome.problems,
            outcome.warnings,
            *(outcome.total(fate) for fate in FATES),
            outcome.run_id,
        ],
    )
    db.execute(f"SELECT pg_advisory_unlock({_RUN_LOCKS}, %s::integer)", [outcome.run_id])


def note_request_fault(db: Connection, cause: str | None, seconds: float) -> None:
    """The step that this connection records will ask again in that time. None says that the waiting is over."""
    db.execute(
        "UPDATE pipeline_runs SET problems = %s, retry_at = %s WHERE id IN (SELECT objid::bigint FROM pg_locks "
        f"WHERE locktype = 'advisory' AND classid = {_RUN_LOCKS} AND pid = pg_backend_pid())",
        [[cause], clock.now() + timedelta(seconds=seconds)] if cause else [[], None],
    )


def note_retry(db: Connection, run_id: int | None, seconds: float) -> None:
    """That run has failed, and its whole step will be tried again in that time."""
    db.execute(
        "UPDATE pipeline_runs SET retry_at = %s WHERE id = %s", [clock.now() + timedelta(seconds=seconds), run_id]
    )


def running(db: Connection) -> list[dict[str, Any]]:
    return rows(db, f"SELECT source, step, scope FROM pipeline_runs WHERE status = 'running' AND NOT ({_IS_DEAD})")


def last_runs(db: Connection) -> list[dict[str, Any]]:
    return rows(
        db,
        f"""
        SELECT id, source, step, scope, {_STATUS},
               started_at, finished_at, read, {", ".join(FATES)}, counts, problems, warnings
        FROM pipeline_runs
        WHERE id IN (SELECT max(id) FROM pipeline_runs GROUP BY source, step)
        ORDER BY id
        """,
    )


def steps_together(db: Connection, run_id: int | None = None, flow_run_id: str | None = None) -> list[dict[str, Any]]:
    """In order: the steps in the sequence of that run, or those of that flow run."""
    return rows(
        db,
        f"""
        SELECT id, source, step, scope, {_STATUS}, started_at, retry_at, flow_run_id::text, counts, problems, warnings
        FROM pipeline_runs
        WHERE id = %(run)s OR sequence_id = (SELECT sequence_id FROM pipeline_runs WHERE id = %(run)s)
           OR flow_run_id = %(flow_run)s
        ORDER BY id
        """,
        {"run": run_id, "flow_run": flow_run_id},
    )
