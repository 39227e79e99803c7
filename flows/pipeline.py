"""The whole pipeline: every source, then the views, then the checks."""

from pathlib import Path
from typing import Any

from prefect import State, flow

from hopper.audit import checks
from hopper.blocks.credentials import run_settings
from hopper.flows.build import build
from hopper.flows.parameters import Bills, Congress, Cycles, FiscalYears, Since, SourceName, States, Year, scope_of
from hopper.flows.photos import photos
from hopper.flows.promote import promote_stage
from hopper.flows.sources import flow_of
from hopper.ops.prune import prune_results
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions
from hopper.sources.catalog import source_named
from hopper.tasks.report import final_state, gathering, run_flow
from hopper.tasks.steps import run_task


@flow(name="pipeline")
def whole_pipeline(
    sources: list[SourceName] | None = None,
    paths: list[Path] | None = None,
    states: States = None,
    session_year: Year = None,
    congress: Congress = None,
    since: Since = None,
    full: bool = False,
    bills: Bills = None,
    everything: bool = False,
    force: bool = False,
    cycles: Cycles = None,
    fiscal_years: FiscalYears = None,
) -> State[Any]:
    """Ingests, promotes, refreshes and checks. With paths, it reads those files instead of the network."""
    settings = run_settings()
    scope = scope_of(states, session_year, congress, since, full, bills, cycles, fiscal_years)
    asked: dict[str, Any] = {
        "states": states,
        "session_year": session_year,
        "congress": congress,
        "since": since,
        "bills": bills,
    }
    asked |= {"cycles": cycles, "fiscal_years": fiscal_years}
    with gathering() as outcomes:
        if paths:
            run_task("files", "import", lambda: pipeline.import_files(settings, paths, sources or (), scope))
            options = PromoteOptions(states=scope.states, session_year=session_year, force=force)
            for stage in pipeline.stages_to_promote(settings, options):
                promote_stage(stage, options)
        else:
            for name in sources or pipeline.sources_to_run(settings, scope):
                source_flow = flow_of(source_named(settings, name))
                own = {key: value for key, value in asked.items() if key in source_flow.parameters.properties}
                run_flow(source_flow, **own, full=full, everything=everything, force=force, refresh=False)
        run_task("all", "refresh", lambda: pipeline.refresh(settings))
        if everything and not paths:
            run_flow(photos, states=states)
        run_task("all", "check", lambda: checks.check(settings, scope.states))
        if everything:
            run_flow(build)
    prune_results(settings)
    return final_state(outcomes)
