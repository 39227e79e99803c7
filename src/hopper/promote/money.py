"""Promotes money: one cycle or fiscal year at a time, whole, in SQL. Only differences are written."""

from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.core import clock, progress
from hopper.core.jurisdictions import FEDERAL
from hopper.db import pulls, views
from hopper.db.connection import Connection, column, rows, value
from hopper.db.set_sync import Changes, mirror, plan_by_sets
from hopper.promote.bills import HELD
from hopper.promote.job import MAX_REMOVED_SHARE, Job
from hopper.sources.fec.tables import cycle_of
from hopper.sources.federal.scope import sitting_congress
from hopper.sources.usaspending import maps

_SQL = sql.statements("money")
_SEATS_NAMED = 20
#: Each kind of row, what became of those promoted, and how many were left out for each reason.
_Counted = list[tuple[str, Changes, dict[str, int]]]


class Part(NamedTuple):
    """One canonical table. Its rows come from the statements `judge_<kind>s` and `wanted_<kind>s`."""

    kind: str
    staging: str
    table: str
    key: tuple[str, ...]
    #: How many staged rows one canonical row stands for.
    weight: str = "1"


class Plan(NamedTuple):
    period: str
    needs: str
    #: A young period has so few rows that any amendment is a large share. Fewer than this may always go.
    fewest_held: int
    parts: tuple[Part, ...]


PLANS = {
    "fec": Plan(
        "cycle",
        "No member of Congress has an FEC id",
        100,
        (
            Part("contribution", "raw_fec_contributions", "campaign_contributions", ("fec_sub_id",)),
            Part("disbursement", "raw_fec_disbursements", "committee_spending", ("organization_id",), "payments"),
        ),
    ),
    "usaspending": Plan(
        "fiscal_year",
        "No member of the House has a district",
        10,
        (
            Part("district", "raw_usaspending_by_district", "usaspending_district_summary", ("state", "district")),
            Part("state", "raw_usaspending_by_district", "usaspending_state_summary", ("state",)),
        ),
    ),
}


class _Held(Exception):
    """Undoes the period."""


def map_doubts() -> dict[str, Jsonb]:
    """As the statements take them."""
    return {"doubts": Jsonb(maps.doubts(sitting_congress(clock.now())))}


def periods(db: Connection) -> list[dict[str, Any]]:
    """Every staged cycle and fiscal year, and whether its pulls or its members are new since it was promoted."""
    return rows(db, _SQL["periods"], map_doubts())


def waiting(db: Connection, source: str) -> list[int]:
    return [p["period"] for p in periods(db) if p["source"] == source and (p["new_pulls"] or p["new_members"])]


def closed_gate(db: Connection, source: str) -> str | None:
    if value(db, _SQL[f"{source}_gate"]):
        return None
    return (
        f"{PLANS[source].needs}, and members come before money. "
        "Run `hopper ingest federal members` or import a roster, then `hopper promote`."
    )


def promote_money(job: Job) -> None:
    options = job.options
    if options.states and FEDERAL not in options.states:
        return
    staged = periods(job.db)
    for source in (name for name in job.sources if name in PLANS):
        own = [period for period in staged if period["source"] == source]
        if (own or options.sources) and (closed := closed_gate(job.db, source)):
            job.outcome.refuse(closed)
            continue
        due = [
            period["period"]
            for period in own
            if _is_asked(job, source, period["period"])
            and (options.all_staging or period["new_pulls"] or period["new_members"])
        ]
        if due and options.limit:
            job.outcome.warn("Money is promoted a whole cycle or fiscal year at a time, whatever --limit says.")
        _promote(job, source, due)


def relink_money(job: Job) -> None:
    """After the members alone have been promoted. Money that nobody has asked to promote stays in staging."""
    staged = periods(job.db)
    for source in PLANS:
        due = [p["period"] for p in staged if p["source"] == source and p["new_members"] and not p["new_pulls"]]
        if due and not closed_gate(job.db, source):
            _promote(job, source, due)


