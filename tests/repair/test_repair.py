"""Selector repair from the first failed page to the replay, against a constructed site and a fake model."""

import re
from functools import partial
from unittest.mock import patch

import pytest

from hopper.core.settings import load_settings
from hopper.web.app import create_app
from tests.console import HOME, Console, words
from tests.fakes.scripted_ollama import ScriptedOllama
from tests.fakes.site import BLOCK_PAGE, LAYOUT, NUMBERED, Site, bill_page, define
from tests.people_files import person, write_people
from tests.repair.alerts import alerts

TITLES = "SELECT detail_json ->> 'title' FROM bill_staging ORDER BY identifier"
LAYOUTS = "SELECT origin, status FROM scraper_selectors ORDER BY id"


def original(number, title=None):
    actions = [("1/13/2026", "Introduced"), (f"2/{number}/2026", "Referred to Rules")]
    return bill_page(number, title, actions).replace("Member2", f"Member{number + 1}")


def redesigned(number, title=None):
    return original(number, title).replace("class=title", "class=caption").replace("class=by", "id=people")


def serve(site, design, *numbers):
    site.pages |= {f"/2026/hb{number:03}": design(number) for number in numbers}


@pytest.fixture
def site(hopper):
    with Site() as server:
        define(hopper, server, numbered=NUMBERED)
        yield server


def test_a_redesign_is_repaired_replayed_and_can_be_rolled_back(hopper, site, tmp_path):
    serve(site, original, 1, 2)
    hopper("ingest", "sample")
    hopper.load(write_people(tmp_path, person(1)))
    serve(site, redesigned, 1, 2, 3)
    hopper("ingest", "sample", expect=1)
    assert alerts(hopper) == [("Pages wait for new selectors", ["sample: 3 unread"])]
    assert alerts(hopper) == []

    # The site is half deployed, and then blocks Hopper: neither is the design to go by.
    for page, cause in ((original(1), "fails on a fresh fetch"), (BLOCK_PAGE, "block page")):
        site.pages["/2026/hb001"] = site.pages["/2026/hb002"] = page
        hopper.db.execute("DELETE FROM scraper_selectors WHERE status = 'proposed'")
        assert cause in hopper("repair", "run", expect=3).err
        assert hopper.rows(LAYOUTS) == [("registry", "live"), ("derived", "proposed")]
    assert alerts(hopper) == [("A selector repair waits for review", ["sample: 3 unread"])]

    serve(site, redesigned, 1, 2)
    repaired = hopper("repair", "run", "--json")
    assert (repaired.counts("layout"), repaired.counts("page")) == ({"inserted": 1}, {"updated": 3})
    assert hopper.rows(LAYOUTS) == [("registry", "live"), ("derived", "replaced"), ("derived", "live")]
    assert hopper.one("SELECT title FROM entities_bills WHERE identifier = 'HB 3'") == "An act numbered 3"
    assert hopper.count("scrape_failures WHERE resolved_at IS NULL") == 0
    site.pages["/2026/hb001"], site.pages["/2026/hb002"] = original(1, "Old look"), redesigned(2, "New look")
    hopper("ingest", "sample")
    assert hopper.column(TITLES) == ["Old look", "New look", "An act numbered 3"]

    new = hopper.one("SELECT max(id) FROM scraper_selectors")
    assert "caption" in hopper("repair", "show", new).out
    hopper("repair", "rollback", new)
    assert "only live one" in hopper("repair", "rollback", 1, expect=3).err
    hopper("ingest", "sample", expect=1)
    # What the rolled-back layout read is no evidence for another.
    assert "nothing is known" in hopper("repair", "run", expect=3).err
    assert hopper("repair", "accept", new, "--json").counts("bill", "retry") == {"unchanged": 2}
    history = hopper.one("SELECT history FROM scraper_selectors WHERE id = %s", new)
    assert [event["status"] for event in history] == ["live", "retired", "live"]


