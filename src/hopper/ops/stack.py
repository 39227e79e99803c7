"""Starts, watches and stops the local stack's processes."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import httpx
import psutil

from hopper.core import disk
from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.ops import launch, prefect_database, prefect_setup
from hopper.ops.prefect_client import Prefect

#: In the environment of everything that the stack starts, so that even an orphan can be found and stopped.
_MARK = "HOPPER_STACK_HOME"
_ROLE = "HOPPER_STACK_ROLE"
#: Prefect sets this for the process of a run.
_RUN_ID = "PREFECT__FLOW_RUN_ID"
_SERVER = "server"
_WEB = "web-server"
_START_SECONDS = 300
_GRACE_SECONDS = 20
_STOP_SECONDS = 180
_SECONDS_BETWEEN_RESTARTS = 10
_SECONDS_BETWEEN_LOOKS = 5
_LARGEST_LOG_BYTES = 20 << 20


def child_environment(settings: Settings) -> dict[str, str]:
    """A worker starts each run in an empty folder, where `.env` would not be found."""
    return {**os.environ, **settings.set_variables(), **prefect_setup.environment(settings)}


def worker_command(pools: Sequence[str], limit: int) -> list[str]:
    return launch.command("hopper.blocks.worker", str(limit), *pools)


def server_launch(settings: Settings, port: int) -> tuple[str, list[str], dict[str, str]]:
    """A Prefect server's URL, its command, and the variables that only it needs."""
    variables = prefect_database.server_variables(settings, Path(prefect_setup.environment(settings)["PREFECT_HOME"]))
    port = free_port(port, "--prefect-port")
    url = f"http://127.0.0.1:{port}/api"
    command = launch.command("hopper.blocks.server", "--host", "127.0.0.1", "--port", str(port))
    return url, command, variables | {"PREFECT_API_URL": url}


def log_folder(settings: Settings) -> Path:
    folder = settings.hopper_home / "logs"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def log_file(settings: Settings, name: str) -> Path:
    return log_folder(settings) / f"{name}.log"


def web_url_file(settings: Settings) -> Path:
    return settings.hopper_home / "web_url"


def free_port(port: int, option: str) -> int:
    """That port, or for 0, any."""
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        raise HopperError(f"Port {port} is in use. Choose another with {option}.") from None


def wait_for_answer(
    settings: Settings, name: str, url: str, process: "subprocess.Popen[bytes]", stopping: Event
) -> bool:
    """False means that the wait was told to stop first."""
    deadline = time.monotonic() + _START_SECONDS
    with httpx.Client(trust_env=False) as client:
        while not stopping.wait(0.2):
            with suppress(httpx.HTTPError):
                if client.get(url).is_success:
                    return True
            if process.poll() is not None or time.monotonic() > deadline:
                full = disk.shortage(settings.hopper_home)
                raise HopperError(full or f"The {name} did not start. See {log_file(settings, name)}.")
    return False


@dataclass
class _Child:
    command: list[str]
    environment: dict[str, str]
    process: "subprocess.Popen[bytes] | None" = None
    started: float = 0


