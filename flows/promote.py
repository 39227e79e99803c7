"""Promotion, as a gated subflow of each source and as deployments of its own."""

from typing import Annotated, Any, Literal

from prefect import State, flow
from pydantic import Field

from hopper.flows.parameters import Cycles, FiscalYears, SourceName, States, Year
from hopper.flows.runner import FlowRunner
from hopper.pipeline.sequences import run_promotion
from hopper.promote.job import PromoteOptions
from hopper.sourcekit.steps import scope_of
from hopper.tasks.news import send_news
from hopper.tasks.report import final_state


@flow(name="promote")
def promote(
    source: SourceName | None = None,
    stage: Literal["members", "bills", "money"] | None = None,
    states: States = None,
    session_year: Year = None,
    limit: Annotated[int, Field(ge=0)] = 0,
    dry_run: bool = False,
    all_staging: bool = False,
    fetch_detail: bool = True,
    skip_refresh: bool = False,
    force: bool = False,
    cycles: Cycles = None,
    fiscal_years: FiscalYears = None,
) -> State[Any]:
    """Moves staged records into the canonical tables: members first, then bills and money."""
    scope, sources = scope_of(states, cycles=cycles, fiscal_years=fiscal_years), (source,) if source else ()
    options = PromoteOptions(
        sources, scope.states, session_year, limit, all_staging, force, scope.cycles, scope.fiscal_years
    )
    outcomes = run_promotion(FlowRunner(), options, stage, dry_run, fetch_detail, not skip_refresh)
    return final_state(outcomes + ([] if dry_run or skip_refresh else send_news()))
