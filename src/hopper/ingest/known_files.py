"""The files of a state's last snapshot, by their fingerprints, so that one that comes again is only confirmed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, lock_until_commit
from hopper.db.staging_tables import EARLIER
from hopper.ingest.candidates import believable
from hopper.ingest.staging import Candidate
from hopper.records import BillKey
from hopper.sourcekit.snapshots import Skimmed, Snapshot

_SQL = sql.statements("snapshots")


class Repeat(NamedTuple):
    file: Skimmed
    kind: str
    format: str
    bill: BillKey
    as_of: datetime


class KnownFiles:
    """Only a cache: a record that changes gets a new id, so a file that names the old one is read again."""

    def __init__(self, db: Connection, source: str, snapshot: Snapshot) -> None:
        self._db, self._snapshot = db, snapshot
        self._place = {"source": source, "jurisdiction": snapshot.jurisdiction}
        #: By kind and fingerprint: staging ids.
        self._ids: dict[str, dict[bytes, int]] = defaultdict(dict)
        self._read: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        self.copied_at = clock.now()
        letters: dict[str, bool] = dict(db.execute(_SQL["open_letters"], {"inside": f"{snapshot.name}!"}))
        #: The subjects of the dead letters that know nothing but a file's name in an earlier snapshot.
        self.letters_of_files = [subject for subject, names_record in letters.items() if not names_record]
        self._letters_of_records = "".join(f"{subject} " for subject, names_record in letters.items() if names_record)

    def confirm(self) -> Iterator[Repeat]:
        """Dates anew the staged records that files repeat. It must come before any other file is staged."""
        for kind, fingerprints, ids in self._db.execute(_SQL["known"], self._place, binary=True).fetchall():
            known, repeats = dict(zip(fingerprints, ids, strict=True)), defaultdict(list)
            for file in self._snapshot.files:
                if staging_id := known.get(file.fingerprint):
                    repeats[staging_id].append(file)
            for staging_id, format_, session, identifier, as_of in self._confirm(kind, repeats):
                bill = BillKey(self._snapshot.jurisdiction, session, identifier)
                # Only a reading of a good copy closes the letter of a bad one.
                if self._letters_of_records and f" {bill} " in self._letters_of_records:
                    continue
                for file in repeats[staging_id]:
                    self._ids[kind][file.fingerprint or b""] = staging_id
                    yield Repeat(file, kind, format_, bill, as_of)

    def _confirm(self, kind: str, repeats: dict[int, list[Skimmed]]) -> list[tuple[int, str, str, str, datetime]]:
        now = self.copied_at
        stamps = {
            staging_id: max((believable(file.stamp, now) for file in files if file.stamp), default=None)
            for staging_id, files in repeats.items()
        }
        asked = self._place | {"stamps": Jsonb(list(stamps.items())), "copied_at": now, "earlier": EARLIER}
        with self._db.transaction():
            lock_until_commit(self._db, "staging")
            query = _SQL["confirm"].format(table=f"{kind}_staging", confirm=sql.statements("staging")["confirm_newer"])
            return self._db.execute(query, asked, binary=True).fetchall()

    def add(self, file: Skimmed, record: Candidate) -> None:
        if file.fingerprint:
            self._read[record.shape.kind].append((file.fingerprint.hex(), record.key, record.content_hash.hex()))

    def save(self) -> None:
        """Call it once the records are committed. A file that is not the staged copy of its record is left out."""
        for kind, read in self._read.items():
            query = _SQL["staged"].format(table=f"{kind}_staging")
            self._ids[kind].update(self._db.execute(query, self._place | {"read": Jsonb(read)}, binary=True))
        for kind, ids in self._ids.items():
            fingerprints = sorted(ids)
            known = {"kind": kind, "fingerprints": fingerprints, "ids": [ids[each] for each in fingerprints]}
            self._db.execute(_SQL["remember"], self._place | known)
