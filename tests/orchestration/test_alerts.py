"""Which runs alert, and that a restart forgets none. No Prefect server is started."""

import json
import signal
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import yaml

from hopper.core.errors import HopperError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.ops import prefect_setup, stack
from tests.conftest import ROOT
from tests.fakes.destinations import Chat, Mail
from tests.fakes.server import Answer, FakeServer

pytestmark = pytest.mark.slow


def test_a_scan_or_a_site_that_is_down_fails_a_run_without_an_alert():
    from hopper.blocks import alerts
    from hopper.tasks.report import final_state

    def quarantined(step):
        outcome = Outcome("openstates", step)
        outcome.count("openstates", "text", "quarantined", times=2)
        outcome.judge_quarantine()
        return outcome

    def alerts_for(*outcomes):
        state = final_state(list(outcomes))
        assert state.is_failed()
        return state.name in alerts._ALERTING_STATES

    scans, down = quarantined("ingest texts"), Outcome("federal", "ingest texts", errors=["HTTP 503"], transient=True)
    assert not alerts_for(scans, down)
    assert alerts_for(scans, quarantined("ingest api"))
    assert alerts_for(scans, Outcome("federal", "promote bills", refusals=["No members."]))
    assert alerts_for(Outcome("nyleg", "ingest texts", errors=["No key."]))


@pytest.mark.parametrize(("edit", "updates"), [({}, 0), ({"enabled": False}, 1), ({"actions": []}, 1)])
def test_registering_again_leaves_an_unchanged_automation_watching(monkeypatch, edit, updates):
    from hopper.blocks import alerts

    stored = alerts.Automation.model_validate(alerts._lost_runs().model_dump(mode="json") | edit)
    monkeypatch.setattr(alerts, "_stored", lambda name: stored)
    monkeypatch.setattr(alerts.Automation, "update", update := Mock())
    alerts._replace(alerts._lost_runs())
    assert update.call_count == updates


def test_leases_outlive_the_server_in_both_stacks():
    from prefect.server.concurrency.lease_storage import filesystem

    server = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["prefect"]
    for variables in (server["environment"], prefect_setup.environment(Settings())):
        assert variables["PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE"] == filesystem.__name__
    assert server["volumes"] == ["prefect:/data"]


class Runs(FakeServer):
    def answer(self, asked):
        return {"state_type": asked.path.split("/")[2].upper()}


def test_stopping_cancels_the_runs_that_are_under_way(tmp_path):
    with Runs() as server:
        marks = {"HOPPER_STACK_HOME": str(tmp_path), "HOPPER_STACK_ROLE": "worker", "PREFECT_API_URL": server.url}
        runs = [
            subprocess.Popen(["sleep", "60"], env=marks | {"PREFECT__FLOW_RUN_ID": state})
            for state in ("running", "completed")
        ]
        stack.stop_processes(Settings(hopper_home=tmp_path))
    assert [run.wait(5) for run in runs] == [-signal.SIGKILL] * 2
    [asked] = server.asked_for("set_state")
    assert (asked.path, json.loads(asked.body)["state"]["type"]) == ("/flow_runs/running/set_state", "CANCELLED")


def test_a_busy_webhook_is_asked_again_after_the_pause_that_it_names():
    from hopper.blocks import alerts

    with FakeServer() as discord:
        webhook = alerts.Webhook(name="discord", url=f"{discord.url}/constructed-token")
        discord.fail("/", Answer({}, 429, {"Retry-After": "0.3"}), times=1)
        discord.fail("/", Answer(status=204), times=1)
        alerts.deliver(webhook, "subject", "body")
        first, second = discord.requests
        assert second.at - first.at >= 0.3
        with pytest.raises(HopperError, match=r"^The alert was not delivered \(404\)"):
            alerts.deliver(webhook, "subject", "body")
        assert len(discord.requests) == 3


def test_the_operators_addresses_each_get_an_alert_and_one_that_refuses_stops_no_other():
    from hopper.blocks import alerts

    with Chat() as chat, Mail() as mail, FakeServer() as gone:
        alerts.deliver(alerts.AppriseUrls(url=f"{gone.url}/hook,{chat.address} {mail.address}"), "subject", "body")
        assert (chat.take(), mail.take()) == (["**subject**\nbody"], [("subject", "body")])
        with pytest.raises(HopperError, match=r"^The alert was not delivered \(404\). Check HOPPER_NOTIFY_URLS.$"):
            alerts.deliver(alerts.AppriseUrls(url=f"{gone.url}/hook"), "subject", "body")


def test_the_watchdog_ends_a_run_that_has_been_starting_for_ten_minutes(monkeypatch):
    from hopper.blocks import lost_runs

    def pending(minutes):
        return SimpleNamespace(
            id=minutes, state=SimpleNamespace(timestamp=datetime.now(UTC) - timedelta(minutes=minutes))
        )

    monkeypatch.setattr(lost_runs, "_unfinished", lambda _: [pending(1), pending(11)])
    monkeypatch.setattr(lost_runs, "_crash", crash := Mock())
    lost_runs.end_those_that_never_started()
    assert [call.args[0] for call in crash.call_args_list] == [11]
