"""Hopper as an operator runs it: `hopper up`, with a real Prefect server and real workers.

One stack serves the module, so the tests run in order, as the days of one installation.
"""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import httpx
import psutil
import pytest

from tests import browser
from tests.builders import billstatus
from tests.fakes import govinfo, nyleg, openstates, openstates_server
from tests.fakes.docker import FakeDockerEngine
from tests.fakes.server import Answer, FakeServer
from tests.new_year import live_through_it
from tests.orchestration import console_days

pytestmark = pytest.mark.slow

WEBHOOK_PATH = "/api/webhooks/1/constructed-token"
STATES = ("al", "ak", "az", "ar")
REQUESTS_PER_SECOND = 2


class Listener(FakeServer):
    def answer(self, asked):
        asked.taken = True
        return Answer(status=204)

    def messages(self):
        return [json.loads(asked.body) for asked in self.asked_for(WEBHOOK_PATH) if hasattr(asked, "taken")]


def eventually(condition, seconds=480):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.5)
    return result


class Patient(httpx.HTTPTransport):
    """Prefect answers 503 while its SQLite file is locked, and expects to be asked again."""

    def handle_request(self, request):
        send = super().handle_request
        return eventually(lambda: (reply := send(request)).status_code != 503 and reply)


class Installation(SimpleNamespace):
    def command(self, module, *arguments, **variables):
        environment = os.environ | self.hopper.env | variables
        return subprocess.run(
            [sys.executable, "-m", module, *arguments], env=environment, capture_output=True, text=True, timeout=900
        )

    def come_up(self):
        started = self.command(
            "hopper", "up", "-d", "--paused", "--prefect-port=0", "--port=0", "--workers=2", "--limit=1", **self.shell
        )
        assert started.returncode == 0, started.stdout
        exported = shlex.split(self.command("hopper", "env").stdout)
        self.shell = dict(word.split("=", 1) for word in exported if word != "export")
        self.url, self.login = self.shell["PREFECT_API_URL"], self.shell["PREFECT_API_AUTH_STRING"]
        assert (self.url in started.stdout, "Sign in" in started.stdout) == (True, True)
        assert self.login not in started.stdout
        self.api.base_url, self.api.auth = self.url, tuple(self.login.split(":"))

    def start(self, name, state=None, **parameters):
        deployment = self.api.get(f"/deployments/name/{name}").raise_for_status().json()
        run = {"parameters": parameters} | ({"state": state} if state else {})
        return (
            self.api.post(f"/deployments/{deployment['id']}/create_flow_run", json=run).raise_for_status().json()["id"]
        )

    def alert_of(self, run_id):
        return eventually(lambda: [sent for sent in self.listener.messages() if run_id in sent["content"]])

    def ending(self, run_id):
        def ended():
            state = self.api.get(f"/flow_runs/{run_id}").json()["state"]
            return state if state["type"] in ("COMPLETED", "FAILED", "CRASHED", "CANCELLED") else None

        return eventually(ended)

    def run(self, name, expect="Completed", **parameters):
        state = self.ending(self.start(name, **parameters))
        assert state["name"] == expect, state["message"]
        return state

    def block(self, name):
        return self.api.get(f"/block_types/slug/watermark/block_documents/name/{name}").raise_for_status().json()

    def processes(self, role=""):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                marks = process.environ()
                if marks.get("HOPPER_STACK_HOME") == str(self.hopper.home) and role in marks["HOPPER_STACK_ROLE"]:
                    found.append(process)
        return found


@pytest.fixture(scope="module")
def up(new_module_hopper):
    hopper = new_module_hopper()
    with ExitStack() as fakes:
        up = Installation(
            hopper=hopper,
            legislators=fakes.enter_context(govinfo.FakeLegislators()),
            govinfo=fakes.enter_context(govinfo.FakeGovInfo()),
            states=fakes.enter_context(openstates_server.FakeOpenStates()),
            listener=fakes.enter_context(Listener()),
            api=fakes.enter_context(httpx.Client(timeout=60, headers={"Connection": "close"}, transport=Patient())),
            shell={},
        )
        hopper.point("federal", "legislators", up.legislators.url)
        hopper.point("federal", "bulk", up.govinfo.url)
        up.states.serve(hopper)
        hopper.env |= {
            "DISCORD_WEBHOOK_URL": up.listener.url + WEBHOOK_PATH,
            "HOPPER_HEARTBEAT_URL": f"{up.listener.url}/heartbeat",
            "OLLAMA_HOST": f"{up.listener.url}/ollama",
            "PREFECT_HOME": str(hopper.home / "prefect"),
            "PREFECT_WORKER_QUERY_SECONDS": "1",
            # Under this name it leaves New York without a key, until a test tells the registry of it.
            "NYLEG_SPARE_KEY": nyleg.KEY,
        }
        for number in (1, 2, 3):
            up.govinfo.publish(billstatus(number, stamp="2026-08-01T13:00:00Z"))
        try:
            up.come_up()
            yield up
        finally:
            up.command("hopper", "down")