def test_with_nothing_known_the_models_proposal_waits_for_a_person(hopper, site):
    site.pages |= {f"/2026/hb00{n}": redesigned(n, "&lt;img src=x&gt;") for n in (1, 2)}
    hopper("ingest", "sample", expect=1)
    assert "The model was not asked" in hopper("repair", "run", expect=3).err

    with ScriptedOllama() as ollama:
        ollama.serve(hopper)
        for nonsense in ({"selectors": ["p[", "#nowhere", "//p"]}, "no JSON", {"selectors": []}):
            ollama.say = lambda _, said=nonsense: said
            hopper("repair", "run", expect=3)
        assert hopper.rows(LAYOUTS) == [("registry", "live")]
        ollama.say = lambda question: {"selectors": [".caption" if "bill's title" in question else "#people"]}
        assert "layout no. 2 is proposed" in hopper("repair", "run", expect=3).err
        hopper("repair", "run", expect=3)
        assert (hopper.rows(LAYOUTS)[1:], hopper.column(TITLES)) == ([("model", "proposed")], [])
        hopper("repair", "reject", 2)
        assert "was rejected" in hopper("repair", "run", expect=3).err

    with patch.dict("os.environ", hopper.env), Console(create_app(load_settings(), True), base_url=HOME) as console:
        page = console.page("repairs/")
        assert "title <img src=x>" in words(page)
        assert not page.xpath("//img[@src='x'] | //button[@value='rollback']")
        assert "Layout 2 is live. Pages read again: 2." in console.click(page, "Make live")
        assert hopper.column(TITLES) == ["<img src=x>"] * 2
        assert "is live, not proposed" in console.act("repairs/decide", 409, layout=2, decision="reject")


def test_a_models_selector_goes_live_only_with_the_known_values(hopper, site):
    def design(number):
        """No one mark of the title's holds on every page."""
        marks = ("class=x", "id=y")[number % 2]
        title = f"<b {marks}>An act numbered {number}</b>"
        decoys = "<b>Taxes</b>" * number
        return original(number).replace(f"<p class=title>An act numbered {number}</p>", f"{decoys}{title}{decoys}")

    serve(site, original, 1, 2)
    hopper("ingest", "sample")
    serve(site, design, 1, 2)
    hopper("ingest", "sample", expect=1)
    with ScriptedOllama() as ollama:
        ollama.serve(hopper)
        ollama.say = lambda _: {"selectors": ["b", "body", "h1"]}
        hopper("repair", "run", expect=3)
        assert hopper.count("scraper_selectors WHERE status = 'live'") == 1
        ollama.say = lambda _: {"selectors": ["b", "b.x, b#y"]}
        hopper("repair", "run", expect=None)
    assert hopper.rows(LAYOUTS)[-1] == ("model", "live")
    assert hopper.count("scrape_failures WHERE resolved_at IS NULL") == 0


def test_a_page_of_many_bills_is_repaired_record_by_record(hopper, site):
    def listing(name):
        rows = (f"<li><b>HB {n}</b> <i class={name}>An act numbered {n}</i></li>" for n in (1, 2, 3))
        return f"<html><body><ul>{''.join(rows)}</ul></body></html>"

    layout = {"identifier": {"css": "b"}, "session": {"value": "2026"}, "title": {"css": ".old"}}
    define(hopper, site, lists=[{"url": "all"}], records={"css": "li"}, layouts={"first": layout})
    site.pages["/all"] = listing("old")
    hopper("ingest", "sample")
    site.pages["/all"] = listing("new")
    hopper("ingest", "sample", expect=1)
    assert hopper("repair", "run", "--json").counts("bill", "retry") == {"unchanged": 3}


def test_values_that_vanish_without_failing_a_required_field_are_repaired(hopper, site):
    def design(number, digest="class=digest", day="td"):
        page = original(number).replace("</body>", f"<p {digest}>Taxes pond {number}.</p></body>")
        return re.sub(r"<td>([\d/]+)</td>", rf"<{day} class=day>\1</{day}>", page)

    actions = {"css": "tr", "parts": {"date": {"css": "td.day"}, "description": {"xpath": "td[last()]"}}}
    optional = {"summary": {"css": ".digest", "required": False}, "actions": actions}
    define(hopper, site, numbered=NUMBERED, entry={"change_detection": "head"}, layouts={"first": LAYOUT | optional})
    read = "SELECT detail_json ->> 'summary', detail_json #>> '{actions,1,date}' FROM bill_staging ORDER BY identifier"
    serve(site, design, 1, 2)
    hopper("ingest", "sample")
    serve(site, partial(design, digest="id=gist", day="th"), 1, 2, 3)
    said = hopper("ingest", "sample", expect=1).err
    assert "summary: it no longer matches" in said and "actions: its rows have lost their date" in said
    whole = [(f"Taxes pond {number}.", f"2/{number}/2026") for number in (1, 2, 3)]
    assert hopper.rows(read) == [*whole[:2], (None, None)]
    assert hopper("repair", "run", "--json", expect=None).counts("page") == {"updated": 2}
    hopper("ingest", "sample")
    assert hopper.rows(read) == whole
