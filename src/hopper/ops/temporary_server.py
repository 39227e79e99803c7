"""A Prefect server for the length of one command, where none is running."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread

from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.ops import launch, prefect_database, prefect_setup, stack

_NAME = "temporary-server"
_STOP_SECONDS = 20
_SECONDS_BETWEEN_LOOKS = 10


@contextmanager
def prefect_in_reach(settings: Settings) -> Iterator[None]:
    """Prefect is configured inside, with a server that answers."""
    with prefect_setup.configured(settings), ExitStack() as until_done:
        if not os.environ["PREFECT_API_URL"]:
            until_done.enter_context(_keeping_database(settings))
            until_done.enter_context(_serving(settings))
        yield


@contextmanager
def _keeping_database(settings: Settings) -> Iterator[None]:
    """Hopper's next step would start a stopped database again, but the flow cannot get that far without Prefect."""

    def keep() -> None:
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            with suppress(HopperError, OSError):
                if prefect_database.is_in_cluster(settings):
                    Cluster(settings.hopper_home).revive()

    done = Event()
    (keeper := Thread(target=keep, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        keeper.join()


@contextmanager
def _serving(settings: Settings) -> Iterator[None]:
    url, command, variables = stack.server_launch(settings, 0)
    os.environ.update({"PREFECT_API_URL": url, prefect_setup.OWN_URL: url})
    # Without its schedules and its pages.
    variables |= {launch.TEMPORARY: "1", "PREFECT__SERVER_EPHEMERAL": "1", "PREFECT_SERVER_UI_ENABLED": "false"}
    log = stack.log_file(settings, _NAME)
    with log.open("wb") as output:
        # In a group of its own, so that it outlives Ctrl-C and can record the interrupted run.
        server = subprocess.Popen(
            command, env=os.environ | variables, stdin=subprocess.PIPE, stdout=output, stderr=output, process_group=0
        )
    try:
        # While the server is busy with the same.
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogWorker

        stack.wait_for_answer(settings, _NAME, f"{url}/health", server, Event())
        try:
            yield
        finally:
            APILogWorker.drain_all(timeout=_STOP_SECONDS)
            EventsWorker.drain_all(timeout=_STOP_SECONDS)
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.communicate(timeout=_STOP_SECONDS)
        server.kill()
