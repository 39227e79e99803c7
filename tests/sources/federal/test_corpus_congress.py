"""The 117th Congress, from the real files."""

import re
import tarfile

import pytest

from benchmarks import search_titles
from benchmarks.ideology import correlations
from tests.builders import write

pytestmark = pytest.mark.corpus


def members_of(archive):
    with tarfile.open(archive) as opened:
        for member in opened:
            if member.isfile():
                yield member.name, opened.extractfile(member).read()


@pytest.fixture(scope="module")
def congress(new_module_hopper, corpus):
    """Loaded with the June 2026 roster alone, and then with the other rosters."""
    hopper = new_module_hopper()
    hopper.env["HOPPER_TODAY"] = "2026-12-25"
    hopper.load(corpus / "congress-legislators/legislators-current.json", corpus / "govinfo/billstatus-117.tar.gz")
    hopper.first_check = hopper("check").err
    hopper.load(corpus / "congress-legislators")
    return hopper


def test_the_known_answers(congress):
    count = congress.count
    assert count("entities_bills") == count("scoring_queue WHERE status = 'pending'") == 17_817
    assert count("bill_actions") == 83_751
    assert count("bill_sponsorships WHERE role = 'primary' AND legislator_id IS NOT NULL") == 17_806
    assert count("bill_sponsorships WHERE role = 'cosponsor' AND legislator_id IS NOT NULL") == 212_872
    assert count("bill_sponsorships WHERE withdrawn_date IS NOT NULL") == 78
    assert count("entities_bills WHERE source_summary IS NOT NULL") == 15_281
    assert (count("people"), count("entities_legislators WHERE active")) == (12_767, 537)
    assert count("entities_bills WHERE prism_score IS NOT NULL OR prism_summary IS NOT NULL") == 0
    assert (count("committees"), count("committee_memberships")) == (230, 3879)
    referrals = "SELECT count(committee_id), count(DISTINCT bill_id) FROM bill_committees WHERE NOT is_subcommittee"
    assert congress.one(referrals) == (22_301, 17_226)
    assert [count("bill_documents WHERE kind = %s", kind) for kind in ("amendment", "fiscal_note")] == [2_906, 1_165]
    titled = "SELECT identifier FROM bill_titles t JOIN entities_bills ON id = bill_id WHERE t.title = %s"
    assert "HR 4346" in congress.column(titled, "CHIPS Act of 2022")
    laws = congress.column(
        "SELECT status FROM entities_bills JOIN federal_bill_staging USING (identifier) WHERE detail_json ? 'laws'"
    )
    assert laws == ["ENACTED"] * 329


def test_a_sponsor_has_the_party_of_the_day(congress):
    """Kyrsten Sinema left her party in the last month of this Congress, whose records all call her a Democrat."""
    assert congress.rows(
        "SELECT DISTINCT s.party, l.party FROM bill_sponsorships s JOIN entities_legislators l ON l.id = legislator_id "
        "WHERE bioguide_id = 'S001191'"
    ) == [("Democratic", "Independent")]


def test_coverage_warns_until_the_former_members_arrive(congress):
    assert "71% of bills have a resolved sponsor (12,665 of 17,806)" in congress.first_check
    assert congress("check").err == ""


def test_older_rosters_beside_the_newest_lack_nobody(new_hopper, corpus):
    rosters = sorted((corpus / "congress-legislators").glob("legislators-current*.yaml.gz"))
    assert len(rosters) == 3
    assert "lacks" not in new_hopper()("import", *rosters).err


def test_ideology_follows_dw_nominate(congress, corpus):
    congress("score", "legislators")
    found = correlations(congress.db, sorted((corpus / "fec/voteview").glob("*.csv")))
    for (chamber, group), (members, r) in found.items():
        assert r >= (0.95 if group == "all" else 0.6), (chamber, group)
        assert members >= (200 if chamber == "lower" else 45)


def test_the_same_files_write_nothing_and_moved_stamps_only_settle_outcomes(congress, corpus, tmp_path):
    before = congress.row_versions()
    archive = corpus / "govinfo/billstatus-117.tar.gz"
    stamp = re.compile(rb"(<updateDate(?:IncludingText)?>)[^<]+")
    moved = {
        name: stamp.sub(rb"\g<1>2026-01-01T00:00:00Z", body)
        for name, body in members_of(archive)
        if name.endswith("77.xml")
    }
    again = congress("import", corpus / "congress-legislators", archive, "--json")
    assert again.counts("bill") == {"unchanged": 17_817}
    congress("promote")
    assert congress.row_versions() == before

    assert congress("import", write(tmp_path, moved), "--json").counts("bill") == {"unchanged": len(moved)}
    congress("promote")
    written = {table for table, version in congress.row_versions().items() if version != before[table]}
    assert written == {"bills_listed", "bills_detailed", "session_totals", "sponsor_totals"}
    # Only these have been seen since the Congress ended.
    assert congress.column("SELECT DISTINCT right(identifier, 2) FROM mv_bills_list WHERE expired") == ["77"]


def test_the_variants_end_the_same_before_or_after_the_archive(new_hopper, corpus, tmp_path):
    variants = corpus / "govinfo/billstatus-variants.tar.gz"
    names = {name.rpartition("/")[2] for name, _ in members_of(variants)}
    archive = members_of(corpus / "govinfo/billstatus-117.tar.gz")
    newer = write(tmp_path, {name: body for name, body in archive if name.rpartition("/")[2] in names})
    roster = corpus / "congress-legislators/legislators-current-2022-12-22.yaml.gz"
    after, before = new_hopper(), new_hopper()
    assert after.load(roster, newer).counts("bill") == {"inserted": 8}
    assert after.load(variants).counts("bill") == {"inserted": 12}
    before.load(roster, variants)
    before("import", newer)
    before("promote")
    assert before.content() == after.content()


def test_a_laws_short_title_finds_it_first(congress):
    for form in ("as published", "without its year"):
        asked, missed = search_titles.measure(congress.db, 117, form)
        assert asked > 200 and len(missed) <= 0.05 * asked, missed
    for typed, number in (("CHIPS Act", "HR 4346"), ("Infaltion Reduction Act", "HR 5376")):
        assert congress("search", typed, "--json").json["items"][0]["identifier"] == number
