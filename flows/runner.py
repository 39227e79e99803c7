"""Runs the pipeline's sequences as tasks, with a subflow for each source and for each gated promotion."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from hopper.blocks import exclusions
from hopper.blocks.credentials import run_settings
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import views
from hopper.db.connection import connect, value
from hopper.pipeline import steps
from hopper.pipeline.sequences import P, Runner, Work
from hopper.promote.job import PromoteOptions
from hopper.sourcekit.steps import Scope, Stage, Step
from hopper.sources.catalog import source_named
from hopper.tasks.ingest import run_ingest
from hopper.tasks.report import crashed, reported, run_flow
from hopper.tasks.run_replies import RunReplies
from hopper.tasks.steps import run_task

_IS_WAITING = """
    SELECT EXISTS (
        SELECT FROM staged_records
        WHERE merged_at IS NULL AND (%(sources)s::text[] = '{}' OR source = ANY(%(sources)s))
          AND (%(states)s::text[] = '{}' OR jurisdiction = ANY(%(states)s)))
"""


def _in_place(name: str, work: Callable[[], Outcome | list[Outcome]]) -> list[Outcome]:
    """For work that will probably find nothing to do: a subflow or a task would cost many times as much as it."""
    try:
        return reported("all", name, work)
    except Exception as error:
        return [crashed(name, f"{type(error).__name__}: {error}")]


def _promote(settings: Settings, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool) -> list[Outcome]:
    if not dry_run:
        exclusions.synchronise(settings)
    return Runner(settings).promote(options, stages, dry_run)


class FlowRunner(Runner):
    """It imports the flows late, since each of them uses it."""

    def __init__(self) -> None:
        super().__init__(run_settings())
        self._replies = RunReplies(self.settings.hopper_home)

    def do(self, name: str, work: Work[P], *given: P.args, **inputs: P.kwargs) -> list[Outcome]:
        try:
            return run_task(name, work, *given, **inputs)
        except Exception as error:  # Its task has failed with it. The outcomes so far may hold the first cause.
            return [crashed(name, f"{type(error).__name__}: {error}")]

    def ingest(self, source: str, step: Step, scope: Scope, now: datetime, **how: Any) -> Outcome:
        return run_ingest(self.settings, self._replies, source, step, scope, now, **how)

    def promote(self, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool) -> list[Outcome]:
        return run_task(f"promote {' and '.join(stages)}", _promote, options=options, stages=stages, dry_run=dry_run)

    def promote_stage(self, stage: Stage, options: PromoteOptions) -> list[Outcome]:
        if stage != "money" and not self._has_waiting(options):
            # It still runs, gates and all: a date or an edited list can give it work that staging does not show.
            return _in_place(f"promote {stage}", partial(self._promote_directly, stage, options))
        from hopper.flows.promote import promote

        name = " ".join(["promote", *options.sources, stage, *(options.states if len(options.states) == 1 else ())])
        asked = {key: getattr(options, key) for key in ("states", "session_year", "force", "cycles", "fiscal_years")}
        asked |= {"source": next(iter(options.sources), None), "fetch_detail": False, "skip_refresh": True}
        return run_flow(promote.with_options(flow_run_name=name), stage=stage, **asked)

    def _has_waiting(self, options: PromoteOptions) -> bool:
        with connect(self.settings) as db:
            return bool(value(db, _IS_WAITING, {"sources": list(options.sources), "states": list(options.states)}))

    def _promote_directly(self, stage: Stage, options: PromoteOptions) -> list[Outcome]:
        exclusions.synchronise(self.settings)
        return Runner(self.settings).promote_stage(stage, options)

    def refresh(self) -> list[Outcome]:
        with connect(self.settings) as db:
            are_stale = views.are_stale(db)
        return super().refresh() if are_stale else _in_place("refresh", partial(steps.refresh, self.settings))

    def source(self, name: str, scope: Scope, everything: bool, force: bool) -> list[Outcome]:
        from hopper.flows.sources import flow_of

        asked = {key: value for key, value in vars(scope).items() if value}
        return run_flow(flow_of(source_named(self.settings, name)), **asked, everything=everything, force=force)
