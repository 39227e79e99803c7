"""Legislator scores, on the CPU pool. No schedule and no other flow starts it."""

from typing import Any

from prefect import State, flow

from hopper.analysis.legislator_scores import scorer
from hopper.flows.parameters import States, states_of
from hopper.pipeline import steps as pipeline
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="score-legislators")
def score_legislators(states: States = None) -> State[Any]:
    """Works out each legislator's ideology, effectiveness, bipartisanship and donor scores. It calls no model."""
    outcomes = run_task(scorer.STEP, scorer.score_legislators, states=states_of(states))
    return final_state(outcomes + run_task("refresh", pipeline.refresh))
