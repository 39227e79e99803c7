"""Slow queries, crowds and long downloads. A table is locked to make a query slow."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from hopper.db.connection import open_url
from hopper.queries import moved
from hopper.web import server as web
from tests.reading import client_of, load, settings_of

CSV = "/api/moved.csv?since=2025-01-01"
WAITING = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    return load(new_module_hopper())


@contextmanager
def locked(hopper, table):
    with open_url(hopper.url) as db, db.transaction():
        db.execute(f"LOCK {table}")
        yield


def wait_until(holds):
    deadline = time.monotonic() + 10
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def served(loaded):
    with web.listen("127.0.0.1", 0) as listener:
        server = web.server(settings_of(loaded), console=False)
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        wait_until(lambda: server.started)
        with httpx.Client(base_url=web.address(listener), timeout=10) as client:
            yield client
        server.should_exit = True
        thread.join()


def test_a_public_query_has_a_time_limit_and_the_connection_serves_on(loaded, monkeypatch):
    monkeypatch.setattr("hopper.web.database.TIME_LIMIT_SECONDS", 0.2)
    with client_of(loaded) as client:
        with locked(loaded, "bill_actions"):
            replies = [client.get(path) for path in (CSV, "/moved/?since=2025-01-01")]
        assert [(reply.status_code, "took too long" in reply.text) for reply in replies] == [(503, True)] * 2
        monkeypatch.undo()
        assert client.get(CSV).status_code == 200


def test_a_download_is_tagged_until_the_data_changes(loaded):
    with client_of(loaded) as client:
        held = {"If-None-Match": client.get(CSV).headers["etag"]}
        assert [client.get(path, headers=held).status_code for path in (CSV, f"{CSV}&topic=housing")] == [304, 200]
        loaded("refresh", "--force")
        assert client.get(CSV, headers=held).status_code == 200


def test_the_command_prints_each_batch_before_it_reads_the_next(loaded, monkeypatch):
    whole = loaded("moved", "--since", "2025-01-01", "--csv").out.splitlines()
    monkeypatch.setattr(moved, "_BATCH", 1)
    rows = moved.Moves.rows
    monkeypatch.setattr(moved.Moves, "rows", lambda *batch: print("read") or rows(*batch))
    printed = loaded("moved", "--since", "2025-01-01", "--csv").out.splitlines()
    assert (printed[::2], printed[1::2]) == (whole, ["read"] * 3)


@pytest.mark.slow
@pytest.mark.parametrize(("table", "at_once"), [("bill_actions", 3), ("bill_sponsorships", 1)])
def test_abandoned_downloads_leave_connections_for_others_and_stop(loaded, served, table, at_once):
    """The first table holds up finding the bills, and the second reading a batch of them."""
    with locked(loaded, table):
        with ExitStack() as sockets:
            for _ in range(10):
                client = sockets.enter_context(socket.create_connection((served.base_url.host, served.base_url.port)))
                client.sendall(f"GET {CSV} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            wait_until(lambda: loaded.count(WAITING) >= at_once)
            assert served.get("/api/bills").status_code == 200
            assert loaded.count(WAITING) == at_once
        wait_until(lambda: loaded.count(WAITING) == 0)
    assert len(served.get(CSV).text.splitlines()) == 4


@pytest.mark.slow
def test_a_download_that_fails_midway_does_not_pass_for_whole(loaded, served):
    with locked(loaded, "bill_sponsorships"), ThreadPoolExecutor() as pool:
        assert served.head(CSV).status_code == served.get("/api/bills").status_code == 200
        download = pool.submit(served.get, CSV)
        wait_until(lambda: loaded.count(WAITING))
        loaded.rows(f"SELECT pg_cancel_backend(pid) FROM {WAITING}")
        with pytest.raises(httpx.RemoteProtocolError):
            download.result()
