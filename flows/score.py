"""Scoring, on the GPU pool. No schedule and no other flow starts it."""

from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from hopper.analysis.scoring import scorer
from hopper.analysis.scoring.selection import Selection
from hopper.flows.parameters import Bills, States, Year, states_of
from hopper.pipeline import steps as pipeline
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="score-bills")
def score_bills(
    states: States = None,
    session: Annotated[str | None, Field(description="Only this session, such as 119.")] = None,
    session_year: Year = None,
    bills: Bills = None,
    limit: Annotated[int | None, Field(ge=0, description="In place of PRISM_SCORE_MAX_PER_RUN; 0 is all.")] = None,
    rescore: Annotated[bool, Field(description="Queue scored and failed bills again.")] = False,
    force: Annotated[bool, Field(description="Rescore, and ask the model even where nothing has changed.")] = False,
    retest: Annotated[bool, Field(description="First put the model to its test again.")] = False,
) -> State[Any]:
    """Scores the waiting bills with the local model, those that moved lately first."""
    selection = Selection(states_of(states), session, session_year, tuple(bills or ()))
    outcomes = run_task(
        scorer.STEP, scorer.score_bills, selection=selection, limit=limit, rescore=rescore, force=force, retest=retest
    )
    return final_state(outcomes + run_task("refresh", pipeline.refresh))
