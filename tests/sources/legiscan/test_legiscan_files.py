"""LegiScan's archives, folders and saved replies, alone and beside Open States. All are constructed."""

import base64
import json
import os
from datetime import timedelta

import pytest

from hopper.sources.legiscan import fields
from tests import builders
from tests.fakes import openstates
from tests.fakes.legiscan import SUNDAY, Session, archive, error, person
from tests.people_files import person as their_person
from tests.people_files import role, write_bills, write_people

TEXT = "Be it enacted that the “café” tax is [repealed] at once."
SPONSORS = "SELECT name, role, is_person, legislator_id IS NOT NULL FROM bill_sponsorships ORDER BY 1"


def alabama(year=2026):
    session = Session("al", year)
    session.add(
        "HB1",
        title="Debts&notes; the Children's <Fund>",
        status=2,
        history=((f"{year}-01-13", "Introduced", "H"), (f"{year}-02-03", "Third reading passed", "H")),
        sponsors=((1, 1), (2, 1), (3, 2), (9, 2)),
        votes=({1: 1, 2: 2, 3: 1}, {}),
        texts=(TEXT,),
    )
    return session


def test_json_and_csv_agree_and_the_jsons_roles_stand_in_either_order(new_hopper, tmp_path):
    session = alabama()
    as_json = builders.write(tmp_path / "one", archive(session.json_files()))
    as_csv = builders.write(tmp_path / "other", archive(session.csv_files(), SUNDAY + timedelta(days=7)))
    first, second = new_hopper(), new_hopper()
    assert not first("import", as_json).err
    first("promote", "--skip-refresh")
    second.load(as_csv)
    for table in ("bill_actions", "votes", "entities_legislators", "people_offices"):
        assert first.content()[table] == second.content()[table] != []
    assert [role for _, role, *_ in second.rows(SPONSORS)] == ["primary", "cosponsor", "cosponsor", "cosponsor"]

    first.load(as_csv)
    second.load(as_json)
    assert first.content() == second.content()
    assert first.one("SELECT session, title, status FROM entities_bills") == (
        "2026rs",
        session.bills[0].title,
        "PASSED",
    )
    assert first.rows(SPONSORS) == [
        ("Ada Quill", "primary", True, True),
        ("Ben Peña", "primary", True, True),
        ("Cy Thorn", "cosponsor", True, True),
        ("Ways & Means", "cosponsor", False, False),
    ]
    assert first.rows("SELECT yes_count, passed FROM roll_calls ORDER BY 1") == [(0, None), (2, True)]


def test_the_next_years_list_does_not_replace_this_years_party(hopper, tmp_path):
    for year, party_id in ((2025, "1"), (2026, "2")):
        session = alabama(year)
        session.people[1] = person(1, party_id=party_id)
        built = SUNDAY.replace(year=year, month=6, day=1 if year == 2025 else 7)
        hopper.load(builders.write(tmp_path / str(year), archive(session.json_files(), built)))
    terms = "SELECT party, start_date::text FROM people_offices WHERE person_id ^@ 'ada-quill' ORDER BY position"
    assert hopper.rows(terms) == [("Democratic", "2025-01-01"), ("Republican", "2026-01-01")]


def test_an_unknown_chamber_is_reported_and_moves_no_action(hopper, tmp_path):
    session = Session("al", 2026)
    lines = (("Introduced", "H"), ("Passed", "X"), ("Engrossed", "J"), ("Printed", ""), ("Assigned", "S"))
    session.add("HB1", history=tuple(("2026-01-13", *line) for line in lines))
    [warning] = hopper("import", builders.write(tmp_path / "a.zip", archive(session.json_files()))).err.splitlines()
    assert "HB 1: 'X' is no chamber" in warning
    hopper("promote", "--skip-refresh")
    assert hopper.rows("SELECT description, chamber FROM bill_actions ORDER BY position") == [
        (text, {"H": "lower", "S": "upper"}.get(chamber)) for text, chamber in lines
    ]


