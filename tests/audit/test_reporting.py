"""status, check, trace and the dead letters. All fixtures are constructed."""

import json

import pytest

from hopper.db import ledger
from hopper.db.connection import open_url
from hopper.sources.federal import bills as federal_bills
from tests.builders import bills, billstatus, person, roster, write, zipped
from tests.fakes import openstates


@pytest.fixture
def loaded(hopper, tmp_path):
    hopper.load(
        write(tmp_path / "roster.json", roster([1, 2])), write(tmp_path / "bills.zip", zipped(bills(range(1, 21))))
    )
    return hopper


def troubles(hopper):
    return {finding["check"] for finding in hopper("check", "--json", expect=None).json if finding["level"] != "ok"}


def test_status_shows_each_steps_last_run(loaded):
    runs = {run["step"]: (run["status"], run["inserted"]) for run in loaded("status", "--json").json["runs"]}
    assert runs == {
        "import": ("ok", 22),
        "promote members": ("ok", 2),
        "promote bills": ("ok", 20),
        "refresh": ("ok", 0),
    }
    assert "promote bills" in loaded("status").out


def test_a_killed_run_is_told_from_a_running_one(hopper):
    db = open_url(hopper.url)
    run = ledger.recording(db, "federal", "ingest rosters")
    run.__enter__()
    assert hopper("status", "--json").json["runs"][0]["status"] == "running"
    hopper.db.execute("SELECT pg_terminate_backend(%s, 10000)", [db.info.backend_pid])
    assert hopper("status", "--json").json["runs"][0]["status"] == "interrupted"
    assert "the last reads were whole" in troubles(hopper)


def test_sound_data_passes_every_check(loaded):
    assert troubles(loaded) == set()


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("INSERT INTO vendor_counts VALUES ('federal', 'member', 'us', '119', 3)", "members match the vendor's count"),
        ("INSERT INTO vendor_counts VALUES ('federal', 'bill', 'us', '119', 21)", "bills match the vendor's count"),
        ("UPDATE entities_legislators SET party = NULL", "members are complete"),
        ("DELETE FROM people_offices", "members are complete"),
        ("UPDATE entities_legislators SET bioguide_id = 'X000001'", "nobody is there twice"),
        ("UPDATE entities_legislators SET district = '1'", "sitting members fit their seats"),
        ("UPDATE entities_legislators SET active = false", "every legislature has sitting members"),
        ("UPDATE entities_bills SET title = ''", "bills have a title and a session"),
        ("UPDATE bill_staging SET merged_at = NULL", "staging is promoted"),
        ("DELETE FROM scoring_queue", "bills are in the scoring queue"),
        ("UPDATE entities_bills SET hidden = true WHERE identifier = 'HR 1'", "views are fresh"),
    ],
)
def test_each_check_can_fail(loaded, damage, check):
    loaded.db.execute(damage)
    assert troubles(loaded) == {check}


def test_a_fall_in_sponsor_coverage_warns(loaded, tmp_path):
    loaded.load(write(tmp_path / "more", bills([21, 22], sponsor=99)))
    assert "91% of bills have a resolved sponsor (20 of 22), down from 100%" in loaded("check").err


def test_a_rare_field_is_not_news(loaded, tmp_path):
    loaded.load(write(tmp_path / "more", bills([21], extra="<notes>Rare.</notes>")))
    assert troubles(loaded) == set()


def test_new_and_vanished_vendor_fields_are_named(loaded, tmp_path):
    renamed = {name: body.replace(b"policyArea>", b"topic>") for name, body in bills(range(21, 41)).items()}
    loaded.load(write(tmp_path / "more", renamed))
    warnings = loaded("check").err
    assert "new fields: topic" in warnings
    assert "no longer has the fields policyArea" in warnings


def test_a_field_that_is_renamed_in_one_record_is_named_for_a_month(hopper, tmp_path):
    def read(numbers, parts=("actions", "sponsorships", "abstracts", "related_bills"), renames=()):
        text = json.dumps([openstates.api_bill(openstates.Bill(f"HB {number}"), parts) for number in numbers])
        for old, new in renames:
            text = text.replace(f'"{old}"', f'"{new}"')
        hopper("import", write(tmp_path / "page.json", text.encode()))
        return hopper("check").err

    read(range(1, 21))
    assert "fields" not in read(range(21, 41), parts=("actions",))
    renames = ("sponsorships", "sponsors"), ("description", "wording")
    for number in (41, 42):
        warnings = read([number], renames=renames)
        assert all(f"has the fields {old}." in warnings and f"new fields: {new}." in warnings for old, new in renames)
    hopper.env["HOPPER_TODAY"] = "2026-09-05"
    assert "fields" not in read([43], renames=renames)


@pytest.mark.parametrize("name", ["us/119/HR7", "us 119 HR 7", "us/hr7", "H.R. 7", "119-hr-7"])
def test_trace_leads_back_to_the_file(loaded, name):
    assert "bills.zip!BILLSTATUS-119hr7.xml" in loaded("trace", name).out
    assert loaded("trace", name, "--json").json["records"][0]["payload"]["title"] == "Example Act 7"


def test_trace_of_unpromoted_doubtful_and_unknown_bills(loaded, tmp_path):
    loaded("import", write(tmp_path / "older.xml", billstatus(7, congress=118)))
    assert "has not been promoted" in loaded("trace", "us/118/HR7").out
    assert "us/118/HR 7, us/119/HR 7" in loaded("trace", "HR7", expect=2).err
    assert "No bill" in loaded("trace", "HR999", expect=1).err


def _faulty(*_):
    raise ValueError("a fault in the parser")


@pytest.mark.parametrize("faulty", ["_latest_summary", "key_of"])
def test_a_dead_letter_is_replayed_without_its_file(loaded, tmp_path, monkeypatch, faulty):
    path = write(tmp_path / "new.zip", zipped(bills([50])))
    with monkeypatch.context() as patch:
        patch.setattr(federal_bills, faulty, _faulty)
        loaded("import", path, expect=1)
        path.unlink()
        loaded("failures", "retry", expect=1)
    assert [letter["retry_count"] for letter in loaded("failures", "--json").json] == [1]
    assert loaded("failures", "retry", "--json").counts("bill", "promote") == {"inserted": 1}
    assert loaded("failures", "--json").json == []
    assert "new.zip!BILLSTATUS-119hr50.xml" in loaded("trace", "HR50").out


def test_a_record_that_stops_parsing_leaves_its_bill_as_it_was(loaded, monkeypatch):
    content = loaded.content()
    with monkeypatch.context() as patch:
        patch.setattr(federal_bills, "_latest_summary", _faulty)
        assert loaded("promote", "--all-staging", "--json", expect=1).counts("bill") == {"quarantined": 20}
    assert loaded.content() == content
    loaded("failures", "retry")
    assert loaded("failures", "--json").json == []


def test_a_roster_with_a_bad_entry_unseats_nobody(loaded, tmp_path):
    nameless = {key: value for key, value in person(2).items() if key != "id"}
    loaded("import", write(tmp_path / "new.json", roster([1, nameless, person(3, "2025-06-01")])), expect=1)
    loaded("promote")
    assert loaded.count("entities_legislators WHERE active") == 3
    [letter] = loaded("failures", "--json").json
    loaded("failures", "dismiss", letter["id"])
    assert "no dead letters" in loaded("failures").out
