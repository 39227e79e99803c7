"""Selectors, block pages and registry entries, with no database. All pages are constructed."""

import codecs
import quopri
import re
from datetime import date

import msgspec
import pytest
import yaml

from hopper.core.errors import BadInput, UsageError
from hopper.core.settings import Settings
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.site_layouts import Layout, Selector
from hopper.sourcekit.site_sessions import describe
from hopper.sources.defined.bills import BILL
from hopper.sources.defined.block_pages import block_page_in
from hopper.sources.defined.cdx import Capture, distinct_pages, read_index
from hopper.sources.defined.dates import printed_date
from hopper.sources.defined.extraction import extract
from hopper.sources.defined.pages import read_page
from hopper.sources.defined.wayback import Addresses
from tests.conftest import ROOT
from tests.fakes.site import BLOCK_PAGE, LAYOUT, bill_page


def layout(name="first", **changes):
    return Layout(name, msgspec.convert(LAYOUT | changes, dict[str, Selector]))


def read(markup, *layouts):
    return extract(read_page(markup if isinstance(markup, bytes) else markup.encode()), layouts or [layout()])


PAGE = bill_page(7, "Peña’s&nbsp; <b>water</b>\n act<script>x()</script><!-- no -->")
MHTML = b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="B"\r\n\r\n--B\r\nContent-Type: text/html\r\n'


@pytest.mark.parametrize(
    "saved",
    [
        PAGE.encode(),
        codecs.BOM_UTF8 + PAGE.replace("\n", "\r\n").encode(),
        PAGE.encode("utf-16"),
        PAGE.replace("<title>", "<meta charset=iso-8859-1><title>").encode("cp1252"),
        PAGE.replace("<title>", "<meta charset=iso-8859-1><title>").encode(),
        b'<?xml version="1.0" encoding="utf-8"?>' + PAGE.encode(),
        MHTML
        + b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(PAGE.encode())
        + b"\r\n--B--",
    ],
    ids=range(7),
)
def test_a_page_reads_the_same_however_it_was_saved(saved):
    assert read(saved).values == {
        "identifier": "HB 7",
        "session": "2026 Regular Session",
        "title": "Peña’s water act",
        "sponsors": ["Member1", "Member2"],
        "actions": [{"date": "1/13/2026", "description": "Introduced"}],
    }


def test_the_layout_that_fits_is_used_and_otherwise_the_nearest_is_named():
    layouts = layout("far", title={"css": "h2"}, sponsors={"css": "ul"}), layout("new", title={"css": "h2"}), layout()
    assert read(bill_page(1), *layouts).layout == "first"
    assert read(bill_page(1).replace("<p class=title>", "<h2>"), *layouts).layout == "new"
    broken = read(bill_page(1).replace("class=title", ""), *layouts)
    assert (broken.layout, broken.failed) == ("new", {"title": "nothing matches"})


def test_a_value_that_cannot_be_right_fails_even_an_optional_field():
    wrong = layout(identifier={"css": ".title"}, introduced_date={"css": ".by", "required": False})
    assert set(read(bill_page(1), wrong).failed) == {"identifier", "introduced_date"}
    assert not read(bill_page(1), layout(summary={"css": "aside", "required": False})).failed


@pytest.mark.parametrize(
    "text", ["2/3/2026", "02/03/26", "Feb. 3, 2026", "2026-02-03T23:00:00-06:00", "/Date(1770120000000)/"]
)
def test_dates(text):
    assert printed_date(text) == date(2026, 2, 3)


@pytest.mark.parametrize("text", ["2/3", "2026", "March 2026", "Date", "13/45/2026"])
def test_a_part_of_a_date_is_not_filled_in(text):
    with pytest.raises(BadInput):
        printed_date(text)


def test_values_become_a_bill():
    actions = [
        {"date": "2/1/26", "description": "Adopted", "chamber": "Senate"},
        {"date": "1/1/26", "description": "Filed"},
    ]
    bill = BILL.record(
        {"identifier": "S.C.R. 4", "title": "T", "sponsors": ["Rules Committee", "Doe"], "actions": actions}
    )
    assert (bill.measure, bill.chamber) == ("concurrent resolution", "upper")
    assert [(action.description, action.chamber) for action in bill.actions] == [("Filed", None), ("Adopted", "upper")]
    assert [(one.role, one.is_person) for one in bill.sponsors] == [("primary", False), ("cosponsor", True)]


@pytest.mark.parametrize(
    ("state", "name", "traits"),
    [
        ("sc", "2011-2012", (2011, False, 1)),
        ("sc", "2028", (2027, False, 1)),
        ("nm", "2019 Regular Session", (2019, False, 1)),
        ("nm", "2020 2nd Special Session", (2020, True, 2)),
        ("nm", "2021 Second Special Session", (2021, True, 2)),
    ],
)
def test_sessions(state, name, traits):
    found = describe(state, name)
    assert (found.start_year, found.special, found.ordinal) == traits


