"""Each watermark as a Prefect block, so that an operator can rewind a source in the UI."""

import hashlib
import re
from itertools import count

from prefect import get_client
from prefect.blocks.core import Block
from pydantic import Field

from hopper.core.settings import Settings
from hopper.db import watermarks
from hopper.db.connection import connect, holding_lock

#: The most that a Prefect server gives at once.
_PAGE = 200


class Watermark(Block):
    """How far one step of a source has read. Set it back to read again from there; empty it to read all."""

    _block_type_name = "Watermark"
    _block_type_slug = "watermark"

    cursor: str = Field(default="", description="A time can be moved back. Any other edit means a full read.")


def block_name(source: str, step: str, scope: str) -> str:
    plain = f"{source}-{step}-{scope}".strip("-")
    name = re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
    # Two scopes must not share a block because their punctuation or case was dropped.
    return name if name == plain else f"{name}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}"


def _shown() -> dict[str | None, str]:
    """Every block's cursor, a page at a time. Loading each block would cost a request, and store an event."""
    shown: dict[str | None, str] = {}
    with get_client(sync_client=True) as client:
        for offset in count(step=_PAGE):
            page = client.read_block_documents_by_type(Watermark.get_block_type_slug(), offset, _PAGE)
            shown |= {block.name: str(block.data.get("cursor") or "").strip() for block in page}
            if len(page) < _PAGE:
                break
    return shown


def synchronise(settings: Settings, source: str, step: str, only_if_moved: bool = False) -> list[str]:
    """Takes up edits to a step's blocks, then saves its watermarks to them. Returns what the edits did."""
    notes = []
    with connect(settings) as db, holding_lock(db, f"watermarks {source} {step}"):
        marks = watermarks.of_step(db, source, step)
        marks = [mark for mark in marks if mark.cursor != mark.block_cursor or not only_if_moved]
        blocks = _shown() if marks else {}
        for mark in marks:
            shown = blocks.get(name := block_name(source, step, mark.scope))
            cursor = mark.cursor
            # A block that this database never saved belongs to another one, and says nothing about it.
            if shown is not None and mark.block_cursor is not None and shown != mark.block_cursor:
                cursor, note = watermarks.obey_edit(db, mark, shown)
                notes.append(f"Watermark {name}: {note}")
            if shown != cursor:
                Watermark(cursor=cursor).save(name, overwrite=True)
            if mark.block_cursor != cursor:
                watermarks.note_saved(db, mark, cursor)
    return notes
