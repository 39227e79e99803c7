"""The order of the pipeline's steps, for the commands and the flows alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from hopper.core import clock
from hopper.core.outcome import Outcome, combined
from hopper.core.settings import Settings
from hopper.db.connection import connect
from hopper.db.ledger import one_sequence
from hopper.pipeline import second_process, steps
from hopper.pipeline.alongside import Alongside, Wanted
from hopper.pipeline.polling.plan import record_poll
from hopper.pipeline.polling.tiers import update_tiers
from hopper.promote.job import PromoteOptions
from hopper.sourcekit.steps import Scope, Stage, Step
from hopper.sources.catalog import source_named

P = ParamSpec("P")
#: Takes the settings, and then its inputs.
Work = Callable[Concatenate[Settings, P], Outcome | list[Outcome]]
#: Promoting so many records takes about twice as long as starting a second process.
_WORTH_A_PROCESS = 2000


class Runner:
    """Does each piece of a sequence at once. The flows' own makes tasks and subflows of them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def do(self, name: str, work: Work[P], *given: P.args, **inputs: P.kwargs) -> list[Outcome]:
        result = work(self.settings, *given, **inputs)
        return result if isinstance(result, list) else [result]

    def ingest(self, source: str, step: Step, scope: Scope, now: datetime, **how: Any) -> Outcome:
        return steps.ingest(self.settings, source, step, scope, now=now, **how)

    def promote(self, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool) -> list[Outcome]:
        return second_process.call(partial(steps.promote, self.settings, options, stages, dry_run))

    def promote_stage(self, stage: Stage, options: PromoteOptions) -> list[Outcome]:
        return run_promotion(self, options, stage, fetch_detail=False, refresh=False)

    def source(self, name: str, scope: Scope, everything: bool, force: bool) -> list[Outcome]:
        return run_source(self, name, scope, everything=everything, force=force)

    def refresh(self) -> list[Outcome]:
        return self.do("refresh", steps.refresh)


@one_sequence()
def run_promotion(
    runner: Runner,
    options: PromoteOptions,
    stage: str | None = None,
    dry_run: bool = False,
    fetch_detail: bool = True,
    refresh: bool = True,
) -> list[Outcome]:
    settings, outcomes = runner.settings, []
    stages = steps.stages_to_promote(settings, options, stage)
    writes_bills = "bills" in stages and not dry_run
    if writes_bills and fetch_detail:
        scope = Scope(options.states, options.session_year)
        for source, step in steps.due_details(settings, options.sources):
            outcomes.append(runner.ingest(source, step, scope, clock.now(), leave_files_alone=True))
    outcomes += runner.promote(options, stages, dry_run)
    if writes_bills:
        with connect(settings) as db:
            update_tiers(db, settings)
    return outcomes + (runner.refresh() if refresh and not dry_run else [])


@one_sequence()
def run_source(
    runner: Runner,
    source: str,
    scope: Scope,
    step: str | None = None,
    everything: bool = False,
    promote: bool = True,
    force: bool = False,
    refresh: bool = True,
) -> list[Outcome]:
    """Stage by stage: the ingest steps, and then their promotion."""
    chosen, now = steps.steps_to_run(runner.settings, source, step, everything), clock.now()
    options = steps.promote_options(source, scope, force)
    outcomes: list[Outcome] = []
    read: dict[Step, Outcome] = {}
    # Many members are promoted while the first bills are read.
    put_off: Wanted = {}

    def staged(states: tuple[str, ...] = scope.states, *under_way: Outcome) -> Wanted:
        # A fetched bill may come with its sponsors' own records.
        has_members = any(outcome.written("member") for outcome in (*read.values(), *under_way))
        return {"members": states, stage: states} if has_members else {stage: states}

    def promote_staged(wanted: Wanted) -> None:
        for each in sorted(wanted, key=steps.STAGES.index):
            outcomes.extend(runner.promote_stage(each, replace(options, states=wanted[each])))

    def refresh_views() -> None:
        outcomes.extend(runner.refresh() if refresh else ())

    def on_state(state: str, under_way: Outcome, more_to_come: bool) -> None:
        alongside.add(staged((state,), under_way), more_to_come and _is_worth_a_process(under_way))

    for stage in steps.STAGES:
        read.clear()
        for current in (each for each in chosen if each.stage == stage):
            # Details and texts can take an hour, and the bills are of use without them.
            is_long = current.fetches_details or current.with_all
            if promote and is_long and any(outcome.total("inserted") for outcome in list(read.values())[-2:]):
                promote_staged(staged())
                refresh_views()
            with Alongside(promote_staged, refresh_views) as alongside:
                if put_off:
                    alongside.add(put_off, is_large=True)
                    put_off = {}
                read[current] = runner.ingest(source, current, scope, now, on_state=on_state if promote else None)
            outcomes.append(read[current])
        if read and promote:
            first_of_bills = next((each for each in chosen if each.stage == "bills"), None)
            can_wait = stage == "members" and first_of_bills and first_of_bills.leaves_members_alone
            if can_wait and _is_worth_a_process(*read.values()):
                put_off = staged()
            else:
                promote_staged(staged())
        if read and stage == "bills" and step in (None, stage) and scope == Scope(scope.states, full=scope.full):
            _record_poll(runner.settings, source, scope, read)
    return combined(outcomes + (runner.refresh() if promote and refresh else []))


def _is_worth_a_process(*read: Outcome) -> bool:
    return sum(outcome.written() for outcome in read) >= _WORTH_A_PROCESS and second_process.can_help()


def _record_poll(settings: Settings, source: str, scope: Scope, read: dict[Step, Outcome]) -> None:
    """One state's fault does not leave the others unpolled, where its step said that they were complete."""
    unfinished = [outcome.complete_states for outcome in read.values() if outcome.status != "ok"]
    states = sorted(set.intersection(*unfinished)) if unfinished else scope.states
    confirms = any(step.confirms_sessions and not step.with_all and read[step].status == "ok" for step in read)
    if states or not unfinished:
        with connect(settings) as db:
            record_poll(db, source, states, confirms)


def run_sources(runner: Runner, sources: Sequence[str], scope: Scope, everything: bool, force: bool) -> list[Outcome]:
    """Those that are named, or else all that can run. Each gets as much of the scope as it takes."""
    outcomes = []
    for name in sources or steps.sources_to_run(runner.settings, scope):
        taken = {key: value for key, value in vars(scope).items() if key in source_named(runner.settings, name).scopes}
        outcomes += runner.source(name, Scope(**taken, full=scope.full), everything, force)
    return combined(outcomes + runner.refresh())


def run_files(
    runner: Runner, paths: Sequence[Path], sources: Sequence[str], scope: Scope, force: bool
) -> list[Outcome]:
    outcomes = runner.do("import", steps.import_files, paths=paths, sources=sources, scope=scope)
    options = PromoteOptions(states=scope.states, session_year=scope.session_year, force=force)
    for stage in steps.stages_to_promote(runner.settings, options):
        outcomes += runner.promote_stage(stage, options)
    return outcomes + runner.refresh()
