"""Alabama from the network, against a fake vendor with constructed members and bills."""

import json

import pytest

from hopper.records.timeline import timeline_of
from hopper.sources.alison import bills, client, roll_calls
from tests import people_files
from tests.builders import write
from tests.fakes import openstates
from tests.fakes.alison import FIRST_READING, FakeAlison, member, row
from tests.fakes.server import ERROR_PAGE, Answer

ALDER, BIRCH = member(1, "Ann Alder"), member(2, "Bo Birch", affiliation="D")
CEDAR = member(3, "Cy Cedar", "Senate")
OFFICER = member(9, "Lee Governor", "Senate") | {"district": None}
PASSAGE = "Motion to Read a Third Time and Pass - Adopted Roll Call"
LAW = [
    row("2026-04-07", "Enacted"),
    row("2026-04-01", "Delivered to Governor"),
    row("2026-04-01", "Enrolled"),
    row("2026-04-01", f"{PASSAGE} 7", "Senate", 7, 1, 0),
    row("2026-02-24", "Read for the first time and referred to the Senate Committee on Rules", "Senate"),
    row("2026-02-24", f"{PASSAGE} 7", "House", 7, 2, 1),
    row("2026-02-24", "Motion to Adopt - Adopted Roll Call 6", "House", 6, 2, 0),
    row("2026-02-24", "Third Reading in House of Origin", "House", 5, 1, 0),
    row("2026-02-04", "", ""),
    row("2026-02-04", "Reported Out of Committee House of Origin", committee="Judiciary"),
    row("2026-01-13", FIRST_READING, committee="Judiciary"),
]


@pytest.fixture
def vendor(hopper, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 10)
    with FakeAlison([ALDER, BIRCH, CEDAR, OFFICER]) as fake:
        fake.add("HB1", ALDER, LAW, cosponsorIds="2,77", actNbr="2026-1", actSummary="Sets an example.")
        fake.add("HB2", BIRCH, shortTitle=" ", companionInstrumentNbr="SB1")
        fake.add("HB3")
        fake.add("HB4", member(77, "Dee Departed"))
        fake.add("SB1", CEDAR)
        fake.add("HJR1", ALDER)
        fake.vote("House", 5, {"Ann Alder": "Y", "Bo Birch": "P"})
        fake.vote("House", 7, {"Ann Alder": "Y", "B. Birch": "N", "Dee Departed": "A"}, unnamed_yeas=1)
        fake.vote("Senate", 7, {"Cy Cedar": "Y"})
        fake.serve(hopper)
        yield fake


def poll(hopper, *arguments, expect=0):
    result = hopper("ingest", "alison", *arguments, "--json", expect=expect)
    hopper("promote", "--skip-refresh")
    return result


def errors_of(result):
    return " ".join(problem for outcome in result.json for problem in outcome["problems"])


def visible(hopper):
    return hopper.column("SELECT session || ' ' || identifier FROM entities_bills WHERE NOT hidden ORDER BY 1")


def parsed(history, number="HB1", session="2026RS", **fields):
    bill = {"sessionAbbreviation": session, "instrumentNbr": number, "cosponsorIds": ""} | fields
    lines = [line | {"id": str(place)} for place, line in enumerate(history)]
    return bills.BILL.record({"bill": bill, "history": lines, "surnames": {}})


