"""Open States' people, from constructed files and a fake vendor."""

import io
import json
import os
import tarfile

import pytest

from tests.committee_files import committee, committee_files
from tests.fakes.openstates import jurisdiction_id
from tests.fakes.server import Answer, FakeServer
from tests.people_files import csv_row, csv_text, ocd, person, role, write_people, yaml_files

SITTING = "SELECT district FROM entities_legislators WHERE active ORDER BY 1"


def test_a_profile_is_standardised_and_holds_no_home_address(hopper, tmp_path):
    offices = [
        {"classification": "home", "address": "1 Home Lane", "voice": "334-555-0101"},
        {"classification": "district", "address": "2 Home Lane", "voice": "334-555-0102"},
        {"classification": "capitol", "address": "Room 1;Sampleton, AL 36000", "voice": "(334) 555-0100"},
    ]
    ada = person(
        1, "Ada  Quill", role("07", "upper", start="2022-11-09"), role(3, start="2022-11-09", end="2018-11-07"),
        offices=offices, party=[{"name": "Republican", "end_date": "2020"}, {"name": "Democrat", "start_date": "2020"}],
        links=[{"url": "https://old.example"}, {"url": "https://new.example", "note": "homepage"}],
        image="javascript:alert(1)", gender="Female", birth_date="1970", extras={"home": "3 Home Lane"},
    )  # fmt: skip
    hopper.load(write_people(tmp_path, ada))
    assert hopper.one("SELECT display_name, role_title, gender, image, contact FROM people") == (
        "Ada Quill", "Senator", "F", None,
        {"address": "Room 1, Sampleton, AL 36000", "phone": "334-555-0100", "website": "https://new.example"},
    )  # fmt: skip
    assert hopper.rows("SELECT district, party, start_date::text FROM people_offices ORDER BY position") == [
        ("3", "Republican", None),
        ("7", "Democratic", "2022-11-09"),
    ]
    assert "Home Lane" not in str(hopper.content())


def test_everything_in_the_repository_is_accounted_for(hopper, tmp_path):
    city = {"type": "mayor", "jurisdiction": "ocd-jurisdiction/country:us/state:al/place:sampleton/government"}
    congress = {"type": "lower", "jurisdiction": "ocd-jurisdiction/country:us/government", "district": "AL-1"}
    write_people(tmp_path, *map(person, range(1, 30)), person(30, None, city), person(31, None, congress))
    (tmp_path / "settings.yml").write_text("al:\n  vacancies: []\n")
    (tmp_path / "committee.yml").write_bytes(*committee_files(committee(1, "Judiciary")).values())
    (tmp_path / "cut.yml").write_text(f"id: {ocd(32)}\nname: Cut Off\n")
    result = hopper("import", tmp_path, "--json")
    assert result.counts("member") == {"inserted": 29, "skipped": 2}
    assert (result.counts("committee"), result.counts("file")) == ({"inserted": 1}, {"skipped": 1, "quarantined": 1})
    [warning] = result.json[0]["warnings"]
    assert "cut.yml: the field 'roles' is missing" in warning


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_the_file_with_the_later_date_inside_wins(hopper, tmp_path, order):
    write_people(tmp_path / "new", person(1, None, role(1, start="2018-11-07", end="2025-05-01")))
    write_people(tmp_path / "old", person(1, None, role(1, start="2018-11-07")))
    for name in order:
        hopper.load(tmp_path / name)
    assert hopper.one("SELECT role_title FROM people") == "Former Representative"


def test_a_csv_saved_by_a_spreadsheet_gives_the_same_members(new_hopper, tmp_path):
    rows = [csv_row(1, name="Inés Peña"), csv_row(2)]
    (tmp_path / "al.csv").write_text(csv_text(rows), "utf-8")
    saved = [{name.upper(): cell for name, cell in (row | {"birth_date": "20/01/1970"}).items()} for row in rows]
    (tmp_path / "Book1.csv").write_bytes(f"Members\r\n\r\n{csv_text(saved, ';')};;;\r\n".encode("cp1252"))
    clean, other = new_hopper(), new_hopper()
    clean.load(tmp_path / "al.csv")
    other.load(tmp_path / "Book1.csv")
    assert clean.rows("SELECT state, party FROM entities_legislators WHERE active") == [("AL", "Democratic")] * 2
    assert clean.content() == other.content()
    assert "Home Lane" not in str(clean.content())


