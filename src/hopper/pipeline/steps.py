"""The steps of the pipeline. `sequences` puts them in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import get_args

from hopper import sql
from hopper.core.errors import HopperError, UsageError
from hopper.core.jurisdictions import FEDERAL, first_year_of
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import exclusions, ledger, views
from hopper.db.connection import Connection, connect, rows, value
from hopper.ingest.files import import_paths
from hopper.ingest.runner import OnState, describe_scope, run_step
from hopper.promote.bills import promote_bills
from hopper.promote.job import Job, PromoteOptions
from hopper.promote.members import promote_members
from hopper.promote.money import periods, promote_money, relink_money
from hopper.promote.upgrade import queue_for_new_rules
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Fetch, Scope, Source, Step
from hopper.sourcekit.steps import Stage as Stage
from hopper.sources.catalog import BUILT_IN, load_sources, source_named

STAGES: tuple[Stage, ...] = get_args(Stage)
_PROMOTERS = {"members": promote_members, "bills": promote_bills, "money": promote_money}


def import_files(
    settings: Settings, paths: Sequence[Path], sources: Sequence[str] = (), scope: Scope | None = None
) -> Outcome:
    with connect(settings) as db:
        chosen = [source_named(settings, name) for name in sources or load_sources(settings)]
        return import_paths(db, settings, paths, chosen, scope or Scope())


def steps_to_run(settings: Settings, source: str, asked: str | None = None, everything: bool = False) -> list[Step]:
    """One step by name, or the steps of a stage or of the whole source that have their keys."""
    found = source_named(settings, source)
    steps = found.steps
    if asked not in (None, *found.stages):
        if named := [step for step in steps if step.name == asked]:
            return named
        raise UsageError(f"{source} has no step {asked!r}. Choose from {', '.join(found.step_choices)}.")
    entry = load_registry(settings)[source]
    wanted = [
        step
        for step in steps
        if (step.runs_by_default(settings) or (everything and step.with_all)) and asked in (None, step.stage)
    ]
    ready = [step for step in wanted if not step.needs or entry.has_key(step.needs, settings)]
    # With nothing ready, the first step runs only to say which key it lacks.
    return ready or wanted[:1]


def check_scope(settings: Settings, source: str, scope: Scope) -> None:
    found = source_named(settings, source)
    covered = found.jurisdictions
    if found.tables and _is_about_bills(scope):
        own = "--" + found.tables[0].period.replace("_", "-")
        raise UsageError(f"--congress, --session-year, --since and --bill do not apply to {source}. Use {own}.")
    if outside := [code for code in scope.states if code not in covered]:
        raise UsageError(f"{source} does not cover {outside[0].upper()}. Leave it out of --state.")
    if scope.congress and FEDERAL not in covered:
        raise UsageError(f"--congress does not apply to {source}. Use --session-year.")


def check_periods(settings: Settings, sources: Sequence[str], scope: Scope) -> None:
    """Each period that was asked for must mean something to one of the sources, where any are named."""
    known = {table.period for name in sources for table in source_named(settings, name).tables}
    if sources and (unknown := _periods_in(scope) - known):
        raise UsageError(f"--{min(unknown).replace('_', '-')} does not apply to {' or '.join(sources)}. Leave it out.")


def _periods_in(scope: Scope) -> set[str]:
    return {name for name, asked in (("cycle", scope.cycles), ("fiscal_year", scope.fiscal_years)) if asked}


def _is_about_bills(scope: Scope) -> bool:
    return bool(scope.congress or scope.session_year or scope.since or scope.bills)


def _suits(source: Source, scope: Scope) -> bool:
    """A scope of bills leaves the money alone, and a cycle or fiscal year all that has none."""
    if source.tables:
        return source.tables[0].period in _periods_in(scope) or not (_periods_in(scope) or _is_about_bills(scope))
    return _is_about_bills(scope) or not _periods_in(scope)


def missing_key(settings: Settings, source: str, stage: Stage | None = None) -> str | None:
    entry = load_registry(settings)[source]
    lacking = [step.needs for step in steps_to_run(settings, source, stage) if step.needs]
    return next((entry.missing_key(service) for service in lacking if not entry.has_key(service, settings)), None)


def is_ready(settings: Settings, source: str, stage: Stage | None = None) -> bool:
    return not missing_key(settings, source, stage)


def check_ready(settings: Settings, source: str) -> None:
    if missing := missing_key(settings, source):
        raise HopperError(missing)


def sources_to_run(settings: Settings, scope: Scope) -> list[str]:
    """The sources that need no key or have theirs, and cover something that was asked for."""
    # Congress is always wanted, unless a run names its states outright.
    wanted = scope.states or (
        (FEDERAL,) if scope.congress else settings.hopper_states and (FEDERAL, *settings.hopper_states)
    )
    return [
        name
        for name, source in load_sources(settings).items()
        if _suits(source, scope)
        and is_ready(settings, name)
        and (not wanted or set(wanted) & set(source.jurisdictions))
    ]


def ingest(
    settings: Settings,
    source: str,
    step: Step,
    scope: Scope,
    wrap_fetch: Callable[[Fetch], Fetch] = lambda fetch: fetch,
    now: datetime | None = None,
    leave_files_alone: bool = False,
    on_state: OnState | None = None,
) -> Outcome:
    from hopper.ingest.http.fetcher import Fetcher  # It loads httpx, which no other step needs.

    entry, reader = load_registry(settings)[source], source_named(settings, source)
    covered = reader.jurisdictions
    if not scope.states and len(covered) > 1:
        scope = replace(scope, states=tuple(code for code in settings.hopper_states if code in covered))
    with connect(settings) as db, Fetcher(settings, source, entry, partial(ledger.note_request_fault, db)) as fetcher:
        return run_step(db, settings, reader, entry, step, scope, wrap_fetch(fetcher), now, leave_files_alone, on_state)


def due_details(settings: Settings, sources: Sequence[str]) -> Iterator[tuple[str, Step]]:
    """The detail step of each source that has bills due from the network, and its key."""
    registry = load_registry(settings)
    for name in sources or load_sources(settings):
        for step in source_named(settings, name).steps:
            if not step.fetches_details or (step.needs and not registry[name].has_key(step.needs, settings)):
                continue
            with connect(settings) as db:
                query = "SELECT EXISTS (SELECT FROM details_due WHERE source = %s AND NOT from_file)"
                due = value(db, query, [name])
            if due:
                yield name, step


def promote_options(source: str, scope: Scope, force: bool = False) -> PromoteOptions:
    """What to promote after ingesting that scope."""
    is_congress_alone = source in BUILT_IN and BUILT_IN[source].jurisdictions == (FEDERAL,)
    year = first_year_of(scope.congress) if scope.congress and is_congress_alone else scope.session_year
    return PromoteOptions(
        (source,), scope.states, year, force=force, cycles=scope.cycles, fiscal_years=scope.fiscal_years
    )


def stages_to_promote(settings: Settings, options: PromoteOptions, asked: str | None = None) -> list[Stage]:
    """One stage by name, or all that the sources have. With no source named, money only once some is staged."""
    own = {stage for name in options.sources for stage in source_named(settings, name).stages}
    stages = [stage for stage in STAGES if stage in (own or STAGES)]
    if asked and asked not in stages:
        whose = f"{' or '.join(options.sources)} has" if own else "There is"
        raise UsageError(f"{whose} no stage {asked!r}. Choose {' or '.join(stages)}.")
    if not (asked or own):
        with connect(settings) as db:
            return stages if periods(db) else [stage for stage in stages if stage != "money"]
    return [stage for stage in stages if asked in (None, stage)]


def promote(
    settings: Settings, options: PromoteOptions, stages: Sequence[Stage] | None = None, dry_run: bool = False
) -> list[Outcome]:
    """A dry run does all the work in one transaction and undoes it, so that its counts are the true ones."""
    for name in options.sources:
        source_named(settings, name)
    if stages is None:
        stages = stages_to_promote(settings, options)
    with connect(settings) as db, db.transaction(force_rollback=True) if dry_run else nullcontext():
        return promote_within(db, settings, options, stages, dry_run)


def promote_within(
    db: Connection, settings: Settings, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool
) -> list[Outcome]:
    """The caller undoes a dry run, and may look at the tables first."""
    source = options.sources[0] if len(options.sources) == 1 else "all"
    scope = describe_scope(
        Scope(options.states, options.session_year, cycles=options.cycles, fiscal_years=options.fiscal_years)
    )
    outcomes = []
    exclusions.follow_environment(db, settings, load_sources(settings))
    for stage in stages:
        with ledger.recording(db, source, f"promote {stage}", scope) as outcome:
            outcome.dry_run = dry_run
            job = Job(db, settings, options, outcome)
            queue_for_new_rules(job)
            _PROMOTERS[stage](job)
            if stage == "members" and "money" not in stages:
                relink_money(job)
            job.report_emptied()
        outcomes.append(outcome)
    return outcomes


@contextmanager
def promoting_what_is_staged(settings: Settings, outcomes: list[Outcome]) -> Iterator[None]:
    """Promotes what the steps run inside it stage, and nothing else that waits. They add themselves to `outcomes`."""
    with connect(settings) as db:
        last_id = value(db, "SELECT nextval('staging_id')")
        pulls = {(period["source"], period["period"], period["pulls"]) for period in periods(db)}
    yield
    sources = sorted({tally.source for outcome in outcomes for tally in outcome.tallies})
    with connect(settings) as db:
        staged = rows(db, sql.statements("bills")["staged_since"], [last_id, sources])
        pulled = [p for p in periods(db) if (p["source"], p["period"], p["pulls"]) not in pulls]
    for row in staged:
        # A text or a roll call may not know its state until it is promoted.
        states = tuple(row["states"]) if row["stage"] == "members" else ()
        outcomes += promote(settings, PromoteOptions(states=states, only=frozenset(row["ids"])), [row["stage"]])
    for period in (period for period in pulled if period["source"] in sources):
        asked = (period["period"],)
        outcomes += promote(settings, PromoteOptions((period["source"],), cycles=asked, fiscal_years=asked))
    if staged or pulled:
        outcomes.append(refresh(settings))


def refresh(settings: Settings, force: bool = False) -> Outcome:
    with connect(settings) as db, ledger.recording(db, "all", "refresh") as outcome:
        outcome.count("all", "view", "updated", times=len(views.refresh(db, force)))
    return outcome