@pytest.mark.parametrize(
    ("page", "is_block_page"),
    [
        (BLOCK_PAGE, True),
        ("<html><title>Just a moment...</title></html>", True),
        ("<html><body>Request unsuccessful. Incapsula incident ID: 1</body></html>", True),
        (bill_page(1, "Access Denied: the CAPTCHA act"), False),
        (bill_page(1).replace("Sample Legislature", "Access Denied Act of 2026"), False),
        (bill_page(1, more="<script src=/cdn-cgi/challenge-platform/main.js></script>"), False),
    ],
)
def test_blocking_hosts(page, is_block_page):
    assert bool(block_page_in(page.encode())) == is_block_page


def test_archived_addresses_match_however_they_were_spelled():
    addresses = Addresses("https://www.leg.example/Bills/View?chamber=H&no={number}&year={yy}")
    assert addresses.prefix == "leg.example/bills/view"
    assert addresses.match("http://leg.example:80/bills/View?Year=19&No=73&Chamber=H&cookies=1")
    assert not addresses.match("https://www.leg.example/Bills/View?chamber=S&no=73&year=19")
    assert not addresses.match("https://www.leg.example/Bills/ViewAll?chamber=H&no=73&year=19")


def test_the_last_capture_of_each_content_is_wanted():
    rows = [("1", "200", "A"), ("2", "200", "B"), ("3", "-", "A"), ("4", "302", "C"), ("5", "-", "C"), ("6", "-", "D")]
    captures = [Capture("key", at, "url", "text/html", status, digest, "-") for at, status, digest in rows]
    assert [capture.timestamp for capture in distinct_pages(captures)] == ["2", "3", "6"]
    assert read_index(b"\nkey\n") == ([], "key")


ENTRY = """\
mine:
  type: scrape
  change_detection: hash
  credit: Mine
  services:
    site: {base_url: "http://127.0.0.1:9"}
  bills:
    jurisdiction: al
    numbered:
      - url: "bills/{number}"
    layouts:
      2026:
        identifier: {css: h1}
        session: {value: 2026}
        title:
          css: h2
"""


def registry(tmp_path, text):
    (tmp_path / "sources.yaml").write_text(text)
    return load_registry(Settings(hopper_sources=tmp_path / "sources.yaml"))


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("css: h2", "css: 'h2 >'", 15, "is not a CSS selector"),
        ("css: h2", "xpath: //h2[nope()]", 15, "is not an XPath"),
        ("css: h2", "csss: h2", 16, "did you mean css"),
        ("css: h2", "css: h2\n          pattern: '('", 15, "is not a regular expression"),
        ("css: h2", "css: h2\n        actions: {css: tr}", 17, "needs the part description"),
        ("css: h2", "css: h2\n        title: {css: h3}", 17, "a second time"),
        ("title:", "titel:", 15, "'titel' is no field"),
        ("        identifier: {css: h1}\n", "", 12, "needs the field identifier"),
        ("{number}", "{numbr}", 10, "{numbr} is no placeholder"),
        ("{number}", "{session}/{number}", 7, "{session} needs `sessions`"),
        ("jurisdiction: al", "jurisdiction: Alabama", 8, "postal code"),
        ("hash", "watermark", 3, "by hash or by head"),
        ("scrape", "html", 2, "not one of"),
        ("site:", "web:", 5, "a service named site"),
        ("  credit: Mine\n", "", 1, "lacks the field `credit`"),
        ("mine:", "federal:", 1, "uses that name"),
        ("session: {value: 2026}", "session: {value: 2026", 14, "YAML is broken"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_line(tmp_path, old, new, line, reason):
    with pytest.raises(UsageError, match=rf"line {line}\b") as refusal:
        registry(tmp_path, ENTRY.replace(old, new))
    assert reason in str(refusal.value)


def test_a_selector_is_replaced_whole_and_politeness_cannot_be_switched_off(tmp_path):
    change = {"layouts": {"2011": None, "2025": {"title": {"xpath": "//h1"}}}}
    entry = registry(tmp_path, yaml.dump({"sc": {"bills": change, "services": {"site": {"scraped": False}}}}))["sc"]
    [kept] = entry.bills.written_layouts
    assert (kept.fields["title"], entry.enabled, entry.services["site"].scraped) == (
        Selector(xpath="//h1"),
        False,
        True,
    )


def test_the_documented_entries_are_sound(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/sources/defined.md").read_text(), re.DOTALL)
    assert {"lakeside", "hillside"} <= registry(tmp_path, "".join(examples)).keys()
