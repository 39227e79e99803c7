"""Pages that no live layout could read. Each is a dead letter, and leaves the queue when that is closed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, rows, value

Status = Literal["waiting", "review"]


@dataclass(frozen=True)
class QueuedPage:
    #: Its row in `scrape_failures`, which `ingest.replay` takes.
    failure_id: int
    source: str
    #: The page's address, or the path of an imported file.
    url: str
    #: The layout that came nearest, and why each of its failed fields did.
    layout: str
    failed: dict[str, str]
    status: Status
    note: str | None
    queued_at: datetime

    @property
    def why(self) -> str:
        return self.note or f"{', '.join(self.failed)} failed"


def add(db: Connection, subject: str, layout: str, failed: Mapping[str, str]) -> None:
    """Queues the open dead letter on this subject. A page in review stays there unless other fields fail now."""
    db.execute(
        sql.statements("repair")["queue_page"],
        [layout, Jsonb(failed), clock.now(), subject],
    )


def remove(db: Connection, subject: str) -> None:
    """For a page that now fails for a reason that no selector can mend."""
    db.execute(
        "DELETE FROM selector_repair_queue WHERE failure_id = "
        "(SELECT id FROM scrape_failures WHERE md5(subject) = md5(%s) AND resolved_at IS NULL)",
        [subject],
    )


def open_pages(db: Connection, source: str | None = None) -> list[QueuedPage]:
    query = (
        "SELECT q.* FROM selector_repair_queue q JOIN scrape_failures f ON f.id = q.failure_id "
        "WHERE f.resolved_at IS NULL AND q.source = coalesce(%s, q.source) ORDER BY q.failure_id"
    )
    return [QueuedPage(**row) for row in rows(db, query, [source])]


def body(db: Connection, failure_id: int) -> bytes:
    return value(db, "SELECT payload FROM scrape_failures WHERE id = %s", [failure_id]) or b""


def set_status(db: Connection, failure_ids: Collection[int], status: Status, note: str | None = None) -> None:
    db.execute(
        "UPDATE selector_repair_queue SET status = %s, note = %s WHERE failure_id = ANY(%s::bigint[])",
        [status, note, list(failure_ids)],
    )
