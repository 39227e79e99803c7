"""Parses staged records again for promotion, and accounts for each."""

from collections.abc import Iterable
from typing import Any

import msgspec

from hopper.core.outcome import Fate
from hopper.db import dead_letters
from hopper.db.dead_letters import Failure
from hopper.db.staging_tables import EARLIER
from hopper.kinds.staged import Staged, best_first
from hopper.promote.job import Job
from hopper.records.parts import filled, parts_of
from hopper.sourcekit.formats import MALFORMED, Blank, NotPromotable, describe

EXCLUDED = "its state is on the source's exclusion list"
RETIRED = "deleted by the vendor"
KEPT = "an earlier copy, kept for a part that the newest lacks"


def parse(job: Job, rows: Iterable[tuple[Any, ...]]) -> list[Staged[Any]]:
    """A row is the columns of `Staged` up to `retired`, then the payload; None for an excluded one."""
    records = [_parse(job, row) for row in rows]
    if earlier := [staged for staged in records if EARLIER in staged.record_key]:
        by_key = {(staged.source, staged.record_key): staged for staged in records}
        for copy in best_first(earlier):
            newest = by_key.get((copy.source, copy.record_key.partition(EARLIER)[0]))
            if newest and copy.live and (newest.live or newest.is_blank):
                newest.kept = {*newest.kept, *parts_of(copy.record) - parts_of(newest.record)}
                newest.record = filled(newest.record, copy.record) if newest.record else copy.record
                newest.skipped = None
            copy.record, copy.error, copy.skipped = None, None, KEPT
    return records


def _parse(job: Job, row: tuple[Any, ...]) -> Staged[Any]:
    *columns, payload = row
    staged: Staged[Any] = Staged(*columns, job.ranks.get(columns[1], 1000), None)  # type: ignore[call-arg]
    if payload is None or staged.retired:
        staged.skipped = RETIRED if staged.retired else EXCLUDED
        return staged
    try:
        staged.record = job.shapes[staged.source][staged.format].record(msgspec.json.decode(payload))
    except NotPromotable as reason:
        staged.skipped, staged.is_blank = str(reason), isinstance(reason, Blank)
    except MALFORMED as error:
        staged.error = describe(error)
    return staged


def account(job: Job, kind: str, records: list[Staged[Any]], fate: Fate, reason: str = "") -> None:
    """Counts the records of one bill or person. The first carries its fate; the others add no change."""
    for staged in records:
        if not (staged.pending or (job.options.all_staging and staged.source in job.sources)):
            continue
        if staged.error:
            _quarantine(job, kind, staged)
        elif staged.skipped or reason:
            job.outcome.count(staged.source, kind, "skipped", staged.skipped or reason)
        else:
            job.outcome.count(staged.source, kind, fate)
            fate = "unchanged"
            if staged.kept:
                job.emptied[staged.source, kind, ", ".join(sorted(staged.kept))].append(staged.record_key)


def failure_subject(staged: Staged[Any]) -> str:
    return f"promote {staged.source} {staged.record_key}"


def _quarantine(job: Job, kind: str, staged: Staged[Any]) -> None:
    where = f"{staged.source}_{kind}_staging, {staged.record_key}"
    job.outcome.count(staged.source, kind, "quarantined")
    job.outcome.warn(f"{where}: {staged.error}. It is quarantined: see `hopper failures`.")
    failure = Failure(
        staged.source, job.outcome.step, "promote", where, failure_subject(staged), str(staged.error),
        staging_id=staged.id,
    )  # fmt: skip
    dead_letters.add(job.db, [failure])


def settle(job: Job, kind: str, records: list[Staged[Any]]) -> None:
    """Marks records merged, and closes the dead letters of those that now parse."""
    job.mark_merged(kind, records)
    if open_subjects := dead_letters.open_subjects(job.db):
        mended = {failure_subject(staged) for staged in records if not staged.error}
        dead_letters.resolve(job.db, mended & open_subjects.keys())
