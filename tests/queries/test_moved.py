import csv
import io

import pytest

from tests.reading import FORMULA, client_of, load, numbers


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    return load(new_module_hopper())


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--since 2025-01-01", [2, 1, 4]),
        ("--since 2025-05-01 --until 2025-05-01", [4, 1]),
        ("--since 2025-06-11", []),
        ("--until 2025-06-12 --state us", [2, 1]),
        ("--since 2025-01-01 --topic housing", [1, 4]),
        ("--since 2025-01-01 --topic commerce --milestone passed", [2, 1]),
        ("--since 2025-01-01 --state tx", []),
    ],
)
def test_bills_are_found_by_the_date_of_the_milestone(loaded, flags, expected):
    assert numbers(loaded("moved", "--json", *flags.split()).json["items"]) == expected


def test_the_table_names_the_sponsors_and_says_how_fresh_it_is(loaded):
    result = loaded("moved", "--since", "2025-06-01", "--topic", "housing")
    assert "US HR 1  passed      Passed one chamber  Sample Member1 (Independent)  Tenant Protection Act" in result.out
    assert "1 bill moved from 2025-06-01" in result.err
    assert "the newest action is of 2025-09-01" in result.err
    assert "--since" in loaded("moved", "--since", "June", expect=2).err


def test_the_api_pages_and_gives_the_same_csv(loaded):
    printed = loaded("moved", "--since", "2025-01-01", "--csv").out
    with client_of(loaded) as client:
        assert client.get("/api/moved.csv?since=2025-01-01").content.decode("utf-8-sig") == printed
        first = client.get("/api/moved?since=2025-01-01&limit=1").json()
        rest = client.get(f"/api/moved?since=2025-01-01&cursor={first['next_cursor']}").json()
        assert first["total"] == rest["total"] == 1 + len(rest["items"])
    assert numbers(first["items"] + rest["items"]) == [2, 1, 4]
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert (rows[1]["milestones"], rows[1]["cosponsors"]) == ("REPORTED; PASSED", "Sample Member2 (Independent)")
    assert rows[2]["title"] == f"'{FORMULA}"
