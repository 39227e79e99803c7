"""The console over HTTP, against a fake of Prefect's API. test_unattended.py uses it with a real one."""

import pytest

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db import ledger
from tests.builders import billstatus, roster, write
from tests.console import MARKUP, words
from tests.fakes import govinfo
from tests.fakes.openstates import Bill
from tests.fakes.server import Answer
from tests.people_files import key, person, role, write_bills, write_people

VARIABLE = "openstates_promote_exclude_states"


def stage_doubts(hopper, folder):
    people = person(1, "Ada Quill"), person(2, "Bob Quill"), person(3, "Gus Thorn"), person(4, "Gus Thorn", role(3))
    bills = Bill("HB 1", sponsors=(("Quill", True),)), Bill("HB 2", title=MARKUP, sponsors=((MARKUP, True),))
    hopper("import", write_people(folder / "people", *people), write_bills(folder / "bills", *bills))


@pytest.mark.slow
def test_each_step_waits_for_the_one_before_it(hopper, console, prefect, tmp_path):
    assert console.step("federal-ingest-bills") == (True, "Not run yet")
    assert console.step("federal-promote-members") == (False, "Ingest members first.")
    assert console.step("federal-promote-bills") == (False, "Ingest bills first.")
    assert console.step("federal-refresh-views") == (False, ""), "the reason is given once, under Score bills"
    assert console.part("next") == "Next step Congress: no members are loaded yet Ingest members now"
    assert "NYLEG_API_KEY is not set" in console.act("sources/nyleg/steps/ingest-members", expect=409)

    bills = {"1.xml": billstatus(1), "2.xml": billstatus(2, sponsor=9), "3.xml": billstatus(3)}
    hopper("import", write(tmp_path / "in", bills | {"roster.json": roster([1])}))
    assert "Promote members first" in console.act("sources/federal/steps/promote-bills", expect=409)
    assert not prefect.runs
    hopper("promote", "members")
    assert console.step("federal-promote-bills") == (True, "3 bills waiting Not run yet")
    assert console.part("next") == "Next step Congress: 3 bills waiting Promote bills now"
    assert console.step("federal-score-bills") == (False, "Promote bills first.")

    hopper("promote", "--skip-refresh")
    assert console.step("federal-promote-bills") == (True, "done 3 bills inserted.")
    assert console.step("nyleg-promote-bills") == (False, "Ingest bills first.")
    assert "Out of date" in console.step("federal-refresh-views")[1]
    assert "views are out of date" in console.part("stale")
    assert "Promoted bills 3 Scored 0 Sponsor linked 67%" in words(console.page().get_element_by_id("federal-figures"))
    console.act("sources/federal/steps/score-bills")
    console.act("sources/federal/steps/score-legislators")
    assert console.step("fec-score-legislators")[0] is False
    assert [(run["deployment"], run["parameters"]) for run in prefect.runs] == [
        ("score-bills:score-bills", {"states": ["us"]}),
        ("score-legislators:score-legislators", {"states": ["us"]}),
    ]
    hopper("refresh")
    assert console.part("notices").startswith("Nothing has failed")


def test_a_run_is_started_once_and_followed(console, prefect):
    prefect.fail("create_flow_run", Answer("database is locked", 503), times=2)
    console.act("sources/federal/steps/ingest-bills")
    console.act("sources/federal/steps/ingest-bills")
    [run] = prefect.runs
    assert console.step("federal-ingest-bills") == (False, "waiting for a worker")
    run["state"] = {"type": "RUNNING", "name": "Running"}
    prefect.artifacts.append({"description": "billstatus: 400", "data": 40.0})
    form = console.page().get_element_by_id("federal-ingest-bills")
    assert form.find(".//progress").get("value") == "40.0"
    assert form.find(".//a").get("href") == f"{prefect.url}/runs/flow-run/{run['id']}"
    run["state"] = {"type": "CRASHED", "name": "Crashed", "message": "Out of memory"}
    assert console.step("federal-ingest-bills") == (True, "failed Out of memory")
    assert "Congress: Ingest bills failed" in console.part("failed")
    console.act("sources/federal/steps/dance", expect=404)
    console.act("sources/nowhere/steps/ingest-bills", expect=404)


