"""The console's pages that need no worker, in Chromium. test_unattended.py presses the buttons that do."""

from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from hopper.analysis import actions
from hopper.core.settings import load_settings
from tests import browser
from tests.builders import billstatus, roster, write
from tests.committee_files import committee, write_committees
from tests.datasets.gifts import write_zips
from tests.fakes import fec, legiscan, openstates
from tests.fakes.openstates import Bill
from tests.fakes.word_counter import WordCounter
from tests.people_files import write_bills
from tests.web.test_console import stage_doubts

pytestmark = pytest.mark.slow


@pytest.fixture
def page(hopper, prefect, tmp_path):
    stage_doubts(hopper, tmp_path)
    hopper("promote")
    with (
        patch.dict("os.environ", hopper.env),
        browser.serving(load_settings(), console=True) as url,
        browser.open_page(browser.PHONE) as page,
    ):
        page.goto(f"{url}/console/")
        yield page


def follow(page, label):
    with page.expect_navigation():
        page.locator("main :is(a, button):enabled, main a", has_text=label).first.click()


def assert_sound(page):
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert (page.url, browser.serious_violations(page), browser.overflows(page)) == (page.url, [], False)


def test_every_page_passes_axe_and_fits_a_phone(hopper, page, tmp_path):
    hopper("import", write(tmp_path / "cut.xml", billstatus(1)[:-40]), expect=1)
    hopper("ingest", "federal", "members", expect=1)
    second = legiscan.Session("al")
    second.add("HB3")
    gifts = write_zips(tmp_path, **fec.masters([1]), pas2=[fec.pas2(1, 5)])
    hopper("import", openstates.write_files(tmp_path / "second", second.json_files()), *gifts)
    page.reload()
    expect(page.locator("main h2").first).to_have_text("What needs you")
    expect(page.locator("#attention h3:visible")).to_contain_text(["Failed", "Waits for your decision", "Next step"])
    for label in (
        "Ingest bills", "Dead letters", "Repairs", "Doubtful matches", "Compare sources", "Alabama", "Staging",
        "Open States", "HB 2", "All staged bills", "See what promoting", "Back to staging", "FEC",
    ):  # fmt: skip
        follow(page, label)
        assert_sound(page)


def test_a_decision_is_made_by_name_and_survives_a_mistake_and_a_double_click(hopper, page):
    follow(page, "of a sponsor or voter with no link")
    card = page.locator("article", has=page.get_by_role("heading", name="Quill", exact=True))
    expect(card.get_by_role("link", name="HB 1")).to_be_visible()
    field = card.get_by_role("combobox")
    field.fill("quill")
    expect(page.locator("#suggestions option")).to_contain_text(["Ada Quill (Alabama", "Bob Quill (Alabama"])
    field.press("Enter")
    expect(page.locator("#mistake")).to_contain_text("fits several people")
    expect(page.locator("#mistake")).to_be_in_viewport()
    expect(field).to_have_value("quill")
    field.fill("Rep. Bob Quill")
    card.get_by_role("button", name="Link", exact=True).dblclick()
    expect(page.get_by_role("status")).to_contain_text("“Quill” now means Bob Quill")

    follow(page, "Merge")
    expect(page.locator("#decisions")).to_contain_text("Two records are one person, Gus Thorn")
    assert "ocd-person" not in page.locator("#decisions").inner_text()
    page.get_by_label("Look up a person by name").fill("thorn")
    follow(page, "Show")
    page.get_by_text("These are two people").click()
    assert_sound(page)
    follow(page, "Split")
    expect(page.get_by_role("status")).to_contain_text("are now two people")

    hopper.db.execute("DELETE FROM person_decisions")
    follow(page, "Undo")
    expect(page.get_by_role("status")).to_contain_text("not in force any more")


def test_the_preview_counts_every_bill_and_the_search_finds_one(hopper, page, tmp_path):
    hopper("import", write_bills(tmp_path / "many", *(Bill(f"HB {number}") for number in range(3, 1004))))
    page.goto(f"{page.url}staging/openstates/bill/")
    page.get_by_label("Number, name or key").fill("HB1")
    follow(page, "Filter")
    expect(page.locator("tbody th")).to_have_text(["HB 1 (2026rs)"])
    follow(page, "See what promoting")
    expect(page.get_by_role("heading", name="1,001 bills would change")).to_be_visible()
    assert page.locator("[aria-label=Counts] td").all_inner_texts() == ["1,001", "1,001", "0", "0", "0", "0"]


def test_a_preview_of_members_or_money_says_so(hopper, page, tmp_path):
    hopper("import", write(tmp_path / "roster.json", roster([fec.member(1)])))
    page.goto(f"{page.url}staging/federal/member/")
    follow(page, "See what promoting members")
    expect(page.get_by_role("heading", name="1 legislator would change")).to_be_visible()
    assert "bill" not in page.locator("main").inner_text().lower()
    hopper("promote", "members")
    hopper("import", *write_zips(tmp_path, **fec.masters([1]), pas2=[fec.pas2(1, 5)]))
    follow(page, "Back to staging")
    follow(page, "FEC")
    follow(page, "See what promoting money")
    expect(page.locator("[aria-label=Counts]")).to_contain_text("Contributions")
    assert "bill" not in page.locator("main").inner_text().lower()


def test_a_committees_name_and_a_wording_are_decided_and_undone(hopper, page, tmp_path, monkeypatch):
    lines = ("Referred to Jud", ["referral-committee"]), ("Autographed by the Governor", [])
    bill = Bill("HB 3", actions=tuple(("2026-02-01", line, "lower", labels) for line, labels in lines))
    hopper.load(write_committees(tmp_path / "lists", committee(1, "Judiciary")), write_bills(tmp_path / "more", bill))
    monkeypatch.setattr(actions, "load_embedder", lambda _: WordCounter())
    hopper("analyze", "actions")
    page.reload()
    follow(page, "of a committee with no link")
    page.get_by_label("The committee that Jud means").select_option(label="House Judiciary")
    page.locator("#committees").get_by_role("button", name="Link").click()
    expect(page.locator("#decisions")).to_contain_text("“jud” means House Judiciary.")
    assert hopper.count("bill_committees WHERE committee_id IS NULL") == 0
    follow(page, "Undo")
    expect(page.locator("#committees h3")).to_have_text("Jud")
    assert_sound(page)

    follow(page, "Action wordings")
    assert_sound(page)
    card = page.locator("article", has_text="Autographed")
    expect(card.get_by_role("link", name="HB 3")).to_be_visible()
    card.get_by_label("Action type").select_option("SIGNED")
    card.get_by_role("button", name="Decide").dblclick()
    expect(page.locator("#decisions")).to_contain_text("Autographed by the Governor")
    assert hopper.count("entities_bills WHERE status = 'ENACTED'") == 1
    follow(page, "Undo")
    assert hopper.count("entities_bills WHERE status = 'ENACTED'") == 0
