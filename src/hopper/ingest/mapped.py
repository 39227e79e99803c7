"""`hopper import --map`: stages an old database's exports."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hopper import sql
from hopper.core import clock
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import column, connect, lock_until_commit
from hopper.files.documents import Document
from hopper.ingest.intake import Intake
from hopper.ingest.staging import record_key
from hopper.sourcekit.formats import Format, Piece, Raw
from hopper.sources import legacy
from hopper.sources.legacy.column_map import load_map
from hopper.sources.legacy.exports import KINDS, Exports

_SQL = sql.statements("legacy")
_CORRECTED = {"bill": _SQL["corrected_bill"], "text": _SQL["corrected_text"]}


def import_mapped(settings: Settings, path: Path, states: tuple[str, ...] = (), full: bool = False) -> Outcome:
    """`full` retires the rows that an earlier import took from these files, and that they no longer give."""
    column_map, files = load_map(path.expanduser())
    exports = Exports(column_map, files)
    with connect(settings) as db, ledger.recording(db, legacy.NAME, "import", ascii(path.name)[1:-1]) as outcome:
        for name, document in files.items():
            keys: list[str] = []
            source = replace(legacy.SOURCE, formats=(_noting(keys, exports.format_of(name)),))
            # What a file gives depends on the map and the other files, so its bytes alone never settle that.
            intake = Intake(db, settings, outcome, [source], skip_unchanged=False)
            try:
                reading = intake.take(document, expected_data=True, only_states=states)
            finally:
                intake.finish()
            if not reading.row:
                continue
            is_whole = not (reading.faults or reading.incomplete)
            with db.transaction():
                lock_until_commit(db, "staging")
                asked = {"url": reading.row.url, "states": list(states), "keys": keys}
                left = column(db, _SQL["left_over"].format(kind=KINDS[name]), asked)
                if left and name != "people":
                    corrected = column(db, _CORRECTED[KINDS[name]], {"left": left, "keys": keys})
                    db.execute(_SQL["retire"].format(kind=KINDS[name]), [clock.now(), corrected])
                    left = list(set(left) - set(corrected))
                if not left:
                    continue
                if full and is_whole:
                    db.execute(_SQL["retire"].format(kind=KINDS[name]), [clock.now(), left])
                    remedy = "They are retired, and the next `hopper promote` hides them."
                elif is_whole:
                    remedy = "They stay. If they were mistakes, import again with --full to retire them."
                else:
                    remedy = "They stay, since not every row could be read."
            outcome.warn(f"Rows of an earlier import that {document.name} no longer gives: {len(left):,}. {remedy}")
    return outcome


def _noting(keys: list[str], format_: Format) -> Format:
    def split(document: Document) -> Iterator[Piece]:
        for piece in format_.split(document):
            if isinstance(piece, Raw):
                keys.append(record_key(legacy.SOURCE.shapes[piece.shape], piece))
            yield piece

    return replace(format_, split=split)
