"""Documents that wait for the model. Adding one calls no model."""

import hashlib
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.outcome import Fate
from hopper.core.redaction import one_line
from hopper.db.connection import Connection, rows, value


def add(
    db: Connection, location: str, body: bytes, jurisdiction: str, session: str | None = None, letter: int | None = None
) -> Fate:
    """A document is queued again only if it has changed, or its session has."""
    is_new = value(
        db,
        sql.statements("repair")["queue_document"],
        [one_line(location, 2000), jurisdiction, session, hashlib.sha256(body).digest(), body, letter, clock.now()],
    )
    return "unchanged" if is_new is None else "inserted" if is_new else "updated"


def listed(db: Connection, status: str | None = None) -> list[dict[str, Any]]:
    query = (
        "SELECT id, location, jurisdiction, session, status, bill, error, queued_at FROM extraction_queue "
        "WHERE status = coalesce(%s, status) ORDER BY id"
    )
    return rows(db, query, [status])


def whole(db: Connection, id_: int) -> dict[str, Any]:
    return rows(db, "SELECT * FROM extraction_queue WHERE id = %s", [id_])[0]


def finish(db: Connection, item: dict[str, Any], bill: str | None = None, error: str | None = None) -> None:
    """One that was queued again while the model read it stays pending."""
    db.execute(
        "UPDATE extraction_queue SET status = %s, bill = coalesce(%s, bill), error = %s "
        "WHERE id = %s AND sha256 = %s AND session IS NOT DISTINCT FROM %s",
        ["failed" if error else "done", bill, error and one_line(error), item["id"], item["sha256"], item["session"]],
    )


def requeue_failed(db: Connection) -> None:
    db.execute("UPDATE extraction_queue SET status = 'pending', error = NULL WHERE status = 'failed'")