def test_up_can_be_run_again_and_registers_everything_once(up):
    again = up.command("hopper", "up")
    assert again.returncode == 0, again.stderr
    assert up.url in again.stdout
    site = (up.hopper.home / "web_url").read_text()
    assert f"{site}/console/" in again.stdout
    assert httpx.get(f"{site}/states/").status_code == 200
    assert sorted(found["name"] for found in up.api.post("/automations/filter").json()) == [
        "hopper-failures",
        "hopper-lost-runs",
    ]
    assert up.api.get("/variables/name/openstates_promote_exclude_states").json()["value"] == []
    poll = up.api.get("/deployments/name/poll/poll").json()
    assert sorted(schedule["parameters"]["tier"] for schedule in poll["schedules"]) == ["active", "dormant", "interim"]
    assert up.api.post("/flow_runs/count").json() == 0


def test_prefect_answers_only_its_operator_and_no_other_sites_page(up):
    secrets = {"url": f"{up.url}/block_documents/filter", "json": {"include_secrets": True}}
    assert httpx.post(**secrets).status_code == 401
    assert WEBHOOK_PATH in up.api.post(**secrets).text
    asking = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in httpx.options(secrets["url"], headers=asking).headers
    wrong = {"PREFECT_API_URL": up.url.replace("127.0.0.1", "localhost"), "PREFECT_API_AUTH_STRING": "admin:wrong"}
    assert "refuses the login" in up.command("hopper", "run", "federal", **wrong).stderr


def test_bills_before_members_is_refused_and_then_a_deployment_loads_both(up):
    up.hopper("ingest", "federal", "bills")
    assert "hopper ingest federal members" in up.run("promote/federal-bills", expect="Refused")["message"]
    assert up.hopper.count("entities_bills") == 0

    up.govinfo.publish(billstatus(4, stamp="2026-08-02T13:00:00Z"), "2026-08-02T13:00:00Z")
    watched = up.command("prefect", "deployment", "run", "federal/all", "--watch", **up.shell)
    assert watched.returncode == 0, watched.stdout
    assert up.hopper.count("mv_bills_list") == up.hopper.count("bill_sponsorships WHERE legislator_id > 0") == 4
    artifacts = {(found["type"], found["description"]) for found in up.api.post("/artifacts/filter").json()}
    assert {("table", "federal promote bills: 4 inserted"), ("progress", "federal ingest billstatus")} <= artifacts


def test_editing_a_watermark_block_rewinds_and_a_retry_resumes_from_the_cache(up):
    block = up.block("federal-billstatus-119")
    assert block["data"]["cursor"].startswith("2026-08-02")
    up.api.patch(f"/block_documents/{block['id']}", json={"data": {"cursor": "2026-07-01"}}).raise_for_status()
    up.govinfo.requests.clear()
    # More faults than the HTTP layer retries, so that the task must.
    up.govinfo.fail("119sres/sitemap", Answer("busy", 503), times=4)
    up.run("federal/ingest-bills")
    assert up.govinfo.asked_for("/hr/BILLSTATUS-")
    assert len(up.govinfo.asked_for("119sres/sitemap")) == 5
    assert len(up.govinfo.asked_for("119hr/sitemap")) == 1
    assert up.block("federal-billstatus-119")["data"] == block["data"]


