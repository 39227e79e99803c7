"""Who sits in Congress, from rosters as people really bring them. All fixtures are constructed."""

import json
import os
from datetime import UTC, datetime

import pytest

from tests.builders import bills, bioguide, person, roster, write
from tests.fakes.govinfo import FakeLegislators

HEADER = "last_name,first_name,type,state,district,senate_class,party,phone,bioguide_id,govtrack_id\n"


def csv_roster(numbers, phone="202-555-0100", id_ending=""):
    rows = (
        f"Member{n},Sample,rep,CA,{n},,Independent,{phone},{bioguide(n)},{900_000 + n}{id_ending}\n" for n in numbers
    )
    return (HEADER + "".join(rows)).encode()


@pytest.fixture
def saved(tmp_path):
    """Writes a file as saved on that day of July 2026."""

    def save(day, body):
        path = write(tmp_path / f"saved-{day}", body)
        os.utime(path, (datetime(2026, 7, day, tzinfo=UTC).timestamp(),) * 2)
        return path

    return save


def sitting(hopper):
    return hopper.count("entities_legislators WHERE active")


def test_a_departure_takes_two_rosters_of_later_dates(hopper, saved):
    def newcomer(number):
        return person(number, start=f"2026-01-{number}")

    hopper.load(saved(1, roster(range(1, 11))))
    for day in (2, 3):
        hopper.load(saved(day, roster([*range(1, 10), newcomer(11)]) + b" " * day))
        assert sitting(hopper) == 11
    hopper.load(saved(4, roster([*range(1, 10), newcomer(11), newcomer(12)])))
    assert hopper.column("SELECT district FROM entities_legislators WHERE NOT active") == ["10"]


def test_an_excerpt_unseats_nobody_and_is_reported(hopper, saved):
    whole = saved(1, roster(range(1, 11)))
    hopper.load(whole)
    assert "lacks 9 members" in hopper("import", saved(2, roster([1]))).err
    assert "lacks 9 sitting members" in hopper("promote").err
    assert (sitting(hopper), "lacks 9 sitting members" in hopper("check").err) == (10, True)
    hopper("import", whole, "--full")
    assert hopper("promote").err.count("lacks") == 0


def test_one_chambers_extract_unseats_nobody_in_the_other(hopper, saved):
    hopper.load(saved(1, roster([*range(1, 101), person(200, type="sen")])))
    hopper.load(saved(2, roster(range(1, 101))))
    assert sitting(hopper) == 101


def test_a_current_csv_outweighs_a_roster_of_years_ago(hopper, saved):
    old = roster([person(number, "2021-01-03", "2023-01-03") for number in (1, 2)])
    hopper.load(saved(2, old), saved(1, csv_roster([2, 3])))
    assert hopper.column("SELECT district FROM entities_legislators WHERE active ORDER BY 1") == ["2", "3"]
    after_the_old_term = "SELECT dates_approximate FROM people_offices WHERE start_date = '2023-01-03'"
    assert hopper.column(after_the_old_term) == [True]


@pytest.mark.parametrize(
    "body",
    [csv_roster([*range(1, 101), 7]), csv_roster(range(1, 101), phone=""), csv_roster(range(1, 101), id_ending=".0")],
    ids=["a repeated row", "no phones", "ids as decimals"],
)
def test_a_worked_on_csv_gives_the_same_members(hopper, saved, body):
    hopper.load(saved(1, body))
    assert sitting(hopper) == 100
    assert hopper.count("people WHERE external_ids -> 'govtrack' = '[\"900007\"]'") == 1


@pytest.mark.parametrize("body", [csv_roster(range(1, 60))[:-20], b'{"HSXX": [{"bioguide": "X000001", "ra'])
def test_a_cut_off_list_fails_even_among_many_good_files(hopper, tmp_path, body):
    assert "cut off" in hopper("import", write(tmp_path, bills(range(1, 40)) | {"list": body}), expect=1).err


def test_a_mended_roster_closes_its_letters(hopper, saved):
    hopper("import", saved(1, roster([1, person(2) | {"id": {}}])), expect=1)
    hopper("import", saved(1, roster([1, 2])))
    assert hopper("failures", "--json").json == []


def test_committees_follow_the_newest_lists(hopper, saved):
    def committees(name, **more):
        return json.dumps(
            [{"type": "house", "name": name, "thomas_id": code} | more for code in ("HSAA", "HSBB")]
        ).encode()

    def seats(*codes):
        return json.dumps({code: [{"bioguide": bioguide(1), "title": "Chair"}] for code in codes}).encode()

    hopper.load(saved(1, roster([1])), saved(2, committees("Examples")), saved(3, seats("HSAA", "HSBB")))
    assert hopper.count("committee_memberships WHERE role = 'Chair'") == 2
    hopper.load(saved(4, seats("HSAA")), saved(5, committees("Old name", congresses=[93])))
    assert hopper.count("committee_memberships") == 2
    with FakeLegislators([1]) as vendor:
        hopper.point("federal", "legislators", vendor.url)
        vendor.files["committee-membership-current.json"] = seats("HSAA")
        vendor.files["committees-current.json"] = committees("Examples")
        hopper("ingest", "federal", "rosters")
    hopper("promote")
    assert hopper.column("SELECT committee_id FROM committee_memberships") == ["us-HSAA"]
    assert hopper.column("SELECT DISTINCT name FROM committees") == ["Examples"]