def test_a_csv_tells_its_state_by_its_links_or_its_name_or_says_that_it_cannot(hopper, tmp_path):
    for name, number, cells in (("a", 1, {"email": "a@leg.state.nv.us"}), ("wy (1)", 2, {}), ("members", 3, {})):
        (tmp_path / f"{name}.csv").write_text(csv_text([csv_row(number, district_address="", **cells)]))
    assert "name it after the state" in hopper("import", tmp_path, expect=1).err
    assert hopper.column("SELECT jurisdiction FROM member_staging ORDER BY 1") == ["nv", "wy"]


def test_a_lapsed_role_does_not_inherit_the_seat_of_the_row_above(hopper, tmp_path):
    (path := tmp_path / "al.csv").write_text(csv_text([csv_row(1), csv_row(2, current_district="1"), csv_row(3)]))
    assert hopper.load(path).counts("member") == {"inserted": 2, "skipped": 1}
    # In Arizona a district has two members.
    rows = [csv_row(number, current_district="9", district_address="Sampleton, AZ 85000") for number in (4, 5)]
    path.write_text(csv_text(rows))
    hopper.load(path)
    assert hopper.column(SITTING) == ["1", "3", "9", "9"]


def load_csv(hopper, tmp_path, rows, saved_at):
    (path := tmp_path / f"al-{saved_at}.csv").write_text(csv_text(rows))
    os.utime(path, (1_780_000_000 + saved_at,) * 2)
    hopper.load(path)
    return hopper.column("SELECT right(openstates_id, 2)::int FROM entities_legislators WHERE active ORDER BY 1")


def test_an_undated_roster_unseats_only_by_naming_a_successor(hopper, tmp_path):
    hopper.load(write_people(tmp_path / "yaml", *(person(n, None, role(n, start="2022-11-09")) for n in range(1, 7))))
    for saved_at in (1, 2):
        assert load_csv(hopper, tmp_path, [csv_row(1), csv_row(2)], saved_at) == [1, 2, 3, 4, 5, 6]
    rows = [*map(csv_row, range(1, 6)), csv_row(16, current_district="6")]
    assert load_csv(hopper, tmp_path, rows, 3) == [1, 2, 3, 4, 5, 16]


def test_an_old_roster_with_a_new_file_time_changes_nobodys_seat(hopper, tmp_path):
    starts = {1: "2018-11-07", 2: "2018-11-07", 3: "2022-11-09", 4: None}
    hopper.load(write_people(tmp_path / "yaml", *(person(n, None, role(n, start=day)) for n, day in starts.items())))
    rows = [csv_row(1), csv_row(2), csv_row(13, current_district="3"), csv_row(14, current_district="4")]
    assert load_csv(hopper, tmp_path, rows, 1) == [1, 2, 3, 4]


def test_terms_that_end_are_no_removal(hopper, tmp_path):
    (roster := tmp_path / "al.csv").write_text(csv_text([csv_row(1), csv_row(2)]))
    people = [person(1, None, role(1, end="2026-11-04")), person(2), person(3, None, role(1, start="2026-11-04"))]
    os.utime(roster, (1_780_000_000,) * 2)
    hopper.load(write_people(tmp_path / "yaml", *people), roster)
    query = "SELECT openstates_id FROM entities_legislators WHERE active ORDER BY 1"
    assert hopper.column(query) == [ocd(1), ocd(2)]
    hopper.env["HOPPER_TODAY"] = "2026-11-04"
    hopper("promote")
    assert hopper.column(query) == [ocd(2), ocd(3)]


def test_a_saved_api_reply(hopper, tmp_path):
    def result(number, chamber):
        held = {"current_role": {"org_classification": chamber, "district": number}} if chamber else {}
        place = {"jurisdiction": {"id": jurisdiction_id("al")}, "updated_at": "2026-07-01T00:00:00+00:00"}
        return {"id": ocd(number), "name": f"Sample Member{number}", "party": "Republican"} | held | place

    reply = {"results": [result(1, "upper"), result(2, None), result(3, "executive")], "pagination": {"page": 1}}
    (path := tmp_path / "reply.json").write_text(json.dumps(reply))
    hopper.load(write_people(tmp_path / "yaml", person(2)))
    assert hopper("import", path, "--json").counts("member") == {"inserted": 2, "skipped": 1}
    hopper("promote")
    query = "SELECT chamber, district, active FROM entities_legislators ORDER BY 2"
    assert hopper.rows(query) == [("upper", "1", True), ("lower", "2", False)]