def test_saved_replies_find_their_bill_whichever_comes_first(hopper, tmp_path):
    session = Session("ky", 2026)
    bill = session.add("HB1", votes=({1: 1},), texts=(TEXT, TEXT + " And more."))
    [call], [introduced, amended] = session.roll_calls(), session.texts(bill)
    replies = {"roll_call": call}, {"text": amended}, {"text": introduced}, {"text": amended | {"text_hash": "0"}}
    saved = builders.write(tmp_path / "saved", json.dumps([{"status": "OK"} | reply for reply in replies]).encode())
    assert "MD5" in hopper("import", saved, "--state", "KY", expect=1).err
    assert hopper("promote", "--json", expect=3).counts("text") == {"skipped": 2}

    hopper.load(builders.write(tmp_path / "bill", json.dumps({"bill": session.bill(bill), "status": "OK"}).encode()))
    assert hopper.column("SELECT text FROM bill_texts ORDER BY position") == [
        "Be it enacted that the “café” tax is [-repealed-] at once.",
        "Be it enacted that the “café” tax is [-repealed-] at once. And more.",
    ]
    assert hopper.one("SELECT name, option, legislator_id IS NOT NULL FROM votes") == ("Ada Quill", "yes", True)

    # A draft that gets its number is still one bill.
    bill.number, bill.history = "HB77", (("2026-01-20", "Introduced", "H"),)
    packed = base64.b64encode(archive(session.json_files())).decode()
    hopper.load(builders.write(tmp_path / "dataset", json.dumps({"dataset": {"zip": packed}}).encode()))
    shown = "entities_bills b JOIN bill_texts ON bill_id = b.id WHERE NOT hidden"
    assert hopper.column(f"SELECT identifier FROM {shown}") == ["HB 77"] * 2

    refused = builders.write(tmp_path / "refused", json.dumps(error("Unknown bill id")).encode())
    assert "error reply from LegiScan (Unknown bill id)" in hopper("import", refused, expect=1).err


def test_of_two_undated_copies_the_one_beside_newer_bills_wins(hopper, tmp_path):
    session = alabama()
    folders = []
    for title, day in (("First", "2026-02-10"), ("Second", "2026-02-17"), ("Third", "2026-02-24")):
        session.bills[0].title = title
        session.add(f"HB{day[-2:]}", history=((day, "Introduced", "H"),))
        folders.append(builders.write(tmp_path / title, builders.tarred(session.json_files())))
    for place, expected in ((0, "First"), (2, "Third"), (1, "Third")):
        hopper("import", folders[place])
        assert hopper.one("SELECT detail_json ->> 'title' FROM bill_staging WHERE identifier = 'HB 1'") == expected


def test_a_bad_csv_row_spoils_only_its_own_bill(hopper, tmp_path):
    session = alabama()
    session.add("HB2", history=(("someday", "Introduced", "H"),))
    session.add("HB3")
    result = hopper("import", builders.write(tmp_path / "data", session.csv_files()), "--json", expect=1)
    assert result.counts("bill") == {"inserted": 2, "quarantined": 1}
    assert "'someday' is not a date" in hopper.one("SELECT error FROM scrape_failures")
    lone = builders.write(tmp_path / "votes.csv", session.csv_files()["AL/Session/csv/votes.csv"])
    assert "bills.csv is not beside it" in hopper("import", lone, expect=1).err


def test_two_sources_give_one_session_bill_and_person_in_either_order(new_hopper, tmp_path):
    """In a session that the shipped table does not know."""
    session = alabama(year := 2028)
    session.people |= {number: person(number) for number in (4, 5)} | {6: person(6, name="Eve Wren", last_name="Wren")}
    session.people[6]["first_name"] = "Eve"
    ours = builders.write(tmp_path / "dataset", archive(session.json_files()))
    theirs = write_people(
        tmp_path / "theirs",
        their_person(1, "Adelaide Quill", role(1), other_names=[{"name": "Ada Quill"}]),
        # One has a new district, and another has taken the seat of number 4.
        their_person(2, "Ben Pena", role(52)),
        their_person(3, "Cy Thorn", role(3, "upper")),
        their_person(4, "Una Oak", role(4)),
        # Either could be meant.
        their_person(6, "Eve Wren", role(61)),
        their_person(7, "Eve Wren", role(62)),
    )
    history = ((f"{year}-01-13", "Introduced", "lower", ["introduction"]),)
    # It names one sponsor of the four, which must not hold its takeover as a removal.
    write_bills(theirs, openstates.Bill("HB 1", session=f"{year}rs", actions=history))
    first, second = new_hopper(), new_hopper()
    for hopper, paths in ((first, (ours, theirs)), (second, (theirs, ours))):
        hopper.env["HOPPER_TODAY"] = f"{year}-08-05"
        for path in paths:
            hopper("import", path)
            hopper("promote", "--skip-refresh")
    assert first.content() == second.content()
    assert first.one("SELECT session, source, status FROM entities_bills") == (f"{year}rs", "openstates", "PASSED")
    assert first.column("SELECT name FROM votes ORDER BY 1") == ["Adelaide Quill", "Ben Pena", "Cy Thorn"]
    alone = "entities_legislators JOIN people ON slug = people_slug WHERE openstates_id IS NULL"
    assert first.rows(f"SELECT district, active FROM {alone} ORDER BY 1") == [("4", False), ("5", True), ("6", True)]
    assert first.rows("SELECT name, cardinality(candidate_keys) FROM doubtful_people") == [("Eve Wren", 2)]