def test_a_new_database_under_the_old_server_loses_nothing(up, new_module_hopper):
    fresh = new_module_hopper()
    fresh.db.execute("ALTER TABLE bills_to_remerge RENAME TO mislaid")
    crashed = up.command("hopper", "run", "federal", DATABASE_URL=fresh.url)
    assert (crashed.returncode, "error: promote: " in crashed.stderr) == (1, True), crashed.stderr
    fresh.db.execute("ALTER TABLE mislaid RENAME TO bills_to_remerge")
    result = up.command("hopper", "run", "federal", DATABASE_URL=fresh.url)
    assert result.returncode == 0, result.stderr
    assert fresh.content() == up.hopper.content()
    assert not up.listener.asked_for("/ollama")


def test_the_turn_of_the_year_needs_no_operator(up, new_module_hopper):
    hopper = new_module_hopper()

    def run():
        result = up.command("hopper", "run", **hopper.env, PREFECT_API_URL=up.url, PREFECT_API_AUTH_STRING=up.login)
        assert result.returncode == 0, result.stderr

    live_through_it(hopper, run)


def test_a_failure_reaches_even_a_busy_webhook_once_with_no_key(up):
    eventually(up.listener.messages)
    # More refusals than Prefect's own tries.
    up.listener.fail(WEBHOOK_PATH, Answer({"retry_after": 0.2}, 429, {"Retry-After": "0.2"}), times=4)
    up.states.fail("/api/jurisdictions", Answer({"detail": f"@everyone, no entry for {openstates_server.KEY}"}, 400))
    run_id = up.start("openstates/all", step="bills")
    assert up.ending(run_id)["name"] == "Failed"
    up.states.heal()
    [alert] = up.alert_of(run_id)
    assert "HTTP 400" in alert["content"]
    assert alert["allowed_mentions"] == {"parse": []}
    stored = up.api.post("/logs/filter").text + up.api.post("/artifacts/filter").text + json.dumps(alert)
    assert openstates_server.KEY not in stored
    assert "constructed-token" not in stored + (up.hopper.home / "logs/server.log").read_text()


def test_two_workers_share_the_states_within_one_rate_and_killing_one_loses_nothing(up, tmp_path):
    hopper = up.hopper
    for state in STATES:
        people = openstates.write_people(tmp_path / state, state)
        for file in people.iterdir():
            file.write_text(file.read_text().replace("00000000-", f"0000000{STATES.index(state)}-"))
        up.states.add(200, state=state, session="2026")
    hopper.load(tmp_path)
    hopper.point("openstates", "api", f"{up.states.url}/api", rate_limit_rps=REQUESTS_PER_SECOND, timeout_seconds=300)
    up.api.patch("/variables/name/openstates_promote_exclude_states", json={"value": ["AR"]}).raise_for_status()
    up.states.requests.clear()

    # Otherwise one run could end before the other had begun.
    with up.states.holding():
        for pair in (STATES[:2], STATES[2:]):
            up.start("openstates/all", step="bills", states=list(pair))
        eventually(lambda: hopper.count("pipeline_runs WHERE step = 'ingest api' AND status = 'running'") == 2)
    asked_before = len(up.states.requests)
    eventually(lambda: len(up.states.requests) >= asked_before + 6)
    for process in up.processes("cpu-worker-1"):
        process.send_signal(signal.SIGKILL)
    eventually(lambda: not hopper("status", "--json").out.count('"running"'))

    up.run("openstates/all", step="bills", states=list(STATES))
    assert hopper.count("pipeline_runs WHERE status = 'interrupted'") == 1
    assert hopper.count("openstates_bill_staging") == 800
    landed = "SELECT jurisdiction, count(*) FROM bill_events JOIN entities_bills b ON b.id = bill_id GROUP BY 1"
    assert dict(hopper.rows(landed)) == {"al": 200, "ak": 200, "az": 200, "us": 4}
    # Over ten requests, so that one late arrival does not look like a burst.
    times = sorted(asked.at for asked in up.states.requests)
    assert min(last - first for first, last in zip(times, times[10:], strict=False)) > 8 / REQUESTS_PER_SECOND


