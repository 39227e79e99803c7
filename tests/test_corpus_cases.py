"""Small real inputs that once gave wrong answers, from the folder `cases` beside the corpus."""

import shutil

import pytest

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
