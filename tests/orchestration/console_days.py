"""An operator at the console, in Chromium, with the real workers of test_unattended.py."""

import re

from playwright.sync_api import expect

from tests import browser
from tests.builders import billstatus
from tests.fakes import legiscan, nyleg, ollama, openstates, site
from tests.fakes.server import Answer
from tests.repair import test_repair

PATIENCE = 480_000
EXCLUDED = "/variables/name/openstates_promote_exclude_states"


class Operator:
    def __init__(self, up, page):
        self.up, self.page = up, page

    def open(self, path=""):
        self.page.goto(f"{(self.up.hopper.home / 'web_url').read_text()}/console/{path}")

    def step(self, name):
        return self.page.locator(f"#{name}")

    def press(self, name, button=None):
        with self.page.expect_navigation():
            (button or self.step(name).get_by_role("button")).click()
        expect(self.step(name)).to_have_attribute("data-busy", "")

    def ending(self, name):
        """The badge, and the state of the run to which the link beside it leads."""
        expect(self.step(name)).not_to_have_attribute("data-busy", "", timeout=PATIENCE)
        run_id = self.page.locator(f"#{name}-run").get_attribute("href").rpartition("/")[2]
        return self.step(name).locator(".badge").last.inner_text(), self.up.ending(run_id)["name"]

    def set_environment(self, deployment, **variables):
        found = self.up.api.get(f"/deployments/name/{deployment}").json()["id"]
        self.up.api.patch(f"/deployments/{found}", json={"job_variables": {"env": variables}}).raise_for_status()

    def run(self, name):
        self.press(name)
        assert self.ending(name) == ("done", "Completed"), self.step(name).inner_text()


def new_york_goes_from_an_outage_to_the_views(up, operator, tmp_path):
    hopper, page, step, sponsor = up.hopper, operator.page, operator.step, nyleg.member(1, "Ann Alder")
    operator.set_environment("nyleg/ingest-bills", HOPPER_RETRY_DELAY_SECONDS="10")
    with nyleg.FakeOpenLegislation([sponsor], [nyleg.bill(f"S{number}", sponsor) for number in (1, 2)]) as vendor:
        operator.open()
        assert step("nyleg").inner_text().count("NYLEG_API_KEY is not set") == 1
        hopper.point("nyleg", "api", f"{vendor.url}/api/3", key_setting="NYLEG_SPARE_KEY")
        vendor.fail("/bills/", Answer("Down for repairs", 503))
        operator.open()
        operator.press("nyleg-ingest-members")
        operator.press("nyleg-ingest-bills")
        outage = re.compile(r"failed, trying again at \d\d:\d\d UTC.*HTTP 503", re.DOTALL)
        expect(step("failed")).to_contain_text(outage, timeout=PATIENCE)
        expect(step("nyleg-ingest-bills")).to_contain_text(outage)
        vendor.heal()
        assert operator.ending("nyleg-ingest-members") == operator.ending("nyleg-ingest-bills") == ("done", "Completed")
        expect(step("nyleg-ingest-bills")).to_contain_text("bills inserted")
        expect(step("failed")).not_to_contain_text("New York")

        expect(step("nyleg-promote-bills-button")).to_be_disabled()
        expect(step("nyleg-promote-bills")).to_contain_text("Promote members first: New York has none.")
        operator.press("nyleg-promote-members", step("next").locator("li", has_text="New York").get_by_role("button"))
        assert operator.ending("nyleg-promote-members") == ("done", "Completed")
        operator.run("nyleg-promote-bills")
    expect(step("nyleg-figures")).to_contain_text("Sponsor linked100%")
    assert hopper.count("mv_bills_list WHERE jurisdiction = 'ny'") == 0
    operator.press("nyleg-refresh-views", page.get_by_role("button", name="Refresh views now"))
    assert operator.ending("nyleg-refresh-views") == ("done", "Completed")
    assert hopper.count("mv_bills_list WHERE jurisdiction = 'ny'") == 2

    # This run fails before it reaches a step, so the ledger's last promotion is still a good one.
    up.api.patch(EXCLUDED, json={"value": ["Atlantis"]}).raise_for_status()
    operator.press("nyleg-promote-bills")
    assert operator.ending("nyleg-promote-bills") == ("failed", "Failed")
    up.api.patch(EXCLUDED, json={"value": []}).raise_for_status()
    problem = step("nyleg-promote-bills").locator(".problem")
    expect(problem).to_contain_text("cannot be read")
    assert problem.bounding_box()["width"] > 500
    hopper("promote", "nyleg", "bills")
    operator.open()
    expect(step("nyleg-promote-bills")).to_have_attribute("data-status", "ok")
    expect(step("nyleg-promote-bills-run")).to_have_count(0)


