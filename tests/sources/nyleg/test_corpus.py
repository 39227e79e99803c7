"""New York's real data: the 2021 rosters as the API sent them, and the session's bills, reconstructed."""

import csv
import json

import pytest

from tests.fakes.nyleg import ReconstructedSession

pytestmark = pytest.mark.corpus

LINKED = "bill_sponsorships s JOIN entities_bills b ON b.id = s.bill_id WHERE measure = 'bill' AND is_person"


@pytest.fixture(scope="module")
def rosters(corpus):
    return sorted((corpus / "nyleg" / "raw").glob("*.json"))


@pytest.fixture(scope="module")
def session_2021(corpus, rosters, new_module_hopper):
    """The vendor's roster stays as it was in November 2021, so it never lists the eight who came later."""
    members = [member for path in rosters for member in json.loads(path.read_bytes())["result"]["items"]]
    archive = corpus / "nyleg" / "derived" / "session-2021.tar.gz"
    hopper = new_module_hopper()
    with ReconstructedSession(archive, members) as vendor:
        vendor.serve(hopper)
        for step in ("members", "lists"):
            hopper("ingest", "nyleg", step, "--session-year", 2021)
        # All 20,708 details would take minutes. These are the ones that the known answers rest on.
        wanted = [f"--bill={number}-2021" for number in ("A108", "A7392", *vendor.with_unlisted_sponsors)]
        hopper("ingest", "nyleg", "details", *wanted)
    hopper("promote", "--no-fetch-detail")
    return hopper


def test_the_whole_session_loads(session_2021):
    hopper = session_2021
    assert dict(hopper.rows("SELECT chamber, count(*) FROM entities_bills WHERE measure = 'bill' GROUP BY 1")) == {
        "upper": 9_314,
        "lower": 10_322,
    }
    assert hopper.count("entities_bills") == hopper.one("SELECT total FROM vendor_counts WHERE kind = 'bill'") == 20_708
    assert hopper.count("bill_actions JOIN entities_bills ON id = bill_id WHERE measure = 'bill'") == 90_995
    assert hopper.count("scrape_failures") == 0


def test_every_sponsor_resolves_the_late_ones_too(session_2021):
    hopper = session_2021
    assert hopper.count(f"{LINKED} AND legislator_id IS NULL") == 0
    assert hopper.count(f"{LINKED} AND role = 'primary'") == 19_636 - 57
    assert hopper.count(f"{LINKED} AND identifier = 'A 108'") == 111
    late = [f"nyleg_member:{member_id}" for member_id in range(1503, 1511)]
    assert hopper.one(
        f"SELECT count(*), count(DISTINCT bill_id) FROM {LINKED} AND legislator_id IN "
        "(SELECT id FROM entities_legislators JOIN person_keys USING (people_slug) WHERE key = ANY(%s))",
        late,
    ) == (898, 753)


def test_statuses_agree_with_the_vendors(session_2021):
    query = "SELECT own_status, count(*) FROM entities_bills WHERE measure = 'bill' GROUP BY 1"
    statuses = dict(session_2021.rows(query))
    # 1,674 signed, and one pocket approval.
    assert [statuses[status] for status in ("ENACTED", "VETOED", "WITHDRAWN", "FAILED")] == [1_675, 221, 527, 8]


def test_s7058_shows_the_outcome_of_a7392_which_the_senate_passed_in_its_place(session_2021):
    assert session_2021.one(
        "SELECT status, own_status, substituted_by FROM entities_bills WHERE nyleg_bill_id = 'S7058-2021'"
    ) == ("ENACTED", "REPORTED", "A 7392")
    assert session_2021.one(
        "SELECT motion, yes_count + no_count + other_count, count(legislator_id) FROM roll_calls r "
        "JOIN entities_bills b ON b.id = bill_id JOIN votes ON roll_call_id = r.id "
        "WHERE identifier = 'A 7392' GROUP BY 1, 2"
    ) == ("Floor Vote", 63, 63)


@pytest.fixture(scope="module")
def open_states(corpus):
    return corpus / "nyleg" / "crosswalk" / "openstates-ny-2026-08-05.tar.gz"


@pytest.fixture(scope="module")
def expected_matches(corpus):
    with (corpus / "nyleg" / "crosswalk" / "expected-2021.csv").open(encoding="utf-8") as file:
        return {row["member_id"]: row["openstates_id"] for row in csv.DictReader(file)}


def matches(hopper):
    query = "SELECT external_ids -> 'nyleg_member', external_ids -> 'openstates' FROM people WHERE NOT hidden"
    return {member_id: theirs or [] for ours, theirs in hopper.rows(query) for member_id in ours or ()}


def assert_matched(hopper, expected_matches):
    found = matches(hopper)
    assert len(found) == hopper.count("people WHERE NOT hidden AND external_ids ? 'nyleg_member'") == 213
    assert {member_id for member_id, theirs in expected_matches.items() if theirs not in found[member_id]} == set()
    supplied = "SELECT count(supplement_json -> 'party'), count(supplement_json -> 'image') FROM nyleg_member_staging"
    assert hopper.one(supplied) == (213, 212)


def test_the_members_of_2021_match_open_states_in_either_order(new_hopper, rosters, open_states, expected_matches):
    one, other = new_hopper(), new_hopper()
    for hopper, loads in ((one, [rosters, [open_states]]), (other, [[open_states], rosters])):
        for paths in loads:
            hopper.load(*paths)
        assert_matched(hopper, expected_matches)
        assert hopper.count("people WHERE NOT hidden AND NOT external_ids ? 'openstates'") == 0
        assert hopper.count("entities_legislators WHERE active") == 213
    assert one.content() == other.content()


def test_open_states_gives_party_and_photo_even_when_excluded(hopper, rosters, open_states, expected_matches):
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "NY"
    hopper.load(*rosters)
    assert hopper.one("SELECT count(party), count(image) FROM mv_legislator_profiles") == (0, 213 - 92)
    hopper.load(open_states)
    assert_matched(hopper, expected_matches)
    people, with_party, with_photo = hopper.one(
        "SELECT count(*), count(party), count(image) FROM mv_legislator_profiles"
    )
    assert (people, with_party) == (213, 213)
    assert with_photo >= 212
