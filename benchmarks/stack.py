"""The CPU of `hopper up` when it is already set up, and of a quiet poll of 52 legislatures as a deployment.

Usage: python benchmarks/stack.py [start] [poll] [month]

`start` builds the first release from this repository's history, and upgrades its home in place. `poll` sets a quiet
`openstates/all` against a flow with an empty body, and against Hopper's cheapest deployment. `month` polls, makes
Prefect's history three days older, and repeats.

The CPU is that of the whole stack, PostgreSQL included. A run's is less what the stack uses when idle for as long. The
vendors are constructed stand-ins on loopback, and are not counted. Schedules are paused, so no feed watcher runs.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from hopper.core.jurisdictions import STATES
from hopper.core.settings import is_own
from hopper.db.cluster import Cluster
from hopper.db.connection import value
from tests import builders, people_files, prefect_history
from tests.conftest import ROOT, TODAY, Refuser
from tests.driver import Hopper
from tests.fakes.git_mirror import FakeMirror, scrape
from tests.fakes.openstates import Bill
from tests.fakes.openstates_server import KEY, FakeOpenStates
from tests.fakes.server import Answer
from tests.new_year import PeopleRepository
from tests.release import Release

REPEATS = 3
EMPTY_FLOW = "from prefect import flow\n\n\n@flow\ndef nothing():\n    pass\n"


class UnchangedPeople(PeopleRepository):
    def answer(self, asked):
        return Answer("", 304) if asked.headers["If-None-Match"] else super().answer(asked)


class Running:
    def __init__(self, home: Path, supervisor: subprocess.Popen) -> None:
        self._home, self._supervisor = home, psutil.Process(supervisor.pid)
        login = home / "prefect/login"
        auth = tuple(login.read_text().strip().split(":")) if login.exists() else None
        self.api = httpx.Client(base_url=(home / "prefect/api_url").read_text(), auth=auth, timeout=120)

    def cpu(self) -> float:
        roots = [self._supervisor]
        with suppress(FileNotFoundError):
            roots.append(psutil.Process(int((self._home / "postgres/data/postmaster.pid").read_text().split()[0])))
        total = 0.0
        for process in (each for root in roots for each in (root, *root.children(recursive=True))):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    def settle(self) -> None:
        while True:
            before = self.cpu()
            time.sleep(3)
            if self.cpu() - before < 0.25:
                return

    def idle_rate(self) -> float:
        before = self.cpu()
        time.sleep(20)
        return (self.cpu() - before) / 20

    def run(self, name: str, idle_rate: float = 0) -> float:
        deployment = self.api.get(f"/deployments/name/{name}").raise_for_status().json()["id"]
        before, started = self.cpu(), time.monotonic()
        run = self.api.post(f"/deployments/{deployment}/create_flow_run", json={}).raise_for_status().json()
        while run["state_type"] in ("SCHEDULED", "PENDING", "RUNNING"):
            time.sleep(3)
            run = self.api.get(f"/flow_runs/{run['id']}").json()
        assert run["state_type"] == "COMPLETED", run["state"]["message"]
        self.settle()
        return self.cpu() - before - idle_rate * (time.monotonic() - started)


@contextmanager
def up(home: Path, **variables: str) -> Iterator[Running]:
    command = [sys.executable, "-P", "-m", "hopper", "up", "--paused", "--port=0", "--prefect-port=0"]
    environment = os.environ | {"HOPPER_HOME": str(home)} | variables
    with subprocess.Popen(command, env=environment, cwd=home, stdout=subprocess.PIPE, text=True) as supervisor:
        try:
            assert any("Hopper is up" in line for line in supervisor.stdout), "It did not start."
            (running := Running(home, supervisor)).settle()
            yield running
        finally:
            supervisor.terminate()
            supervisor.wait()


def measure_start(folder: Path, home: Path) -> None:
    (folder / "first").mkdir()
    first = {"PYTHONPATH": str(Release.built_in(folder / "first").packages)}
    seconds = {}
    for name, variables in (("The first release", first), ("This release", {})):
        with up(home, **variables) as running:
            print(f"{name}, setting up: {running.cpu():.1f} s", flush=True)
            if variables:
                running.api.post("/variables/", json={"name": "mine", "value": [1]}).raise_for_status()
            assert running.api.get("/variables/name/mine").json()["value"] == [1]
        with up(home, **variables) as running:
            seconds[name] = running.cpu()
            print(f"{name}, already set up: {seconds[name]:.1f} s", flush=True)
    print(f"The ratio is {seconds['This release'] / seconds['The first release']:.2f}.")


def history_bytes(home: Path) -> int:
    with prefect_history.opened(home) as db:
        sizes = (f"SELECT coalesce(sum(pg_column_size(t)), 0) FROM {table} t" for table in prefect_history.TABLES)
        return sum(value(db, query) for query in sizes)


def measure_polls(folder: Path, home: Path, refuser: str, parts: list[str]) -> None:
    with ExitStack() as fakes:
        mirror, people, api = map(
            fakes.enter_context, (FakeMirror(folder / "mirror"), UnchangedPeople(), FakeOpenStates())
        )
        members = {}
        for number, state in enumerate(STATES, 1):
            seat = people_files.role(1, "legislature" if state in ("dc", "ne") else "upper", state)
            members |= people_files.yaml_files([people_files.person(number, f"Ada Quill{state}", seat)], state)
            mirror.commit(state, scrape([Bill("SB 1", state, "2026")]))
            api.bills += [Bill("SB 1", state, session) for session in ("2026", "2026s1")]
        people.archive, api.requests_left_today = builders.tarred(members), 10_000
        hopper = Hopper(Cluster(home).start(), folder / "registry", refuser)
        hopper.db.close()
        hopper.point("openstates", "people", people.url)
        hopper.point("openstates", "api", f"{api.url}/api", key_setting="OPENSTATES_SPARE_KEY", quotas={"day": 999})
        (folder / "nothing.py").write_text(EMPTY_FLOW)
        routes = {
            "by the API": {"OPENSTATES_MIRROR": "off", "OPENSTATES_SPARE_KEY": KEY},
            "by the mirror": {"OPENSTATES_MIRROR": mirror.location},
        }
        if "month" in parts:
            routes["for a month"] = routes["by the API"] | {"PREFECT_SERVER_SERVICES_DB_VACUUM_LOOP_SECONDS": "5"}
        for route, variables in routes.items():
            if route.startswith("by") and "poll" not in parts:
                continue
            with up(home, HOPPER_SOURCES=hopper.env["HOPPER_SOURCES"], PYTHONPATH=str(folder), **variables) as running:
                flow = running.api.post("/flows/", json={"name": "nothing"}).json()["id"]
                empty = {"name": "nothing", "flow_id": flow, "work_pool_name": "cpu", "entrypoint": "nothing.nothing"}
                running.api.post("/deployments/", json=empty).raise_for_status()
                # The first loads, and the second finds that nothing has come since.
                for _ in range(2):
                    running.run("openstates/all")
                report(route, running, home) if route.startswith("by") else live_a_month(running, home)


def live_a_month(running: Running, home: Path) -> None:
    for day in range(3, 31, 3):
        prefect_history.pass_days(home, 3)
        running.run("openstates/all")
        print(f"Day {day}: {history_bytes(home):,} bytes of history", flush=True)


def report(route: str, running: Running, home: Path) -> None:
    idle_rate, medians = running.idle_rate(), {}
    for name in ("openstates/all", "nothing/nothing", "refresh/refresh"):
        before = history_bytes(home)
        seconds = [running.run(name, idle_rate) for _ in range(REPEATS)]
        added, medians[name] = (history_bytes(home) - before) // REPEATS, statistics.median(seconds)
        print(f"{name}: {', '.join(f'{each:.2f}' for each in seconds)} s; {added:,} bytes of history", flush=True)
    poll, empty, cheapest = medians.values()
    print(f"A quiet poll {route}: {poll / empty:.2f} times the empty flow, {poll / cheapest:.2f} times the refresh.")


def main(parts: list[str]) -> None:
    # As an installed release is, the first one included.
    for package in ("src", "flows", "tasks", "blocks"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for name in [name for name in os.environ if is_own(name) or name.startswith("PREFECT_") or "_API_KEY" in name]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as name, Refuser() as refuser:
        (folder := Path(name)).chmod(0o755)
        (home := folder / "home").mkdir()
        os.environ |= {"HOPPER_TODAY": TODAY, "OPENSTATES_MIRROR": "off", "OLLAMA_HOST": refuser.url}
        os.environ |= {"http_proxy": refuser.url, "https_proxy": refuser.url, "no_proxy": "127.0.0.1,localhost"}
        try:
            if "start" in parts:
                measure_start(folder, home)
            if {"poll", "month"} & set(parts):
                measure_polls(folder, home, refuser.url, parts)
        finally:
            Cluster(home).stop()


if __name__ == "__main__":
    main(sys.argv[1:] or ["start", "poll", "month"])