def record(hopper, source, step, scope="", *counts, error=None):
    with ledger.recording(hopper.db, source, step, scope) as outcome:
        for count in counts:
            outcome.count(*count)
        if error:
            outcome.fail(error)
    return outcome.run_id


@pytest.mark.slow
def test_each_button_shows_its_own_last_run(hopper, console, prefect, tmp_path):
    stage_doubts(hopper, tmp_path)
    hopper.load(write(tmp_path / "in", {"1.xml": billstatus(1), "roster.json": roster([1])}))
    console.act("sources/federal/steps/promote-bills")
    prefect.runs[0]["state"] = {"type": "FAILED", "name": "Failed", "message": "No database"}
    assert console.step("federal-promote-bills") == (True, "failed No database")
    assert console.step("openstates-promote-bills") == (True, "done 2 bills inserted.")
    hopper("promote", "federal", "bills")
    form = console.page().get_element_by_id("federal-promote-bills")
    assert (form.get("data-status"), form.xpath(".//a")) == ("ok", [])

    record(hopper, "all", "score bills", "", ("federal", "bill", "inserted"))
    record(hopper, "all", "score legislators", "us", ("all", "score", "inserted"))
    assert console.step("openstates-score-bills") == console.step("openstates-score-legislators")
    assert console.step("openstates-score-bills") == (True, "Not run yet")
    record(hopper, "all", "score legislators", "al,us", ("all", "score", "updated"))
    assert console.step("federal-score-legislators") == (True, "done , for Alabama, Congress 1 score updated.")
    record(hopper, "all", "score bills", "al", error="No model")
    assert console.step("federal-score-bills") == (True, "done 1 bill inserted.")
    assert console.step("openstates-score-bills") == (True, "failed , for Alabama No model")
    record(hopper, "site", "build", error="The disk is full")
    record(hopper, "federal", "promote members", error="Since mended")
    record(hopper, "all", "promote members", "", ("federal", "member", "updated"))
    assert "Since mended" not in console.part("failed")
    assert console.part("failed").count("No model") == console.part("failed").count("The disk is full") == 1


def test_a_step_that_will_try_again_is_failing_and_its_tries_are_one_run(hopper, console):
    step = ("federal", "ingest billstatus", "")
    with ledger.one_sequence():
        with ledger.recording(hopper.db, *step):
            ledger.note_request_fault(hopper.db, "No answer.", 600)
            due = hopper.one("SELECT retry_at FROM pipeline_runs")
            assert console.step("federal-ingest-bills") == (
                False,
                f"failed, trying again at {due:%H:%M} UTC No answer.",
            )
        failed = record(hopper, *step, ("federal", "bill", "inserted", "", 2), error="HTTP 503. Run it again later.")
        ledger.note_retry(hopper.db, failed, -600)
        assert console.step("federal-ingest-bills")[1].startswith("failed 2 bills"), "that try was lost"
        with ledger.recording(hopper.db, *step) as outcome:
            assert console.step("federal-ingest-bills") == (False, "failed, trying again now HTTP 503.")
            outcome.count("federal", "bill", "unchanged", times=5)
    assert console.step("federal-ingest-bills") == (True, "done 2 bills inserted, 3 unchanged.")


def test_a_request_that_is_asked_again_is_shown_as_failing(hopper, console):
    said = []

    class Watched(govinfo.FakeLegislators):
        def answer(self, asked):
            if "legislators-current" in asked.path:
                said.append(console.step("federal-ingest-members")[1])
            return super().answer(asked)

    with Watched() as vendor:
        hopper.point("federal", "legislators", vendor.url, concurrency=1)
        vendor.fail("legislators-current", Answer("busy", 503), times=1)
        hopper("ingest", "federal", "members")
    assert said[0].startswith("failed, trying again now") and "HTTP 503" in said[0]
    assert console.step("federal-ingest-members")[1].startswith("done")


