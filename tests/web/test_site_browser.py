"""The site in real Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.site_sample import MARKUP, every_kind_of_page, load_sample, settings_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sample(new_module_hopper):
    return load_sample(new_module_hopper())


@pytest.fixture(scope="module")
def page():
    with browser.open_page() as page:
        yield page


@pytest.fixture(scope="module")
def host(sample):
    """A plain file server with two builds: one made where Fuse.js could not be had, and one with it."""
    root = sample.home / "www"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PATH", "")
            sample("build", "--out", root / "plain", "--base-url", f"{url}/plain")
        shutil.copytree(browser.SCRIPTS, sample.home / "npm")
        sample("build", "--out", root / "fuse", "--base-url", f"{url}/fuse")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield url
        server.shutdown()


def search(page, words, state=""):
    page.get_by_role("searchbox").fill(words)
    page.get_by_label("Legislature").select_option(state)
    with page.expect_navigation():
        page.get_by_role("button", name="Search", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("found")
    return [title.strip() for title in page.locator("#results a").all_text_contents()]


@pytest.mark.parametrize("build", ["fuse", "plain"])
def test_the_built_site_can_be_searched(page, host, build):
    page.goto(f"{host}/{build}/search/")
    lighthouse = ["HR 2 Lighthouse Restoration Act"]
    assert search(page, "restoration lighthuose") == (lighthouse if build == "fuse" else [])
    assert search(page, "the Lihgthouse Restoration Act") == (lighthouse if build == "fuse" else [])
    assert search(page, "h.r.2") == search(page, "119th Congress HR 2") == search(page, "light house") == lighthouse
    assert search(page, "HR 2 118th") == []
    assert search(page, "lighthouse", state="wy") == []
    assert search(page, "member2") == ["Sample Member2"]
    assert search(page, "Rep. Mémber2, Sample Q. (I-CA)") == ["Sample Member2"]
    assert search(page, "permit fees") == [f"HR 1 Permit Fees Act {MARKUP}"]
    assert not browser.serious_violations(page)
    page.locator("#results a").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)


CUT_RECORDS = "[...document.querySelectorAll('.scroll:has(.record)')].filter(t => t.scrollWidth > t.clientWidth).length"


def test_every_kind_of_page_passes_axe_and_fits_a_phone(sample, page):
    with browser.serving(settings_of(sample)) as url:
        for path in (*every_kind_of_page(sample), "/api/docs", "/nothing"):
            page.set_viewport_size(browser.DESKTOP)
            page.goto(url + path)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert not browser.serious_violations(page), path
            page.set_viewport_size(browser.PHONE)
            assert not browser.overflows(page), path
            assert page.evaluate(CUT_RECORDS) == 0, path