def test_a_session_takes_open_states_rows_over_in_place(hopper, vendor, tmp_path):
    seats = people_files.role(1, start="2022-11-09"), people_files.role(2), people_files.role(3, "upper")
    names = ("Ann Alder", "Bo Birch", "Cy Cedar")
    people = [people_files.person(n, name, seat) for n, (name, seat) in enumerate(zip(names, seats, strict=True))]
    people.append(people_files.person(7, "Dee Departed", people_files.role(7, start="2022-11-09", end="2026-05-01")))
    people_files.write_people(tmp_path, *people)
    hopper.load(people_files.write_bills(tmp_path, openstates.Bill("HB 1", sponsors=(("Alder", True),))))
    [before] = hopper.column("UPDATE entities_bills SET prism_summary = 'kept' RETURNING id")
    vendor.add("HB1", ALDER, session="2026SS1")
    vendor.add("HB1", ALDER, [], session="2027RS", prefiledDate="2026-07-01")
    vendor.publish("HB1", "introduced", "Be it enacted that the fee is ten dollars.")
    vendor.publish("HB1", "enrolled", "Be it enacted that the fee is nine dollars.")
    vendor.slips = 1

    assert poll(hopper).counts("member") == {"inserted": 3, "skipped": 1}
    poll(hopper, "texts")

    regular = [f"2026rs {number}" for number in ("HB 1", "HB 2", "HB 3", "HB 4", "HJR 1", "SB 1")]
    assert visible(hopper) == [*regular, "2026s1 HB 1", "2027rs HB 1"]
    columns = "source, alison_bill_id, openstates_bill_id, prism_summary, status, source_summary"
    taken = hopper.one(f"SELECT {columns} FROM entities_bills WHERE id = %s", before)
    assert taken == ("alison", "1000", None, "kept", "ENACTED", "Sets an example.")
    assert (hopper.count("people"), hopper.count("people WHERE external_ids ?& '{alison_member,openstates}'")) == (4, 3)
    assert hopper.one("SELECT title FROM entities_bills WHERE identifier = 'HB 2'") == "Government Administration"
    who = "(SELECT people_slug FROM entities_legislators WHERE id = legislator_id)"
    sponsors = hopper.rows(f"SELECT name, role, {who} FROM bill_sponsorships WHERE bill_id = %s ORDER BY 1", before)
    assert [(name, role, slug.split("-")[0]) for name, role, slug in sponsors] == [
        ("Alder", "primary", "ann"),
        ("Birch", "cosponsor", "bo"),
        ("Departed", "cosponsor", "dee"),
    ]
    voters = "(SELECT count(legislator_id) FROM votes WHERE roll_call_id = r.id)"
    assert hopper.rows(f"SELECT motion, chamber, passed, yes_count, {voters} FROM roll_calls r ORDER BY 1, 2") == [
        ("Budget Isolation Resolution (Third Reading in House of Origin)", "lower", None, 1, 2),
        ("Motion to Adopt - Adopted Roll Call 6", "lower", True, 2, 0),
        (f"{PASSAGE} 7", "lower", True, 2, 3),
        (f"{PASSAGE} 7", "upper", True, 1, 1),
    ]
    options = hopper.column("SELECT option FROM votes WHERE name NOT IN ('Ann Alder', 'Cy Cedar') ORDER BY name")
    assert options == ["no", "not voting", "abstain"]
    assert hopper.rows("SELECT previous_version, version, words_added FROM bill_versions") == [
        ("Introduced", "Enrolled", 1)
    ]

    rows = hopper.row_versions()
    vendor.requests.clear()
    poll(hopper)
    assert hopper.row_versions() == rows
    assert not vendor.queries("rollCallVotes")


@pytest.mark.slow
def test_changes_deletions_and_departures_arrive(hopper, vendor):
    hopper.env["HOPPER_TODAY"] = "2026-03-01"
    vendor.members += [member(n, f"Sample Member{n}") for n in (11, 12, 13)]
    poll(hopper)
    hopper.env["HOPPER_TODAY"] = "2026-03-02"
    vendor.record("HB2", row("2026-03-01", "Currently Indefinitely Postponed"))
    vendor.vote("House", 6, {"Ann Alder": "Y", "Bo Birch": "Y"})
    del vendor.bills["2026RS", "HB3"], vendor.histories["2026RS", "HB3"]
    vendor.members.pop()

    result = poll(hopper)

    assert (result.counts("bill"), result.counts("roll_call")) == ({"updated": 1, "unchanged": 4}, {"updated": 1})
    assert hopper.one("SELECT status FROM entities_bills WHERE identifier = 'HB 2'") == "FAILED"
    assert "2026rs HB 3" in visible(hopper)
    assert hopper.count("entities_legislators WHERE NOT active") == 0
    assert poll(hopper).counts("removed_bill") == {"updated": 1}
    assert "2026rs HB 3" not in visible(hopper)
    assert hopper.column("SELECT district FROM entities_legislators WHERE NOT active") == ["13"]

    vendor.summaries.clear()
    poll(hopper, "votes", "--full")
    assert hopper.count("votes") == 8
    assert poll(hopper, "sessions", "--bill", "hb 2").counts("bill") == {"unchanged": 1}
    assert "ALISON lists no HB 99" in errors_of(
        hopper("ingest", "alison", "sessions", "--bill", "HB99", "--json", expect=1)
    )

    hopper.env |= {"HOPPER_TODAY": "2027-01-05", "HOPPER_SINCE_YEAR": "2026"}
    for asks_again in (True, False):
        vendor.requests.clear()
        hopper("ingest", "alison", "sessions")
        assert any("2026RS" in query for query in vendor.queries("instruments")) == asks_again


