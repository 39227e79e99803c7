"""Draws a page in Chromium. The browser has no network: each request that it makes is handed to the HTTP layer."""

import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urldefrag, urlsplit

from hopper.core.errors import FetchError, HopperError, QuotaSpent, ServiceDown
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.sourcekit.steps import Request, Response

if TYPE_CHECKING:
    from playwright import sync_api

_NAMES = (
    "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)  # fmt: skip
_OFF_THE_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
)
#: Pictures, fonts, styles and beacons change no text, so the site is spared them.
_WANTED = frozenset({"document", "script", "xhr", "fetch"})
_NOT_PASSED_ON = ("user-agent", "sec-", "accept-encoding", "content-length", "cookie", "host", "if-")
#: A page expects some of its own requests to fail, and handles that itself.
_FOR_THE_PAGE = tuple(status for status in range(400, 500) if status not in (408, 425, 429))
_MOST_REQUESTS = 200


def find_chromium(settings: Settings) -> str | None:
    return settings.variable("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def what_is_missing(settings: Settings) -> str | None:
    if not find_spec("playwright"):
        return "Playwright is not installed. Run `pip install 'billhopper[browser]'`."
    return None if find_chromium(settings) else "Chromium is not installed. Install it, or put its path in CHROMIUM."


@dataclass(frozen=True)
class Call:
    """A request that the page's scripts made for data."""

    request: Request
    answer: Response | HopperError


@dataclass
class Drawing:
    """What a visit gave."""

    markup: str = ""
    calls: list[Call] = field(default_factory=list)
    #: What the page's own host failed or refused to give.
    faults: list[HopperError] = field(default_factory=list)
    #: Whether what was waited for appeared.
    is_ready: bool = False

    @property
    def passing_fault(self) -> HopperError | None:
        return next((fault for fault in self.faults if getattr(fault, "transient", True)), None)


class Browser:
    """Starts at its first page. Playwright must stay on one thread, so it has its own."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._thread = ThreadPoolExecutor(1, "browser")
        self._open = ExitStack()
        self._chromium: sync_api.Browser | None = None
        self._scripts: dict[str, Response] = {}

    def close(self) -> None:
        self._thread.submit(self._open.close).result()
        self._thread.shutdown()

    def draw(
        self, request: Request, page: Response, fetch: Callable[[Request], Response], wait_for: str | None, limit: float
    ) -> Drawing:
        """`page` is the answer to `request`, and `limit` is in seconds."""
        return self._thread.submit(self._draw, request, page, fetch, wait_for, limit).result()

    def _start(self) -> "sync_api.Browser":
        if lack := what_is_missing(self._settings):
            raise ServiceDown(lack)
        from playwright.sync_api import Error, sync_playwright

        program = find_chromium(self._settings)
        launch = self._open.enter_context(sync_playwright()).chromium.launch
        cause = ""
        # Chromium's sandbox cannot start as root, nor in most containers.
        for sandbox in (True, False) if os.geteuid() else (False,):
            try:
                chromium = launch(executable_path=program, args=_OFF_THE_NETWORK, chromium_sandbox=sandbox)
            except Error as error:
                cause = error.message
            else:
                self._open.callback(chromium.close)
                return chromium
        self._open.close()
        raise ServiceDown(f"{program} does not start ({one_line(cause, 200)}). Put a working one's path in CHROMIUM.")

    def _draw(
        self, request: Request, page: Response, fetch: Callable[[Request], Response], wait_for: str | None, limit: float
    ) -> Drawing:
        chromium = self._chromium = self._chromium or self._start()
        from playwright.sync_api import Error
        from playwright.sync_api import TimeoutError as TookTooLong

        visit = _Visit(request, page, fetch, self._scripts)
        try:
            with chromium.new_context(service_workers="block", accept_downloads=False) as context:
                context.set_default_timeout(limit * 1000)
                context.route("**/*", visit.answer)
                tab = context.new_page()
                tab.goto(visit.url)
                # A page that polls is never idle.
                with suppress(TookTooLong):
                    tab.wait_for_load_state("networkidle")
                if wait_for and not visit.drawing.passing_fault:
                    with suppress(TookTooLong):
                        tab.wait_for_selector(wait_for, state="attached")
                visit.drawing.is_ready = bool(wait_for and tab.query_selector(wait_for))
                visit.drawing.markup = tab.content()
                context.unroute_all(behavior="ignoreErrors")
        except Error as error:
            if not chromium.is_connected():
                self._chromium = None
                self._open.close()
            cause = one_line(error.message.partition("\n")[0], 200)
            raise FetchError(f"{page.url} could not be drawn ({cause}). Run it again later.", transient=True) from None
        return visit.drawing


class _Visit:
    def __init__(
        self, request: Request, page: Response, fetch: Callable[[Request], Response], scripts: dict[str, Response]
    ) -> None:
        self.url = page.headers.get("location", page.url)
        self.drawing = Drawing()
        self._request, self._fetch, self._scripts = request, fetch, scripts
        self._page: Response | None = page
        self._left = _MOST_REQUESTS

    def answer(self, route: "sync_api.Route") -> None:
        if response := self._response(route.request):
            kind = response.headers.get("content-type", "text/html" if route.request.is_navigation_request() else "")
            route.fulfill(status=response.status, body=response.body, content_type=kind or None)
        else:
            route.abort()

    def _response(self, asked: "sync_api.Request") -> Response | None:
        if self._page:
            first, self._page = self._page, None
            return first
        url = urldefrag(asked.url).url
        if asked.resource_type not in _WANTED or asked.method not in ("GET", "POST") or not url.startswith("http"):
            return None
        if asked.resource_type == "script" and url in self._scripts:
            return self._scripts[url]
        headers = {
            name: text for name, text in asked.headers.items() if not name.startswith(_NOT_PASSED_ON) and text.isascii()
        }
        body = (asked.post_data_buffer or b"") if asked.method == "POST" else None
        request = Request(self._request.service, url, expect="any", allow=_FOR_THE_PAGE, headers=headers, body=body)
        answer: Response | HopperError
        try:
            self._left -= 1
            if self._left < 0:
                raise FetchError(f"{self.url} makes over {_MOST_REQUESTS} requests. Read its endpoint instead.")
            answer = self._fetch(request)
        except (FetchError, QuotaSpent) as error:
            answer = error
            if urlsplit(url).netloc == urlsplit(self.url).netloc:
                self.drawing.faults.append(error)
        if asked.resource_type in ("xhr", "fetch"):
            self.drawing.calls.append(Call(request, answer))
        if not isinstance(answer, Response):
            return None
        if asked.resource_type == "script":
            self._scripts[url] = answer
        return answer
