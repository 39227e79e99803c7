"""What single scrapers do to a bill's fields, and the committees that their lines name. All are constructed."""

from datetime import date

import pytest

from hopper.kinds.bills.rows import first_day
from hopper.kinds.referrals.course import stays_of
from hopper.kinds.referrals.names import Committees
from hopper.queries.typed_names import whole_name
from hopper.records.timeline import timeline_of
from hopper.sourcekit.formats import NotPromotable
from hopper.sources.openstates.votes_and_texts import build_roll_call
from tests.legislatures.test_scraped_bills import organisation, scraped, version

THIRD_READING = "PASSED|passage|reading-3"


@pytest.mark.parametrize(
    ("lines", "status", "passages"),
    [
        (["H FAILED|failure|reading-3", "H PASSED|passage"], "FAILED", 0),
        ([f"H {THIRD_READING}", "S PASSED|passage"], "PASSED", 1),
        ([f"H {THIRD_READING}", "S FAILED|failure"], "PASSED", 1),
        ([f"H {THIRD_READING}", f"S {THIRD_READING}", "H PASSED|passage"], "PASSED_BOTH", 3),
        ([f"H {THIRD_READING}", f"S {THIRD_READING}", "H FAILED|failure"], "FAILED", 2),
    ],
)
def test_an_arizona_vote_on_a_motion_is_not_one_on_the_bill(lines, status, passages):
    timeline = timeline_of("az", scraped("az", *lines))
    assert (timeline.status, sum(step.counts_as == "PASSED" for step in timeline.steps)) == (status, passages)


@pytest.mark.parametrize(
    ("code", "label", "status"), [("DPA", "amendment-passage", "REPORTED"), ("FAILED", "failure", "FAILED")]
)
def test_an_arizona_code_beside_a_committee_is_that_committees_act(code, label, status):
    action = {
        "date": "2025-03-01",
        "organization_id": organisation("H"),
        "description": code,
        "classification": [label],
        "related_entities": [{"name": "Commerce", "entity_type": "organization"}],
    }
    assert timeline_of("az", scraped("az", actions=[action])).status == status


def test_an_arizona_law_is_numbered_by_the_address_of_its_text():
    text = version("Chaptered Version", "https://www.azleg.gov/legtext/57leg/1r/laws/0042.pdf")
    assert timeline_of("az", scraped("az", "L Signed by Governor", **text)).law_number == "Chapter 42"


def test_an_arizona_referendum_goes_to_no_governor():
    lines = f"H {THIRD_READING}", f"S {THIRD_READING}", "L Transmit to Secretary of State|executive-receipt"
    timeline = timeline_of("az", scraped("az", *lines, identifier="HCR 2001"))
    assert (timeline.status, timeline.steps[-1].counts_as) == ("ADOPTED", "OTHER")


def test_a_missouri_summary_is_no_title():
    summary = "SS/SB 4 - This act renames a bridge.\r\n\r\nIt is like SB 9 (2024)."
    bill = scraped("mo", title=summary, abstracts=[{"abstract": summary}], other_titles=[{"title": "Renames a bridge"}])
    assert (bill.title, bill.summary) == ("Renames a bridge", summary.replace("\r", ""))
    assert not scraped("mo", other_titles=[{"note": "official", "title": "CCS SS#2 HCS HB 1"}]).titles


def test_a_wyoming_senate_file_is_the_senates_and_a_files_name_is_no_summary():
    bill = scraped("wy", identifier="SF0009", abstracts=[{"abstract": "2025/Summaries/SF0009.pdf"}])
    assert (bill.chamber, bill.summary) == ("upper", None)


@pytest.mark.parametrize(
    ("state", "lines", "day"),
    [
        ("mt", ["L (LC) Drafter Assigned", "L (LC) Draft in Edit", "H (H) Introduced"], 3),
        ("mt", ["L (LC) Drafter Assigned", "L (LC) Draft Died in Process"], 1),
        ("ky", ["H to Committee on Committees (H)", "S received in Senate"], 1),
    ],
)
def test_a_draft_is_not_yet_introduced(state, lines, day):
    assert first_day(timeline_of(state, scraped(state, *lines))) == date(2025, 3, day)