class Stack:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._children: dict[str, _Child] = {}
        self._is_short_of_room = False

    def start_server(self, port: int, stopping: Event) -> str:
        url, command, variables = server_launch(self._settings, port)
        # Its own UI calls 127.0.0.1, under whichever of the two names it was opened.
        origins = self._settings.variable(prefect_setup.ORIGINS) or f"http://localhost:{httpx.URL(url).port}"
        server = self.start(_SERVER, command, **variables, **{prefect_setup.ORIGINS: origins})
        if wait_for_answer(self._settings, _SERVER, f"{url}/health", server, stopping):
            prefect_setup.url_file(self._settings).write_text(url)
        return url

    def start_web(self, port: int, stopping: Event) -> None:
        port = free_port(port, "--port")
        url = f"http://127.0.0.1:{port}"
        web = self.start(_WEB, [sys.executable, "-m", "hopper", "serve", "--port", str(port)])
        if wait_for_answer(self._settings, _WEB, f"{url}/static/mark.svg", web, stopping):
            web_url_file(self._settings).write_text(url)

    def start(self, name: str, command: list[str], **variables: str) -> "subprocess.Popen[bytes]":
        marks = {_MARK: str(self._settings.hopper_home), _ROLE: name}
        self._children[name] = _Child(command, child_environment(self._settings) | marks | variables)
        return self._launch(name)

    def _launch(self, name: str) -> "subprocess.Popen[bytes]":
        child = self._children[name]
        with log_file(self._settings, name).open("ab") as log:
            # In a session of its own, so that Ctrl-C reaches only this process, which stops them in order.
            child.process = subprocess.Popen(
                child.command,
                env=child.environment,
                cwd=log_folder(self._settings),  # Where there is no `.env`.
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        child.started = time.monotonic()
        return child.process

    def _has_ended(self, name: str) -> bool:
        process = self._children[name].process
        return process is None or process.poll() is not None

    def supervise(self, stopping: Event, say: Callable[[str], None], alert: Callable[[str], None]) -> None:
        """Starts again whatever ends, until told to stop. Trouble, even with writing its own log, does not end it."""
        while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
            for look, tell in ((self._keep_children, say), (self._keep_database, say), (self._watch_disk, alert)):
                try:
                    look(tell)
                except (HopperError, OSError) as error:
                    say(str(error))

    def _keep_children(self, say: Callable[[str], None]) -> None:
        for name, child in self._children.items():
            if self._has_ended(name) and time.monotonic() - child.started > _SECONDS_BETWEEN_RESTARTS:
                say(f"The {name} ended, and is being started again. See {log_file(self._settings, name)}.")
                self._launch(name)
            self._trim_log(name)

    def _keep_database(self, say: Callable[[str], None]) -> None:
        settings = self._settings
        if settings.database_url and not prefect_database.is_in_cluster(settings):
            return
        if Cluster(settings.hopper_home).revive():
            say("The database had stopped, and was started again.")
        # Whoever started it again may have found its old port taken.
        if (server := self._children.get(_SERVER)) and server.process:
            given = server.environment.get(prefect_database.SETTING, "")
            if (moved := prefect_database.at_present_port(settings, given)) != given:
                server.environment[prefect_database.SETTING] = moved
                server.process.kill()

    def _watch_disk(self, alert: Callable[[str], None]) -> None:
        """Once it is full, Prefect can record no failure, and so alerts of none."""
        shortage = disk.shortage(self._settings.hopper_home, disk.LOW_BYTES)
        was_short, self._is_short_of_room = self._is_short_of_room, bool(shortage)
        if shortage and not was_short:
            alert(shortage)

    def _trim_log(self, name: str) -> None:
        with suppress(OSError):
            if (log := log_file(self._settings, name)).stat().st_size > _LARGEST_LOG_BYTES:
                log.with_suffix(".old.log").write_bytes(log.read_bytes())
                os.truncate(log, 0)


def stop_supervisor(settings: Settings) -> None:
    """Asks `hopper up` to stop, and waits until its process has ended."""
    deadline = time.monotonic() + _STOP_SECONDS
    with suppress(psutil.NoSuchProcess):
        supervisor = psutil.Process(int((settings.hopper_home / "up.pid").read_text()))
        supervisor.terminate()
        while supervisor.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                raise HopperError(f"`hopper up` has not stopped. See {log_folder(settings)}, then try again.")
            time.sleep(0.2)


def stop_processes(settings: Settings) -> int:
    """Stops everything that this home's stack started, and returns how many processes that was.

    The server goes last: a worker that loses its server while it is stopping hangs.
    """
    stopped = 0
    _cancel_runs(settings)
    for server_too in (False, True):
        for seconds, end in ((_GRACE_SECONDS, psutil.Process.terminate), (5, psutil.Process.kill)):
            running = _started(settings, server_too)
            stopped += len(running) if end is psutil.Process.terminate else 0
            for process in running:
                with suppress(psutil.NoSuchProcess):
                    end(process)
            deadline = time.monotonic() + seconds
            while _started(settings, server_too) and time.monotonic() < deadline:
                time.sleep(0.2)
    prefect_setup.url_file(settings).unlink(missing_ok=True)
    web_url_file(settings).unlink(missing_ok=True)
    return stopped


def runs_under_way() -> set[str]:
    """The ids of the runs that have a process on this machine, whoever started it."""
    found = set()
    for process in psutil.process_iter():
        with suppress(psutil.Error, KeyError):
            found.add(process.environ()[_RUN_ID])
    return found


def _cancel_runs(settings: Settings) -> None:
    """A run that is stopped on purpose must not alert, nor stay Running.

    Its process is killed, which loses nothing: one that is asked to end reports a crash.
    """
    runs: dict[str, list[psutil.Process]] = {}
    for process in _started(settings, server_too=False):
        with suppress(psutil.Error, KeyError):
            runs.setdefault(process.environ()[_RUN_ID], []).append(process)
    for run_id, processes in runs.items():
        with suppress(psutil.Error, HopperError):
            variables = processes[0].environ()
            prefect = Prefect(variables.get("PREFECT_API_URL"), variables.get("PREFECT_API_AUTH_STRING"))
            prefect.cancel(run_id, "Hopper was stopped. The next run goes on from the last commit.")
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _started(settings: Settings, server_too: bool) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            environment = process.environ()
            if environment.get(_MARK) == str(settings.hopper_home) and (server_too or environment[_ROLE] != _SERVER):
                found.append(process)
    return found
