"""Gathers records, raw bodies, dead letters and marks, and commits them together."""

import time
from collections import defaultdict
from datetime import datetime

from hopper.core.clock import EPOCH
from hopper.core.outcome import Outcome
from hopper.db import dead_letters
from hopper.db.connection import Connection, lock_until_commit
from hopper.db.dead_letters import Failure
from hopper.files.documents import MEGABYTE
from hopper.ingest import staging
from hopper.ingest.marks import Noted, StoredState, check_mark
from hopper.ingest.raw import RawRow, RawStore
from hopper.ingest.staging import Candidate
from hopper.sourcekit.steps import Due

_MAX_ITEMS = 2000
_MAX_BYTES = 16 * MEGABYTE
# Slow vendors fill a batch slowly, and what is not committed is fetched again after a crash.
_MAX_SECONDS = 5
OLDER = "older than the staged copy"


class Batch:
    def __init__(self, db: Connection, outcome: Outcome, raw_store: RawStore, stored: StoredState) -> None:
        self._db = db
        self._outcome = outcome
        self._raw_store = raw_store
        self._stored = stored
        self._open_failures = dead_letters.open_subjects(db)
        self._entries_by_document: dict[str, list[str]] = defaultdict(list)
        for subject in self._open_failures:
            self._entries_by_document[subject.rpartition(", entry ")[0]].append(subject)
        self._start()

    def _start(self) -> None:
        self._candidates: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
        self._raw_rows: dict[int, RawRow] = {}
        self._failures: dict[str, Failure] = {}
        self._mended: set[str] = set()
        self._marks: list[Noted] = []
        self._items = self._bytes = 0
        self._started = time.monotonic()

    def add_record(self, candidate: Candidate) -> None:
        self._candidates[candidate.source, candidate.shape.kind].append(candidate)
        self._grow(len(candidate.json))

    def add_raw(self, row: RawRow) -> None:
        self._raw_rows[row.id] = row
        self._grow(len(row.body or b""))

    def add_mark(self, noted: Noted) -> None:
        check_mark(noted.mark)
        self._marks.append(noted)
        self._grow(0)

    def add_failure(self, failure: Failure) -> None:
        self._failures[failure.subject] = failure
        self._open_failures[failure.subject] = failure.as_of
        self._grow(len(failure.payload or b""))

    @property
    def has_open_failures(self) -> bool:
        return bool(self._open_failures)

    def mend(self, subject: str, as_of: datetime = EPOCH) -> None:
        """Resolves the dead letter on this subject, unless what failed is newer than what has now been read."""
        if subject in self._open_failures and (self._open_failures[subject] or EPOCH) <= max(as_of, EPOCH):
            del self._open_failures[subject]
            self._mended.add(subject)
            self._grow(0)

    def mend_entries_of(self, document: str) -> None:
        """Entries that had no name are known only by their place in their document."""
        for subject in self._entries_by_document.pop(document, ()):
            self.mend(subject)

    def _grow(self, size: int) -> None:
        self._items += 1
        self._bytes += size

    def commit_if_full(self) -> None:
        if self._items >= _MAX_ITEMS or self._bytes >= _MAX_BYTES or time.monotonic() - self._started >= _MAX_SECONDS:
            self.commit()

    def commit(self) -> None:
        if not self._items:
            return
        judged: list[tuple[Candidate, staging.Verdict]] = []
        with self._db.transaction():
            lock_until_commit(self._db, "staging")
            self._raw_store.save(list(self._raw_rows.values()), self._outcome.run_id)
            for (source, kind), candidates in self._candidates.items():
                judged += zip(candidates, staging.stage(self._db, source, kind, candidates), strict=True)
            due = [
                Noted(new.source, Due(new.raw.bill, new.priority), None if new.from_file else new.fetched_at)
                for new, verdict in judged
                if new.shape.is_list_entry and verdict in ("inserted", "updated")
            ]
            self._stored.write(due + self._marks, self._outcome)
            dead_letters.resolve(self._db, self._mended - self._failures.keys())
            dead_letters.add(self._db, list(self._failures.values()))
        for candidate, verdict in judged:
            if verdict == "older":
                self._outcome.count(candidate.source, candidate.shape.kind, "skipped", OLDER)
            else:
                self._outcome.count(candidate.source, candidate.shape.kind, verdict)
        self._start()