def test_a_first_run_in_january_reads_last_year_and_is_never_green_with_nothing(hopper, vendor):
    hopper.env["HOPPER_TODAY"] = "2027-01-04"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vendor, "bills", {})
        assert "ALISON lists no bills for 2026" in errors_of(poll(hopper, expect=1))
    poll(hopper)
    assert len(visible(hopper)) == 6
    vendor.bills["2026RS", "HB2"]["actNbr"] = "2026-2"
    hopper.env["HOPPER_TODAY"] = "2027-01-05"
    assert hopper("ingest", "alison", "sessions", "--json").counts("bill") == {"updated": 1, "unchanged": 5}


def test_vacancies_placeholders_and_a_misnumbered_roll_call(hopper, vendor):
    vendor.members += [member(20, "Vacant"), member(21, "zzzHouse District21")]
    vendor.members[0] = ALDER | {"fullAddress": "No Address Listed\n\n", "phone": "None Listed"}
    lines = [
        row("2026-03-03", "Third Reading in House of Origin", "House", 30, 2, 0),
        row("2026-03-03", f"{PASSAGE} 31", "House", 30, 2, 0),
        row("2026-03-03", "Motion to Adopt - Lost Roll Call 32", "House", 30, 2, 0),
    ]
    vendor.add("HB5", ALDER, lines, subject="Lee County; Taxation;")
    vendor.vote("House", 30, {"Ann Alder": "Y", "Bo Birch": "Y"})
    vendor.vote("House", 31, {"Ann Alder": "Y", "Bo Birch": "N", "Vacant": "P"}, unnamed_yeas=4)
    poll(hopper)
    assert hopper.column("SELECT display_name FROM people ORDER BY 1") == ["Ann Alder", "Bo Birch", "Cy Cedar"]
    assert not hopper.count("people p WHERE p::text LIKE '%Listed%'")
    of_bill = "JOIN entities_bills b ON b.id = bill_id WHERE identifier = 'HB 5' ORDER BY 1"
    assert hopper.column(f"SELECT subject FROM bill_subjects {of_bill}") == ["Lee County", "Taxation"]
    voters = "(SELECT count(*) FROM votes WHERE roll_call_id = r.id)"
    assert hopper.rows(f"SELECT motion, yes_count, no_count, {voters} FROM roll_calls r {of_bill}") == [
        ("Budget Isolation Resolution (Third Reading in House of Origin)", 2, 0, 2),
        (f"{PASSAGE} 31", 5, 1, 2),
    ]

    passage = vendor.histories["2026RS", "HB5"].pop(1)
    for day, is_held in ((6, 1), (7, 0), (8, 1)):
        hopper.env["HOPPER_TODAY"] = f"2026-08-0{day}"
        vendor.histories["2026RS", "HB5"] += [passage] * (day == 8)
        poll(hopper)
        assert hopper.count("roll_calls WHERE yes_count = 5") == is_held


def test_deletions_are_weighed_against_the_whole_list_when_little_is_staged(hopper, vendor):
    for number in range(5, 12):
        vendor.add(f"HB{number}")
    poll(hopper, "members")
    poll(hopper, "sessions", "--bill", "HB3", "--bill", "HB4")
    for number in ("HB3", "HB4"):
        del vendor.bills["2026RS", number], vendor.histories["2026RS", number]
    hopper.env["HOPPER_TODAY"] = "2026-08-06"

    poll(hopper, "sessions")
    poll(hopper, "sessions")

    assert len(visible(hopper)) == 11
    assert "2026rs HB 3" not in visible(hopper)


def test_a_changed_schema_or_a_short_list_fails_loudly_and_loses_nothing(hopper, vendor):
    poll(hopper)
    content, cursors = hopper.content(), "SELECT cursor FROM poller_watermarks WHERE scope = '2026'"
    cursor = hopper.one(cursors)
    hopper.env["HOPPER_TODAY"] = "2026-08-06"

    def refused(cause, step="sessions", **fault):
        with pytest.MonkeyPatch.context() as patch:
            for name, value in fault.items():
                patch.setattr(vendor, name, value)
            assert cause in errors_of(hopper("ingest", "alison", step, "--json", expect=1))

    refused('changed: Cannot query field "cosponsorIds". What is stored is kept', dropped={"cosponsorIds"})
    refused('Cannot query field "instrumentHistories"', dropped={"instrumentHistories"})
    refused("a row of instrumentHistories lacks matter", dropped={"matter"}, silently=True)
    refused("no bill of 2026RS has a history", histories={})
    refused("ALISON lists no bills for 2026RS", bills={})
    refused("lacks 4 staged bills", bills=dict(list(vendor.bills.items())[:2]))
    refused("counts 16 rows of instrumentHistories 2026RS, but gave 15", slips=99)
    refused("no member with a district", "members", members=[OFFICER])
    for answer, cause in (
        (Answer({"data": {"legislativeMembers": []}}), "seems to have changed"),
        (Answer({"data": None, "errors": [{"message": "Unexpected error.", "path": ["x"]}]}), "Unexpected error"),
        (ERROR_PAGE, "did not answer with JSON"),
        (Answer("", 429), "turned Hopper away (HTTP 429)"),
    ):
        vendor.requests.clear()
        refused(cause, answer=lambda _, answer=answer: answer)
        assert len(vendor.requests) == 1

    hopper("promote", "--skip-refresh")
    assert hopper.one(cursors) == cursor
    assert hopper.content() == content

    vendor.bills["2026RS", "HB1"] |= {"instrumentNbr": None}
    vendor.bills["2026RS", "HB2"] |= {"lastActionDate": "04/07/2026"}
    assert poll(hopper, "sessions", expect=1).counts("bill") == {"unchanged": 4, "skipped": 1, "quarantined": 2}
    assert hopper.content() == content


