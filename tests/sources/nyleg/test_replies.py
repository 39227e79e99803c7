"""Saved Open Legislation replies through `hopper import`. Every member and bill here is constructed."""

import json
import os
from datetime import date

import pytest

from tests.fakes.nyleg import bill, bill_id, error, list_entry, member, one, page, version, version_id, vote

ALDER = member(1, "Ann Alder", districts={2023: 7, 2025: 1}, photo="1 ann.jpg")
BIRCH, CEDAR, DOGWOOD = member(2, "Bo Birch"), member(3, "Cy Cedar"), member(4, "Di Dogwood")
ELM = member(5, "Ed Elm", "ASSEMBLY")
ROSTER = page([ALDER, BIRCH, CEDAR, DOGWOOD, ELM], "member-sessions")
AMENDED = bill(
    "S10",
    ALDER,
    summary="Sets a rule.",
    status="SENATE_FLOOR",
    actions=[("2025-01-08", "REFERRED TO FINANCE"), ("2025-03-01", "PRINT NUMBER 10A"), ("2025-03-01", "1ST REPORT")],
    joint=[BIRCH],
    versions={
        "": version("First § text. " * 2000, cosponsors=[DOGWOOD]),
        "A": version("Second text.", "2025-03-01", [CEDAR, ALDER], [ELM], same_as=[version_id("A20", letter="B")]),
    },
    previous=[version_id("S99", 2007)],
    votes=[
        vote("2025-03-01", "Finance", AYE=[ALDER], AYEWR=[BIRCH], NAY=[CEDAR], EXC=[DOGWOOD]),
        vote("2025-03-01", ABS=[ALDER], ABD=[BIRCH]),
    ],
)


@pytest.fixture
def save(tmp_path):
    def save_(reply, encoding="utf-8", **layout):
        path = tmp_path / f"saved-{len(list(tmp_path.iterdir()))}"
        path.write_text(json.dumps(reply, ensure_ascii=False, **layout), encoding)
        return path

    return save_


def reversed_throughout(value):
    """But for the lists of sponsors, whose order is content."""
    if isinstance(value, dict):
        return {n: value[n] if n.endswith("Sponsors") else reversed_throughout(value[n]) for n in reversed(value)}
    return [reversed_throughout(item) for item in reversed(value)] if isinstance(value, list) else value


def edited(reply, old, new):
    assert old in json.dumps(reply)
    return json.loads(json.dumps(reply).replace(old, new))


def test_a_detail_gives_the_bill_with_its_sponsors_relations_texts_and_votes(hopper, save):
    hopper.load(save(ROSTER), save(one(AMENDED)))
    assert hopper.one(
        "SELECT session, identifier, nyleg_bill_id, source_summary, status, introduced_date FROM entities_bills"
    ) == ("2025-2026", "S 10", "S10-2025", "Sets a rule.", "REPORTED", date(2025, 1, 8))
    assert dict(hopper.rows("SELECT name, role FROM bill_sponsorships WHERE legislator_id IS NOT NULL")) == {
        "ALDER": "primary",
        "BIRCH": "primary",
        "CEDAR": "cosponsor",
        "ELM": "multisponsor",
    }
    assert hopper.rows("SELECT relation, session, identifier FROM bill_relations ORDER BY position") == [
        ("companion", "2025-2026", "A 20"),
        ("prior-session", "2007-2008", "S 99"),
    ]
    assert hopper.rows("SELECT version, version_date, left(text, 13) FROM bill_texts ORDER BY 1") == [
        ("S10", date(2025, 1, 8), "First § text."),
        ("S10A", date(2025, 3, 1), "Second text."),
    ]
    assert hopper.rows("SELECT motion, yes_count, no_count, other_count FROM roll_calls ORDER BY 1") == [
        ("Finance Committee Vote", 2, 1, 1),
        ("Floor Vote", 0, 0, 2),
    ]
    options = hopper.column("SELECT option FROM votes WHERE legislator_id IS NOT NULL ORDER BY 1")
    assert options == ["absent", "abstain", "excused", "no", "yes", "yes"]
    assert hopper.count("nyleg_bill_staging WHERE detail_json::text LIKE '%%Second text%%'") == 0


def test_a_reply_is_the_same_however_it_was_saved(hopper, save):
    hopper("import", save(ROSTER), save(one(AMENDED)))
    text_first = {"result": {"amendments": None} | AMENDED} | {"success": True, "responseType": "bill"}
    text_first["result"]["amendments"] = {
        "items": {letter: {"fullText": None} | fields for letter, fields in AMENDED["amendments"]["items"].items()}
    }
    copies = [
        save(reversed_throughout(one(AMENDED)), indent=4),
        save(one(AMENDED), "utf-16", sort_keys=True),
        save(text_first, "utf-8-sig"),
        save(AMENDED, "cp1252"),
        save(page([{"result": AMENDED, "rank": 1}], "search-results")),
    ]
    result = hopper("import", save(reversed_throughout(ROSTER)), *copies, "--json")
    assert [result.counts(kind) for kind in ("member", "bill", "text", "roll_call")] == [
        {"unchanged": times} for times in (5, 5, 10, 10)
    ]


