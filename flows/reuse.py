"""Text reuse. It has no schedule, and no other flow starts it."""

from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from hopper.analysis.reuse import steps
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="analyze-reuse")
def analyze_reuse(
    threshold: Annotated[float | None, Field(gt=0, le=1, description="In place of HOPPER_REUSE_THRESHOLD.")] = None,
    cosine: Annotated[float | None, Field(gt=0, le=1, description="In place of HOPPER_SUMMARY_THRESHOLD.")] = None,
    summaries: Annotated[bool, Field(description="Compare summaries too.")] = True,
    fetch: Annotated[int, Field(ge=0, description="Fetch the texts of so many bills whose summaries are alike.")] = 0,
    full: Annotated[bool, Field(description="Index and match every text again.")] = False,
) -> State[Any]:
    """Finds the bills that share text, and groups them into families. It handles only what is new."""
    options = steps.Options(threshold, cosine, summaries, fetch, full)
    return final_state(run_task(steps.STEP, steps.analyze_reuse, options=options))
