"""Legislatures' habits that show only in a whole bill, with its labels, sponsors and documents. All are constructed."""

import json

import pytest

from hopper.kinds.referrals.course import stays_of
from hopper.kinds.referrals.names import Committees
from hopper.records.timeline import timeline_of
from hopper.sources.openstates.scraper_output import BILL
from tests.fakes import openstates
from tests.people_files import person, role, write_bills, write_people

CHAMBERS = {"H": "lower", "S": "upper", "L": "legislature"}


def organisation(letter):
    return "~" + json.dumps({"classification": CHAMBERS[letter]})


def scraped(state, *lines, **fields):
    """A line is its chamber, its words and, after a bar, the scraper's label. Each is a day after the last."""
    actions = [
        {
            "date": f"2025-03-{day:02}",
            "organization_id": organisation(line[0]),
            "description": line[2:].partition("|")[0],
            "classification": line.split("|")[1:],
        }
        for day, line in enumerate(lines, 1)
    ]
    usual = {
        "jurisdiction": {"id": f"ocd-jurisdiction/country:us/state:{state}/government"},
        "legislative_session": "2025",
        "identifier": "HB 1",
        "title": "An act",
        "from_organization": organisation("H"),
        "actions": actions,
    }
    return BILL.parse(usual | fields)


def test_a_florida_bill_that_is_withdrawn_from_a_committee_lives_on():
    lines = "H Passed; YEAS 100, NAYS 2|passage", "S Referred to Rules", "S Withdrawn from Rules|withdrawal"
    assert timeline_of("fl", scraped("fl", *lines)).status == "PASSED"
    assert timeline_of("fl", scraped("fl", *lines, "S Withdrawn from consideration|withdrawal")).status == "WITHDRAWN"


def test_a_vermont_message_is_no_passage():
    message = "S Rules suspended & messaged to House forthwith, on motion of Senator Quill|passage"
    assert timeline_of("vt", scraped("vt", "H Read third time and passed", message)).status == "PASSED"


def test_puerto_ricos_house_keeps_its_measures_and_its_members_names():
    sponsor = {"name": "Ana  Pluma Ríos - Sistema Único de Trámite Legislativo", "primary": True}
    bill = scraped("pr", identifier="RCC0007", from_organization=organisation("S"), sponsorships=[sponsor])
    assert (bill.chamber, bill.sponsors[0].name) == ("lower", "Ana Pluma Ríos")


def test_a_tennessee_senate_resolution_does_not_pass_the_house():
    lines = "H Enrolled and ready for signatures", "S Adopted, Ayes 30, Nays 0|passage"
    steps = timeline_of("tn", scraped("tn", *lines, identifier="SR 7", from_organization=organisation("S"))).steps
    assert [step.chamber for step in steps if step.counts_as == "PASSED"] == ["upper"]


def version(note, url="https://legislature.example/text.pdf"):
    return {"versions": [{"note": note, "links": [{"url": url, "media_type": "application/pdf"}]}]}


@pytest.mark.parametrize(
    ("state", "fields", "cited"),
    [
        (
            "de",
            {"citations": [{"citation": "Volume 85 Chapter 9", "citation_type": "chapter"}]},
            "85 Del. Laws, Chapter 9",
        ),
        ("me", version("Chapter 12"), "Chapter 12"),
        ("vt", version("As Enacted", "https://legislature.example/ACTS/ACT007/text.pdf"), "Act 7"),
        ("vt", version("As Enacted", "https://legislature.example/ACTS/ACTM002/text.pdf"), "Act M-2"),
        ("ky", version("Chapter 12"), None),
    ],
)
def test_a_laws_number_may_stand_outside_its_history(state, fields, cited):
    assert timeline_of(state, scraped(state, "L Signed by Governor", **fields)).law_number == cited