def test_a_retry_says_what_came_of_it(hopper, console, tmp_path):
    hopper.load(write(tmp_path / "roster.json", roster([1])))
    with govinfo.FakeGovInfo() as vendor:
        hopper.point("federal", "bulk", vendor.url)
        for number in (1, 2, 3):
            vendor.publish(billstatus(number))
        vendor.fail("119hr/sitemap", Answer("closed", 400))
        hopper("ingest", "federal", "billstatus", expect=1)
        hopper("failures", "retry", expect=1)
        assert console.step("retry")[1].startswith("failed") and "HTTP 400" in console.step("retry")[1]
        vendor.heal()
        hopper("failures", "retry")
    said = console.step("retry")[1]
    assert said.startswith("done Fetched: 3 bills inserted") and said.endswith("Promoted: 3 bills inserted.")


@pytest.mark.parametrize(
    ("setting", "remedy"), [("PREFECT_API_URL", "hopper up"), ("PREFECT_API_AUTH_STRING", "Check PREFECT_API_AUTH")]
)
def test_without_prefect_the_buttons_are_off_and_say_why(prefect, open_console, setting, remedy):
    console = open_console(**{setting: ""})
    assert not console.page().xpath("//form[@class='step']/button[not(@disabled)]")
    assert remedy in console.act("sources/federal/steps/ingest-bills", expect=409)


def test_the_latest_edit_of_the_excluded_states_wins(hopper, console, prefect):
    def excluded():
        return console.page().xpath("//details[@class='excluded']//input[@checked]/@value")

    prefect.variables[VARIABLE] = ["TX"]
    assert excluded() == ["tx"]
    prefect.variables[VARIABLE] = ["OH", "Atlantis"]
    assert "cannot be read" in words(console.page())
    assert "now excludes AL, NY" in console.act("sources/openstates/excluded", state=["ny", "al"])
    assert (excluded(), prefect.variables[VARIABLE]) == (["al", "ny"], ["AL", "NY"])

    prefect.variables[VARIABLE] = ["WY"]
    prefect.fail("/api/", Answer("down", 502))
    console.act("sources/openstates/excluded")
    prefect.heal()
    assert (excluded(), prefect.variables[VARIABLE]) == ([], [])
    console.act("sources/openstates/excluded", expect=400, state="us")
    console.act("sources/openstates/excluded", expect=400, state="zz")


def test_an_exclusion_says_what_it_hid_and_brought_back(hopper, console, tmp_path):
    stage_doubts(hopper, tmp_path)
    hopper("promote")
    console.act("sources/openstates/excluded", state="al")
    # Promoting the members already hides the bills that they sponsor.
    hopper("promote", "members", "--skip-refresh")
    hopper("promote", "bills", "--skip-refresh")
    assert "It hid 1 bill." in console.step("openstates-promote-members")[1]
    assert "It hid 1 bill." in console.step("openstates-promote-bills")[1]
    assert "Promoted bills 0 Hidden bills 2" in console.part("openstates-figures")
    assert console.page().xpath("//*[@id='chart']/g/@class")[-1] == "changed"
    console.act("sources/openstates/excluded")
    hopper("promote", "--skip-refresh")
    assert "It brought back" in console.part("openstates")


