"""Runs the pipeline's sequences as tasks, with a subflow for each source and for each gated promotion."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from hopper.blocks import exclusions
from hopper.blocks.credentials import run_settings
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.pipeline import steps
from hopper.pipeline.sequences import P, Runner, Work
from hopper.promote.job import PromoteOptions
from hopper.sourcekit.steps import Scope, Stage, Step
from hopper.sources.catalog import source_named
from hopper.tasks.ingest import run_ingest
from hopper.tasks.report import crashed, run_flow
from hopper.tasks.steps import run_task


def _promote(settings: Settings, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool) -> list[Outcome]:
    if not dry_run:
        exclusions.synchronise(settings)
    return steps.promote(settings, options, stages, dry_run)


class FlowRunner(Runner):
    """It imports the flows late, since each of them uses it."""

    def __init__(self) -> None:
        super().__init__(run_settings())

    def do(self, name: str, work: Work[P], *given: P.args, **inputs: P.kwargs) -> list[Outcome]:
        try:
            return run_task(name, work, *given, **inputs)
        except Exception as error:  # Its task has failed with it. The outcomes so far may hold the first cause.
            return [crashed(name, f"{type(error).__name__}: {error}")]

    def ingest(self, source: str, step: Step, scope: Scope, now: datetime, **how: Any) -> Outcome:
        return run_ingest(self.settings, source, step, scope, now, **how)

    def promote(self, options: PromoteOptions, stages: Sequence[Stage], dry_run: bool) -> list[Outcome]:
        return run_task(f"promote {' and '.join(stages)}", _promote, options=options, stages=stages, dry_run=dry_run)

    def promote_stage(self, stage: Stage, options: PromoteOptions) -> list[Outcome]:
        from hopper.flows.promote import promote

        name = " ".join(["promote", *options.sources, stage, *(options.states if len(options.states) == 1 else ())])
        asked = {key: getattr(options, key) for key in ("states", "session_year", "force", "cycles", "fiscal_years")}
        asked |= {"source": next(iter(options.sources), None), "fetch_detail": False, "skip_refresh": True}
        return run_flow(promote.with_options(flow_run_name=name), stage=stage, **asked)

    def source(self, name: str, scope: Scope, everything: bool, force: bool) -> list[Outcome]:
        from hopper.flows.sources import flow_of

        asked = {key: value for key, value in vars(scope).items() if value}
        return run_flow(flow_of(source_named(self.settings, name)), **asked, everything=everything, force=force)
