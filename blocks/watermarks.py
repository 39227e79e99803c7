"""Each watermark as a Prefect block, so that an operator can rewind a source in the UI."""

import hashlib
import re
from contextlib import suppress
from itertools import count
from typing import NamedTuple
from uuid import UUID

from prefect import get_client
from prefect.blocks.core import Block
from prefect.client.schemas.actions import BlockDocumentUpdate
from prefect.exceptions import ObjectNotFound
from pydantic import Field

from hopper.core.settings import Settings
from hopper.db import watermarks
from hopper.db.connection import connect, holding_lock
from hopper.ops.registered import PAGE


class Watermark(Block):
    """How far one step of a source has read. Set it back to read again from there; empty it to read all."""

    _block_type_name = "Watermark"
    _block_type_slug = "watermark"

    cursor: str = Field(default="", description="A time can be moved back. Any other edit means a full read.")


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")


def block_name(source: str, step: str, scope: str) -> str:
    plain = f"{source}-{step}-{scope}".strip("-")
    name = _slug(plain)
    # Two scopes must not share a block because their punctuation or case was dropped.
    return name if name == plain else f"{name}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}"


class _Shown(NamedTuple):
    id: UUID
    cursor: str


def _shown(prefix: str) -> dict[str | None, _Shown]:
    """The blocks whose names hold that, a page at a time. Loading each would cost a request, and store an event."""
    wanted = {
        "block_types": {"slug": {"any_": [Watermark.get_block_type_slug()]}},
        "block_documents": {"name": {"like_": prefix}},
        "limit": PAGE,
    }
    shown = {}
    with get_client(sync_client=True) as client:
        for offset in count(step=PAGE):
            page = client.request("POST", "/block_documents/filter", json=wanted | {"offset": offset}).json()
            for block in page:
                shown[block["name"]] = _Shown(block["id"], str(block["data"].get("cursor") or "").strip())
            if len(page) < PAGE:
                break
    return shown


def _show(name: str, cursor: str, block: _Shown | None) -> None:
    """`save` takes six requests, most of them to register the block's type again."""
    if block:
        with suppress(ObjectNotFound), get_client(sync_client=True) as client:
            client.update_block_document(block.id, BlockDocumentUpdate(data={"cursor": cursor}))
            return
    Watermark(cursor=cursor).save(name, overwrite=True)


def synchronise(settings: Settings, source: str, step: str, only_if_moved: bool = False) -> list[str]:
    """Takes up edits to a step's blocks, then saves its watermarks to them. Returns what the edits did."""
    notes = []
    with connect(settings) as db, holding_lock(db, f"watermarks {source} {step}"):
        marks = watermarks.of_step(db, source, step)
        marks = [mark for mark in marks if mark.cursor != mark.block_cursor or not only_if_moved]
        blocks = _shown(_slug(f"{source}-{step}")) if marks else {}
        for mark in marks:
            block = blocks.get(name := block_name(source, step, mark.scope))
            shown, cursor = block.cursor if block else None, mark.cursor
            # A block that this database never saved belongs to another one, and says nothing about it.
            if shown is not None and mark.block_cursor is not None and shown != mark.block_cursor:
                cursor, note = watermarks.obey_edit(db, mark, shown)
                notes.append(f"Watermark {name}: {note}")
            if shown != cursor:
                _show(name, cursor, block)
            if mark.block_cursor != cursor:
                watermarks.note_saved(db, mark, cursor)
    return notes