def test_the_scheduler_starts_what_is_due_and_the_watchdog_reports(up):
    hopper = up.hopper
    hopper.db.execute(
        "INSERT INTO scrape_failures (step, stage, location, subject, error, retry_count, first_failed_at, "
        "last_failed_at) SELECT 'import', 'file', n || '.xml', n, 'constructed', n, now(), now() "
        "FROM generate_series(1, 3) n"
    )
    # What the scheduler starts is only looked at, so it goes to a pool that has no worker.
    up.api.post("/work_pools/", json={"name": "parked", "type": "process"}).raise_for_status()
    for source in ("federal", "nyleg", "alison", "openstates"):
        deployment = up.api.get(f"/deployments/name/{source}/all").json()
        up.api.patch(f"/deployments/{deployment['id']}", json={"work_pool_name": "parked"}).raise_for_status()
    watchdog = up.start("watchdog/watchdog")
    since = datetime.now(UTC).isoformat()
    up.run("poll/poll", tier="dormant")
    started = {"flow_runs": {"expected_start_time": {"after_": since}}, "flows": {"name": {"any_": ["openstates"]}}}
    [run] = up.api.post("/flow_runs/filter", json=started).json()
    assert "tx" in run["parameters"]["states"]
    assert "ar" not in run["parameters"]["states"]

    assert up.ending(watchdog)["name"] == "Completed"
    assert up.listener.asked_for("/heartbeat")
    [letters] = [sent["content"] for sent in up.listener.messages() if "Dead letters" in sent["content"]]
    assert ("1.xml" in letters, "2.xml" in letters, "3.xml" in letters) == (False, True, True)
    # The refusal and the failure, once each, and neither again for its subflow.
    titles = [sent["content"].split("\n")[0] for sent in up.listener.messages()[:2]]
    assert titles == ["**promote/federal-bills: Refused**", "**openstates/all: Failed**"]


@pytest.mark.parametrize("day", console_days.DAYS, ids=lambda day: day.__name__)
def test_the_console(up, tmp_path, day):
    with browser.open_page() as page:
        day(up, console_days.Operator(up, page), tmp_path)


def test_runs_that_a_killed_stack_left_are_ended_and_alerted_and_block_nothing(up):
    pending = up.start(
        "prune/prune", state={"type": "SCHEDULED", "state_details": {"scheduled_time": "2099-01-01T00:00Z"}}
    )
    # As a worker does when it takes a run.
    up.api.post(f"/flow_runs/{pending}/set_state", json={"state": {"type": "PENDING"}}).raise_for_status()
    assert up.api.get("/deployments/name/prune/prune").json()["global_concurrency_limit"]["active_slots"] == 1
    supervisor = psutil.Process(int((up.hopper.home / "up.pid").read_text()))
    for process in (supervisor, *up.processes()):
        with suppress(psutil.NoSuchProcess):
            process.kill()

    # In a shell that still holds what `hopper env` said of the old server.
    up.come_up()

    assert up.api.get(f"/flow_runs/{pending}").json()["state_type"] == "CRASHED"
    [alert] = up.alert_of(pending)
    assert "Hopper was killed" in alert["content"]
    up.run("prune/prune", dry_run=True)


def test_a_docker_worker_runs_the_same_deployments(up):
    for process in up.processes("worker"):
        process.suspend()
    for pool in ("cpu", "gpu"):
        up.api.delete(f"/work_pools/{pool}").raise_for_status()
    registered = up.command("hopper", "register", "--docker", "hopper:local")
    assert registered.returncode == 0, registered.stderr
    up.start("score-bills/score-bills")
    with FakeDockerEngine() as engine:
        worker = up.command(
            "prefect", "worker", "start", "--pool", "gpu", "--run-once",
            **up.shell, DOCKER_HOST=engine.url.replace("http:", "tcp:"),
        )  # fmt: skip
    for process in up.processes("worker"):
        process.resume()
    assert len(engine.created) == 1, worker.stdout + worker.stderr
    [container] = engine.created
    assert (container["Image"], container["HostConfig"]["NetworkMode"]) == ("hopper:local", "host")
    assert container["HostConfig"]["DeviceRequests"][0]["Capabilities"] == [["gpu"]]
    assert {"HOPPER_HOME=/data", "PREFECT_HOME=/data/prefect"} <= set(container["Env"])
    assert openstates_server.KEY not in json.dumps(container) + up.api.post("/deployments/filter").text


def test_down_leaves_no_process_behind(up):
    supervisor = psutil.Process(int((up.hopper.home / "up.pid").read_text()))
    everything = [supervisor, *supervisor.children(recursive=True), *up.processes()]
    assert len(everything) > 3
    assert up.command("hopper", "down").stdout == "Hopper is down.\n"

    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    assert not alive(supervisor)
    eventually(lambda: not any(map(alive, everything)), seconds=10)
