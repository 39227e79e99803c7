"""What every source's flow is made of: ingest tasks, then gated promote subflows, members first."""

from typing import Any

from prefect import State

from hopper.blocks.credentials import run_settings
from hopper.core import clock
from hopper.core.outcome import Outcome
from hopper.db.connection import connect
from hopper.flows.promote import promote_stage
from hopper.pipeline import steps as pipeline
from hopper.pipeline.polling import plan
from hopper.sourcekit.steps import Scope
from hopper.tasks import steps
from hopper.tasks.report import final_state, gathering


def run_source(
    source: str, scope: Scope, step: str | None, everything: bool, promote: bool, force: bool, refresh: bool
) -> State[Any]:
    settings, now = run_settings(), clock.now()
    chosen = pipeline.steps_to_run(settings, source, step, everything)
    options = pipeline.promote_options(source, scope, force)
    with gathering() as outcomes:
        for stage in pipeline.STAGES:
            read: list[Outcome] = []
            for current in (candidate for candidate in chosen if candidate.stage == stage):
                # Details and texts can take an hour, and the bills are of use without them.
                is_long = current.fetches_details or current.with_all
                if promote and is_long and any(outcome.total("inserted") for outcome in read[-2:]):
                    promote_stage(stage, options)
                read.append(steps.ingest(settings, source, current, scope, now))
            if promote and stage == "bills" and any(_brought_members(outcome) for outcome in read):
                promote_stage("members", options)
            if promote and read:
                promote_stage(stage, options)
            is_poll = step in (None, "bills") and scope == Scope(states=scope.states, full=scope.full)
            if stage == "bills" and is_poll and read and all(outcome.status == "ok" for outcome in read):
                with connect(settings) as db:
                    plan.record_poll(
                        db,
                        source,
                        scope.states,
                        any(s.confirms_sessions and not s.with_all for s in chosen if s.stage == stage),
                    )
        if promote and refresh:
            steps.run_task("all", "refresh", lambda: pipeline.refresh(settings))
    return final_state(outcomes)


def _brought_members(outcome: Outcome) -> bool:
    """A fetched bill may come with its sponsors' own records."""
    return bool(outcome.total("inserted", "member") or outcome.total("updated", "member"))
