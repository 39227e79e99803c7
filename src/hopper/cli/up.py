"""The commands that run Hopper unattended: up, down, register, env and worker."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from hopper.cli.output import say
from hopper.cli.serve import PORT, Port
from hopper.core import disk
from hopper.core.errors import HopperError, UsageError
from hopper.core.settings import Settings, load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import connect
from hopper.ops.containers import Docker, choose_docker

if TYPE_CHECKING:
    from hopper.ops.registered import Registration

app = Typer()

Image = Annotated[str | None, Option("--docker", metavar="IMAGE", help="Start each run in a container of this image.")]
Network = Annotated[str | None, Option("--network", help="The Docker network for those containers.")]
Limit = Annotated[int, Option(min=1, help="How many runs a worker takes at once.")]
_READY = "Hopper is up."


def _register(settings: Settings, docker: Docker | None, always: bool = False) -> "Registration":
    """Prefect is imported only if there is something to register, which spares most of the cost of a start."""
    from hopper.ops import prefect_setup
    from hopper.ops.registered import Registration
    from hopper.ops.variables import mirror_exclusions

    with prefect_setup.configured(settings):
        if always or docker or not (found := Registration(settings)).is_current():
            from hopper.flows import registration

            registration.register(settings, docker)
            (found := Registration(settings)).remember()
        else:
            mirror_exclusions(settings, found.variable, found.set_variable)
    if not found.posts_failures:
        say("warning", "Neither HOPPER_NOTIFY_URLS nor DISCORD_WEBHOOK_URL is set, so failures will alert nobody.")
    return found


def _warn(line: str) -> None:
    with suppress(OSError):  # The log may be on a full disk.
        say("warning", line)


def _alert(subject: str, *lines: str) -> None:
    from hopper.blocks import alerts

    _warn(f"{subject}: {'; '.join(lines)}")
    try:
        alerts.post(subject, list(lines))
    except Exception as error:  # Prefect's client has many kinds, and none may stop the stack.
        _warn(f"That was not posted: {error}")


def _print_addresses(settings: Settings) -> None:
    from hopper.ops import prefect_setup, stack

    if (web := stack.web_url_file(settings)).exists():
        print(f"Site         {web.read_text()}/")
        print(f"Console      {web.read_text()}/console/")
    url = prefect_setup.server_url(settings) or ""
    print(f"Prefect UI   {url.removesuffix('/api')}")
    if not prefect_setup.operators_url(settings):
        print("             Sign in with the PREFECT_API_AUTH_STRING that `hopper env` prints.")
    print(f'Prefect API  {url}  (for the `prefect` command, run: eval "$(hopper env)")')
    print(f"Database     {'the one in DATABASE_URL' if settings.database_url else '`hopper url` prints its address'}")
    print(f"Logs         {settings.hopper_home / 'logs'}")


@app.command()
def up(
    detach: Annotated[bool, Option("--detach", "-d", help="Keep running in the background.")] = False,
    workers: Annotated[int, Option(min=0, help="How many workers to start on the cpu pool.")] = 1,
    limit: Limit = 4,
    port: Port = PORT,
    prefect_port: Annotated[int, Option(min=0, max=65535, help="The Prefect server's port.")] = 4200,
    docker: Image = None,
    network: Network = None,
    paused: Annotated[bool, Option("--paused", help="Run only what is clicked: no schedules, no feeds.")] = False,
) -> None:
    """Start the database, Prefect, the workers, the feed watcher and the site. Ctrl-C stops them."""
    from filelock import Timeout

    from hopper.ops import prefect_setup, stack
    from hopper.ops.deployments import POOLS

    settings = load_settings()
    containers = choose_docker(settings, docker, network)
    if prefect_setup.stack_is_up(settings):
        if not prefect_setup.server_url(settings):
            raise HopperError("Another `hopper up` is still starting. Wait for it, or run `hopper down`.")
        _register(settings, containers)
        _print_addresses(settings)
        print("Hopper was already up. Changed settings reach its workers after `hopper down` and `hopper up`.")
        return
    if detach:
        _detach(settings)
        return
    stopping = Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(signal_number, lambda *_: stopping.set())
    try:
        held = prefect_setup.stack_lock(settings).acquire(timeout=2, blocking=True)
    except Timeout:
        raise HopperError("Another `hopper up` has just started. Use that one.") from None
    with held, ExitStack() as until_down:
        (settings.hopper_home / "up.pid").write_text(str(os.getpid()))
        stack.stop_processes(settings)
        stack.free_port(port, "--port")  # Found now, not after Prefect's slow start.
        running = stack.Stack(settings)
        try:
            with connect(settings):
                print("Starting. The first time takes a minute or two.", file=sys.stderr)
            if is_own_server := not prefect_setup.operators_url(settings):
                running.start_server(prefect_port, stopping)
            if stopping.is_set():
                return
            until_down.enter_context(prefect_setup.configured(settings))
            registered = _register(settings, containers)
            if is_own_server and registered.has_unfinished_runs():
                from hopper.blocks import lost_runs

                if lost := lost_runs.end_all_but(stack.runs_under_way()):
                    _alert("Hopper was killed, and these runs were lost", *lost)
            registered.set_schedules(paused)
            for number in range(1, workers + 1):
                # The last one serves the other pools too, which are nearly always idle.
                pools = list(POOLS) if number == workers else ["cpu"]
                running.start(f"{'-'.join(pools)}-worker-{number}", stack.worker_command(pools, limit))
            if not paused:
                running.start("feed-watcher", [sys.executable, "-m", "hopper", "watch"])
            running.start_web(port, stopping)
            _print_addresses(settings)
            print(f"{_READY} Stop it with Ctrl-C or `hopper down`.", flush=True)
            running.supervise(stopping, _warn, partial(_alert, "Hopper needs room"))
        finally:
            stack.stop_processes(settings)
            Cluster(settings.hopper_home).stop()


def _detach(settings: Settings) -> None:
    from hopper.ops import stack

    log = stack.log_folder(settings) / "up.log"
    arguments = [argument for argument in sys.argv[1:] if argument not in ("--detach", "-d")]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "hopper", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    while process.poll() is None and _READY not in log.read_text():
        time.sleep(0.2)
    print(log.read_text().replace("Ctrl-C or ", ""), end="")
    if process.returncode and (full := disk.shortage(settings.hopper_home)):
        raise HopperError(full)  # Its own word on that found no room in the log.
    sys.exit(process.returncode or 0)


@app.command()
def down() -> None:
    """Stop everything that Hopper runs here, the private database included."""
    from hopper.ops import prefect_setup, stack

    settings = load_settings()
    if was_up := prefect_setup.stack_is_up(settings):
        stack.stop_supervisor(settings)
    left_behind = stack.stop_processes(settings)
    had_database = Cluster(settings.hopper_home).stop()
    print("Hopper is down." if was_up or left_behind or had_database else "Nothing was running.")


def _require_server(settings: Settings) -> None:
    from hopper.ops import prefect_setup

    if not prefect_setup.server_url(settings):
        raise UsageError("There is no Prefect server. Set PREFECT_API_URL, or start one with `hopper up`.")


@app.command()
def register(docker: Image = None, network: Network = None) -> None:
    """Register the pools, blocks, variables, deployments and automations with the Prefect server."""
    settings = load_settings()
    _require_server(settings)
    _register(settings, choose_docker(settings, docker, network), always=True)
    print("Registered. Start a worker with `hopper worker --pool cpu`.")


@app.command()
def env() -> None:
    """Print the address and login that the `prefect` command needs. Use it as: eval "$(hopper env)"."""
    from hopper.ops import prefect_setup

    settings = load_settings()
    _require_server(settings)
    url = prefect_setup.server_url(settings)
    variables = {
        "PREFECT_API_URL": url,
        "PREFECT_API_AUTH_STRING": prefect_setup.login(settings),
        prefect_setup.OWN_URL: None if prefect_setup.operators_url(settings) else url,
    }
    for name, value in variables.items():
        if value:
            print(f"export {name}={shlex.quote(value)}")


@app.command()
def worker(pool: Annotated[str, Option(help="cpu or gpu.")] = "cpu", limit: Limit = 4) -> None:
    """Join a work pool as one more worker, from this machine or another."""
    from hopper.ops import prefect_setup, stack

    settings = load_settings()
    _require_server(settings)
    # Without this, a worker on another machine would fill a private database that nobody reads.
    if not (settings.database_url or prefect_setup.stack_is_up(settings)):
        raise UsageError("A worker needs the shared database. Set DATABASE_URL.")
    with connect(settings):
        command, environment = stack.worker_command([pool], limit), stack.child_environment(settings)
    os.chdir(stack.log_folder(settings))  # Where there is no `.env`.
    os.execve(command[0], command, environment)
