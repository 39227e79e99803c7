"""Congress's actions: constructed rows in the clerks' set words, and the real 117th Congress."""

import json
import tarfile

import pytest
from msgspec.structs import replace

from hopper.files.documents import Document
from hopper.files.unpacking import unpack
from hopper.records import Bill
from hopper.records.timeline import timeline_of
from hopper.sources.federal.action_codes import action_from
from hopper.sources.federal.billstatus import BILLSTATUS, SHAPE


def timeline(*rows):
    actions = [action_from({"actionCode": code, "type": kind, "text": text}) for code, kind, text in rows]
    return timeline_of("us", Bill(title="A bill", chamber="lower", actions=tuple(actions)))


@pytest.mark.parametrize(
    ("code", "kind", "text", "expected"),
    [
        ("36000", "BecameLaw", "Signed by President.", "SIGNED"),
        ("36000", "BecameLaw", "Became Public Law No: 117-2.", "ENACTED"),
        (None, "Veto", "Pocket Vetoed by President.", "VETOED"),
        (None, "Veto", "Failed of passage in Senate over veto by Yea-Nay Vote. 50 - 48.", "OTHER"),
        ("8000", "Floor", "Passed/agreed to in House: On passage Passed by voice vote.", "PASSED"),
        (None, "Floor", "Passed Senate with an amendment by Voice Vote.", "PASSED"),
        ("H37300", "Floor", "On motion to suspend the rules and pass the bill Failed", "FAILED"),
        ("H1L220", "Floor", "Rule H. Res. 5 passed House.", "OTHER"),
        ("H36210", "Floor", "On motion to recommit Failed by the Yeas and Nays", "OTHER"),
        (None, "Floor", "Motion to proceed to consideration of measure agreed to in Senate", "OTHER"),
        (None, "Floor", "The committee substitute withdrawn by Unanimous Consent.", "OTHER"),
        (None, "IntroReferral", "Read twice and referred to the Committee on Finance.", "REFERRED"),
    ],
)
def test_a_row_gets_its_type(code, kind, text, expected):
    assert timeline((code, kind, text)).steps[0].type == expected


def test_an_override_takes_both_chambers():
    veto, house, senate = (
        (None, "Veto", text) for text in ("Vetoed by President.", "Passed House over veto", "Passed Senate over veto")
    )
    assert timeline(veto, house).status == "VETOED"
    assert timeline(veto, house, senate).status == "ENACTED"


def bills_in(archive):
    for document in unpack(Document.at(archive)):
        if BILLSTATUS.recognises(document):
            yield from (SHAPE.parse(raw.payload) for raw in BILLSTATUS.split(document))


@pytest.mark.corpus
def test_the_laws_of_the_117th_congress_are_enacted_by_their_actions_alone(corpus):
    laws = [bill for bill in bills_in(corpus / "govinfo/billstatus-117.tar.gz") if bill.stated_status]
    timelines = [timeline_of("us", replace(law, stated_status=None, law_citation=None)) for law in laws]
    assert [timeline.status for timeline in timelines] == ["ENACTED"] * 329
    assert [timeline.law_number for timeline in timelines] == [law.law_citation for law in laws]


@pytest.mark.corpus
def test_statuses_agree_with_the_unitedstates_project(corpus):
    archive = corpus / "govinfo/unitedstates-congress-layout.tar.gz"
    names = {"PASSED:CONCURRENTRES": "ADOPTED", "PASS_OVER:HOUSE": "PASSED", "PASS_OVER:SENATE": "PASSED"}
    with tarfile.open(archive) as tar:
        files = [json.load(tar.extractfile(member)) for member in tar if member.name.endswith("data.json")]
    theirs = {
        "{congress}-{bill_type}-{number}".format(**file): names.get(file["status"], file["status"])
        for file in files
        if "status" in file
    }
    assert len(theirs) == 63
    assert {bill.source_key: timeline_of("us", bill).status for bill in bills_in(archive)} == theirs
