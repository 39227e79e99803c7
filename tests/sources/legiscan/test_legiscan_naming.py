"""LegiScan's sessions, bill numbers and districts, as the other sources have them. All records are constructed."""

import pytest

from hopper.records.identifiers import normalise_identifier
from hopper.records.sessions import describe_session, known_sessions
from hopper.sources.legiscan import naming
from hopper.sources.legiscan.bills import BILL
from hopper.sources.legiscan.fields import STATES
from hopper.sources.legiscan.people import PERSON
from hopper.sources.legiscan.votes_and_texts import ROLL_CALL
from tests.fakes.legiscan import Session, person


def fields(state, number, session="2025", **more):
    address = f"https://legiscan.com/{state.upper()}/bill/{number}/{session}"
    return {"bill_id": 1, "bill_number": number, "url": address, "title": "An act"} | more


@pytest.mark.parametrize(
    ("bill", "session", "identifier", "measure"),
    [
        (fields("us", "HB1"), "119", "HR 1", "bill"),
        (fields("us", "HR1"), "119", "HRES 1", "resolution"),
        (fields("us", "SB5", "2021"), "117", "S 5", "bill"),
        (fields("us", "SCR7"), "119", "SCONRES 7", "concurrent resolution"),
        (fields("us", "HJR7"), "119", "HJRES 7", "joint resolution"),
        (fields("us", "SR7"), "119", "SRES 7", "resolution"),
        (fields("us", "HCR7"), "119", "HCONRES 7", "concurrent resolution"),
        (fields("us", "SJR7"), "119", "SJRES 7", "joint resolution"),
        (fields("nv", "SB272"), "83", "SB 272", "bill"),
        (fields("nv", "SB272A"), "83", "SB 272A", "bill"),
        (fields("ny", "S06924A"), "2025-2026", "S 6924", "bill"),
        (fields("ny", "K00012"), "2025-2026", "K 12", "resolution"),
        (fields("ca", "ABX112"), "20252026 Special Session 1", "AB 12", "bill"),
        (fields("ca", "SBX21", "2023"), "20232024 Special Session 2", "SB 1", "bill"),
        (fields("ca", "AR7"), "20252026", "HR 7", "resolution"),
        (fields("co", "SB001", "2025/X1"), "2025B", normalise_identifier("co", "SB 25B-001"), "bill"),
        (fields("mi", "HJRA"), "2025-2026", "HJR A", "joint resolution"),
        (fields("md", "HJR1"), "2025", "HJ 1", "joint resolution"),
        (fields("dc", "B26-0400"), "26", "B 26-0400", "bill"),
        (fields("ri", "H5688", bill_type="B"), "2025", "HB 5688", "bill"),
        (fields("ri", "H5001", bill_type="JR"), "2025", "HR 5001", "joint resolution"),
        (fields("ri", "S0002", title="Senate Resolution Honoring A Town"), "2025", "SR 2", "resolution"),
        (fields("nc", "H3", bill_type="JR"), "2025", "HJR 3", "joint resolution"),
        (fields("nc", "H3", history=[{"action": "Ch. Res 2025-1"}]), "2025", "HJR 3", "joint resolution"),
        (fields("nc", "S7", description="Amend Adjournment Resolution."), "2025", "SJR 7", "joint resolution"),
        (fields("nc", "H4", history=[{"action": "Adopted"}]), "2025", "HR 4", "resolution"),
        (fields("nc", "H5", history=[{"action": "Amend Adopted A1"}]), "2025", "HB 5", "bill"),
        (fields("fl", "H8001"), "2025", "HR 8001", "resolution"),
        (fields("fl", "S0002", description="Recognizing May 1, 2025, as Oak Day"), "2025", "SR 2", "resolution"),
        (fields("fl", "S0004", description="Urging Congress to act"), "2025", "SM 4", "resolution"),
        (
            fields("fl", "S0006", description="Proposing an amendment to the State Constitution"),
            "2025",
            "SJR 6",
            "joint resolution",
        ),
        (fields("sc", "H3001", bill_type="CR"), "2025-2026", "H 3001", "concurrent resolution"),
        (fields("fl", "H0001", "2023/X1", state_link="https://example.org/Bill/2023B/1B"), "2023B", "HB 1B", "bill"),
    ],
)
def test_a_bill_is_named_as_the_other_sources_name_it(bill, session, identifier, measure):
    key = naming.bill_key(bill)
    assert (naming.describe_session(key.jurisdiction, key.session).name, key.identifier) == (session, identifier)
    assert BILL.record(bill).measure == measure


@pytest.mark.parametrize(
    ("state", "own", "theirs", "is_one_bill"),
    [
        ("nv", "SB272A", "SB 272-82", True),
        ("nv", "AJR1A", "AJR1-2021", True),
        ("nv", "SB272", "SB 272-82", False),
        ("nv", "SB1A", "SB 1-2023Special35", False),
        ("ga", "HB1EX", "HB 1", True),
        ("ok", "HB1001", "HB1001XX", True),
        ("ne", "LB13", "LB13A", False),
        ("ne", "LR5CA", "LR 5CA", True),
        ("dc", "PR26-0001", "PR 26-0001", True),
        ("ny", "J01343", "J1343", True),
        ("ms", "HC47", "HCR 47", True),
    ],
)
def test_a_number_meets_open_states_spelling_of_it(state, own, theirs, is_one_bill):
    assert (naming.bill_key(fields(state, own)).identifier == normalise_identifier(state, theirs)) is is_one_bill