class Repository(FakeServer):
    def publish(self, files):
        with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
            for name, body in (files | {"pyproject.toml": b"[project]", ".github/lint.yml": b"on: push"}).items():
                (entry := tarfile.TarInfo(f"people-main/{name}")).size = len(body)
                archive.addfile(entry, io.BytesIO(body))
        self.archive, self.etag = packed.getvalue(), f'"{len(files)}"'

    def answer(self, asked):
        if asked.path == "/people/current/al.csv":
            return csv_text([csv_row(1, district_address="")])
        if asked.path != "/tar.gz/refs/heads/main":
            return super().answer(asked)
        if asked.headers.get("If-None-Match") == self.etag:
            return Answer(status=304)
        return Answer(self.archive, headers={"ETag": self.etag})


@pytest.fixture
def repository(hopper):
    with Repository() as server:
        hopper.point("openstates", "people", server.url)
        hopper.point("openstates", "data", server.url)
        yield server


def test_the_repository_is_read_only_when_it_has_something_new(hopper, repository):
    def ingest(*arguments):
        result = hopper("ingest", "openstates", "members", "--json", *arguments)
        assert result.json[0]["warnings"] == []
        return result.counts("member")

    wyoming = yaml_files([person(9, None, role(9, state="wy"))], "wy")
    repository.publish(yaml_files(map(person, range(1, 7))) | wyoming)
    assert ingest("--state", "al") == {"inserted": 6, "skipped": 1}
    assert ingest("--state", "al") == {}
    assert ingest() == {"inserted": 1, "unchanged": 6}
    hopper("promote")
    # The vendor deletes a file.
    repository.publish(yaml_files(map(person, range(1, 6))) | wyoming)
    assert "lacks 1 member" in hopper("ingest", "openstates", "members").err
    hopper("promote")
    assert len(hopper.column(SITTING)) == 7
    assert ingest() == {"unchanged": 6}
    assert ingest() == {}
    hopper("promote")
    assert hopper.column(SITTING) == ["1", "2", "3", "4", "5", "9"]

    repository.publish(yaml_files([person(1)]) | wyoming)
    for expect in (0, 3):
        hopper("ingest", "openstates", "members")
        hopper("promote", "members", expect=expect)
        assert len(hopper.column(SITTING)) == 6
    hopper("promote", "members", "--force")
    assert hopper.column(SITTING) == ["1", "9"]


def test_committees_come_with_an_archive_that_the_first_release_has_seen(hopper, repository):
    repository.publish(yaml_files(map(person, (1, 2))) | committee_files(committee(1, "Judiciary")))
    hopper("ingest", "openstates", "people", "--state", "al")
    # As that release left it.
    hopper.db.execute("UPDATE vendor_stamps SET key = replace(key, ' and committees', '')")
    hopper.db.execute("UPDATE raw_ingest SET filter = 'fewer formats'; DELETE FROM committee_staging")
    hopper("ingest", "openstates", "people", "--state", "al")
    hopper("promote")
    assert hopper.column("SELECT role FROM committee_memberships ORDER BY 1") == ["chair", "member"]


def test_a_damaged_archive_fails_and_is_fetched_again(hopper, repository):
    repository.publish(yaml_files(map(person, range(1, 7))))
    repository.fail("tar.gz", Answer(repository.archive[:-150], headers={"ETag": repository.etag}), times=1)
    hopper("ingest", "openstates", "people", expect=1)
    assert hopper.count("staged_rosters") == 0
    hopper("ingest", "openstates", "people")
    assert hopper.count("member_staging") == 6


def test_the_csv_step_goes_on_past_a_state_that_fails(hopper, repository):
    result = hopper("ingest", "openstates", "people-csv", "--state", "ak,al", "--json", expect=1)
    assert result.counts("member") == {"inserted": 1}
    assert hopper.one("SELECT jurisdiction FROM staged_rosters") == "al"
