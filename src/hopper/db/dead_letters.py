"""Dead letters."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

from hopper import sql
from hopper.core import clock
from hopper.core.redaction import one_line
from hopper.db import repair_queue
from hopper.db.connection import Connection, rows, value


@dataclass
class Failure:
    source: str | None
    step: str
    stage: Literal["fetch", "file", "record", "promote"]
    location: str
    #: Names what failed. The same subject failing again is one letter, and succeeding resolves it.
    subject: str
    error: str
    payload: bytes | None = None
    raw_ingest_id: int | None = None
    staging_id: int | None = None
    #: The vendor's stamp on the record. An older copy does not make up for it.
    as_of: datetime | None = None
    #: For a page that needs other selectors: the nearest layout, and its failed fields.
    unmatched: tuple[str, dict[str, str]] | None = None


def add(db: Connection, failures: list[Failure]) -> None:
    db.cursor().executemany(
        sql.statements("staging")["add_dead_letter"],
        [
            asdict(failure)
            | {"error": one_line(failure.error), "location": one_line(failure.location), "now": clock.now()}
            for failure in failures
        ],
    )
    for failure in failures:
        if failure.unmatched:
            repair_queue.add(db, failure.subject, *failure.unmatched)
        elif failure.stage == "file":
            repair_queue.remove(db, failure.subject)


def open_subjects(db: Connection) -> dict[str, datetime | None]:
    """Each with its `as_of`."""
    return dict(db.execute("SELECT subject, as_of FROM scrape_failures WHERE resolved_at IS NULL"))


def count_open(db: Connection) -> int:
    return int(value(db, "SELECT count(*) FROM scrape_failures WHERE resolved_at IS NULL"))


def resolve(db: Connection, subjects: Collection[str]) -> None:
    if subjects:
        db.execute(
            "UPDATE scrape_failures SET resolved_at = %s WHERE resolved_at IS NULL AND subject = ANY(%s)",
            [clock.now(), list(subjects)],
        )


def resolve_fetches(db: Connection, source: str, step: str, scope: str) -> None:
    """A step that has now missed nothing has made up for what it missed before in that scope."""
    db.execute(
        "UPDATE scrape_failures SET resolved_at = %s WHERE resolved_at IS NULL AND stage = 'fetch' "
        "AND source = %s AND step = %s AND starts_with(subject, %s)",
        [clock.now(), source, step, fetch_subject(source, step, scope, "")],
    )
    # The records of a reply that came broken may have come since under another address, such as a zip's.
    db.execute(
        "UPDATE scrape_failures f SET resolved_at = %s FROM raw_ingest raw JOIN pipeline_runs run ON run.id = run_id "
        "WHERE resolved_at IS NULL AND stage = 'file' AND payload IS NULL AND raw.id = raw_ingest_id "
        "AND (run.source, run.step, run.scope) = (%s, %s, %s)",
        [clock.now(), source, step, scope],
    )


def fetch_subject(source: str, step: str, scope: str, what: str) -> str:
    return f"{source} {step} {scope}\n{what}"


def fetch_scope(source: str, step: str, subject: str) -> str:
    return subject.partition("\n")[0].removeprefix(f"{source} {step} ")


def dismiss(db: Connection, ids: Collection[int]) -> int:
    return db.execute(
        "UPDATE scrape_failures SET resolved_at = %s WHERE resolved_at IS NULL AND id = ANY(%s)",
        [clock.now(), list(ids)],
    ).rowcount


def list_open(db: Connection) -> list[dict[str, Any]]:
    return rows(
        db,
        "SELECT id, source, step, stage, location, error, retry_count, first_failed_at, last_failed_at "
        "FROM scrape_failures WHERE resolved_at IS NULL ORDER BY id",
    )
