"""Keeps each reply and file as it came, behind the check of its bytes."""

import hashlib
import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from psycopg.types.json import Jsonb

from hopper.core.errors import HopperError
from hopper.db.connection import Connection, column, copy_in, value
from hopper.files.documents import MEGABYTE, Document

_LARGEST_BODY_IN_DATABASE = MEGABYTE
_IDS_AT_A_TIME = 100

#: For each source and kind, how many records a document held; or how many it skipped, and why.
Contents = list[tuple[str, str, str, int]]


@dataclass(slots=True)
class RawRow:
    id: int
    url: str
    filter: str
    sha256: bytes
    size: int
    fetched_at: datetime
    body: bytes | None = None
    kept_file: str | None = None
    source: str | None = None
    contents: Contents | None = None
    saved: bool = False


def sha256_of(document: Document) -> bytes:
    digest = hashlib.sha256()
    with document.open() as stream:
        while chunk := stream.read(MEGABYTE):
            digest.update(chunk)
    return digest.digest()


def file_lock(name: str) -> str:
    """The advisory lock that a run shares, until it ends, to keep `prune` off a kept file."""
    # Files share their locks, since the server has room for only a few thousand.
    return f"hopper file {name[:2]}"


class RawStore:
    def __init__(self, db: Connection, home: Path) -> None:
        self._db = db
        self._folder = home / "files"
        self._spare_ids: list[int] = []

    def already_split(self, url: str, filter_: str, sha256: bytes) -> Contents | None:
        """The contents of the last reply to this request, if it had these bytes and was fully split."""
        contents: Contents | None = value(
            self._db,
            "SELECT CASE WHEN sha256 = %s THEN contents END FROM raw_ingest "
            "WHERE url = %s AND filter = %s ORDER BY id DESC LIMIT 1",
            [sha256, url, filter_],
        )
        return contents

    def new_row(self, document: Document, url: str, filter_: str, sha256: bytes, now: datetime) -> RawRow:
        if not self._spare_ids:
            self._spare_ids = column(
                self._db,
                "SELECT nextval('raw_ingest_id_seq') FROM generate_series(1, %s) ORDER BY 1 DESC",
                [_IDS_AT_A_TIME],
            )
        return RawRow(self._spare_ids.pop(), url, filter_, sha256, document.size, document.fetched_at or now)

    def keep_body(self, row: RawRow, document: Document) -> None:
        """Save the row again afterwards."""
        if document.size <= _LARGEST_BODY_IN_DATABASE:
            row.body = document.read()
        else:
            row.kept_file = self._keep(document, row.sha256.hex())

    def _keep(self, document: Document, name: str) -> str:
        self._db.execute("SELECT pg_advisory_lock_shared(hashtextextended(%s, 0))", [file_lock(name)])
        if not (self._folder / name).exists():
            try:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=self._folder) as unfinished, document.open() as stream:
                    with Path(unfinished, name).open("wb") as copy:
                        shutil.copyfileobj(stream, copy, MEGABYTE)
                    Path(unfinished, name).replace(self._folder / name)
            except OSError as error:
                raise HopperError(
                    f"Cannot keep a copy of {document.name} in {self._folder} ({error.strerror}). "
                    "Make room there, or move HOPPER_HOME."
                ) from None
        return name

    def save(self, raw_rows: list[RawRow], run_id: int | None) -> None:
        new, grown = [row for row in raw_rows if not row.saved], [row for row in raw_rows if row.saved]
        if new:
            copy_in(
                self._db,
                "raw_ingest",
                "id source url filter sha256 size fetched_at run_id body kept_file contents".split(),  # noqa: SIM905
                (
                    (r.id, r.source, r.url, r.filter, r.sha256, r.size, r.fetched_at, run_id, r.body,
                     r.kept_file, _json(r.contents))
                    for r in new
                ),
            )  # fmt: skip
        for row in grown:
            self._db.execute(
                "UPDATE raw_ingest SET source = %s, contents = %s, body = %s, kept_file = %s WHERE id = %s",
                [row.source, _json(row.contents), row.body, row.kept_file, row.id],
            )
        for row in raw_rows:
            row.saved, row.body = True, None

    def document(self, raw_ingest_id: int) -> Document | None:
        """A kept reply or file, if it is still there."""
        query = "SELECT url, body, kept_file FROM raw_ingest WHERE id = %s"
        for url, body, kept_file in self._db.execute(query, [raw_ingest_id]):
            if body is not None:
                return Document.of(url, body)
            if kept_file and (self._folder / kept_file).exists():
                return Document.at(self._folder / kept_file, url)
        return None


def _json(contents: Contents | None) -> Jsonb | None:
    return None if contents is None else Jsonb(contents)
