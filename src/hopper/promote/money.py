"""Promotes each dataset: one period at a time, whole, in SQL. Only differences are written."""

from collections.abc import Iterable
from typing import Any

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import progress
from hopper.core.jurisdictions import FEDERAL
from hopper.datasets.catalog import DATASETS
from hopper.datasets.declarations import Dataset, Output
from hopper.db import row_sets
from hopper.db.connection import Connection, rows, value
from hopper.db.set_sync import Changes, make_equal, plan_by_sets
from hopper.promote.bills import HELD
from hopper.promote.job import MAX_REMOVED_SHARE, Job, PromoteOptions

_SQL = sql.statements("money")
#: Each kind of row, what became of those promoted, and how many were left out for each reason.
_Counted = list[tuple[str, Changes, dict[str, int]]]


class _Held(Exception):
    """Undoes the period."""


def _members(db: Connection, dataset: Dataset) -> tuple[bool, str]:
    [(any_linkable, digest)] = db.execute(dataset.members, dataset.parameters())
    return any_linkable, digest


def periods(db: Connection, sources: Iterable[str] = DATASETS) -> list[dict[str, Any]]:
    """Every staged period, and whether its rows or its members are new since it was promoted."""
    found = []
    for dataset in map(DATASETS.__getitem__, sources):
        asked = {"source": dataset.source, "only_staged": list(dataset.only_staged)}
        found += rows(db, _SQL["periods"], asked | {"members": _members(db, dataset)[1]})
    return found


def waiting(db: Connection, source: str) -> list[int]:
    return [p["period"] for p in periods(db, [source]) if p["new_rows"] or p["new_members"]]


def closed_gate(db: Connection, source: str) -> str | None:
    if _members(db, DATASETS[source])[0]:
        return None
    return (
        f"{DATASETS[source].no_members}, and members come before money. "
        "Run `hopper ingest federal members` or import a roster, then `hopper promote`."
    )


def promote_money(job: Job) -> None:
    options = job.options
    if options.states and FEDERAL not in options.states:
        return
    for dataset in (DATASETS[name] for name in job.sources if name in DATASETS):
        staged = periods(job.db, [dataset.source])
        if (staged or options.sources) and (closed := closed_gate(job.db, dataset.source)):
            job.outcome.refuse(closed)
            continue
        due = [
            period["period"]
            for period in staged
            if _is_asked(options, dataset, period["period"])
            and (options.all_staging or period["new_rows"] or period["new_members"])
        ]
        if due and options.limit:
            job.outcome.warn("Money is promoted a whole cycle or fiscal year at a time, whatever --limit says.")
        _promote(job, dataset, due)


def relink_money(job: Job) -> None:
    """After the members alone have been promoted. Money that nobody has asked to promote stays in staging."""
    for source, dataset in DATASETS.items():
        due = [p["period"] for p in periods(job.db, [source]) if p["new_members"] and not p["new_rows"]]
        if due and not closed_gate(job.db, source):
            _promote(job, dataset, due)


def _is_asked(options: PromoteOptions, dataset: Dataset, period: int) -> bool:
    asked = {"cycle": options.cycles, "fiscal_year": options.fiscal_years}
    if any(asked.values()):
        return period in asked.get(dataset.period, ())
    return not options.session_year or period == dataset.period_of(options.session_year)


def _promote(job: Job, dataset: Dataset, due: list[int]) -> None:
    if not due:
        return
    db, source = job.db, dataset.source
    counted: _Counted = []
    with db.transaction():
        job.lock()
        plan_by_sets(db)
        row_sets.lock(db, source)
        for done, period in enumerate(p for p in periods(db, [source]) if p["period"] in due):
            progress.report(f"promote {source}", done, len(due))
            try:
                with db.transaction():
                    counted += _promote_period(job, dataset, period)
            except _Held as held:
                job.outcome.refuse(str(held))
                for output in dataset.outputs:
                    counted.append((output.kind, Changes(), {HELD: staged_rows(db, dataset, output, period["period"])}))
        if dataset.summary:
            kind, table, wanted = dataset.summary
            db.execute(wanted)
            counted.append((kind, make_equal(db, table, "true", "wanted", ["id"]), {}))
            db.execute("DROP TABLE wanted")
        if any(changes.any for _, changes, _ in counted):
            dataset.mark_stale(db)
    for kind, changes, excluded in counted:
        changes.count_in(job.outcome, source, kind)
        for reason, times in excluded.items():
            job.outcome.count(source, kind, "skipped", reason, times)
    for warning in dataset.warnings(db):
        job.outcome.warn(warning)


def _promote_period(job: Job, dataset: Dataset, period: dict[str, Any]) -> _Counted:
    db, number = job.db, period["period"]
    counted: _Counted = []
    db.execute(dataset.prepare.format(period=number))
    for output in dataset.outputs:
        best = [id_ for id_, is_best in db.execute(_SQL["best_row_sets"], [output.staging, number]) if is_best]
        db.execute(output.judge.format(period=number, best=f"ARRAY{best}::integer[]"))
        db.execute(output.wanted, dataset.parameters())
        changes = make_equal(db, output.table, f"{dataset.period} = {number}", "wanted", output.key, output.weight)
        lost = changes.removed - changes.inserted
        if lost >= dataset.fewest_held and lost > MAX_REMOVED_SHARE * (changes.rows + lost) and not job.options.force:
            raise _Held(
                f"{dataset.source} {number} would lose {lost:,} of its {changes.rows + lost:,} {output.kind}s, so it "
                f"is held. Load it again if the copy was short; if it is right, run `hopper promote money --force`."
            )
        counted.append((output.kind, changes, dict(db.execute(_SQL["reasons"]))))
        db.execute("DROP TABLE wanted; DROP VIEW judged")
    db.execute("DISCARD TEMP")
    db.execute(_SQL["record"], period | {"left_out": Jsonb({kind: excluded for kind, _, excluded in counted})})
    return counted


def staged_rows(db: Connection, dataset: Dataset, output: Output, period: int) -> int:
    return int(value(db, f"SELECT count(*) FROM {output.staging} WHERE {dataset.period} = {period} AND {output.where}"))
