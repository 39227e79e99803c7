"""A list's page, CSV and feeds, and that nothing public shows it. Every bill is constructed."""

import csv
import io
from unittest.mock import patch

import feedparser
import pytest
from fastapi.testclient import TestClient
from lxml import html

from hopper.web.app import create_app
from tests import browser
from tests.fakes.server import Answer
from tests.reading import settings_of
from tests.watchlists.desk import bill, passed

HOME, PAGE = "http://127.0.0.1:8000", "/console/watchlists/1/"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.slow
def test_a_list_is_made_and_read_in_the_console_and_nowhere_else(desk, chat):
    desk.on("2026-02-01", bill("HB 1", MARKUP), bill("HB 2"), bill("HB 3", "Tenant rights"))
    settings = settings_of(desk.hopper)
    with (
        patch.dict("os.environ", HOPPER_TODAY="2026-02-03"),
        TestClient(create_app(settings, True), HOME, headers={"Origin": HOME}) as console,
        TestClient(create_app(settings, False), HOME) as public,
    ):

        def act(path, files=None, **fields):
            return html.fromstring(console.post(path, data=fields, files=files).raise_for_status().text)

        act("/console/watchlists/", name="Hushhush")
        sheet = {"file": ("bills.csv", b"Bill,Note\nHB 2,=tipoff\n")}
        page = act(PAGE, sheet, bills="HB 1\nHB 9: soon\nnonsense", state="al")
        assert "2 added, 2 not added" in " ".join(page.text_content().split())
        assert page.find(".//textarea").text == "HB 9: soon\nnonsense"
        assert not page.xpath("//main//img")
        act(PAGE, bills="HB 9: soon", state="al", wait="true")
        act(f"{PAGE}follow", kind="topic", text="housing")
        act(f"{PAGE}entries", entry=1, note="Hushnote")
        page = act(f"{PAGE}destinations", url=chat.address, digest_hour="")
        assert chat.url not in html.tostring(page, encoding=str)
        act(f"{PAGE}destinations/1/test")
        assert chat.take() == ["**A test of Hushhush**\nIts news will come here, at once."]

        rows = csv.DictReader(io.StringIO(console.get(f"{PAGE}bills.csv").content.decode("utf-8-sig")))
        assert [(row["bill"], row["note"], row["why"]) for row in rows] == [
            ("HB 1", "Hushnote", "by number"),
            ("HB 2", "'=tipoff", "by number"),
            ("HB 3", "", "search: topic housing"),
            ("HB 9", "soon", "by number"),
        ]

        atom, calendar = act(f"{PAGE}feeds", on="true").xpath("//input[@readonly]/@value")
        desk.on("2026-02-03", desk.moved("HB 1", passed("2026-02-03")))
        [entry] = feedparser.parse((reply := public.get(atom)).content).entries
        assert (entry.title, entry.title_detail.type) == (f"AL HB 1 (2026 Regular Session): {MARKUP}", "text/plain")
        assert entry.summary.startswith("Status: Passed one chamber")
        assert atom.partition("=")[2] not in reply.text
        assert "Hushnote" not in reply.text
        titles = [entry.title for entry in feedparser.parse(public.get("/api/changes.atom?bill=1").content).entries]
        assert "AL HB 1 (2026rs): status changed from “Introduced” to “Passed one chamber”" in titles
        assert "No source gives the hearings of Alabama" in public.get(calendar).text.replace("\r\n ", "")
        assert "Passed one chamber (was: Introduced)" in console.get(PAGE).text

        act(f"{PAGE}feeds", on="true")
        for path in (atom, calendar, "/watchlist/news.atom", "/watchlist/news.atom?token=é", PAGE):
            assert public.get(path).status_code == 404
        for path in ("/", "/bills/1/", "/api/bills/1", "/api/changes", "/api/openapi.json", "/sitedetails/"):
            assert "Hush" not in public.get(path).raise_for_status().text
        assert "Hushhush is deleted" in act(f"{PAGE}delete").text_content()
    assert desk.hopper.count("watchlist_secrets") == 0


@pytest.mark.slow
def test_the_pages_fit_a_phone_and_pass_axe(desk, chat):
    desk.on("2026-02-01", bill("HB 1", "Unbroken" * 15), bill("HB 2"))
    desk("add", "Desk", "AL HB 1: a note", "AL HB 9", "--wait", "--topic", "housing")
    desk("notify", "Desk", chat.address)
    desk("feeds", "Desk")
    desk.on("2026-02-03", desk.moved("HB 1", passed("2026-02-03")))
    with browser.serving(settings_of(desk.hopper), console=True) as site, browser.open_page(browser.PHONE) as page:
        for path in ("/console/watchlists/", PAGE):
            page.goto(site + path)
            assert (browser.serious_violations(page), browser.overflows(page)) == ([], False)
        page.fill("textarea", "AL HB 2, HB 8")
        page.click("text='Add bills' >> nth=-1")
        assert "1 added, 1 not added" in page.inner_text("[role=status]")
        chat.fail("/", Answer("Unknown webhook", 404))
        page.locator("#destinations").get_by_role("button", name="Test").click()
        assert "404" in page.inner_text("#destinations #mistake")
