"""Legislator scores, on the CPU pool. No schedule and no other flow starts it."""

from typing import Any

from prefect import State, flow

from hopper.analysis.legislator_scores import scorer
from hopper.blocks.credentials import run_settings
from hopper.flows.parameters import States, states_of
from hopper.pipeline import steps as pipeline
from hopper.tasks.report import final_state, gathering
from hopper.tasks.steps import run_task


@flow(name="score-legislators")
def score_legislators(states: States = None) -> State[Any]:
    """Works out each legislator's ideology, effectiveness, bipartisanship and donor scores. It calls no model."""
    settings = run_settings()
    with gathering() as outcomes:
        run_task("all", scorer.STEP, lambda: scorer.score_legislators(settings, states_of(states)))
        run_task("all", "refresh", lambda: pipeline.refresh(settings))
    return final_state(outcomes)
