"""An operator's edits to watermarks. They are obeyed only backwards, since going forward would skip data."""

from datetime import datetime
from typing import NamedTuple

from hopper.db.connection import Connection, lock_until_commit

_OF_MARK = "source = %s AND step = %s AND scope = %s"


class StoredWatermark(NamedTuple):
    source: str
    step: str
    scope: str
    cursor: str
    block_cursor: str | None


def of_step(db: Connection, source: str, step: str) -> list[StoredWatermark]:
    query = "SELECT source, step, scope, cursor, block_cursor FROM poller_watermarks WHERE source = %s AND step = %s"
    return [StoredWatermark(*row) for row in db.execute(query, [source, step])]


def _time(cursor: str) -> datetime | None:
    try:
        return datetime.fromisoformat(cursor)
    except ValueError:
        return None


def obey_edit(db: Connection, mark: StoredWatermark, edited: str) -> tuple[str, str]:
    """Returns the cursor that now holds, and what became of the edit."""
    held, wanted = _time(mark.cursor), _time(edited)
    if held and wanted:
        # An edit with no offset is on the cursor's own clock.
        wanted = wanted.replace(tzinfo=held.tzinfo) if not (wanted.tzinfo and held.tzinfo) else wanted
        if wanted >= held:
            return mark.cursor, f"{edited} is not before {mark.cursor}, so it was ignored."
        cursor, note = wanted.isoformat(), f"rewound to {edited}."
    else:
        cursor, note = "", "it was edited, so everything is read again."
    with db.transaction():
        lock_until_commit(db, "staging")
        db.execute(f"UPDATE poller_watermarks SET cursor = %s WHERE {_OF_MARK}", [cursor, *mark[:3]])
    return cursor, note


def note_saved(db: Connection, mark: StoredWatermark, cursor: str) -> None:
    db.execute(f"UPDATE poller_watermarks SET block_cursor = %s WHERE {_OF_MARK}", [cursor, *mark[:3]])
