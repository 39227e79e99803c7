"""The analysis of actions' wordings. It needs no GPU, and no other flow starts it."""

from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from hopper.analysis import actions
from hopper.blocks.credentials import run_settings
from hopper.pipeline import steps as pipeline
from hopper.tasks.report import final_state, gathering
from hopper.tasks.steps import run_task


@flow(name="analyze-actions")
def analyze_actions(
    full: Annotated[bool, Field(description="Map every wording again. Decisions are kept.")] = False,
) -> State[Any]:
    """Maps the wordings that labels and rules leave open to action types, with a local embedding model."""
    settings = run_settings()
    with gathering() as outcomes:
        run_task("all", actions.STEP, lambda: actions.analyze_actions(settings, full))
        run_task("all", "refresh", lambda: pipeline.refresh(settings))
    return final_state(outcomes)
