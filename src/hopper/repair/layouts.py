"""An operator's decisions on layouts: accept, reject and roll back."""

from collections.abc import Sequence
from contextlib import suppress

from hopper.core.errors import BadInput, Refused, UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import repair_queue, selectors
from hopper.db.connection import Connection, connect, lock_until_commit
from hopper.db.repair_queue import QueuedPage
from hopper.db.selectors import Status, StoredLayout
from hopper.ingest.defined import live_layouts, recall_from
from hopper.ingest.trial import defined_named
from hopper.pipeline.retry import retry_failures
from hopper.sourcekit.site_layouts import Layout
from hopper.sources.defined.pages import read_page
from hopper.sources.defined.reading import extractions, is_current, unread
from hopper.sources.defined.source import DefinedSource


def free_name(db: Connection, source: str) -> str:
    taken = {row.layout.name for row in selectors.history(db, source)}
    return next(name for number in range(1, len(taken) + 2) if (name := f"repair-{number}") not in taken)


def is_read(db: Connection, source: DefinedSource, live: Sequence[Layout], queued: QueuedPage) -> bool:
    with suppress(BadInput):
        page = read_page(repair_queue.body(db, queued.failure_id), queued.url)
        recall = recall_from(db, source.name) if is_current(queued.url) else None
        return not unread(extractions(source.definition, live, page, recall))
    return False


def stored(db: Connection, id_: int) -> StoredLayout:
    if not (row := next((row for row in selectors.history(db) if row.id == id_), None)):
        raise UsageError(f"There is no layout {id_}. See `hopper repair list`.")
    return row


def accept(settings: Settings, id_: int) -> list[Outcome]:
    """Makes a proposed, rejected or rolled-back layout live, and replays the pages that it reads."""
    with connect(settings) as db:
        source = defined_named(settings, stored(db, id_).source)
        _change(db, id_, ("proposed", "rejected", "retired"), "live", "accepted by an operator")
        live = live_layouts(db, source)
        ids = [page.failure_id for page in repair_queue.open_pages(db, source.name) if is_read(db, source, live, page)]
    return retry_failures(settings, ids) if ids else []


def reject(settings: Settings, id_: int) -> str:
    with connect(settings) as db:
        _change(db, id_, ("proposed",), "rejected", "rejected by an operator")
    return f"Layout {id_} is rejected, and will not be proposed again. Its pages stay in the queue."


def roll_back(settings: Settings, id_: int) -> str:
    with connect(settings) as db:
        source = _change(db, id_, ("live",), "retired", "rolled back by an operator").source
    return (
        f"Layout {id_} is rolled back. What it read stays until another layout reads those pages: "
        f"`hopper ingest {source}` queues them again."
    )


def _change(db: Connection, id_: int, allowed: tuple[Status, ...], status: Status, note: str) -> StoredLayout:
    with db.transaction():
        lock_until_commit(db, "selectors")
        row = stored(db, id_)
        if row.status not in allowed:
            raise Refused(f"Layout {id_} is {row.status}, not {' or '.join(allowed)}. See `hopper repair list`.")
        live = selectors.history(db, row.source, "live")
        if live == [row]:
            raise Refused(f"Layout {id_} is the only live one of {row.source}. Add or accept another first.")
        if status == "live" and any(other.layout.name == row.layout.name for other in live):
            raise Refused(f"A live layout is already named {row.layout.name}. Roll that one back first.")
        selectors.set_status(db, id_, status, note)
    return row
