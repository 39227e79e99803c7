"""Ends the runs that no process will finish. That frees their deployments and their console buttons."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun
from prefect.states import Crashed

from hopper.ops.registered import UNFINISHED

_LONGEST_START = timedelta(minutes=10)


def end_all_but(alive: Collection[str]) -> list[str]:
    """For a server that has just started, before it has a worker. Returns a line for each, for the caller to post.

    The automation would hold its alert for 15 minutes, waiting for the run's last event, which went with the old
    server. So the state gets a name that it passes over.
    """
    lines = []
    for run in _unfinished(*UNFINISHED):
        if str(run.id) not in alive:
            _crash(run.id, "Lost", "Hopper was killed, or its machine went down, before this run ended.")
            with get_client(sync_client=True) as client:
                lines.append(f"{client.read_flow(run.flow_id).name}, run {run.id}")
    return lines


def end_those_that_never_started() -> None:
    """A run sends no heartbeat until it is Running, so no automation notices that its worker has gone."""
    for run in _unfinished("PENDING"):
        if run.state and datetime.now(UTC) - run.state.timestamp > _LONGEST_START:
            _crash(run.id, "Crashed", "A worker took this run, and never started it.")


def _unfinished(*states: str) -> list[FlowRun]:
    wanted = FlowRunFilter.model_validate({"state": {"type": {"any_": states}}, "deployment_id": {"is_null_": False}})
    with get_client(sync_client=True) as client:
        return client.read_flow_runs(flow_run_filter=wanted)


def _crash(run_id: UUID, name: str, cause: str) -> None:
    with get_client(sync_client=True) as client:
        client.set_flow_run_state(
            run_id, Crashed(name=name, message=f"{cause} The next run goes on from the last commit.")
        )
