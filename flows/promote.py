"""Promotion, as a gated subflow of each source and as deployments of its own."""

from typing import Annotated, Any, Literal

from prefect import State, flow
from pydantic import Field

from hopper.blocks import exclusions
from hopper.blocks.credentials import run_settings
from hopper.core.outcome import Outcome
from hopper.db.connection import connect
from hopper.flows.parameters import Cycles, FiscalYears, SourceName, States, Year, scope_of
from hopper.pipeline import steps as pipeline
from hopper.pipeline.polling import plan
from hopper.promote.job import PromoteOptions
from hopper.tasks.report import final_state, gathering, run_flow
from hopper.tasks.steps import run_task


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
    settings = run_settings()
    scope, sources = scope_of(states, cycles=cycles, fiscal_years=fiscal_years), (source,) if source else ()
    options = PromoteOptions(
        sources, scope.states, session_year, limit, all_staging, force, scope.cycles, scope.fiscal_years
    )
    stages = pipeline.stages_to_promote(settings, options, stage)

    def work() -> list[Outcome]:
        if not dry_run:
            exclusions.synchronise(settings)
        outcomes = pipeline.promote(settings, options, stages, dry_run)
        if "bills" in stages and not dry_run:
            with connect(settings) as db:
                plan.update_tiers(db, settings)
        return outcomes

    with gathering() as outcomes:
        if "bills" in stages and fetch_detail and not dry_run:
            run_task(source or "all", "fetch details", lambda: list(pipeline.fetch_due_details(settings, options)))
        run_task(source or "all", f"promote {' and '.join(stages)}", work)
        if not (dry_run or skip_refresh):
            run_task("all", "refresh", lambda: pipeline.refresh(settings))
    return final_state(outcomes)


def promote_stage(stage: pipeline.Stage, options: PromoteOptions) -> None:
    run_flow(
        promote.with_options(flow_run_name=" ".join(["promote", *options.sources, stage])),
        source=next(iter(options.sources), None),
        stage=stage,
        states=list(options.states),
        session_year=options.session_year,
        force=options.force,
        cycles=list(options.cycles),
        fiscal_years=list(options.fiscal_years),
        fetch_detail=False,
        skip_refresh=True,
    )