@pytest.mark.parametrize(
    ("state", "lines", "stays"),
    [
        (
            "fl",
            [
                "S Referred to Banking; Judiciary; Rules",
                "S CS by Banking; YEAS 9 NAYS 0",
                "S Now in Judiciary",
                "S CS by Banking read 1st time",
            ],
            [("Banking", "upper", 2, False), ("Judiciary", "upper", None, True)],
        ),
        (
            "fl",
            ["H Referred to Water Subcommittee", "H Referred to Budget Committee", "H Now in Water Subcommittee"],
            [("Water Subcommittee", "lower", None, True)],
        ),
        (
            "de",
            ["H Introduced and Assigned to Labor Committee in House"],
            [("Labor Committee", "lower", None, True)],
        ),
        (
            "me",
            [
                "H The Bill was REFERRED to the Committee on LABOR, HOUSING AND TRADE.",
                "S The Bill was REFERRED to the Committee on LABOR, HOUSING AND TRADE in concurrence PREVAILED",
                "L Voted - OTP",
                "L Reported Out - OTP",
            ],
            [("LABOR, HOUSING AND TRADE", "joint", 4, False)],
        ),
        (
            "ma",
            ["H Referred to the committee on House Rules", "H Accompanied a study order, see H90"],
            [("House Rules", "lower", None, False)],
        ),
        ("ma", ["H Referred to the committee on Revenue"], [("Revenue", "joint", None, True)]),
        (
            "tn",
            ["H Recommended for adoption by Senate Health Committee, refer Senate Calendar Committee"],
            [("Senate Calendar Committee", "upper", None, True)],
        ),
        (
            "va",
            ["S Rereferred from Rules to Finance and Appropriations (9-Y 0-N)"],
            [("Finance and Appropriations", "upper", None, True)],
        ),
        (
            "vt",
            ["H Pending entry on Notice Calendar, referred to Committee on Appropriations per Rule 35(a)"],
            [("Committee on Appropriations", "lower", None, True)],
        ),
    ],
)
def test_a_bill_is_in_the_committee_that_its_clerks_mean(state, lines, stays):
    found = stays_of(timeline_of(state, scraped(state, *lines)), Committees(state, ()))
    assert [(stay.name, stay.chamber, stay.reported and stay.reported.day, stay.pending) for stay in found] == stays


def test_an_initial_cut_from_a_name_is_no_sponsor():
    named = [{"name": name, "entity_type": "person", "classification": "cosponsor"} for name in ("Ash", "B", "Oz")]
    assert [sponsor.name for sponsor in scraped("wv", sponsorships=named).sponsors] == ["Ash", "Oz"]


@pytest.mark.parametrize(
    ("state", "title", "summary", "labelled", "measure", "status"),
    [
        ("sc", "Seats", "A HOUSE RESOLUTION TO ALLOT SEATS.", "concurrent resolution", "resolution", "ADOPTED"),
        ("sc", "Licences", "A BILL TO AMEND A HOUSE RESOLUTION TO THAT END.", "resolution", "bill", "PASSED"),
        ("ma", "Order relative to the hours of sitting", None, "bill", "resolution", "ADOPTED"),
    ],
)
def test_a_measure_is_what_it_calls_itself(hopper, tmp_path, state, title, summary, labelled, measure, status):
    session, actions = {"sc": "2025-2026", "ma": "194th"}[state], (("2026-01-13", "Adopted", "lower", ["passage"]),)
    bill = openstates.Bill("H 1", state, session, title, labelled, abstract=summary, actions=actions, sponsors=())
    member = person(1, "Ada Quill", role(1, state=state))
    hopper.load(write_people(tmp_path / "people", member), write_bills(tmp_path / "bills", bill))
    assert hopper.rows("SELECT measure, status FROM entities_bills") == [(measure, status)]


def test_a_bill_is_lost_in_the_chamber_that_holds_it_whichever_the_vendor_names():
    bill = scraped("nv", "H Read third time. Passed. To Senate. In Senate.", "H Read third time. Lost.")
    last = timeline_of("nv", bill).steps[-1]
    assert (last.counts_as, last.chamber) == ("FAILED", "upper")
