"""Real rolls and sponsors. `benchmarks/voter_links.py` measures all 32 legislatures, which would take minutes here."""

import json
import re
import tarfile

import pytest

from benchmarks.voter_links import VOTES, share_linked
from hopper.db.connection import rows

pytestmark = pytest.mark.corpus

STATES = ("ga", "id", "ky", "ri")
CAST = (
    "votes v JOIN roll_calls r ON r.id = roll_call_id JOIN entities_bills b ON b.id = r.bill_id "
    "LEFT JOIN entities_legislators l ON l.id = legislator_id LEFT JOIN people ON slug = people_slug"
)


def extracted(folder, pattern, *archives):
    for path in archives:
        with tarfile.open(path) as archive:
            archive.extractall(folder, [entry for entry in archive if re.search(pattern, entry.name)], filter="data")
    return folder


def load(hopper, *paths):
    hopper("import", *paths)
    hopper("promote", "--skip-refresh")
    hopper.db.execute("ANALYZE")


@pytest.fixture(scope="module")
def nation(new_module_hopper, corpus, tmp_path_factory):
    hopper = new_module_hopper()
    archives = corpus / "openstates/people-current.tar.gz", *corpus.glob("*/people-retired.tar.gz")
    people = extracted(tmp_path_factory.mktemp("people"), f"/({'|'.join(STATES)})/", *archives)
    load(hopper, people, *(corpus / f"nation/{state}.tar.xz" for state in STATES))
    return hopper


def voters(hopper, state, name, condition="true"):
    named = f"b.jurisdiction = %s AND v.name = %s AND {condition}"
    return dict(hopper.rows(f"SELECT display_name, count(*) FROM {CAST} WHERE {named} GROUP BY 1", state, name))


def test_the_four_hardest_states_are_linked(nation):
    shares = {state["jurisdiction"]: share_linked(state) for state in rows(nation.db, VOTES)}
    assert shares.keys() == set(STATES)
    assert min(shares.values()) > 0.99


def test_no_roll_has_more_names_than_its_chamber_has_seats(nation):
    largest = nation.rows(
        f"SELECT jurisdiction, chamber, max(count) FROM (SELECT b.jurisdiction, r.chamber, count(*) FROM {CAST} "
        "GROUP BY 1, 2, r.id) t WHERE chamber = 'upper' GROUP BY 1, 2 ORDER BY 1"
    )
    assert [names for *_, names in largest] == [55, 35, 38, 38]


def test_presiding_officers(nation):
    assert voters(nation, "id", "Mr. Speaker") == {"Mike Moyle": 461}
    assert voters(nation, "ri", "Madam President") == {"Val Lawson": 470}
    # Rhode Island's House changed its Speaker in May 2026.
    assert voters(nation, "ri", "Mr. Speaker", "vote_date < '2026-05-01'").keys() == {"Joe Shekarchi"}
    assert voters(nation, "ri", "Mr. Speaker", "vote_date >= '2026-06-01'").keys() == {"Chris Blazejewski"}


def test_namesakes(nation):
    assert voters(nation, "id", "Crane") == {"Brent Crane": 396, "Jaron Crane": 396, None: 130}
    assert voters(nation, "ky", "Lewis").keys() == {"Chris Lewis"}
    # Georgia prints the district beside each name.
    on_hb_82 = "identifier = 'HB 82' AND motion LIKE 'House Vote #14 %%' AND option = "
    assert voters(nation, "ga", "JONES", on_hb_82 + "'yes'").keys() == {"Todd Jones", "Jan Jones"}
    assert voters(nation, "ga", "JONES", on_hb_82 + "'no'").keys() == {"Sheila Jones", "Nissa Jones"}


def test_kentucky_from_two_sources(nation, corpus):
    webb = f"SELECT DISTINCT v.party FROM {CAST} WHERE display_name = 'Robin Webb'"
    assert nation.column(webb) == [None]
    yeas_and_nays = f"SELECT r.id, slug, option FROM {CAST} WHERE b.jurisdiction = 'ky' AND option IN ('yes', 'no')"
    by_name = set(nation.rows(yeas_and_nays))
    load(nation, corpus / "legiscan/json/KY_2025.tar.gz")
    # LegiScan's votes come with ids, and mostly take the place of those linked by name.
    assert by_name <= set(nation.rows(yeas_and_nays))
    assert nation.count("roll_calls WHERE source = 'legiscan'") == 701
    assert nation.column(webb) == ["Democratic"]
    assert nation.column("SELECT DISTINCT party FROM bill_sponsorships WHERE name = 'Robin Webb'") == ["Democratic"]
    of_kentucky = "JOIN entities_bills b ON b.id = bill_id WHERE jurisdiction = 'ky'"
    # LegiScan lacks three veto overrides. On HR 2 it has one more yea, which makes no second vote.
    assert nation.count("roll_calls WHERE jurisdiction = 'ky'") == 704
    assert (
        nation.count(f"bill_source_ids i {of_kentucky} AND i.source = 'legiscan' AND b.source = 'openstates'") == 1_441
    )


def test_congress_from_legiscan(hopper, corpus, tmp_path):
    """H.R. 1 passed the House by 215 to 214, with Andy Harris present, and two members not voting."""
    dataset = extracted(
        tmp_path, r"/(people/.*|bill/HB1\.json|vote/1576303\.json)", corpus / "legiscan/json/US_119.tar.gz"
    )
    load(hopper, corpus / "congress-legislators/legislators-current.json", dataset)
    assert dict(hopper.rows("SELECT option, count(*) FROM votes GROUP BY 1")) == {
        "yes": 215, "no": 214, "present": 1, "not voting": 2,
    }  # fmt: skip
    assert hopper.one(f"SELECT display_name, complete FROM {CAST} WHERE option = 'present'") == ("Andy Harris", True)
    assert hopper.one(f"SELECT v.party, l.party FROM {CAST} WHERE family_name = 'Kiley'") == (
        "Republican",
        "Independent",
    )


@pytest.mark.parametrize("name", ["ia-two-word-surname-votes-twice", "nj-roll-listed-twice"])
def test_a_case_gives_its_answer(hopper, corpus, name):
    folder = corpus.with_name("cases") / name
    case = json.loads((folder / "case.json").read_text())
    load(hopper, *(folder / file for file in case["import"]))
    assert [list(map(str, row)) for row in hopper.rows(case["query"])] == case["expect"]
    assert hopper.count("votes WHERE legislator_id IS NULL") == hopper.count("roll_calls WHERE NOT complete") == 0
