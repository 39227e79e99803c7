"""Profile photos."""

from typing import Any

from prefect import State, flow

from hopper.flows.parameters import States, states_of
from hopper.pipeline.photos.step import fetch_photos
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="photos")
def photos(states: States = None) -> State[Any]:
    """Fetches the profile photos that are new or due for a check, those of sitting members first."""
    return final_state(run_task("photos", fetch_photos, states=states_of(states)))
