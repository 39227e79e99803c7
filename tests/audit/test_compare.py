"""`hopper compare` and its console page, on constructed accounts of one session."""

from datetime import date
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient
from lxml import html

from hopper.audit.disagreements import NOBODY_ELSE, Account, Named, disagreements
from hopper.core.settings import load_settings
from hopper.records import Status
from hopper.web.app import create_app
from tests.fakes import openstates
from tests.fakes.alison import FakeAlison, member, row
from tests.people_files import write_bills

QUILL, THORN = member(1, "Ada Quill"), member(3, "Cy Thorn")
MARKUP = "<img src=x onerror=alert(1)>"
READ = row("2026-01-13", "Read for the first time")


def account(*sponsors, **fields):
    return Account(Status.REFERRED, date(2026, 1, 13), "Referred", sponsors, **fields)


@pytest.mark.parametrize(
    ("one", "other", "apart"),
    [
        (account(Named("Quill", 1)), account(Named("Ada Q. Quill-Smith", 1)), None),
        (account(Named("PEÑA, B.", None)), account(Named("Rep. Ben Pena Jr.", 2)), None),
        (account(Named("Van Dyke", None)), account(Named("Di VanDyke", None)), None),
        (account(Named("Quill", 1)), account(Named("Quill", 2)), ("Quill", "Quill")),
        (account(Named("Quill", None)), account(Named("A. Quill", 1), Named("B. Quill", 2)), (NOBODY_ELSE, "B. Quill")),
        (account(Named("Quill", 1)), account(withdrawn=(Named("Quill", 1),)), None),
        (account(Named("Quill", 1, True), lists_only_leads=True), account(Named("Q", 1, True), Named("T", 3)), None),
        (account(Named("Quill", 1, True), lists_only_leads=True), account(Named("Thorn", 3, True)), ("Quill", "Thorn")),
    ],
)
def test_sponsors_are_compared_as_people(one, other, apart):
    expected = [("sponsors", dict(zip("ab", apart, strict=True)))] if apart else []
    assert list(disagreements({"a": one, "b": other})) == expected


def test_an_excluded_source_is_compared_and_nothing_is_written(hopper, tmp_path):
    bills = [openstates.Bill(f"HB {number}") for number in (1, 2, 3, 10)]
    hopper("import", write_bills(tmp_path, *bills))
    assert "from two sources" in hopper("compare", "AL", expect=3).err
    with FakeAlison([QUILL, THORN]) as vendor:
        vendor.serve(hopper)
        vendor.add("HB1", QUILL, [READ])
        vendor.add("HB2", QUILL, [READ, row("2026-02-03", f"Reported Out of Committee {MARKUP}")])
        vendor.add("HB3", QUILL, [READ], cosponsorIds="3")
        vendor.add("HB4", THORN, [READ])
        hopper("ingest", "alison")
    rows = hopper.row_versions()
    unpromoted = hopper("compare", "al", "--json").json
    assert hopper.row_versions() == rows

    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "AL"
    hopper("promote", "--skip-refresh")
    found = hopper("compare", "AL", "--session", "2026", "--json").json
    assert [(side["source"], side["bills"], side["excluded"]) for side in found["sources"]] == [
        ("alison", 4, False),
        ("openstates", 4, True),
    ]
    assert [(one["identifier"], one["topic"], *one["says"].values()) for one in found["disagreements"]] == [
        ("HB 2", "status", "REPORTED", "INTRODUCED"),
        ("HB 2", "latest_action", f"2026-02-03 Reported Out of Committee {MARKUP}", "2026-01-13 Introduced"),
        ("HB 3", "sponsors", "Thorn", NOBODY_ELSE),
        ("HB 4", "missing", "listed", "missing"),
        ("HB 10", "missing", "missing", "listed"),
    ]
    assert unpromoted["disagreements"] == found["disagreements"]
    printed = hopper("compare", "AL", "--limit", 1).out
    assert "Alabama 2026rs: 1 of 5 bills agree." in printed and "Missing: 2 bills; the first 1" in printed
    assert "Choose from 2026rs" in hopper("compare", "AL", "--session", "1999", expect=2).err
    assert "Name two" in hopper("compare", "AL", "--source", "alison", expect=2).err

    with (
        patch.dict("os.environ", hopper.env),
        TestClient(create_app(load_settings(), True), base_url="http://127.0.0.1:8000") as console,
    ):
        page = html.fromstring(console.get("/console/compare/?state=al&topic=latest_action").raise_for_status().text)
        [line] = page.xpath("//*[@aria-label='Bills in dispute']//tbody/tr")
        assert MARKUP in line.text_content() and not line.xpath(".//img")
        assert "HB 2 (2026RS)" in console.get(line.xpath(".//a/@href")[0]).text
        assert "from two sources" in console.get("/console/compare/?state=ky").raise_for_status().text
        form = html.fromstring(console.get("/console/").text).get_element_by_id("federal-ingest-mirror")
        assert "set FEDERAL_MIRROR" in form.text_content()
