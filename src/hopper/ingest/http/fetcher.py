"""Sends a source's requests within its limits, follows redirects, and tries again."""

import logging
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event
from types import TracebackType
from typing import Self

import httpx
import tenacity

from hopper.core import clock
from hopper.core.certificates import ssl_context
from hopper.core.errors import FetchError, QuotaSpent, ServiceDown
from hopper.core.redaction import one_line, redact
from hopper.core.settings import Settings
from hopper.files.unlinked_file import UnlinkedFile
from hopper.ingest import links
from hopper.ingest.browser import Browser, Drawing
from hopper.ingest.http.bodies import block_page_sign, check_kind, download, read_whole
from hopper.ingest.http.faults import (
    RETRIED_STATUSES,
    TRY_AGAIN,
    Breaker,
    Brief,
    Unreachable,
    is_drained,
    refusal,
    untrusted,
)
from hopper.ingest.http.requests import address, build, is_link, is_own, redirected, without_echoed_key, without_key
from hopper.ingest.limits import Limits
from hopper.sourcekit.registry import Entry, Service
from hopper.sourcekit.steps import Answer, Request, Response
from hopper.sources.defined.block_pages import block_page_in, blocked
from hopper.sources.defined.crawl import BillPage
from hopper.sources.defined.reading import block_page_instead

_MAX_REDIRECTS = 5
_LONGEST_BACKOFF_SECONDS = 60
_NO_ROBOTS_FILE = tuple(status for status in range(400, 500) if status not in RETRIED_STATUSES)
_KEPT_HEADERS = (
    "content-type",
    "etag",
    "last-modified",
    "memento-datetime",
    "x-ratelimit-limit",
    "x-ratelimit-remaining",
)


def _redact_log(record: logging.LogRecord) -> bool:
    record.msg, record.args = redact(record.getMessage()), ()
    return True


# httpx logs every URL, and some vendors take their key in the query.
logging.getLogger("httpx").addFilter(_redact_log)


