"""Real scraper output of twelve legislatures, against the known answers in the corpus's README."""

import runpy
from datetime import date

import pytest

from benchmarks.voter_links import OTHER_LEADS
from hopper.db.connection import rows
from tests.conftest import ROOT

pytestmark = pytest.mark.corpus

#: By archive: bills, those with an abstract, and actions.
KNOWN = {
    "al-2026rs": (1_507, 1_507, 14_663),
    "dc-26": (1_183, 0, 7_325),
    "il-104th": (8_648, 8_648, 92_480),
    "ky-2025RS": (1_441, 1_413, 9_957),
    "md-2026": (2_677, 0, 21_597),
    "ne-109": (1_847, 0, 18_185),
    "nh-2026": (1_387, 0, 15_358),
    "ny-2025-2026": (19_407, 17_286, 50_573),
    "oh-136": (2_500, 2_500, 6_095),
    "ri-2026": (3_011, 2_597, 14_325),
    "sc-2025-2026": (4_019, 4_019, 18_520),
    "tx-892": (692, 0, 4_560),
}


@pytest.fixture(scope="module")
def loaded(new_module_hopper, corpus):
    """Everyone and every archive. New York is excluded at first, and what that gave is noted on the way."""
    hopper = new_module_hopper()
    folder = corpus / "openstates"
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "NY"
    hopper("import", folder / "people-current.tar.gz", folder / "people-retired.tar.gz")
    hopper.imported = hopper("import", *(folder / "scrape" / f"{name}.tar.gz" for name in KNOWN), "--json")
    hopper.without_new_york = hopper("promote", "--skip-refresh", "--json")
    hopper.new_york_while_excluded = {
        table: hopper.count(f"{table} WHERE jurisdiction = 'ny'")
        for table in ("openstates_bill_staging", "entities_bills", "entities_legislators")
    }
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = ""
    hopper.with_new_york = hopper("promote", "--skip-refresh", "--json")
    return hopper


@pytest.mark.parametrize("archive", KNOWN)
def test_an_archive_gives_its_known_bills_and_actions(loaded, archive):
    found = loaded.one(
        "SELECT count(*), count(source_summary), sum((SELECT count(*) FROM bill_actions WHERE bill_id = b.id)) "
        "FROM entities_bills b WHERE jurisdiction = %s AND session = %s",
        *archive.split("-", 1),
    )
    assert found == KNOWN[archive]


def test_every_file_is_accounted_for(loaded):
    bills = loaded.imported.counts("bill")
    assert sum(bills.values()) == 53_924
    assert bills["inserted"] == sum(known[0] for known in KNOWN.values())
    [outcome] = loaded.imported.json
    assert (outcome["quarantined"], outcome["warnings"]) == (0, [])


def test_an_excluded_state_is_staged_and_not_promoted(loaded):
    assert loaded.new_york_while_excluded == {
        "openstates_bill_staging": 19_407,
        "entities_bills": 0,
        "entities_legislators": 0,
    }
    assert loaded.without_new_york.counts("bill")["skipped"] == 19_407
    assert "exclusion list" in loaded.without_new_york.out


def test_taking_a_state_off_the_list_promotes_it_with_no_new_ingest(loaded):
    assert loaded.with_new_york.counts("bill") == {"inserted": 19_407}


def test_alabama_hb_1(loaded):
    id_, *facts = loaded.one(
        "SELECT id, introduced_date, last_action_date, chamber FROM entities_bills "
        "WHERE jurisdiction = 'al' AND identifier = 'HB 1'"
    )
    assert facts == [date(2025, 6, 25), date(2026, 3, 11), "lower"]
    days = loaded.column("SELECT action_date FROM bill_actions WHERE bill_id = %s ORDER BY position", id_)
    assert (len(days), days) == (13, sorted(days))


def test_the_roll_calls_of_dc(loaded):
    assert loaded.imported.counts("roll_call") == {"inserted": 813}
    assert loaded.count("roll_calls") == 813


def test_alabama_from_one_day_to_the_next(hopper, corpus):
    folder = corpus / "openstates" / "scrape"
    first, second = (
        hopper("import", folder / f"al-2026rs-asof-2026-03-0{day}.tar.gz", "--json").counts("bill") for day in (3, 4)
    )
    assert first == {"inserted": 1_111}
    assert second == {"inserted": 54, "updated": 112, "unchanged": 999}


def test_sponsor_linking_equals_or_beats_the_vendors_matcher(loaded, corpus):
    compare = runpy.run_path(str(ROOT / "benchmarks" / "sponsor_links.py"))["compare"]
    counts, differences = compare(loaded.db, corpus / "openstates" / "sponsor-matches.csv")
    # Kentucky's bills name no sponsor.
    assert counts.keys() == {archive[:2] for archive in KNOWN} - {"ky"}
    assert {state: c["both"] for state, c in counts.items()} == {state: c["theirs"] for state, c in counts.items()}
    assert differences == {}
    assert counts["al"]["ours"] == counts["al"]["named"] == 1_507


def test_the_lead_sponsor_is_the_sources(loaded):
    assert [bill for bill in rows(loaded.db, OTHER_LEADS) if not bill["in_other_chamber"]] == []
    leads = loaded.rows(
        "SELECT identifier, name FROM bill_sponsorships JOIN entities_bills b ON b.id = bill_id "
        "WHERE jurisdiction = 'tx' AND identifier IN ('HB 4', 'HB 7', 'SB 8') AND position = 1"
    )
    assert dict(leads) == {"HB 4": "Hunter", "HB 7": "Leach", "SB 8": "Middleton"}


def test_only_what_is_really_in_doubt_is_left_for_review(loaded):
    names = loaded("review", "--json").json["names"]
    assert {(entry["jurisdiction"], entry["name"]) for entry in names if not entry["candidates"]} == {
        ("md", "President"),
        ("md", "Speaker"),
    }
