"""Reads a session archive back into staging, through the check of the content, and thaws its session."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from hopper import sql
from hopper.core import progress
from hopper.core.errors import BadInput
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, column, lock_until_commit, value
from hopper.files.documents import MEGABYTE, Document
from hopper.ingest import session_file, staging
from hopper.ingest.batch import OLDER
from hopper.ingest.session_file import Header, Origin, StagedRecord
from hopper.ingest.staging import Age, Candidate
from hopper.sourcekit.formats import Raw
from hopper.sourcekit.steps import Source
from hopper.sources.catalog import STAGED_ONLY

_BATCH_RECORDS = 2000
_BATCH_BYTES = 16 * MEGABYTE
_SQL = sql.statements("archives")


def thaw(
    db: Connection, outcome: Outcome, sources: Sequence[Source], document: Document, only_states: Collection[str]
) -> None:
    """Reads the file twice, so that one which is not whole stages nothing."""
    with document.open() as stream:
        header, records = session_file.read(stream)
        if only_states and header.jurisdiction not in only_states:
            for record in records:
                outcome.count(record.source, record.kind, "skipped", "in a state that was not asked for")
            return
        reader = _Reader(db, outcome, sources, header)
        total = reader.check(records)
    with document.open() as stream:
        done = 0
        for batch in _batches(session_file.read(stream)[1]):
            reader.stage(batch)
            done += len(batch)
            progress.report(f"thaw {header.jurisdiction} {header.session}", done, total)
    db.execute("DELETE FROM session_archives WHERE archive_id = %s", [header.archive_id])
    query = "SELECT file FROM session_archives JOIN sessions ON id = session_id WHERE jurisdiction = %s AND name = %s"
    if other := value(db, query, [header.jurisdiction, header.session]):
        outcome.warn(
            f"{header.jurisdiction} {header.session} stays frozen, as this is not the archive that froze it. "
            f"Import {other}."
        )


def _batches(records: Iterable[StagedRecord]) -> Iterator[list[StagedRecord]]:
    """Each of one source and kind."""
    batch: list[StagedRecord] = []
    size = 0
    for record in records:
        is_full = len(batch) == _BATCH_RECORDS or size > _BATCH_BYTES
        if batch and (is_full or (record.source, record.kind) != (batch[0].source, batch[0].kind)):
            yield batch
            batch, size = [], 0
        batch.append(record)
        size += len(record.payload)
    if batch:
        yield batch


class _Reader:
    """Stages without `Batch`, which would take each list entry for news and fetch its detail again."""

    def __init__(self, db: Connection, outcome: Outcome, sources: Sequence[Source], header: Header) -> None:
        self._db = db
        self._outcome = outcome
        self._shapes = {source.name: source.shapes for source in (*sources, *STAGED_ONLY.values())}
        self._header = header

    def check(self, records: Iterable[StagedRecord]) -> int:
        total = 0
        for record in records:
            if not (shape := self._shapes.get(record.source, {}).get(record.format)) or shape.kind != record.kind:
                raise BadInput(
                    f"it holds {record.source} records ({record.format}), which need an import "
                    "without --source, or a newer Hopper"
                )
            total += 1
        return total

    def stage(self, batch: list[StagedRecord]) -> None:
        db, source, kind = self._db, batch[0].source, batch[0].kind
        table = f"{kind}_staging"
        with db.transaction():
            lock_until_commit(db, "staging")
            if kind == "bill":
                self._apply_deletions(source, batch)
            # Had it stayed in staging, a retired record would have given way to any copy that came after.
            outdated = set(column(db, _SQL["published_again"].format(table=table), _retired(source, batch)))
            batch = [record for record in batch if record.record_key not in outdated]
            origins = {origin: self._raw_row(source, origin) for origin in {record.origin for record in batch}}
            verdicts = staging.stage(
                db, source, kind, [self._candidate(record, origins[record.origin]) for record in batch]
            )
            db.execute(_SQL["retire"].format(table=table), _retired(source, batch))
        self._outcome.count(source, kind, "skipped", OLDER, len(outdated) + verdicts.count("older"))
        for verdict in verdicts:
            if verdict != "older":
                self._outcome.count(source, kind, verdict)

    def _apply_deletions(self, source: str, batch: list[StagedRecord]) -> None:
        found = self._db.execute(_SQL["deletions"], [self._header.archive_id, source])
        deleted = {(session, identifier): retired_at for session, identifier, retired_at in found}
        for record in batch:
            record.retired_at = record.retired_at or deleted.get((record.session, record.identifier))

    def _raw_row(self, source: str, origin: Origin | None) -> int:
        return int(value(self._db, _SQL["origin"], {"source": source, **asdict(origin)})) if origin else 0

    def _candidate(self, record: StagedRecord, raw_ingest_id: int) -> Candidate:
        return Candidate(
            source=record.source,
            shape=self._shapes[record.source][record.format],
            raw=Raw(
                shape=record.format,
                payload={},
                jurisdiction=self._header.jurisdiction,
                session=record.session,
                identifier=record.identifier,
                session_year=record.session_year,
            ),
            key=record.record_key,
            json=bytes(record.payload),
            content_hash=record.content_hash,
            age=Age(record.as_of, record.copied_at),
            fetched_at=record.fetched_at,
            from_file=True,
            raw_ingest_id=raw_ingest_id,
            path_inside=record.path_inside,
        )


def _retired(source: str, batch: list[StagedRecord]) -> dict[str, Any]:
    retired = [record for record in batch if record.retired_at]
    return {
        "source": source,
        "keys": [record.record_key for record in retired],
        "times": [record.retired_at for record in retired],
        "hashes": [record.content_hash for record in retired],
    }
