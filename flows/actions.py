"""The analysis of actions' wordings. It needs no GPU, and no other flow starts it."""

from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from hopper.analysis import actions
from hopper.pipeline import steps as pipeline
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="analyze-actions")
def analyze_actions(
    full: Annotated[bool, Field(description="Map every wording again. Decisions are kept.")] = False,
) -> State[Any]:
    """Maps the wordings that labels and rules leave open to action types, with a local embedding model."""
    return final_state(
        run_task(actions.STEP, actions.analyze_actions, full=full) + run_task("refresh", pipeline.refresh)
    )
