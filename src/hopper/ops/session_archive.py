"""`hopper prune --archive`: moves a dormant session's staging to a file, and freezes the session."""

import gzip
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast
from uuid import uuid4

import msgspec
from psycopg.rows import dict_row

from hopper import sql
from hopper.core import clock, progress
from hopper.core.errors import BadInput, HopperError, Refused, UsageError
from hopper.core.jurisdictions import postal_code
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, column, connect, lock_until_commit, value
from hopper.db.staging_tables import payload_of, staged_kinds
from hopper.files import unpacking
from hopper.files.output_file import whole_file
from hopper.ingest import session_file
from hopper.ingest.session_file import Header, Origin, StagedRecord
from hopper.promote.frozen import thaw_command

_RECORDS_AT_A_TIME = 50
_SQL = sql.statements("archives")


@dataclass(frozen=True)
class _Session:
    id: int
    jurisdiction: str
    name: str
    dormant: bool

    def __str__(self) -> str:
        return f"{self.jurisdiction}/{self.name}"


def archive_session(
    settings: Settings, typed: str, folder: Path | None = None, dry_run: bool = False
) -> tuple[Outcome, Path | None]:
    """`typed` is STATE/SESSION. Returns the file too, if one was written. Archived records count as `updated`."""
    with connect(settings) as db:
        session = _find(db, typed)
        if dry_run:
            outcome = Outcome("all", "archive", dry_run=True)
            _account(outcome, _archivable(db, settings, session))
            return outcome, None
        path = None
        with ledger.recording(db, "all", "archive", str(session)) as outcome:
            with db.transaction():
                # Nothing may change between what is written and what is removed.
                lock_until_commit(db, "promote")
                lock_until_commit(db, "staging")
                held = _archivable(db, settings, session)
                path = _move_to_file(db, settings, session, folder, held.total())
            _account(outcome, held)
    return outcome, path


def _account(outcome: Outcome, held: Counter[tuple[str, str]]) -> None:
    for (source, kind), count in held.items():
        outcome.count(source, kind, "updated", times=count)


def _find(db: Connection, typed: str) -> _Session:
    place, _, name = typed.partition("/")
    if not (jurisdiction := postal_code(place)) or not name.strip():
        raise UsageError(f"--archive: {typed!r} is not STATE/SESSION. Name one as us/117 or ny/2021-2022.")
    asked = {"jurisdiction": jurisdiction, "name": name.strip()}
    for session_id, shared_name, dormant in db.execute(_SQL["sessions_named"], asked):
        return _Session(session_id, jurisdiction, shared_name, dormant)
    known = column(db, "SELECT name FROM sessions WHERE jurisdiction = %s ORDER BY start_year, name", [jurisdiction])
    remedy = f"Choose from {', '.join(known)}." if known else "None of its sessions has been promoted."
    raise UsageError(f"--archive: {jurisdiction} has no session {name!r}. {remedy}")


def _archivable(db: Connection, settings: Settings, session: _Session) -> Counter[tuple[str, str]]:
    """Refuses a session that is not ready. Returns how many records there are of each source and kind."""
    if command := thaw_command(db, settings, session.id):
        raise Refused(f"{session} is archived already. To archive it anew, first run `{command}`.")
    if not session.dormant:
        raise Refused(f"{session} is neither dormant nor closed. Archive it when `hopper status` shows it dormant.")
    held: Counter[tuple[str, str]] = Counter()
    for kind in staged_kinds(db, of_sessions=True):
        holdings = db.execute(_SQL["holdings"].format(table=f"{kind}_staging"), [session.id])
        for source, count, pending, failed in holdings:
            if pending:
                raise Refused(
                    f"{session} has {source} records that are not promoted yet. "
                    f"Run `hopper promote --state {session.jurisdiction}` first."
                )
            if failed:
                raise Refused(f"{session} has {source} records with open dead letters. See `hopper failures` first.")
            held[source, kind] = count
    if not held:
        raise Refused(f"{session} has nothing in staging, so there is nothing to archive.")
    return held


def _move_to_file(db: Connection, settings: Settings, session: _Session, folder: Path | None, total: int) -> Path:
    home = settings.hopper_home
    header = Header(session_file.VERSION, uuid4(), session.jurisdiction, session.name, clock.now())
    label = re.sub(r"[^a-z0-9]+", "-", str(session).lower()).strip("-")
    name = f"{label}-{header.archived_at:%Y%m%d}-{header.archive_id.hex[:8]}.jsonl.gz"
    path = (folder.expanduser().absolute() if folder else home / "archives") / name
    with whole_file(path) as stream:
        with gzip.open(stream, "wb", compresslevel=6) as packed:
            session_file.write(cast(IO[bytes], packed), header, _records(db, session, total))
        stream.seek(0)
        written = _verify(stream, path)
        removed = sum(
            value(db, _SQL["remove"].format(table=f"{kind}_staging"), [session.id])
            for kind in staged_kinds(db, of_sessions=True)
        )
        if written != removed:
            raise HopperError(f"{path} holds {written:,} of {removed:,} records. Nothing was removed: run it again.")
    db.execute(
        "INSERT INTO session_archives VALUES (%s, %s, %s, %s, %s)",
        [
            session.id,
            header.archive_id,
            str(path.relative_to(home) if path.is_relative_to(home) else path),
            removed,
            header.archived_at,
        ],
    )
    return path


def _records(db: Connection, session: _Session, total: int) -> Iterator[StagedRecord]:
    done = 0
    for kind in staged_kinds(db, of_sessions=True):
        query = _SQL["records"].format(
            table=f"{kind}_staging",
            session_year="s.session_year" if kind == "bill" else "NULL",
            payload=payload_of(kind),
        )
        with db.cursor(name="archive", row_factory=dict_row) as cursor:
            cursor.itersize = _RECORDS_AT_A_TIME
            for row in cursor.execute(query, [session.id]):
                origin = [row.pop(f"origin_{name}") for name in Origin.__struct_fields__]
                row |= {"origin": Origin(*origin) if any(origin) else None, "payload": msgspec.Raw(row["payload"])}
                yield StagedRecord(kind=kind, **row)
                done += 1
                progress.report(f"archive {session}", done, total)


def _verify(stream: IO[bytes], path: Path) -> int:
    """Reads the file as `import` will, and returns how many records it holds."""
    try:
        with gzip.open(stream) as unpacked:
            return sum(1 for _ in session_file.read(cast(IO[bytes], unpacked))[1])
    except (BadInput, *unpacking.DAMAGED) as error:
        raise HopperError(f"{path} does not read back ({error}). Nothing was removed: check the disk.") from None
