"""The stack's own care: its database, its disk, its passwords and its containers."""

import os
import re
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event
from types import SimpleNamespace
from unittest.mock import patch

import psutil
import pytest
import yaml
from fastapi import HTTPException, Request

from hopper.core import disk
from hopper.core.errors import UsageError
from hopper.core.settings import Settings, load_settings
from hopper.db.cluster import Cluster
from hopper.db.connection import open_url
from hopper.ops import prefect_setup, stack
from hopper.ops.containers import choose_docker
from hopper.web.console.guard import guard
from tests.conftest import ROOT

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
NEAR, FAR = "postgresql://me@localhost/x", "postgresql://me@postgres/x"


def test_each_home_keeps_a_password_of_its_own_where_only_its_owner_can_read_it(tmp_path, monkeypatch):
    def login(home):
        return prefect_setup.environment(Settings(hopper_home=tmp_path / home)).get("PREFECT_API_AUTH_STRING")

    assert login("one") == login("one") != login("other")
    assert stat.S_IMODE((tmp_path / "one/prefect").stat().st_mode) == 0o700
    monkeypatch.setenv("PREFECT_API_URL", "http://127.0.0.1:9/api")
    assert login("one") is None, "another server was sent this home's password"


@pytest.mark.slow
def test_the_supervisor_starts_a_killed_database_and_tells_once_of_a_disk_that_fills(tmp_path, monkeypatch):
    monkeypatch.setattr(stack, "_SECONDS_BETWEEN_LOOKS", 0.1)
    monkeypatch.setattr(disk, "free_bytes", lambda _: 900 << 20)
    cluster, stopping, said, alerts = Cluster(tmp_path), Event(), Queue(), []
    url = cluster.start()
    with ThreadPoolExecutor() as pool:
        try:
            pool.submit(stack.Stack(Settings(hopper_home=tmp_path)).supervise, stopping, said.put, alerts.append)
            psutil.Process(int((tmp_path / "postgres/data/postmaster.pid").read_text().split()[0])).kill()
            while "started again" not in said.get(timeout=120):
                pass
            open_url(url).close()
        finally:
            stopping.set()
            pool.shutdown()
            cluster.stop()
    assert alerts == [f"The disk of {tmp_path} is nearly full (900 MB free). Make room there."]


@pytest.mark.parametrize(
    ("platform", "database", "prefect", "network", "result"),
    [
        ("linux", "", "", None, "host"),
        ("linux", NEAR, "http://prefect/api", None, "host"),
        ("linux", FAR, "http://prefect/api", "mine", "mine"),
        ("linux", "", "", "mine", "Set DATABASE_URL and PREFECT_API_URL"),
        ("linux", FAR, "http://127.0.0.1:9/api", "mine", "Set PREFECT_API_URL"),
        ("darwin", FAR, "", None, None),
        ("darwin", NEAR, "", None, "Set DATABASE_URL"),
    ],
)
def test_containers_go_only_where_they_reach_both_servers(monkeypatch, platform, database, prefect, network, result):
    monkeypatch.setattr("hopper.ops.containers.sys", SimpleNamespace(platform=platform))
    monkeypatch.setenv("DATABASE_URL", database)
    monkeypatch.setenv("PREFECT_API_URL", prefect)
    if str(result).startswith("Set"):
        with pytest.raises(UsageError, match=result):
            choose_docker(Settings(), "hopper:local", network)
    else:
        assert choose_docker(Settings(), "hopper:local", network).network == result


@pytest.mark.slow
def test_a_run_in_a_container_has_the_operators_registry_and_its_keys(tmp_path, monkeypatch):
    from hopper.blocks import credentials
    from hopper.sourcekit.registry import load_registry

    (file := tmp_path / "sources.yaml").write_text("nyleg: {priority: 7, services: {api: {key_setting: ALBANY}}}")
    saved = []
    monkeypatch.setattr(credentials.HopperSettings, "save", lambda block, *_, **__: saved.append(block))
    monkeypatch.setattr(credentials.HopperSettings, "load", lambda *_, **__: saved[0])
    monkeypatch.setattr(credentials, "deployment", SimpleNamespace(id="constructed"))
    with patch.dict(os.environ, HOPPER_SOURCES=str(file), ALBANY="constructed-key"):
        credentials.save(load_settings(), FAR)
    file.unlink()
    with patch.dict(os.environ, {credentials.IN_CONTAINER: "1"}):
        settings = credentials.run_settings()
    assert (load_registry(settings)["nyleg"].priority, settings.key("ALBANY")) == (7, "constructed-key")


def test_compose_gets_generated_passwords_and_lets_no_other_origin_in(tmp_path):
    (file := tmp_path / ".env").write_text("POSTGRES_PASSWORD=mine\nHOPPER_STATES=NY")
    for _ in range(2):
        subprocess.run(ROOT / "scripts/make-passwords", cwd=tmp_path, check=True, capture_output=True)
    added = r"PREFECT_PASSWORD=(\w{32})\nHOPPER_CONSOLE_PASSWORD=(?!\1)\w{32}\n"
    assert re.fullmatch(f"POSTGRES_PASSWORD=mine\nHOPPER_STATES=NY\n{added}", file.read_text())
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "*" not in COMPOSE["prefect"]["environment"][prefect_setup.ORIGINS]


@pytest.mark.parametrize(("show_status", "calls"), [(0, ["show small"]), (1, ["show small", "pull small"])])
def test_compose_fetches_the_model_that_it_lacks_before_its_gpu_worker_starts(tmp_path, show_status, calls):
    (program := tmp_path / "ollama").write_text(f'#!/bin/sh\necho "$*" >>calls\n[ $1 = pull ] || exit {show_status}')
    program.chmod(0o755)
    command = [word.replace("$$", "$") for word in COMPOSE["ollama-model"]["entrypoint"]]
    subprocess.run(command, cwd=tmp_path, env={"PATH": f"{tmp_path}:/bin", "MODEL": "small"}, check=True)
    assert (tmp_path / "calls").read_text().splitlines() == calls
    assert Settings().prism_score_model in COMPOSE["ollama-model"]["environment"]["MODEL"]
    assert "ollama-model" in COMPOSE["gpu-worker"]["depends_on"]


def test_a_proxy_that_adds_no_header_does_not_open_the_console():
    app = SimpleNamespace(state=SimpleNamespace(settings=Settings()))
    asked = {"type": "http", "method": "GET", "headers": [(b"host", b"127.0.0.1:8000")], "app": app}
    guard(Request(asked | {"http_version": "1.1"}))
    with pytest.raises(HTTPException, match="403"):
        guard(Request(asked | {"http_version": "1.0"}))