def _is_asked(job: Job, source: str, period: int) -> bool:
    options, is_fec = job.options, source == "fec"
    if options.cycles or options.fiscal_years:
        return period in (options.cycles if is_fec else options.fiscal_years)
    return not (year := options.session_year) or period == (cycle_of(year) if is_fec else year)


def _promote(job: Job, source: str, due: list[int]) -> None:
    if not due:
        return
    db = job.db
    counted: _Counted = []
    with db.transaction():
        job.lock()
        plan_by_sets(db)
        pulls.lock(db, source)
        for done, period in enumerate(p for p in periods(db) if p["source"] == source and p["period"] in due):
            progress.report(f"promote {source}", done, len(due))
            try:
                with db.transaction():
                    counted += _promote_period(job, period)
            except _Held as held:
                job.outcome.refuse(str(held))
                for part in PLANS[source].parts:
                    counted.append((part.kind, Changes(), {HELD: staged_rows(db, source, part, period["period"])}))
        if source == "fec":
            db.execute(_SQL["wanted_organizations"])
            counted.append(("organization", mirror(db, "entities_organizations", "true", "wanted", ["id"]), {}))
            db.execute("DROP TABLE wanted")
        if any(changes.any for _, changes, _ in counted):
            (views.mark_money_stale if source == "fec" else views.mark_stale)(db)
    for kind, changes, excluded in counted:
        changes.count_in(job.outcome, source, kind)
        for reason, times in excluded.items():
            job.outcome.count(source, kind, "skipped", reason, times)
    if source == "usaspending" and (vacant := vacant_seats(db)):
        job.outcome.warn(vacant)


def _promote_period(job: Job, period: dict[str, Any]) -> _Counted:
    db, plan, number = job.db, PLANS[period["source"]], period["period"]
    within = f"{plan.period} = {number}"
    counted: _Counted = []
    db.execute(_SQL["member_ids"])
    db.execute(_SQL["candidates"], period)
    db.execute(_SQL["campaigns"], period)
    db.execute("ANALYZE member_ids, candidates, campaigns")
    for part in plan.parts:
        best = [id_ for id_, is_best in db.execute(_SQL["best_pulls"], [part.staging, number]) if is_best]
        db.execute(_SQL[f"judge_{part.kind}s"].format(period=number, best=f"ARRAY{best}::integer[]"))
        db.execute(_SQL[f"wanted_{part.kind}s"], map_doubts())
        changes = mirror(db, part.table, within, "wanted", part.key, part.weight)
        lost = changes.removed - changes.inserted
        if lost >= plan.fewest_held and lost > MAX_REMOVED_SHARE * (changes.rows + lost) and not job.options.force:
            raise _Held(
                f"{period['source']} {number} would lose {lost:,} of its {changes.rows + lost:,} {part.kind}s, so it "
                f"is held. Load it again if the copy was short; if it is right, run `hopper promote money --force`."
            )
        counted.append((part.kind, changes, dict(db.execute(_SQL["reasons"]))))
        db.execute("DROP TABLE wanted; DROP VIEW judged")
    db.execute("DROP TABLE member_ids, candidates, campaigns")
    db.execute(_SQL["record"], period | {"left_out": Jsonb({kind: excluded for kind, _, excluded in counted})})
    return counted


def staged_rows(db: Connection, source: str, part: Part, period: int) -> int:
    layer = f" AND geo_layer = '{part.kind}'" if source == "usaspending" else ""
    return int(value(db, f"SELECT count(*) FROM {part.staging} WHERE {PLANS[source].period} = {period}{layer}"))


def vacant_seats(db: Connection) -> str | None:
    if not (seats := column(db, _SQL["vacant_seats"])):
        return None
    more = f" and {len(seats) - _SEATS_NAMED} more" if len(seats) > _SEATS_NAMED else ""
    named = ", ".join(seats[:_SEATS_NAMED]) + more
    return f"No sitting member holds {named}. If a seat is not vacant, load a newer roster."