def test_a_members_new_photo_or_a_reply_without_text_changes_no_bill(hopper, save):
    hopper.load(save(ROSTER), save(one(AMENDED)))
    before = hopper.row_versions()
    later = edited(edited(one(AMENDED), '"incumbent": true', '"incumbent": false'), "no_image", "new")
    for fields in later["result"]["amendments"]["items"].values():
        fields |= {"fullText": "", "fullTextFormats": []}
    hopper.load(save(later))
    assert hopper.row_versions() == before


def test_an_older_saved_reply_never_replaces_a_newer(hopper, save):
    newer, older = save(one(AMENDED)), save(one(bill("S10", ALDER, title="Older")))
    os.utime(newer, (0, 0))
    hopper("import", newer)
    assert hopper("import", older, "--json").counts("bill") == {"skipped": 1}


def test_list_entries_give_measures_statuses_and_sponsors_that_are_not_people(hopper, save):
    bills = [
        bill("S1", flags=["budget"], status="POCKET_APPROVAL"),
        bill("A2", ELM, flags=["rules"], status="ASSEMBLY_FLOOR", substituted_by="S1"),
        bill("B3", ALDER, status="A_CODE_NOT_YET_INVENTED"),
        bill("K4", status="ADOPTED"),
    ]
    hopper.load(save(ROSTER), save(page([list_entry(detail) for detail in bills], "bill-info")))
    assert hopper.rows("SELECT identifier, measure, chamber, status FROM entities_bills ORDER BY 1") == [
        ("A 2", "bill", "lower", "ENACTED"),
        ("B 3", "concurrent resolution", "upper", "REFERRED"),
        ("K 4", "resolution", "lower", "ADOPTED"),
        ("S 1", "bill", "upper", "ENACTED"),
    ]
    assert hopper.column("SELECT name FROM bill_sponsorships WHERE NOT is_person ORDER BY 1") == [
        "Budget",
        "Rules Committee",
    ]


def test_an_unpublished_active_version_falls_back_on_the_latest_published(hopper, save):
    hopper.load(save(ROSTER), save(one(AMENDED | {"activeVersion": "B"})))
    assert hopper.count("bill_sponsorships WHERE name = 'CEDAR'") == 1


def test_a_saved_roster_is_of_the_session_that_all_its_members_share(hopper, save):
    alder = json.loads(json.dumps(ALDER))
    seats = alder["sessionShortNameMap"]["2023"]
    seats.insert(
        0, seats[0] | {"sessionMemberId": 99_999, "shortName": "ALDER A", "districtCode": 0, "alternate": True}
    )
    hopper.load(save(page([alder, member(6, "Fay Fir", districts={2021: 6, 2023: 6})], "member-sessions")))
    assert hopper.column("SELECT session_year FROM nyleg_member_staging") == [2023, 2023]
    assert hopper.rows(
        "SELECT district, start_date, dates_approximate FROM people_offices WHERE person_id ^@ 'ann-alder' ORDER BY 2"
    ) == [("7", date(2023, 1, 1), True), ("1", date(2025, 1, 1), True)]
    assert hopper.rows("SELECT active, image FROM mv_legislator_profiles ORDER BY display_name") == [
        (True, "https://legislation.nysenate.gov/static/img/business_assets/members/mini/1%20ann.jpg"),
        (False, None),
    ]


@pytest.mark.parametrize("left_in", [2023, 2025])
def test_a_member_who_changes_house_is_one_sitting_person(hopper, save, left_in):
    before = member(7, "Gus Gum", "ASSEMBLY", {left_in: 100}, person_id=70, incumbent=False)
    after = member(8, "Gus Gum", "SENATE", {2025: 46}, person_id=70)
    hopper.load(save(page([before, after], "member-sessions")), save(one(bill("A1", before, session=left_in))))
    assert hopper.one("SELECT chamber, district, active FROM entities_legislators") == ("upper", "46", True)
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 1


def test_a_bad_record_does_not_stop_its_neighbours(hopper, save):
    bad_vote = bill("S1", ALDER, votes=[{"voteType": "FLOOR"}])
    bills = [bad_vote, bill("S2", actions=[("soon", "REFERRED")]), bill("S3") | {"title": 3}, None, bill("S4")]
    result = hopper("import", save(page(bills, "bill")), "--json", expect=1)
    assert result.counts("bill") == {"inserted": 2, "quarantined": 3}
    assert result.counts("roll_call") == {"quarantined": 1}


def test_a_reply_that_gives_nothing_says_why(hopper, save):
    nameless = page(ALDER["sessionShortNameMap"]["2025"], "member")
    for reply, cause in [
        (error(701), "error 701: the key was missing or wrong"),
        (error(11), "error 11: there is no such bill"),
        (nameless, "saved without full=true"),
    ]:
        assert cause in hopper("import", save(reply), expect=1).err
    html_only = bill("S1", versions={"": version() | {"fullTextHtml": "<pre>Text</pre>"}})
    [outcome] = hopper("import", save(page([{"id": bill_id("S1")}, html_only], "bill")), "--json").json
    reasons = " ".join(reason for row in outcome["counts"] for reason in row["reasons"])
    assert "only names a bill" in reasons
    assert "fullTextFormat=PLAIN" in reasons
