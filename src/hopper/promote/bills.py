"""Promotes staged bills, session by session, behind the gates."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hopper import sql
from hopper.core import progress
from hopper.db.connection import value
from hopper.db.staging_tables import staged_kinds
from hopper.files.documents import MEGABYTE
from hopper.kinds.bills.parts import PARTS
from hopper.kinds.people.linking import Directory, SessionLinker, load_directory
from hopper.kinds.sessions import Session
from hopper.promote.bill_batch import BillBatch
from hopper.promote.confirmations import confirm_sessions, refresh_bills_seen_again
from hopper.promote.frozen import skip_if_frozen, thaw_command
from hopper.promote.gates import check_offices, has_had_members, no_members, with_members
from hopper.promote.job import MAX_REMOVED_SHARE, SAFETY_MAXIMUM, Job
from hopper.promote.placing import place_by_vendor_id
from hopper.promote.sessions import close_sessions, map_new_sessions

HELD = "held until --force"
_BATCH_BILLS = 1000
_BATCH_BYTES = 16 * MEGABYTE
_SQL = sql.statements("bills")


class _Waiting(NamedTuple):
    identifier: str
    size: int
    needs_members: bool


def promote_bills(job: Job) -> None:
    db, options = job.db, job.options
    check_offices(db)
    kinds = staged_kinds(db, of_sessions=True)
    with db.transaction():
        job.lock()
        place_by_vendor_id(job)
        map_new_sessions(db, job.catalog, options.all_staging)
        refresh_bills_seen_again(db)
        for kind in kinds:
            db.execute(_SQL["queue_confirmed"].format(table=f"{kind}_staging"))
    seated = with_members(db)
    sessions = _sessions_with_work(job, job.sources, job.jurisdictions, options.session_year)
    if not sessions and not has_had_members(db, job.jurisdictions):
        job.outcome.refuse(no_members(job, job.jurisdictions))
    promoter = _Promoter(job)
    allowance = limit = options.limit or SAFETY_MAXIMUM
    left_over = 0
    analyse = cache(lambda: [db.execute(_SQL["analyse_staging"].format(table=f"{kind}_staging")) for kind in kinds])
    for session in sessions:
        if skip_if_frozen(job, session):
            continue
        waiting = _waiting(job, session, job.sources)
        if session.jurisdiction not in seated and any(bill.needs_members for bill in waiting):
            job.outcome.refuse(no_members(job, [session.jurisdiction]))
            waiting = [bill for bill in waiting if not bill.needs_members]
        if len(waiting) > _BATCH_BILLS:
            analyse()
        promoter.promote(session, waiting[:allowance])
        if options.all_staging:
            # Nothing else would remember which bills the rebuild has not reached.
            db.execute(_SQL["queue_rest"], [session.id, [bill.identifier for bill in waiting[allowance:]]])
        left_over += len(waiting[allowance:])
        allowance -= len(waiting[:allowance])
    if left_over:
        name = "--limit" if options.limit else "the safety maximum"
        job.outcome.warn(
            f"Stopped at {name} of {limit:,} bills, with {left_over:,} to go. Run `hopper promote` for more."
        )
    with db.transaction():
        job.lock()
        close_sessions(db)
        confirm_sessions(db)


def relink_bills(job: Job, jurisdictions: list[str]) -> None:
    """Merges again the bills that a change of members has queued, and no others."""
    promoter = _Promoter(job)
    for session in _sessions_with_work(job, [], jurisdictions, None):
        promoter.promote(session, _waiting(job, session, []))


def _sessions_with_work(job: Job, sources: list[str], jurisdictions: list[str], year: int | None) -> list[Session]:
    asked = {"all": job.options.all_staging, "sources": sources, "jurisdictions": jurisdictions, "year": year}
    return [Session(*row) for row in job.db.execute(_SQL["sessions_with_work"], asked)]


def _waiting(job: Job, session: Session, sources: list[str]) -> list[_Waiting]:
    asked = {
        "all": job.options.all_staging,
        "sources": sources,
        "session_id": session.id,
        "jurisdiction": session.jurisdiction,
        "excluded": job.excluded_in(session.jurisdiction),
        "links_only": not sources or job.options.only is not None,
        "only": job.options.only and list(job.options.only),
    }
    return [_Waiting(*row) for row in job.db.execute(_SQL["bills_with_work"], asked)]


def _batches(waiting: list[_Waiting]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for bill in waiting:
        if batch and (len(batch) == _BATCH_BILLS or size + bill.size > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(bill.identifier)
        size += bill.size
    if batch:
        yield batch


class _Promoter:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._directory: Directory | None = None
        self._coverage_changed = False

    def promote(self, session: Session, waiting: list[_Waiting]) -> None:
        """Bills that would lose rows wait until the session's whole loss is known; the rest never wait."""
        job, of_session = self._job, {"session_id": session.id}
        self._coverage_changed = False
        shrinking = self._run(session, waiting, may_shrink=job.options.force)
        if shrinking:
            lost = sum(shrinking.values(), Counter[str]())
            totals = {
                part: value(job.db, _SQL["session_total"].format(table=part.table.name), of_session)
                for part in PARTS
                if lost[part.name]
            }
            excess = [
                f"{lost[part.name]:,} of {total:,} {part.held_if_losing}"
                for part, total in totals.items()
                if lost[part.name] > MAX_REMOVED_SHARE * total
            ]
            if excess:
                job.outcome.count(job.outcome.source, "bill", "skipped", HELD, len(shrinking))
                job.outcome.refuse(
                    f"{session}: {len(shrinking):,} bills are held, as they would lose {' and '.join(excess)}. "
                    f"If the vendor is right, run `hopper promote --state {session.jurisdiction} --force`."
                )
            else:
                self._run(session, [bill for bill in waiting if bill.identifier in shrinking], may_shrink=True)
        if self._coverage_changed:
            job.db.execute(_SQL["measure_coverage"], of_session)

    def _run(self, session: Session, waiting: list[_Waiting], may_shrink: bool) -> dict[str, Counter[str]]:
        job = self._job
        shrinking: dict[str, Counter[str]] = {}
        linker: SessionLinker | None = None
        done = 0
        for identifiers in _batches(waiting):
            with job.db.transaction():
                job.lock()
                if thaw_command(job.db, job.settings, session.id):
                    return {}
                directory = self._current_directory(session.jurisdiction)
                if not linker or linker.directory is not directory:
                    linker = SessionLinker(directory, session)
                batch = BillBatch(job, session, linker, identifiers)
                shrinking |= batch.promote(may_shrink)
            self._coverage_changed |= batch.changed_coverage
            done += len(identifiers)
            progress.report(f"promote {session}", done, len(waiting))
        return shrinking

    def _current_directory(self, jurisdiction: str) -> Directory:
        """Members may be promoted by another process between two batches."""
        version = value(self._job.db, "SELECT member_changes FROM promote_state")
        if not self._directory or (self._directory.jurisdiction, self._directory.version) != (
            jurisdiction,
            version,
        ):
            self._directory = load_directory(self._job.db, jurisdiction)
        return self._directory