class Fetcher:
    """A source's `Fetch`. Downloads are kept until it is closed."""

    def __init__(
        self,
        settings: Settings,
        source: str,
        entry: Entry,
        on_wait: Callable[[str | None, float], None] = lambda _cause, _seconds: None,
    ) -> None:
        """`on_wait` hears of each fault that is waited out, and for how long; then of None, when the request ends."""
        self._on_wait = on_wait
        self._settings = settings
        self._source = source
        self._entry = entry
        self._limits = Limits(settings)
        self._client = httpx.Client(headers={"User-Agent": links.user_agent(settings)}, verify=ssl_context())
        # Not through a proxy, which would look a link's host up for itself.
        self._direct = httpx.HTTPTransport(verify=ssl_context())
        self._robots = links.Robots()
        self._downloads: tempfile.TemporaryDirectory[str] | None = None
        #: The services whose last reply said that it was the last that the key allows.
        self._drained: set[str] = set()
        #: The hosts that have sent a block page. None is asked again.
        self._blocking_hosts: dict[str, ServiceDown] = {}
        self._browser = Browser(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: type | None, _error: BaseException | None, _trace: TracebackType | None) -> None:
        self._browser.close()
        self._client.close()
        self._direct.close()
        self._limits.close()
        if self._downloads:
            self._downloads.cleanup()

    def __call__(self, requests: Sequence[Request]) -> list[Answer]:
        if not self._downloads and any(request.download for request in requests):
            self._settings.hopper_home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._downloads = tempfile.TemporaryDirectory(prefix="downloads-", dir=self._settings.hopper_home)
        breaker = Breaker(self._entry)
        stopping = Event()

        def answer(request: Request) -> Answer:
            result: Answer
            try:
                result = breaker.tripped.get(request.service) or self._answer(request, stopping)
            except (FetchError, QuotaSpent) as error:
                result = error
            breaker.note(request.service, result)
            return result

        if len(requests) < 2:
            return [answer(request) for request in requests]
        threads = max(self._entry.services[request.service].concurrency for request in requests)
        with ThreadPoolExecutor(threads) as pool:
            try:
                return list(pool.map(answer, requests))
            finally:
                stopping.set()
                pool.shutdown(cancel_futures=True)

    def _answer(self, request: Request, stopping: Event) -> Response:
        response = (self._render if request.render and not request.head else self._fetch)(request, stopping)
        # A block page of a site's own making is known only by its words, and by standing where a bill should.
        definition = self._entry.bills if isinstance(request, BillPage) and response.status == 200 else None
        if definition and (sign := block_page_instead(definition, response.body)):
            raise self._blocking_hosts.setdefault(httpx.URL(response.url).netloc.decode(), blocked(response.url, sign))
        return response

    def visit(self, request: Request) -> Drawing:
        """Opens a page in the browser, to see what it does."""
        return self._draw(request, self._fetch(request, stopping := Event()), stopping)

    def _draw(self, request: Request, page: Response, stopping: Event) -> Drawing:
        wait_for = self._entry.bills.wait_for if self._entry.bills else None
        limit = self._entry.services[request.service].timeout_seconds
        drawing = self._browser.draw(request, page, lambda inner: self._fetch(inner, stopping), wait_for, limit)
        host = httpx.URL(page.url).netloc.decode()
        if sign := block_page_in(drawing.markup.encode(errors="replace")):
            self._blocking_hosts[host] = blocked(page.url, sign)
        if host in self._blocking_hosts:
            raise self._blocking_hosts[host]
        return drawing

    def _render(self, request: Request, stopping: Event) -> Response:
        if (page := self._fetch(request, stopping)).status != 200:
            return page
        drawing = self._draw(request, page, stopping)
        # A page that lacks a part of itself is no redesign.
        if drawing.faults and not drawing.is_ready:
            raise drawing.passing_fault or drawing.faults[0]
        return replace(page, body=drawing.markup.encode(errors="replace"))

    def _fetch(self, request: Request, stopping: Event) -> Response:
        service = self._entry.services[request.service]
        if service.key_setting and not self._settings.key(service.key_setting):
            raise ServiceDown(self._entry.missing_key(request.service))
        url = address(service, request)
        if request.service in self._drained:
            raise QuotaSpent(f"{url.host} says that the quota is spent. {TRY_AGAIN}")
        doubling = tenacity.wait_exponential(service.backoff_seconds, _LONGEST_BACKOFF_SECONDS)
        backoff = doubling + tenacity.wait_random(0, service.backoff_seconds)

        def wait(state: tenacity.RetryCallState) -> float:
            fault = state.outcome.exception() if state.outcome else None
            return max(backoff(state), fault.wait if isinstance(fault, Brief) else 0)

        def may_pass(fault: BaseException) -> bool:
            return isinstance(fault, Brief) and not (request.awaited and fault.status == 200)

        has_waited = False

        def tell(state: tenacity.RetryCallState) -> None:
            nonlocal has_waited
            has_waited = True
            self._on_wait(one_line(f"{url}: {state.outcome and state.outcome.exception()}."), state.upcoming_sleep)

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(may_pass),
            stop=tenacity.stop_after_attempt(service.attempts) | tenacity.stop_when_event_set(stopping),
            wait=wait,
            before_sleep=tell,
            sleep=tenacity.sleep_using_event(stopping),
            reraise=True,
        )
        try:
            response = retrying(self._attempt, service, request, url, stopping)
        except Unreachable as fault:
            raise ServiceDown(one_line(f"{fault}. Check the network, then run it again."), transient=True) from None
        except Brief as fault:
            # A gateway refuses in the same words for its minute and for its hour. Only the minute can be waited out.
            if fault.status == 429 and "hour" in service.quotas:
                raise QuotaSpent(f"{url.host} says that the quota is spent. {TRY_AGAIN}") from None
            raise FetchError(one_line(f"{url}: {fault}. {TRY_AGAIN}"), fault.status, transient=True) from None
        finally:
            if has_waited:
                self._on_wait(None, 0)
        if is_drained(service, response.headers):
            self._drained.add(request.service)
        return response

    def _attempt(self, service: Service, request: Request, url: httpx.URL, stopping: Event) -> Response:
        target = url
        for _ in range(_MAX_REDIRECTS + 1):
            if target.scheme not in ("http", "https") or not target.host:
                raise FetchError(one_line(f"{target} is not a web address. Report it to the vendor."))
            if blocked_by := self._blocking_hosts.get(target.netloc.decode()):
                raise blocked_by.with_traceback(None)
            with self._limits.turn(
                target.netloc.decode(),
                self._pace(service, request, target, stopping),
                1 if service.follows_links else service.concurrency,
                f"{self._source}.{request.service}",
                service.quotas if is_own(service, target) else {},
            ):
                try:
                    reply = self._send(service, build(self._client, self._settings, service, request, target))
                    try:
                        if not reply.has_redirect_location:
                            response = self._receive(service, request, redact(str(url)), reply)
                            moved = {"location": redact(str(target))} if target != url else {}
                            return replace(response, headers={**response.headers, **moved})
                        target = without_key(service, target.join(reply.headers["location"]))
                        request = redirected(request, reply.status_code, target.netloc != url.netloc)
                    finally:
                        reply.close()
                except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                    if "CERTIFICATE_VERIFY_FAILED" in str(error):
                        raise untrusted(service, target, error) from None
                    raise Unreachable(f"Cannot connect to {target.netloc.decode()} ({error})") from None
                except httpx.TimeoutException:
                    raise Brief(f"no answer within {service.timeout_seconds:g} seconds") from None
                except (httpx.HTTPError, httpx.InvalidURL) as error:
                    raise Brief(f"the reply broke off ({error})") from None
        raise FetchError(one_line(f"{url} redirects without end. Check its base_url in the registry."))

    def _pace(self, service: Service, request: Request, url: httpx.URL, stopping: Event) -> float:
        """Requests a second. Raises `FetchError` for a link or a scraped page that its site's robots.txt forbids."""
        pace = service.rate_limit_rps or self._entry.rate_limit_rps
        if not (service.follows_links or service.scraped) or request.allow is _NO_ROBOTS_FILE:
            return pace

        def read(robots: str) -> bytes:
            response = self._fetch(Request(request.service, robots, expect="any", allow=_NO_ROBOTS_FILE), stopping)
            return b"" if response.status in _NO_ROBOTS_FILE else response.body

        delay = self._robots.crawl_delay(url, read)
        return min(pace, 1 / delay) if delay > 0 else pace

    def _send(self, service: Service, request: httpx.Request) -> httpx.Response:
        if not is_link(service, request.url):
            return self._client.send(request, stream=True)
        reply = self._direct.handle_request(links.pinned(request, links.checked_address(request.url, service)))
        reply.request = request
        return reply

    def _receive(self, service: Service, request: Request, url: str, reply: httpx.Response) -> Response:
        status = reply.status_code
        headers = {name: reply.headers[name] for name in _KEPT_HEADERS if name in reply.headers}
        if reply.is_success and request.download and self._downloads:
            if request.names_people:
                unlinked = UnlinkedFile(self._settings.hopper_home)
                download(request, url, reply, unlinked.file)
                return Response(url, status, clock.now(), headers, unlinked=unlinked)
            with tempfile.NamedTemporaryFile(dir=self._downloads.name, delete=False) as file:
                download(request, url, reply, file)
            return Response(url, status, clock.now(), headers, path=Path(file.name))
        body = read_whole(url, reply)
        if service.scraped and (sign := block_page_sign(service, request, reply, body)):
            raise self._blocking_hosts.setdefault(reply.url.netloc.decode(), blocked(url, sign))
        if reply.is_success:
            check_kind(request, body, whole=True)
            body = without_echoed_key(self._settings, service, body)
        else:
            # An error reply may quote the request, key and all.
            body = redact(body.decode(errors="replace")).encode()
            # An error that the Wayback Machine has captured is its content.
            if status not in request.allow and "memento-datetime" not in headers:
                raise refusal(service, url, reply, body.decode())
        return Response(url, status, clock.now(), headers, body)