def test_saved_replies_are_imported_and_erase_no_action(hopper, vendor, tmp_path):
    poll(hopper)
    actions = hopper.count("bill_actions")
    listed = {"instruments": {"count": 1, "data": [vendor.bills["2026RS", "HB1"]]}}
    saved = write(tmp_path / "bills.json", json.dumps({"data": listed}, indent=2).encode("utf-16"))
    assert hopper.load(saved).counts("bill") == {"unchanged": 1}
    assert hopper.count("bill_actions") == actions
    paged = listed | {"instrumentHistories": {"count": 9, "data": []}}
    assert "only one page" in hopper("import", write(saved, json.dumps({"data": paged}).encode()), expect=1).err


@pytest.mark.parametrize("history", [LAW, LAW[::-1]])
def test_a_day_is_put_in_order_whatever_the_ids(history):
    timeline = timeline_of("al", parsed(history))
    assert [(step.chamber, step.type.value) for step in timeline.steps] == [
        *(("lower", type_) for type_ in ("REFERRED", "REPORTED", "OTHER", "AMENDED", "PASSED")),
        *(("upper", type_) for type_ in ("REFERRED", "PASSED")),
        *(("lower", type_) for type_ in ("OTHER", "SENT_TO_EXECUTIVE", "ENACTED")),
    ]
    assert timeline.steps[1].action.description == "Reported Out of Committee House of Origin (Judiciary)"


@pytest.mark.parametrize(
    ("number", "last", "fields", "status"),
    [
        ("HB1", row("2026-02-01", "Third Reading in House of Origin", call=5, yeas=90, nays=0), {}, "REFERRED"),
        ("HB1", row("2026-02-01", "BIR Lost in House of Origin", call=5, yeas=50, nays=45), {}, "REFERRED"),
        ("HB1", row("2026-02-01", "Read a Third Time and Pass", call=5, yeas=30, nays=60), {}, "FAILED"),
        ("HB1", row("2026-02-01", "Read a Third Time and Pass", call=5, yeas=60, nays=30), {}, "PASSED"),
        ("HB1", row("2026-02-01", "Birch motion to Adopt - Lost Roll Call 5", call=5, yeas=3, nays=9), {}, "REFERRED"),
        ("HR1", row("2026-02-01", "Birch motion to Adopt - Adopted Voice Vote"), {}, "ADOPTED"),
        ("HR1", row("2026-02-01", "Joint Rule 11"), {}, "ADOPTED"),
        ("HB1", row("2026-02-01", "Delivered to Governor"), {"currentStatus": "Pocket Veto"}, "VETOED"),
        ("HB1", row("2026-02-01", "Delivered to Governor"), {"actNbr": "2026-9"}, "ENACTED"),
    ],
)
def test_local_wording(number, last, fields, status):
    assert timeline_of("al", parsed([row("2026-01-13", FIRST_READING), last], number, **fields)).status == status


def test_the_status_tells_a_pocket_veto_that_the_history_leaves_out():
    bill = parsed([row("2026-02-01", "Delivered to Governor")], currentStatus="Pocket Veto")
    assert timeline_of("al", bill).veto == "pocket"


def test_a_year_without_cosponsors_leaves_them_to_other_sources():
    assert [parsed([], session=session).sponsors_are_partial for session in ("2024RS", "2025RS")] == [True, False]


def test_a_lost_vote_that_says_pass_did_not_carry():
    action = row("2023-04-01", "Read a Third Time and Pass", call=5, yeas=30, nays=60)
    assert roll_calls.ROLL_CALL.record({"action": action, "summary": None}).passed is False