@pytest.mark.parametrize(
    ("state", "line", "names"),
    [
        ("hi", "Referred to AEN/HOU, WAM.", ["Agriculture and Environment", "Housing"]),
        ("hi", "Passed Second Reading and referred to the committee(s) on FIN with none voting no", ["Finance"]),
        ("la", "Read second time and referred to the Committee on Judiciary B.", ["Committee on Judiciary B"]),
        ("la", "Reported favorably (9-0). Referred to the Legislative Bureau.", []),
        ("mo", "Referred H Fiscal Review", ["Fiscal Review"]),
        ("mt", "(H) Referred to Committee - (H) Taxation", ["Taxation"]),
        (
            "nm",
            "Sent to House Taxation & Revenue Committee & House Judiciary Committee",
            ["House Taxation & Revenue Committee"],
        ),
        ("sd", "First read in House and referred to House Education H.J. 12", ["House Education"]),
        ("sd", "Education Referred to House Taxation , Passed, YEAS 9, NAYS 0 H.J. 3", ["House Taxation"]),
        ("wa", "Referred to Rules 2 Review.", ["Rules"]),
        ("wa", "Passed to Rules Committee for second reading.", ["Rules"]),
        ("wv", "Committed to Finance on 2nd reading", ["Finance"]),
        ("wv", "Referred to Rules on Unfinished Business", ["Rules"]),
        ("il", "Referred to Rules Committee {Corrected}", ["Rules Committee"]),
        ("wy", "H Introduced and Referred to H03 - Revenue", ["Revenue"]),
        ("wy", "H Introduced and Referred to HCOW", []),
        ("wy", "House:Pursuant to JR 14-1 (f) referred directly to 3rd Reading", []),
    ],
)
def test_a_referral_names_its_committees_and_nothing_else(state, line, names):
    stays = stays_of(timeline_of(state, scraped(state, f"H {line}")), Committees(state, ()))
    assert [stay.name for stay in stays] == names


@pytest.mark.parametrize(
    ("typed", "state", "identifier"),
    [
        ("ESSB 5001", "wa", "SB 5001"),
        ("2SHB 1002", "wa", "HB 1002"),
        ("E2SSB 5003", "wa", "SB 5003"),
        ("SSB 1001", "ia", "SSB 1001"),
        ("HEA 1001", "in", "HB 1001"),
        # Wyoming numbers its enrolled acts anew.
        ("HEA 12", "wy", "HEA 12"),
    ],
)
def test_a_versions_letters_lead_to_the_bill_only_where_they_mean_that(typed, state, identifier):
    name = whole_name(typed)
    assert (name.has_usual_prefix, name.identifier_in(state)) == (True, identifier)


def empty_vote(motion):
    return build_roll_call({"motion_text": motion, "counts": [{"option": "yes", "value": 0}]}, "lower", lambda _: None)


@pytest.mark.parametrize(
    ("motion", "tally"),
    [
        ("Passed House (61-Y 36-N 1-A)", (61, 36, 1)),
        ("Referred to Committee on Rules (12-Y 3-N)", (12, 3, 0)),
        ("Agreed to by voice vote", (0, 0, 0)),
    ],
)
def test_an_empty_virginia_vote_has_the_tally_that_its_line_prints(motion, tally):
    call = empty_vote(motion)
    assert (call.yes, call.no, call.other) == tally


@pytest.mark.parametrize("line", ["Bill text as passed House (HR1ER)", "Laid on Clerk's Desk", "Presented 26100001D"])
def test_a_clerks_line_is_no_vote(line):
    with pytest.raises(NotPromotable):
        empty_vote(line)
