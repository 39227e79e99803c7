"""Keeps, beside a staged record, each earlier copy that is the newest to hold some part.

Which copies those are depends on the copies alone, not on the order in which they came.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from hopper import sql
from hopper.db.connection import Connection
from hopper.db.staging_tables import EARLIER, payload_of
from hopper.records.parts import parts_of
from hopper.sourcekit.formats import MALFORMED, NotPromotable, Shape


class Copy(NamedTuple):
    as_of: datetime
    copied_at: datetime
    content_hash: bytes
    #: Its staging id; 0 for one that has just been read.
    id: int
    json: bytes | str


def earlier_key(key: str, copy: Copy) -> str:
    return f"{key}{EARLIER}{copy.content_hash.hex()[:16]}"


def staged_copies(db: Connection, source: str, kind: str, keys: Collection[str]) -> dict[str, list[Copy]]:
    copies: dict[str, list[Copy]] = {key: [] for key in keys}
    for key, *copy in db.execute(
        sql.statements("staging")["copies"].format(kind=kind, payload=payload_of(kind)),
        {"keys": Jsonb(list(keys)), "source": source, "earlier": EARLIER},
    ):
        copies[key].append(Copy(*copy))
    return copies


def worth_keeping(shape: Shape, copies: list[Copy], standing: bytes) -> list[Copy]:
    """`standing` is the content hash of the copy that the record now is."""
    held: set[str] = set()
    kept = []
    for copy in sorted(copies, key=lambda copy: (copy.content_hash == standing, copy[:4]), reverse=True):
        with suppress(NotPromotable, *MALFORMED):
            parts = parts_of(shape.record(msgspec.json.decode(copy.json)))
            if parts - held and copy.content_hash != standing:
                kept.append(copy)
            held |= parts
    return kept