def a_retry_fails_again_and_then_brings_three_bills(up, operator, tmp_path):
    up.hopper("ingest", "federal", "members")
    up.hopper("promote", "federal")
    for number in (11, 12, 13):
        up.govinfo.publish(billstatus(number, stamp="2026-08-04T13:00:00Z"), "2026-08-04T13:00:00Z")
    up.govinfo.fail("119hr/sitemap", Answer("closed", 400))
    up.hopper("ingest", "federal", "billstatus", "--full", expect=1)
    held = up.hopper.count("entities_bills")

    def retry():
        operator.open("letters/")
        letter = operator.page.locator("article", has_text="HTTP 400").filter(has_text="119hr")
        operator.press("retry", letter.get_by_role("button", name="Retry"))
        return operator.ending("retry")

    assert retry() == ("failed", "StillFailing")
    expect(operator.step("retry")).to_contain_text("HTTP 400")
    up.govinfo.heal()
    assert retry() == ("done", "Completed")
    brought = up.hopper.count("entities_bills") - held
    assert brought >= 3
    expect(operator.step("retry")).to_contain_text(f"Promoted: {brought} bills inserted")


def an_exclusion_is_previewed_and_hands_bills_to_the_source_behind(up, operator, tmp_path):
    hopper, page, step = up.hopper, operator.page, operator.step
    second = legiscan.Session("ky")
    second.add("HB1")
    bills = [openstates.Bill(f"HB {number}", "ky", "2026RS", sponsors=()) for number in (1, 2, 3)]
    member = openstates.write_people(tmp_path / "people", "ky")
    for file in member.iterdir():
        file.write_text(file.read_text().replace("00000000-", "00000009-"))
    files = openstates.write_files(tmp_path / "bills", openstates.scraper_files(bills) | second.json_files())
    hopper.load(member, files)
    operator.open()
    expect(step("legiscan-figures")).to_contain_text("Promoted bills1")
    expect(step("legiscan-figures")).to_contain_text("Another source leads in 1 of these bills")
    expect(step("legiscan")).not_to_contain_text("Promote bills first")

    up.api.patch(EXCLUDED, json={"value": ["TX"]}).raise_for_status()
    operator.open()
    page.get_by_text("Excluded states: TX").click()
    step("openstates").get_by_role("checkbox", name="Kentucky").check()
    step("openstates").get_by_role("button", name="Save the excluded states").click()
    expect(page.get_by_role("status")).to_contain_text("now excludes KY, TX, where it has 3 bills")
    assert up.api.get(EXCLUDED).json()["value"] == ["KY", "TX"]
    operator.open("staging/openstates/bill/")
    page.get_by_role("button", name="See what promoting bills would change").click()
    expect(page.locator(".chips")).to_contain_text("hidden: 2", timeout=60_000)
    previewed = page.locator("[aria-label=Counts] tr", has_text="Bills").locator("td").all_inner_texts()
    operator.open()
    operator.run("openstates-promote-bills")
    expect(step("openstates-promote-bills")).to_contain_text("It hid 2 bills.")
    last = "SELECT read, inserted, updated, unchanged, skipped, quarantined FROM pipeline_runs ORDER BY id DESC LIMIT 1"
    assert tuple(map(int, previewed)) == hopper.one(last), (previewed, hopper.one(last))

    operator.run("legiscan-score-legislators")
    expect(step("legiscan-score-legislators")).to_contain_text("for Kentucky")
    expect(step("federal-score-legislators")).not_to_contain_text("done")


def a_sources_bills_are_scored_and_no_other_button_claims_it(up, operator, tmp_path):
    with ollama.FakeOllama() as model:
        operator.set_environment("score-bills/score-bills", OLLAMA_HOST=model.url, PRISM_SCORE_MODEL=ollama.MODEL)
        operator.open()
        operator.run("nyleg-score-bills")
    scored = "SELECT jurisdiction, count(*) FROM bill_scores JOIN entities_bills ON id = bill_id GROUP BY 1"
    assert up.hopper.rows(scored) == [("ny", 2)]
    expect(operator.step("nyleg-score-bills")).to_contain_text("2 bills inserted")
    expect(operator.step("nyleg-figures")).to_contain_text("Scored2")
    expect(operator.step("federal-score-bills")).to_contain_text("Not run yet")


def a_redesigned_site_is_repaired_and_the_repair_rolled_back(up, operator, tmp_path):
    with site.Site() as pages:
        site.define(up.hopper, pages, numbered=site.NUMBERED)
        for design, status in ((test_repair.original, 0), (test_repair.redesigned, 1)):
            test_repair.serve(pages, design, 1, 2)
            up.hopper("ingest", "sample", expect=status)
        operator.open("repairs/")
        expect(operator.step("pages")).to_contain_text("sample: 2 pages")
        operator.run("repair")
    expect(operator.step("pages")).to_contain_text("There are none.")
    assert not browser.serious_violations(operator.page)
    operator.page.get_by_role("button", name="Roll back no. 2").click()
    expect(operator.page.get_by_role("button", name="Make no. 2 live")).to_be_visible()


DAYS = (
    new_york_goes_from_an_outage_to_the_views,
    a_retry_fails_again_and_then_brings_three_bills,
    an_exclusion_is_previewed_and_hands_bills_to_the_source_behind,
    a_sources_bills_are_scored_and_no_other_button_claims_it,
    a_redesigned_site_is_repaired_and_the_repair_rolled_back,
)
