"""The whole pipeline: every source, then the views, then the checks."""

from pathlib import Path
from typing import Any

from prefect import State, flow

from hopper.audit import checks
from hopper.flows.build import build
from hopper.flows.parameters import Bills, Congress, Cycles, FiscalYears, Since, SourceName, States, Year
from hopper.flows.photos import photos
from hopper.flows.runner import FlowRunner
from hopper.ops.prune import prune_results
from hopper.pipeline.sequences import run_files, run_sources
from hopper.queries.named_scope import narrowed_to_bills
from hopper.sourcekit.steps import scope_of
from hopper.tasks.news import send_news
from hopper.tasks.report import final_state, run_flow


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
    runner = FlowRunner()
    scope = scope_of(states, session_year, congress, since, full, bills, cycles, fiscal_years)
    if paths:
        outcomes = run_files(runner, paths, sources or (), scope, force) + send_news()
    else:
        scope = narrowed_to_bills(runner.settings, scope, sources or ())
        outcomes = run_sources(runner, sources or (), scope, everything, force) + send_news()
        outcomes += run_flow(photos, states=states) if everything else []
    outcomes += runner.do("check", checks.check, states=scope.states)
    outcomes += run_flow(build) if everything else []
    prune_results(runner.settings)
    return final_state(outcomes)