def test_every_kind_of_federal_measure_meets_govinfos(hopper, tmp_path):
    kinds = {
        "HB": "HR", "HR": "HRES", "HJR": "HJRES", "HCR": "HCONRES",
        "SB": "S", "SR": "SRES", "SJR": "SJRES", "SCR": "SCONRES",
    }  # fmt: skip
    member = person(1, "us", name="Sample Member1", district="HD-CA-1", bioguide_id=builders.bioguide(1))
    session = Session("us", 2025, people={1: member})
    for prefix in kinds:
        session.add(f"{prefix}1", title=prefix, history=(("2025-01-03", "Introduced", prefix[0]),), votes=({1: 1},))
    hopper.load(builders.write(tmp_path / "theirs", archive(session.json_files())))
    ids = dict(hopper.rows("SELECT title, id FROM entities_bills"))
    own = {f"{kind}.xml": builders.billstatus().replace(b">HR<", f">{kind}<".encode()) for kind in kinds.values()}
    hopper.load(builders.write(tmp_path / "own", own | {"roster.json": builders.roster([1])}))
    assert set(hopper.rows("SELECT id, session, identifier, source FROM entities_bills")) == {
        (ids[prefix], "119", f"{kind} 1", "federal") for prefix, kind in kinds.items()
    }
    assert (hopper.count("entities_legislators"), hopper.count("votes WHERE legislator_id IS NOT NULL")) == (1, 8)


@pytest.mark.parametrize("unpacked_at", [SUNDAY, SUNDAY + timedelta(hours=30, seconds=7)])
def test_an_edit_to_the_history_alone_makes_a_newer_copy(hopper, tmp_path, unpacked_at):
    folder = builders.write(tmp_path / "al", alabama().csv_files())
    for file in folder.rglob("*.csv"):
        os.utime(file, (unpacked_at.timestamp(),) * 2)
    hopper.load(folder)
    [history] = folder.rglob("history.csv")
    for number in range(4):
        history.write_bytes(history.read_bytes().replace(b"Introduced", b"Introduced ."))
        os.utime(history, (unpacked_at.timestamp() + 61 + number,) * 2)
        assert hopper("import", folder, "--json").counts("bill") == {"updated": 1}


def test_tennessees_csv_counts_a_law_once(hopper, tmp_path):
    session, caption = Session("tn", 2025), {"description": "As enacted, renames a lake."}
    for number, lines in (("HB1", ("Comp. SB subst.", "Comp. became Pub. Ch. 12")), ("SB7", ("Pub. Ch. 12",))):
        session.add(number, status=4, history=[("2025-03-03", line, number[0]) for line in lines])
    session.add("HB2", history=[("2025-03-03", "Passed H., Ayes 90", "H")], fields=caption)
    session.add("SB2", history=[("2025-03-04", "Companion House Bill substituted", "S")], fields=caption)
    hopper.load(builders.write(tmp_path / "tn", session.csv_files()))
    assert hopper.rows("SELECT identifier, status, substituted_by, law_number FROM entities_bills ORDER BY 1") == [
        ("HB 1", "ENACTED", "SB 7", None),
        ("HB 2", "PASSED", None, None),
        ("SB 2", "PASSED", "HB 2", None),
        ("SB 7", "ENACTED", None, "Public Chapter 12"),
    ]


def test_a_chamber_is_known_with_a_full_stop():
    assert (fields.chamber_of("Senate."), list(fields.unknown_chambers([{"chamber": "Senate."}]))) == ("upper", [])
