"""Keeps the fingerprints of each bill's current text, and reads them and the texts back."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from hopper import sql
from hopper.analysis.reuse.comparison import FEWEST_SHARED
from hopper.analysis.reuse.index import Index, Sketch
from hopper.analysis.reuse.shingles import FINGERPRINT, METHOD, Fingerprints, Shingled, plain
from hopper.core import progress
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, column, value

LOCK = "analyze reuse"
_SQL = sql.statements("reuse")
_TEXTS_AT_A_TIME = 200
_SKETCHES_AT_A_TIME = 5000


def index_texts(db: Connection, outcome: Outcome, full: bool = False) -> None:
    """Call it with `LOCK` held. Each batch commits, so a run that is stopped loses nothing."""
    due = column(db, _SQL["texts_to_index"], {"method": METHOD, "full": full})
    for start in range(0, len(due), _TEXTS_AT_A_TIME):
        progress.report("indexing texts", start, len(due))
        rows = []
        with db.cursor(binary=True) as cursor:
            for bill_id, event, digest, held, text in cursor.stream(
                _SQL["redlined_texts"], {"bills": due[start : start + _TEXTS_AT_A_TIME], "method": METHOD}
            ):
                shingled = Shingled(plain(text))
                if is_short := len(shingled.shingles) < FEWEST_SHARED:
                    outcome.count("all", "text", "skipped", "it is too short to match")
                else:
                    outcome.count("all", "text", "unchanged" if held == digest else "updated" if held else "inserted")
                rows.append((bill_id, event, digest, b"" if is_short else shingled.fingerprints.tobytes()))
        if rows:
            db.execute(_SQL["save_sketches"], [METHOD, *map(list, zip(*rows, strict=True))])


def sketches(db: Connection, bills: Sequence[int]) -> Iterator[list[Sketch]]:
    for start in range(0, len(bills), _SKETCHES_AT_A_TIME):
        found = db.execute(_SQL["sketches"], [bills[start : start + _SKETCHES_AT_A_TIME]], binary=True).fetchall()
        if found:
            yield [Sketch(bill_id, code, np.frombuffer(held, FINGERPRINT)) for bill_id, code, held in found]


def load_index(db: Connection, asked: Sequence[Fingerprints]) -> Index:
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        total = value(db, "SELECT coalesce(sum(length(fingerprints)), 0) FROM reuse_texts") // FINGERPRINT.itemsize
        return Index(sketches(db, column(db, "SELECT bill_id FROM reuse_texts ORDER BY 1")), total, asked)


def indexed_texts(db: Connection, bills: Collection[int]) -> Iterator[tuple[int, Shingled]]:
    """Leaves out a text that has changed since it was indexed. The next run takes it up."""
    found = db.execute(_SQL["indexed_texts"], [list(bills)], binary=True)
    return ((bill_id, Shingled(plain(text))) for bill_id, text in found)
