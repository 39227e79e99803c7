"""Small real inputs that once gave wrong answers, from the folder `cases` beside the corpus."""

import shutil

import pytest

from hopper.queries.legislators import list_legislators

pytestmark = pytest.mark.corpus

SITTING = "SELECT openstates_id FROM entities_legislators WHERE active ORDER BY 1"


@pytest.fixture
def cases(corpus):
    if not (folder := corpus.with_name("cases")).is_dir():
        pytest.skip("The folder `cases` is not beside the corpus.")
    return folder


def test_a_cut_roster_unseats_nobody(hopper, cases, tmp_path):
    hopper.load(cases / "files/rosters/whole")
    hopper("import", shutil.copy(cases / "files/rosters/cut/ky.csv", tmp_path))
    assert "lacks 27 sitting members" in hopper("promote").err
    assert len(hopper.column(SITTING)) == 138


def test_an_old_roster_with_a_new_file_time_changes_nothing(hopper, corpus, cases, tmp_path):
    hopper("import", corpus / "openstates/people-current.tar.gz", "--state", "KY")
    hopper("promote")
    sitting = hopper.column(SITTING)
    hopper.load(shutil.copy(cases / "files/rosters/of-march-2024/ky.csv", tmp_path))
    assert (hopper.column(SITTING), len(sitting)) == (sitting, 138)


def test_three_bad_bills_of_four_fail_the_import(hopper, cases):
    assert "3 of 4 bills" in hopper("import", cases / "files/three-of-four-bills-bad", expect=1).err


def test_a_party_is_that_of_the_day(hopper, cases):
    hopper.load(cases / "party-switch-van-drew/legislators-current.json")
    party_on = "SELECT party FROM people_offices WHERE %s::date <@ daterange(start_date, end_date)"
    assert [hopper.one(party_on, day) for day in ("2019-12-18", "2019-12-19")] == ["Democratic", "Republican"]


def test_a_stray_linkage_credits_no_gift(hopper, cases):
    hopper.load(*(path for path in (cases / "fec-wrong-linkage").iterdir() if path.name != "case.json"))
    assert hopper.one("SELECT sum(amount) FROM campaign_contributions") == 1000


def test_the_roster_sits_beside_guessed_terms(hopper, corpus):
    hopper("import", corpus / "legiscan/api/getBill_2023-03_later.tar.gz", "--state", "KY,SC")
    hopper("promote", "members")
    hopper("import", corpus / "openstates/people-current.tar.gz", "--state", "KY,SC")
    for today in ("2026-12-31", "2027-01-02"):
        hopper.env["HOPPER_TODAY"] = today
        hopper("promote", "members")
        seated = hopper.rows("SELECT jurisdiction, count(*) FROM entities_legislators WHERE active GROUP BY 1")
        assert dict(seated) == {"ky": 138, "sc": 170}


def test_senators_are_found_by_the_names_that_they_go_by(hopper, corpus):
    hopper.load(corpus / "congress-legislators/legislators-current.json")
    for typed, bioguide in {
        "Bernie Sanders": "S000033", "Chuck Schumer": "S000148", "Dick Durbin": "D000563", "Sen. McConnell": "M000355",
        "McConnell, Mitch": "M000355", "Ben Ray Lujan": "L000570",
    }.items():  # fmt: skip
        assert [each.slug[-7:].upper() for each in list_legislators(hopper.db, q=typed).items] == [bioguide]
