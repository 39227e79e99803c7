"""Open States' real people files. Sponsor linking is checked in tests/sources/openstates/test_corpus.py."""

import csv
import runpy

import pytest

from hopper.kinds.people.linking import load_directory
from hopper.kinds.people.names import Years
from hopper.legislatures import legislature
from hopper.records.seats import seats_in
from tests.conftest import ROOT

pytestmark = pytest.mark.corpus


@pytest.fixture(scope="module")
def loaded(new_module_hopper, corpus):
    hopper = new_module_hopper()
    hopper.load(corpus / "openstates" / "people-current.tar.gz", corpus / "openstates" / "people-us.tar.gz")
    return hopper


def test_everyone_loads_once(loaded):
    assert loaded.count("people") == loaded.count("entities_legislators") == 7_453
    assert loaded.column(
        "SELECT display_name FROM people JOIN entities_legislators ON slug = people_slug WHERE NOT active ORDER BY 1"
    ) == ["Doni Crawford", "Joe Schomacker"]
    assert loaded.count("people WHERE image IS NULL") == 436
    assert loaded.count("people WHERE jsonb_array_length(external_ids -> 'openstates') > 1") == 332
    query = "SELECT party, count(*) FROM entities_legislators WHERE jurisdiction = 'al' GROUP BY 1"
    assert dict(loaded.rows(query)) == {"Republican": 103, "Democratic": 37}


def test_every_district_is_known_and_within_its_seats(loaded):
    districts = loaded.rows(
        "SELECT count(*), jurisdiction, chamber, state, district FROM entities_legislators WHERE active "
        "GROUP BY 2, 3, 4, 5"
    )
    assert [seat for sitting, *seat in districts if sitting > (seats_in(*seat) or 0)] == []
    assert sum(sitting > 1 for sitting, *_ in districts) == 417
    by_state = {state: sum(row[0] for row in districts if row[1] == state) for state in ("nh", "ne")}
    assert by_state == {"nh": 415, "ne": 49}


def test_the_table_of_seats_agrees_with_the_vendors(corpus):
    with (corpus / "openstates" / "districts.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            chamber = "legislature" if legislature(row["state"]).is_unicameral else row["chamber"]
            assert seats_in(row["state"], chamber, row["state"], row["district"]) == int(row["seats"]), row


@pytest.mark.parametrize("state", ["co", "ga", "me", "ms", "ok", "pr", "wi"])
def test_names_as_states_with_no_bills_in_the_corpus_print_them(loaded, state):
    match_hidden_aliases = runpy.run_path(str(ROOT / "benchmarks" / "sponsor_links.py"))["match_hidden_aliases"]
    outcomes = match_hidden_aliases(load_directory(loaded.db, state).legislators, Years(2025, 2026))
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 0.9 * outcomes.total() > 0


@pytest.mark.parametrize("snapshots", [["2021-11-18"], ["2026-08-05", "2021-11-18"], ["2021-11-18", "2026-08-05"]])
def test_new_york_matches_older_files_too(hopper, corpus, snapshots):
    folder = corpus / "nyleg"
    hopper.env["HOPPER_TODAY"] = max(snapshots)
    hopper.load(folder / "raw")
    for day in snapshots:
        hopper.load(folder / "crosswalk" / f"openstates-ny-{day}.tar.gz")
    query = "SELECT external_ids -> 'nyleg_member', external_ids -> 'openstates' FROM people"
    found = {member: theirs or [] for ours, theirs in hopper.rows(query) for member in ours or ()}
    with (folder / "crosswalk" / "expected-2021.csv").open(encoding="utf-8") as file:
        assert [row for row in csv.DictReader(file) if row["openstates_id"] not in found[row["member_id"]]] == []
    assert hopper.count("people WHERE external_ids ? 'nyleg_member'") == 213
    assert hopper.count("entities_legislators WHERE active") == 213
