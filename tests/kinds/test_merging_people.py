"""A merge carries all that hangs on a person, and undoing it gives all of it back. Everyone is invented."""

import json

import pytest

from tests.builders import billstatus, bioguide, roster, write
from tests.fakes import fec

PAIR = f"bioguide:{bioguide(1)}", f"bioguide:{bioguide(2)}"
SCORES = """
    INSERT INTO legislator_scores (legislator_id, name, score, withheld, counts, basis, method_version)
    SELECT id, name, score, withheld, '{}', '{}', 1 FROM entities_legislators JOIN (VALUES
        ('1', 'ideology_score', NULL, 'too few'), ('1', 'effectiveness_score', 1.5, NULL),
        ('2', 'ideology_score', -0.5, NULL), ('2', 'effectiveness_score', 3, NULL), ('2', 'prism_score', 7, NULL)
    ) s (district, name, score, withheld) USING (district);
    UPDATE entities_legislators SET effectiveness_score = 1.5 WHERE district = '1';
    UPDATE entities_legislators SET ideology_score = -0.5, effectiveness_score = 3, prism_score = 7 WHERE district = '2'
"""


@pytest.fixture
def loaded(hopper, tmp_path):
    lines = fec.masters([1, 2]) | {"pas2": [fec.pas2(1, 100, to=1), fec.pas2(2, 2000, to=2)]}
    files = {f"{name}26.txt": fec.text_file(content) for name, content in lines.items()} | {
        "roster.json": roster(map(fec.member, (1, 2))),
        "1.xml": billstatus(1, sponsor=1, cosponsors=(2,)),
        "2.xml": billstatus(2, sponsor=2),
        "committees.json": json.dumps([{"type": "house", "name": "Examples", "thomas_id": "HSXX"}]).encode(),
        "seats.json": json.dumps({"HSXX": [{"bioguide": bioguide(n), "rank": n} for n in (1, 2)]}).encode(),
    }
    hopper.load(write(tmp_path / "in", files))
    hopper.db.execute(SCORES)
    hopper("refresh", "--force")
    return hopper


def held_by_legislators(hopper):
    """Found in the catalog, so that a table which is added later is compared too."""
    tables = hopper.column(
        "SELECT relname::text FROM pg_class c JOIN pg_attribute ON attrelid = c.oid "
        "WHERE attname = 'legislator_id' AND relkind IN ('r', 'm')"
    )
    return {name: sorted(hopper.column(f"SELECT t::text FROM {name} t")) for name in (*tables, "entities_legislators")}


def test_a_merge_carries_everything_and_its_undoing_gives_it_back(loaded):
    before = held_by_legislators(loaded)
    loaded("review", "merge", *PAIR)
    assert loaded.one("SELECT amount FROM mv_campaign_money") == 2100
    assert loaded.one("SELECT ideology_score, effectiveness_score FROM entities_legislators") == (-0.5, 1.5)
    loaded("review", "merge", *PAIR, "--undo")
    assert held_by_legislators(loaded) == before


def test_gifts_follow_while_newer_money_waits_in_staging(loaded, tmp_path):
    before = held_by_legislators(loaded)
    loaded("import", write(tmp_path / "later" / "pas226.txt", fec.text_file([fec.pas2(3, 5)])))
    loaded("review", "merge", *PAIR)
    assert loaded.one("SELECT amount FROM mv_campaign_money") == 2100
    loaded("review", "merge", *PAIR, "--undo")
    assert held_by_legislators(loaded) == before


def test_a_score_of_both_is_neithers_afterwards(loaded):
    loaded("review", "merge", *PAIR)
    loaded.db.execute("UPDATE legislator_scores SET score = 9, scored_at = now() WHERE name = 'effectiveness_score'")
    loaded.db.execute("UPDATE entities_legislators SET effectiveness_score = 9")
    loaded("review", "merge", *PAIR, "--undo")
    assert loaded.column("SELECT effectiveness_score FROM entities_legislators ORDER BY district") == [None, 3]
