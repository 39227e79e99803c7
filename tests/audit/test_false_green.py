"""Runs and checks that must not look well, and retries that must do no more than asked. The files are constructed."""

import json

from tests.builders import bills, billstatus, person, roster, write
from tests.fakes.govinfo import FakeGovInfo
from tests.fakes.openstates import Bill
from tests.fakes.server import Answer
from tests.people_files import person as alabamian
from tests.people_files import write_bills, write_people


def findings(hopper):
    return {finding["check"]: finding for finding in hopper("check", "--json", expect=None).json}


def test_members_cannot_dilute_quarantined_bills(hopper, tmp_path):
    bad = {name: body.replace(b"2025-02-03", b"soon") for name, body in bills([2, 3, 4]).items()}
    folder = write(tmp_path / "in", {"roster.json": roster(range(1, 100)), **bills([1]), **bad})
    assert "3 of 4 bills were quarantined" in hopper("import", folder, expect=1).err


def test_one_states_bills_cannot_dilute_anothers(hopper, tmp_path):
    good = write_bills(tmp_path / "al", *(Bill(f"HB {number}") for number in range(1, 50)))
    bad = write_bills(tmp_path / "wy", *(Bill(f"HB {number}", state="wy", session="2026") for number in (1, 2)))
    for path in bad.rglob("bill_*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"actions": 5}))
    assert "2 of 2 bills of WY were quarantined" in hopper("import", good, bad, expect=1).err


def test_check_names_an_empty_chamber_and_counts_bills_with_no_sponsor(hopper, tmp_path):
    senator = person(3, end="2031-01-03", type="sen")
    files = {"roster.json": roster([1, 2, senator]), **bills([1, 2, 3]), **bills([4], sponsor=None)}
    hopper.load(write(tmp_path / "in", files))
    coverage = findings(hopper)["bills have a resolved sponsor"]
    assert (coverage["level"], coverage["figure"]) == ("warning", "75.0% (3 of 4)")
    assert findings(hopper)["every legislature has sitting members"]["level"] == "ok"
    hopper.env["HOPPER_TODAY"] = "2027-01-04"
    hopper("promote")
    [problem] = findings(hopper)["every legislature has sitting members"]["problems"]
    assert problem.startswith("Nobody sits in the United States House of Representatives")


def test_a_retry_asks_the_vendor_again_and_promotes_only_what_it_brings(hopper, tmp_path):
    hopper.load(write(tmp_path / "roster.json", roster([1])), write_people(tmp_path / "people", alabamian(1)))
    with FakeGovInfo() as govinfo:
        hopper.point("federal", "bulk", govinfo.url)
        govinfo.publish(billstatus(1), "2025-07-01T12:00:00Z")
        hopper("ingest", "federal", "billstatus")
        hopper("promote")
        govinfo.publish(billstatus(2, stamp="2025-08-01T12:00:00Z"), "2025-08-01T12:00:00Z", zip=False)
        govinfo.fail("119hr2.xml", Answer(billstatus(2)[:300]))
        hopper("ingest", "federal", "billstatus", expect=1)
        govinfo.heal()
        hopper("import", write(tmp_path / "waiting", bills([3])), write_bills(tmp_path / "al", Bill("HB 1")))
        hopper("failures", "retry")
    assert hopper.column("SELECT identifier FROM mv_bills_list ORDER BY 1") == ["HR 1", "HR 2"]
    assert hopper("failures", "--json").json == []
