"""The HTTP layer. Waits are read from the calls to sleep, or bounded from below only."""

import logging
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tenacity

from hopper.core.errors import FetchError, QuotaSpent, ServiceDown
from hopper.core.settings import Settings
from hopper.ingest.http import bodies
from hopper.ingest.http.fetcher import Fetcher
from hopper.sourcekit.registry import Entry, Service
from hopper.sourcekit.steps import Request, Response
from tests.fakes.server import ERROR_PAGE, Answer, FakeServer

KEY = "a-secret/key+0123"
IN_HEADER = {"key_setting": "VENDOR_API_KEY", "key_header": "X-Api-Key"}
IN_QUERY = {"key_setting": "VENDOR_API_KEY", "key_param": "pass"}


class Vendor(FakeServer):
    def answer(self, asked):
        return {"asked": f"{asked.path}?{asked.raw_query}"}


@pytest.fixture
def vendor():
    with Vendor() as server:
        yield server


@pytest.fixture
def fetcher(hopper, vendor, monkeypatch):
    """Makes Fetchers that share nothing but the database."""
    monkeypatch.setenv("VENDOR_API_KEY", KEY)
    settings = Settings(database_url=hopper.url, hopper_home=hopper.home)

    def new(**fields):
        service = Service(**{"base_url": vendor.url, "rate_limit_rps": 10_000, "backoff_seconds": 0} | fields)
        return Fetcher(settings, "vendor", Entry("api", "hash", "", {"api": service}))

    return new


@pytest.fixture
def fetch(fetcher):
    def answers(times=1, **service):
        with fetcher(**service) as batch:
            return batch([Request("api", f"item/{number}") for number in range(times)])

    return answers


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(tenacity, "sleep_using_event", lambda _: slept.append)
    return slept


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Answer("origin error", 520), "HTTP 520"),
        (Answer("", 429), "HTTP 429"),
        (ERROR_PAGE, "an HTML page"),
        (Answer(""), "empty"),
        (Answer('{"cut": '), "broken or cut off"),
        (Answer({"whole": "body"}, cut_at=5), "broke off"),
    ],
)
def test_a_brief_fault_is_retried_and_a_lasting_one_is_named(vendor, fetch, fault, cause):
    vendor.fail("item", fault, times=7)
    [lasting], [brief] = fetch(), fetch()
    assert cause in str(lasting)
    assert lasting.transient
    assert brief.status == 200
    assert len(vendor.requests) == 8


def test_a_client_error_is_not_retried(vendor, fetch):
    vendor.fail("item", Answer("no such thing", 404))
    [error] = fetch()
    assert (error.status, error.transient, len(vendor.requests)) == (404, False, 1)


def test_a_silent_server_times_out(vendor, fetch):
    vendor.fail("item", Answer({}, delay=30))
    [error] = fetch(timeout_seconds=0.2, attempts=1)
    assert "no answer within 0.2 seconds" in str(error)


def test_backoff_doubles_with_jitter(vendor, fetch, waits):
    vendor.fail("item", Answer("", 503))
    fetch(backoff_seconds=2)
    assert [least < wait <= least + 2 for least, wait in zip((2, 4, 8), waits, strict=True)] == [True] * 3


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [(429, "7", 7), (503, "79968", 120), (503, "Fri, 01 Jan 2100 00:00:00 GMT", 120), (503, "soon", 0)],
)
def test_retry_after_is_obeyed_up_to_a_cap(vendor, fetch, waits, status, header, wait):
    vendor.fail("item", Answer("", status, {"Retry-After": header}), times=1)
    assert fetch()[0].status == 200
    assert waits == [wait]


@pytest.mark.parametrize(
    "refusal",
    [
        Answer("", 429, {"Retry-After": 79968}),
        Answer("OVER_RATE_LIMIT", 429),
        Answer("", 429, {"X-RateLimit-Remaining": 0}),
    ],
)
def test_a_vendors_spent_quota_ends_the_batch(vendor, fetch, refusal):
    vendor.fail("item", refusal)
    answers = fetch(50, concurrency=1, quota_spent_text="OVER_RATE_LIMIT", quotas={"hour": 100})
    assert {type(answer) for answer in answers} == {QuotaSpent}
    assert len(vendor.requests) == 1


def test_the_last_allowed_reply_is_kept_and_nothing_more_is_asked(vendor, fetcher):
    vendor.fail("item", Answer({}, headers={"X-RateLimit-Remaining": 0}))
    with fetcher(quotas={"hour": 100}) as batch:
        answers = batch([Request("api", "item")]) + batch([Request("api", "item")] * 3)
    assert [type(answer) for answer in answers] == [Response, QuotaSpent, QuotaSpent, QuotaSpent]
    assert len(vendor.requests) == 1