def test_staging_can_be_browsed_and_a_dry_run_writes_nothing(hopper, console, tmp_path):
    stage_doubts(hopper, tmp_path)
    for typed in ("HB2", "h.b. 002", "Alabama House Bill 2", "AL 2026rs HB2"):
        assert console.page(f"staging/openstates/bill/?q={typed}").xpath("//tbody//a/text()") == ["HB 2 (2026rs)"]
    assert not console.page("staging/openstates/bill/?q=TX HB2").xpath("//tbody//a")
    [link] = console.page("staging/openstates/bill/?q=hb+2&state=al&waiting=true").xpath("//tbody//a/@href")
    record = console.page(link.removeprefix("/console/"))
    assert MARKUP in record.findtext(".//pre") and not record.xpath("//main//img")
    assert "has no members" in console.act("staging/openstates/preview", stage="bills")
    assert "Ada Quill AL lower 1 new" in console.act("staging/openstates/preview", stage="members")

    hopper("promote")
    assert not console.page("staging/openstates/bill/?waiting=true").xpath("//tbody//a")
    hopper("import", write_bills(tmp_path / "later", Bill("HB 2", title="Renamed", sponsors=((MARKUP, True),))))
    before = hopper.row_versions(), hopper.count("pipeline_runs")
    assert f"title: {MARKUP} → Renamed" in console.click(console.page("staging/openstates/bill/"), "See what")
    assert (hopper.row_versions(), hopper.count("pipeline_runs")) == before
    for bad in ("bill/?q=%00", "bill/?before=1e99", "bill/?state=zz", f"bill/{2**64}", "bill/0", "cheese/"):
        assert console.get(f"/console/staging/openstates/{bad}").status_code in (400, 404)


def test_dead_letters_are_shown_retried_and_dismissed(hopper, console, prefect, tmp_path):
    hopper("import", write(tmp_path / "cut.xml", billstatus(1)[:-40]), expect=1)
    letter = hopper.one("SELECT id FROM scrape_failures")
    assert "1 dead letter to look at" in words(console.page())
    [card] = console.page("letters/").xpath("//article")
    assert "cut.xml" in words(card) and "<billStatus>" in card.findtext(".//pre")
    console.click(card, "Retry")
    assert [(run["deployment"], run["parameters"]) for run in prefect.runs] == [("retry:retry", {"ids": [letter]})]
    assert "There are no dead letters" in console.click(card, "Dismiss")
    assert "is not open any more" in console.act("letters/dismiss", letter=letter)


def test_doubts_are_settled_and_decisions_undone(hopper, console, tmp_path):
    stage_doubts(hopper, tmp_path)
    hopper("promote")
    before = hopper.content()
    assert "A link would change 1 bill: HB 1" in words(console.page("matches/"))
    assert "“Quill” now means Bob Quill (Alabama State House of Representatives 2)" in console.click(
        console.page("matches/"), "Link to Bob Quill"
    )
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 1
    assert f"“{MARKUP}” now means no legislator" in console.click(console.page("matches/"), "No legislator")
    assert "Gus Thorn : Alabama" in words(console.page("matches/"))
    assert "are now one person" in console.click(console.page("matches/"), "Merge")
    assert hopper.count("people WHERE NOT hidden") == 3
    assert "are now two people" in console.act("matches/people", decision="split", one=key(3), other=key(4))
    assert "Nobody has the name" in console.act("matches/people", expect=400, decision="merge", one="Zed", other="b")
    assert "several" in console.act("matches/people", expect=400, decision="merge", one="Thorn", other="Ada Quill")
    for _ in range(3):
        assert "is undone" in console.click(console.page("matches/?state=al"), "Undo")
    assert hopper.content() == before


def test_the_map_has_every_legislature_and_marks_the_late(hopper, console, tmp_path):
    stage_doubts(hopper, tmp_path)
    hopper("promote")
    hopper.db.execute("UPDATE source_polls SET last_poll_at = '2020-01-01' WHERE jurisdiction = 'us'")
    tiles = {tile.findtext("text"): tile.get("class") for tile in console.page().xpath("//*[@id='map']/g")}
    assert {name.strip("!").lower() for name in tiles} == JURISDICTIONS.keys()
    assert (tiles["US!"], tiles["AL"], tiles["TX"]) == ("late", "unpolled", "empty")