@pytest.mark.parametrize(
    ("state", "own", "shared"),
    [
        ("tx", "2025X2", "892"),
        ("al", "2023X2", "2023s2"),
        ("az", "2022", "55th-2nd-regular"),
        ("ar", "2012F", "2012F"),
        ("ar", "2020", "2020F"),
        ("nj", "2024", "221"),
        # A number that runs on from the year before, or the place in the year.
        ("ut", "2024X3", "2024S3"),
        ("nv", "2023X35", "2023Special35"),
        ("nv", "2023X2", "2023Special35"),
        # Open States lacks the first of that year, which must not be taken for the second.
        ("tn", "2021X2", "112S2"),
        ("tn", "2021X1", "2021X1"),
        ("va", "2021X1", "2021X1"),
    ],
)
def test_a_session_is_found_by_year_kind_and_number(state, own, shared):
    assert naming.describe_session(state, own).name == shared


def test_every_known_session_since_2019_is_found_and_no_two_are_confused():
    for state in set(STATES) - {"us"}:
        for session in known_sessions(state).values():
            if session.start_year >= 2019 and not session.special:
                assert naming.describe_session(state, str(session.start_year)) == session
        years = {s.start_year for s in known_sessions(state).values() if s.special and s.start_year >= 2019}
        for year in years:
            found = {naming.describe_session(state, f"{year}X{number}").name for number in range(1, 40)}
            specials = {s.name for s in known_sessions(state).values() if s.special and s.start_year == year}
            # Utah's one-chamber sittings have no bills.
            assert specials - found <= {"2021S1H", "2021S1S"}


@pytest.mark.parametrize(
    ("state", "theirs", "own"),
    [("co", "2029B", "2029X1"), ("co", "2029A", "2029"), ("ms", "20292E", "2029X2"), ("id", "2029spcl", "2029X1")],
)
def test_a_future_session_is_described_alike_by_both_vendors(state, theirs, own):
    assert describe_session(state, theirs, 2029).is_like(naming.describe_session(state, own))


@pytest.mark.parametrize(
    ("state", "role", "printed", "seat"),
    [
        ("ky", 1, "HD-096", ("lower", "ky", "96")),
        ("co", 1, "SD-020", ("upper", "co", "20")),
        ("mn", 1, "HD-030A", ("lower", "mn", "30A")),
        ("wa", 1, "HD-025B", ("lower", "wa", "25")),
        ("nh", 1, "HD-04-HIL", ("lower", "nh", "Hillsborough 4")),
        ("ak", 2, "SD-G", ("upper", "ak", "G")),
        ("ne", 2, "SD-031", ("legislature", "ne", "31")),
        ("us", 1, "HD-AZ-5", ("lower", "az", "5")),
        ("us", 1, "HD-AK", ("lower", "ak", "0")),
        ("us", 2, "SD-AK", ("upper", "ak", None)),
    ],
)
def test_a_district_takes_its_usual_name(state, role, printed, seat):
    [term] = PERSON.record(person(1, state, role_id=role, district=printed, sitting_from=2025)).terms
    assert (term.chamber, term.state, term.district) == seat


def test_a_roll_call_of_one_chamber_is_the_legislatures_as_in_the_other_sources():
    call = {"date": "2025-01-09", "chamber": "S", "yea": 30, "nay": 1}
    assert [ROLL_CALL.record(call | {"jurisdiction": state}).chamber for state in ("ne", "ky")] == [
        "legislature",
        "upper",
    ]


def test_two_ids_are_one_person_only_within_a_state():
    def pair(state, district, own, other):
        fields = person(1, state, people_id=own, state_federal=other, district=district, sitting_from=2025)
        return PERSON.record(fields).keys[1]

    assert pair("ky", "HD-055", 1, 2) == pair("us", "HD-KY-6", 2, 1) != pair("us", "HD-MP", 2, 1)


@pytest.mark.parametrize(
    ("number", "code", "last", "stated"),
    [
        ("HB1", 4, "Chaptered", "ENACTED"),
        ("HJR1", 4, "Enrolled", "ADOPTED"),
        ("HB1", 6, "Died in committee", "FAILED"),
        ("HB1", 6, "WITHDRAWN", "FAILED"),
        ("HB1", 0, "Prefiled", None),
    ],
)
def test_a_status_code_says_no_more_than_it_knows(number, code, last, stated):
    bill = (session := Session()).add(number, status=code, history=(("2026-01-13", last, "H"),))
    assert BILL.record(session.bill(bill)).stated_status == stated


@pytest.mark.parametrize(
    "signs",
    [
        {"state_link": "https://legislature.example/liz/2024S1/Measures/SB5801"},
        {"session": {"special": 1, "year_start": 2024, "session_name": "2024 1st Special Session"}},
        {naming.SESSION_MARK: naming.mark_in("2024-2024_1st_Special_Session")},
    ],
)
def test_a_special_session_whose_addresses_lack_its_mark(signs):
    bill = {"bill_number": "SB5801", "url": "https://legiscan.example/OR/bill/SB5801/2024"}
    sessions = [naming.describe_session("or", naming.bill_key(each).session).name for each in (bill, bill | signs)]
    assert sessions == ["2024R1", "2024S1"]
