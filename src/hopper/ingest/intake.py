"""Takes in one file or reply at a time: keeps it, splits it, and accounts for everything inside."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

import msgspec

from hopper.core import clock
from hopper.core.errors import BadInput, Unmatched
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.outcome import FILE, Outcome
from hopper.core.phrases import counted
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.db import extraction_queue, row_sets
from hopper.db.connection import Connection
from hopper.db.dead_letters import Failure
from hopper.db.staging_tables import add_partitions
from hopper.files import unpacking
from hopper.files.documents import MAX_RECORD_BYTES, Document
from hopper.files.unpacking import Unreadable
from hopper.ingest import absences, privacy
from hopper.ingest.batch import OLDER, Batch
from hopper.ingest.candidates import age_of, candidate_from
from hopper.ingest.defined import with_live_layouts
from hopper.ingest.fields import FieldWatch
from hopper.ingest.known_bills import KnownBills
from hopper.ingest.known_files import KnownFiles
from hopper.ingest.marks import Noted, StoredState
from hopper.ingest.raw import RawRow, RawStore, sha256_of
from hopper.ingest.recognition import fault_in, recognise
from hopper.ingest.session_file import is_session_file
from hopper.ingest.session_readings import SessionReadings
from hopper.ingest.staging import Candidate
from hopper.ingest.thaw import thaw
from hopper.sourcekit.formats import MALFORMED, UNPLACED, Broken, Count, Format, Raw, Roster, Skipped, describe
from hopper.sourcekit.row_sets import RowSet, Unusable
from hopper.sourcekit.snapshots import Snapshot
from hopper.sourcekit.steps import Mark, Source
from hopper.sources.extracted import Unstructured

UNKNOWN = "not a format that Hopper reads"
_QUARANTINED = "It is quarantined: import a good copy, or see `hopper failures`."


@dataclass
class Reading:
    """How one file or reply went."""

    row: RawRow | None = None
    only_states: Collection[str] = ()
    contents: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    recognised: bool = False
    #: Part of it could not be read, so there may be records that nobody has seen.
    incomplete: bool = False
    #: Records or members that were quarantined, each with its payload.
    faults: int = 0
    #: Whether reading the same bytes again is sure to give the same records.
    self_contained: bool = True
    #: Its roster leaves somebody out, so the next reply must be read even if it is the same.
    awaits_second_reading: bool = False
    #: Some of it may name private people, so its bytes must not be kept.
    names_people: bool = False
    #: When it was fetched, or the outermost file was saved.
    copied_at: datetime | None = None
    last_record: Candidate | None = None


class Intake:
    def __init__(
        self,
        db: Connection,
        settings: Settings,
        outcome: Outcome,
        sources: Sequence[Source],
        stored: StoredState | None = None,
        skip_unchanged: bool = True,
    ) -> None:
        self._db = db
        self._outcome = outcome
        add_partitions(db, ((source.name, shape.kind) for source in sources for shape in source.shapes.values()))
        self._sources = sources = with_live_layouts(db, sources)
        self._shapes = {source.name: source.shapes for source in sources}
        self._skip_unchanged = skip_unchanged
        self._fields = FieldWatch()
        self._readings = SessionReadings()
        self._known = KnownBills(db)
        self.raw_store = RawStore(db, settings.hopper_home)
        self.batch = Batch(db, outcome, self.raw_store, stored or StoredState(db, outcome.step))
        # A Hopper that knows more formats must read the same bytes again.
        formats = sorted(f"{source.name} {format_.name}" for source in sources for format_ in source.formats)
        self._formats = hashlib.sha256(repr(formats).encode()).hexdigest()[:8]

    def finish(self) -> None:
        self.batch.commit()
        self._fields.save(self._db)
        self._readings.save(self._db)

    def take(
        self, document: Document | Unreadable | Snapshot, expected_data: bool, only_states: Collection[str] = ()
    ) -> Reading:
        """`expected_data` is for a reply, or a file named outright: not recognising it is then a failure."""
        reading = Reading(only_states=only_states)
        if isinstance(document, Snapshot):
            self._take_snapshot(document, reading)
            return reading
        if isinstance(document, Unreadable):
            self._lose(reading, document.name, document.cause)
            return reading
        try:
            sha256 = sha256_of(document)
        except OSError as error:
            self._lose(reading, document.name, f"it cannot be opened ({error.strerror})")
            return reading
        url = one_line(document.name, 2000)
        filter_ = " ".join([self._formats, *sorted(only_states), *map("=".join, sorted(document.hints.items()))])
        contents = self.raw_store.already_split(url, filter_, sha256) if self._skip_unchanged else None
        if contents is not None:
            for source, kind, reason, times in contents:
                self._outcome.count(source, kind, "skipped" if reason else "unchanged", reason, times)
            reading.recognised = True
            return reading

        row = reading.row = self.raw_store.new_row(document, url, filter_, sha256, clock.now())
        row.source = self._sources[0].name if len(self._sources) == 1 else None
        self.batch.add_raw(row)
        self.read(document, reading, expected_data)
        # Only now is it known what a bundle holds.
        if not (reading.names_people or (reading.incomplete and privacy.may_hide_people(document))):
            self.raw_store.keep_body(row, document)
        is_settled = not (reading.incomplete or reading.faults or reading.awaits_second_reading)
        if reading.recognised and reading.self_contained and is_settled:
            row.contents = [(*what, times) for what, times in reading.contents.items()]
        self.batch.add_raw(row)
        return reading

    def _take_snapshot(self, snapshot: Snapshot, reading: Reading) -> None:
        [source] = self._sources
        known = KnownFiles(self._db, source.name, snapshot)
        unread = {file.path: file for file in snapshot.files}
        # A file that is still bad fails again below, perhaps under its new name.
        for subject in known.letters_of_files:
            self.batch.mend(subject)
        repeats: Counter[str] = Counter()
        for file, kind, format_, bill, as_of in known.confirm() if self._skip_unchanged else ():
            del unread[file.path]
            repeats[kind] += 1
            if kind == "bill":
                self._readings.note(source.name, self._shapes[source.name][format_], bill, as_of)
        for kind, times in repeats.items():
            self._outcome.count(source.name, kind, "unchanged", times=times)
            self._outcome.by_state[kind, snapshot.jurisdiction, False] += times
            self._outcome.documents += times
        if unread:
            whole = Document.of(snapshot.name, snapshot.version.encode())
            reading.row = self.raw_store.new_row(
                whole, one_line(snapshot.name, 2000), "", sha256_of(whole), clock.now()
            )
            reading.row.source = source.name
            self.batch.add_raw(reading.row)
        for file, document in zip(unread.values(), snapshot.read(list(unread)), strict=True):
            if isinstance(document, Unreadable):
                self._lose(reading, document.name, document.cause)
                continue
            # It was copied just now, but that does not date it: the snapshot may be months old.
            document.modified_at, reading.last_record = known.copied_at, None
            self._read_member(document, reading, alone=False)
            if reading.last_record:
                known.add(file, reading.last_record)
        self.batch.commit()
        known.save()
        self._readings.save(self._db)

    def read(self, document: Document, reading: Reading, expected_data: bool) -> None:
        is_bundle = unpacking.is_bundle(document)
        reading.copied_at = document.fetched_at or document.modified_at
        for member in unpacking.unpack(document):
            if isinstance(member, Unreadable):
                self._lose(reading, member.name, member.cause)
            else:
                self._read_member(member, reading, expected_data and not is_bundle)
        if is_bundle and not reading.incomplete:
            if expected_data and not (reading.recognised or reading.faults):
                self._lose(reading, document.name, f"what it holds is {UNKNOWN}")
            else:
                self.batch.mend(one_line(document.name))

    def _read_member(self, document: Document, reading: Reading, alone: bool) -> None:
        source = None
        self._outcome.documents += 1
        # Where a list is broken, nobody can tell how many records went with it.
        is_one_record = not (document.name.lower().endswith(".csv") or document.head.startswith(("[", "- ")))
        try:
            if is_session_file(document):
                reading.recognised, reading.self_contained, is_one_record = True, False, False
                thaw(self._db, self._outcome, self._sources, document, reading.only_states)
            elif found := recognise(document, self._sources):
                source, format_ = found
                is_one_record = format_.holds_one_record
                reading.names_people |= format_.names_people
                self._split(source, format_, document, reading)
            else:
                if privacy.may_name_people(document):
                    reading.names_people, is_one_record = True, False
                self._pass_over(document, reading, alone)
            self.batch.mend(one_line(document.name))
        except Unstructured as pdf:
            extraction_queue.add(self._db, document.name, document.read(), pdf.jurisdiction)
            self._skip(reading, source.name if source else "", FILE, "a PDF, which waits for `hopper extract run`")
        except Unmatched as error:
            letter = self._letter(source, "file", document.name, error, document.read())
            letter.unmatched = error.layout, error.failed
            self._quarantine(reading, FILE, letter, "It waits for new selectors: see docs/sources/defined.md.")
            if not is_one_record:
                self._outcome.fail(f"Bills in {document.name} could not be read. See `hopper failures`.")
        except unpacking.DAMAGED as error:
            self._lose(reading, document.name, unpacking.damage(error))
        except Unusable as error:
            self._lose(reading, document.name, str(error), source, error.remedy)
        except MALFORMED as error:
            if alone or document.size > MAX_RECORD_BYTES or not is_one_record:
                self._lose(reading, document.name, describe(error), source)
            else:
                self._quarantine(reading, FILE, self._letter(source, "file", document.name, error, document.read()))

    def _pass_over(self, document: Document, reading: Reading, alone: bool) -> None:
        if fault := fault_in(document, alone):
            raise BadInput(fault)
        if alone:
            raise BadInput(f"it is {UNKNOWN}")
        self._skip(reading, "", FILE, UNKNOWN)
        if not re.search(r"(?i)(readme|licen[cs]e)[^/]*$|\.md$", document.name):
            self._outcome.warn(f"{document.name} was skipped: it is {UNKNOWN}. See docs/importing.md.")

    def _split(self, source: Source, format_: Format, document: Document, reading: Reading) -> None:
        reading.recognised = True
        reading.self_contained &= not format_.reads_neighbours or "!" in document.name
        if reading.row:
            reading.row.source = reading.row.source or source.name
        faults_before, number = reading.faults, 0
        marks: list[Mark] = []
        for number, piece in enumerate(format_.split(document), 1):
            match piece:
                case Raw():
                    self.stage(source, piece, document, reading)
                case Skipped():
                    self._skip(reading, source.name, piece.kind or FILE, piece.reason)
                case Broken():
                    where, error = f"{document.name}, entry {number}", BadInput(piece.error)
                    letter = self._letter(source, "record", where, error, _plain_json(piece.payload))
                    self._quarantine(reading, piece.kind or FILE, letter)
                case Roster() | Count():
                    marks.append(piece)
                case RowSet():
                    self._replace(source, piece, document, reading)
            self.batch.commit_if_full()
        if not (number or document.fetched_at):
            self._skip(reading, source.name, FILE, "it holds no records")
        # A roster with a hole in it would unseat somebody.
        if reading.faults == faults_before:
            self.batch.mend_entries_of(one_line(document.name))
            # To read a file again on purpose is to say that it is the one to go by.
            saved_at = document.modified_at if self._skip_unchanged else clock.now()
            for mark in marks:
                self.add_mark(Noted(source.name, mark, document.fetched_at or saved_at), reading)

    def add_mark(self, noted: Noted, reading: Reading) -> None:
        if isinstance(roster := noted.mark, Roster):
            self.batch.commit()
            if left_out := absences.newly_left_out(self._db, noted.source, roster):
                reading.awaits_second_reading = True
                doubt = " If this file is the older, import the newer with --full." * (roster.as_of == clock.EPOCH)
                self._outcome.warn(
                    f"{JURISDICTIONS[roster.jurisdiction]}: the list from {noted.source} lacks "
                    f"{counted(left_out, roster.kind)} of the last one. Nobody is removed for that alone.{doubt}"
                )
        self.batch.add_mark(noted)

    def stage(self, source: Source, raw: Raw, document: Document, reading: Reading) -> None:
        shape = self._shapes[source.name][raw.shape]
        if reading.only_states and raw.jurisdiction not in (*reading.only_states, UNPLACED):
            self._skip(reading, source.name, shape.kind, "in a state that was not asked for")
            return

        def name() -> str:
            return one_line(f"{raw.bill} {raw.key}" if raw.session or raw.identifier else raw.key, 200)

        def subject() -> str:
            return one_line(f"{source.name} {shape.name} {name()} {raw.session_year or ''}")

        def warn(line: str) -> None:
            self._outcome.warn(f"{document.name}, {name()}: {line}")

        raw_ingest_id = reading.row.id if reading.row else 0
        try:
            candidate = candidate_from(source, shape, raw, document, raw_ingest_id, self._known, warn)
        except MALFORMED as error:
            letter = self._letter(source, "record", f"{document.name}, {name()}", error, _plain_json(raw))
            letter.subject, letter.as_of = subject(), raw.stamp and age_of(raw, document).as_of
            self._quarantine(reading, shape.kind, letter)
            self._outcome.by_state[shape.kind, raw.jurisdiction, True] += 1
            return
        self._outcome.by_state[shape.kind, raw.jurisdiction, False] += 1
        self._fields.see(source.name, shape.name, raw.payload, len(candidate.json))
        reading.contents[source.name, shape.kind, ""] += 1
        if self.batch.has_open_failures:
            self.batch.mend(subject(), candidate.age.as_of)
        if shape.kind == "bill":
            self._readings.see(candidate)
        self.batch.add_record(candidate)
        reading.last_record = candidate

    def _replace(self, source: Source, row_set: RowSet, document: Document, reading: Reading) -> None:
        kind, row = row_set.table.kind, reading.row
        copy = row_sets.Copy.of(document.modified_at, reading.copied_at or clock.EPOCH, row.sha256 if row else b"")
        self.batch.commit()
        changes = row_sets.replace(
            self._db, source.name, row_set, copy, row.id if row else None, not self._skip_unchanged
        )
        if changes is None:
            read = sum(map(len, row_set.chunks))
            self._skip(reading, source.name, kind, OLDER, read + row_set.skipped.total() + len(row_set.bad))
            self._outcome.warn(f"{document.name} is {OLDER}. To go by it all the same, add --full.")
            return
        changes.count_in(self._outcome, source.name, kind)
        reading.contents[source.name, kind, ""] += changes.rows
        for reason, times in row_set.skipped.items():
            self._skip(reading, source.name, kind, reason, times)
        # Whatever the last row set of this scope could not read has gone with it.
        self.batch.mend_entries_of(row_set.name)
        for bad in row_set.bad:
            where = f"{document.name}, {bad.where}"
            letter = self._letter(source, "record", where, BadInput(bad.error), _plain_json(bad.payload))
            letter.subject = one_line(f"{row_set.name}, entry {bad.key or bad.where}")
            self._quarantine(reading, kind, letter)

    def _skip(self, reading: Reading, source: str, kind: str, reason: str, times: int = 1) -> None:
        reading.contents[source, kind, reason] += times
        self._outcome.count(source, kind, "skipped", reason, times)

    def _letter(
        self, source: Source | None, stage: Literal["file", "record"], where: str, error: Exception, payload: bytes
    ) -> Failure:
        name = source.name if source else None
        return Failure(name, self._outcome.step, stage, where, one_line(where), describe(error), payload)

    def _quarantine(self, reading: Reading, kind: str, letter: Failure, remedy: str = _QUARANTINED) -> None:
        reading.faults += 1
        letter.raw_ingest_id = reading.row.id if reading.row else None
        self._outcome.count(letter.source or "", kind, "quarantined")
        self._outcome.warn(f"{letter.location}: {letter.error}. {remedy}")
        self.batch.add_failure(letter)

    def _lose(self, reading: Reading, name: str, cause: str, source: Source | None = None, remedy: str = "") -> None:
        """A document that may hold records which nobody has seen. That always fails the run."""
        reading.incomplete = True
        if UNKNOWN in cause:
            remedy = "See docs/importing.md for the formats."
        elif "://" in name:
            remedy = "It will be fetched again on the next run."
        elif not remedy:
            remedy = "Import a good copy; whatever could be read is kept."
        self._outcome.count(source.name if source else "", FILE, "quarantined")
        self._outcome.fail(f"{name}: {cause}. {remedy}")
        row = reading.row
        self.batch.add_failure(
            Failure(
                row.source if row else None, self._outcome.step, "file", name, one_line(name), cause,
                raw_ingest_id=row.id if row else None,
            )
        )  # fmt: skip


def _plain_json(payload: Any) -> bytes:
    try:
        return json.dumps(msgspec.to_builtins(payload)).encode()
    except (TypeError, ValueError, RecursionError):
        return b""
