"""Prefect's workers for one pool or several, in one process. The arguments are each pool's limit, and the pools."""

import asyncio
import os
import sys
import warnings
from contextlib import suppress
from typing import Any

import httpx
from prefect import get_client
from prefect.exceptions import ObjectNotFound
from prefect.plugins import load_prefect_collections
from prefect.settings import get_current_settings
from prefect.utilities.dispatch import lookup_type
from prefect.utilities.processutils import command_to_string, setup_signal_handlers_worker
from prefect.workers.base import BaseWorker
from prefect.workers.process import ProcessJobConfiguration, ProcessWorker

from hopper.ops import launch


class _DirectJob(ProcessJobConfiguration):
    """Prefect starts an interpreter to fetch a run's code, and then another to run it. Hopper's is already here."""

    def prepare_for_flow_run(self, flow_run: Any, deployment: Any = None, *given: Any, **named: Any) -> None:
        is_hoppers = deployment and (deployment.entrypoint or "").startswith("hopper.")
        if is_hoppers and not (self.command or deployment.pull_steps):
            self.command = command_to_string(launch.command("prefect.engine"))
            self.env = self.env | {"PREFECT__FLOW_ENTRYPOINT": deployment.entrypoint}
        super().prepare_for_flow_run(flow_run, deployment, *given, **named)


async def _worker(pool: str, limit: int) -> BaseWorker[Any, Any, Any]:
    kind = ProcessWorker.type
    async with get_client() as client:
        with suppress(ObjectNotFound):  # It waits for `hopper register`.
            kind = (await client.read_work_pool(pool)).type
    if kind != ProcessWorker.type:
        load_prefect_collections()
    made: BaseWorker[Any, Any, Any] = lookup_type(BaseWorker, kind)(  # type: ignore[abstract]
        work_pool_name=pool,
        limit=limit,
        create_pool_if_not_found=False,
        heartbeat_interval_seconds=int(get_current_settings().worker.heartbeat_seconds),
    )
    return made


async def _work(limit: int, pools: list[str]) -> None:
    try:
        workers = [await _worker(pool, limit) for pool in pools]
    except httpx.HTTPError as error:
        sys.exit(f"error: The Prefect server failed ({error}). Check PREFECT_API_URL and PREFECT_API_AUTH_STRING.")
    setup_signal_handlers_worker(os.getpid(), "the worker", print)
    await asyncio.gather(*(worker.start() for worker in workers))


if __name__ == "__main__":
    # It keeps its parent's type, and so serves those pools here, which Prefect warns of.
    with warnings.catch_warnings(action="ignore", category=UserWarning):

        class HopperWorker(ProcessWorker):
            job_configuration = _DirectJob

    with suppress(KeyboardInterrupt):
        asyncio.run(_work(int(sys.argv[1]), sys.argv[2:]))