def test_no_network_ends_a_batch_with_one_error(fetch, waits):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        answers = fetch(300, base_url=f"http://127.0.0.1:{unused.getsockname()[1]}")
    [(kind, line)] = {(type(answer), str(answer)) for answer in answers}
    assert kind is ServiceDown
    assert "Check the network" in line
    assert len(waits) <= 2 * 3


def test_a_refused_key_ends_a_batch_but_not_the_next(vendor, fetcher):
    vendor.fail("item", Answer("", 403))
    with fetcher(**IN_HEADER) as batch:
        [line] = set(map(str, batch([Request("api", f"item/{number}") for number in range(300)])))
        assert "Check VENDOR_API_KEY" in line
        assert len(vendor.requests) <= 2
        vendor.heal()
        assert batch([Request("api", "item")])[0].status == 200


def test_an_outage_ends_a_batch_but_scattered_faults_do_not(vendor, fetch):
    vendor.fail("item/1", Answer("", 500))
    assert sum(isinstance(answer, FetchError) for answer in fetch(30, attempts=1, concurrency=1)) == 11
    vendor.requests.clear()
    vendor.fail("item", Answer("", 503))
    assert "failed 20 requests in a row" in str(fetch(300, attempts=1, concurrency=1)[-1])
    assert len(vendor.requests) == 20


def test_rate_and_concurrency_are_shared_between_fetchers(vendor, fetch):
    vendor.fail("item", Answer({}, delay=0.03), times=12)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: fetch(4, concurrency=2), range(3)))
        assert vendor.most_at_once <= 2
        started = time.monotonic()
        list(pool.map(lambda _: fetch(3, concurrency=9, rate_limit_rps=20), range(3)))
    assert vendor.requests[-1].at - started >= 8 / 20


@pytest.mark.parametrize(("period", "still_spent_on"), [("day", "2026-08-05"), ("month", "2026-08-31")])
def test_a_quota_holds_until_its_period_ends(vendor, fetch, monkeypatch, period, still_spent_on):
    assert sum(isinstance(answer, Response) for answer in fetch(5, quotas={period: 3})) == 3
    monkeypatch.setenv("HOPPER_TODAY", still_spent_on)
    assert f"for this {period} is spent" in str(fetch(quotas={period: 3})[0])
    monkeypatch.setenv("HOPPER_TODAY", "2026-09-01")
    assert fetch(quotas={period: 3})[0].status == 200
    assert len(vendor.requests) == 4


def test_a_quota_holds_across_processes(hopper, vendor, fetch):
    script = (
        "import sys; from hopper.core.settings import Settings; from hopper.ingest.limits import Limits\n"
        "with Limits(Settings(database_url=sys.argv[1])).turn('host', 1, 1, 'vendor.api', {'day': 2}): pass"
    )
    subprocess.run([sys.executable, "-c", script, hopper.url], check=True)
    fetch(2, quotas={"day": 2})
    assert len(vendor.requests) == 1


def test_a_download_goes_to_disk_is_retried_whole_and_is_cleaned_up(vendor, fetcher):
    body = b"PK" + bytes(3_000_000)
    vendor.fail("big", Answer(body, cut_at=2_000_000), times=1)
    vendor.fail("big", Answer(body))
    with fetcher() as batch:
        [response] = batch([Request("api", "big.zip", expect="zip", download=True)])
        assert (response.body, response.path.read_bytes()) == (b"", body)
    assert not Path(response.path).exists()


def test_an_oversized_reply_is_refused(vendor, fetch, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_RECORD_BYTES", 1 << 20)
    vendor.fail("item", Answer(bytes(2 << 20)))
    assert "over the limit of 1 MB" in str(fetch()[0])


@pytest.mark.parametrize("key", [IN_HEADER, IN_QUERY])
def test_a_redirect_carries_the_key_to_its_own_host_only(vendor, fetch, key):
    with Vendor() as other:
        vendor.answer = lambda asked: Answer(
            status=302,
            headers={"Location": f"{other.url if asked.path == '/moved' else ''}/moved?a=b+/=&{asked.raw_query}"},
        )
        [response] = fetch(**key)
    assert response.status == 200
    assert [asked.all("pass") or [asked.headers["X-Api-Key"]] for asked in vendor.requests] == [[KEY], [KEY]]
    [arrived] = other.requests
    assert "a=b+/=" in arrived.raw_query
    assert "secret" not in f"{arrived.raw_query} {arrived.headers}"


def test_endless_redirects_are_refused(vendor, fetch):
    vendor.fail("item", Answer(status=302, headers={"Location": "/item"}))
    assert "redirects without end" in str(fetch()[0])


def test_the_key_is_in_no_reply_error_or_log(vendor, fetch, caplog):
    caplog.set_level(logging.INFO)
    vendor.fail("item/1", Answer(f"bad request with {KEY}", 400))
    response, error = fetch(2, **IN_QUERY)
    assert vendor.requests[0].get("pass") == KEY
    assert "item/0" in caplog.text
    assert "secret" not in f"{response} {error} {caplog.text}"
