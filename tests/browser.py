"""Real Chromium, driven by Playwright, with axe. `scripts/install-browser` installs what this needs."""

import os
import shutil
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from hopper.web.site import npm

SCRIPTS = Path(__file__).resolve().parent.parent / ".tools" / "npm"
AXE = npm.Script("axe-core@4.10.3", "axe.min.js", "880970c081707360e64f34cea25ff91892f5bc95675b0776925b9709dd8a68bb")
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def open_page(viewport=DESKTOP):
    """A tab. A script error, a breach of the content policy or a request to another host fails the test."""
    assert chromium() and AXE.place(SCRIPTS).exists(), "Run scripts/install-browser."
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=_OFF_THE_NETWORK)
        page = browser.new_page(viewport=viewport)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: _is_local(asked.url) or faults.append(f"asked for {asked.url}"))
        try:
            yield page
        finally:
            browser.close()
    assert not faults, faults


def _is_local(url):
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", None)


def serious_violations(page):
    """What axe rates serious or critical on the page as it stands, one line each."""
    page.evaluate(AXE.place(SCRIPTS).read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    return [
        f"{violation['id']}: {node['html']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@contextmanager
def serving(settings, console=False):
    """Runs the application in this process, on a free port, and gives its address."""
    from hopper.web import server

    with server.listen("127.0.0.1", 0) as listener:
        web = server.server(settings, console)
        thread = threading.Thread(target=web.run, args=[[listener]])
        thread.start()
        try:
            yield server.address(listener)
        finally:
            web.should_exit = True
            thread.join()


if __name__ == "__main__":
    for script in (AXE, npm.FUSE):
        npm.obtain(script, SCRIPTS)
    sys.exit(not chromium())
