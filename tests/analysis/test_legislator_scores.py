"""Legislator scores, on constructed chambers."""

import random
from statistics import correlation, fmean

import pytest

from hopper.analysis.legislator_scores.chambers import Bill, Chamber
from hopper.analysis.legislator_scores.donors import donor_alignment, donor_leans
from hopper.analysis.legislator_scores.ideology import ideology
from hopper.analysis.legislator_scores.sponsorship import bipartisanship, effectiveness, lean_of_bills
from tests import people_files
from tests.builders import INTRODUCED, PASSED, billstatus, bioguide, person, roster, write
from tests.fakes import openstates


def bill(*signers, stage=0, is_policy=True, origin="lower", parties=None):
    return Bill(origin, is_policy, stage, list(signers[:1]), list(signers[1:]), parties or {})


def chamber(parties, bills, homes=None):
    return Chamber("lower", ["2026"], dict(enumerate(parties)), bills, dict(enumerate(homes or ["AL"] * len(parties))))


def spatial_bills(members, count, seed=0):
    """Members sit on a line in the order of their ids, and sign the bills of those near them."""
    chance = random.Random(seed)
    signers = (
        [
            lead,
            *(id_ for id_ in range(members) if id_ != lead and chance.random() > 3 * abs(id_ - lead) / members + 0.4),
        ]
        for lead in (chance.randrange(members) for _ in range(count))
    )
    return [bill(*each) for each in signers]


def scores(findings):
    return {id_: finding.score for id_, finding in findings.items() if finding.score is not None}


def follows_the_line(findings, ids):
    return correlation([findings[id_].score for id_ in ids], ids)


@pytest.mark.parametrize("left", ["Democratic", "Democratic-Farmer-Labor", "Democratic/Working Families"])
def test_ideology_orders_members_within_each_party_and_places_an_independent(left):
    found = ideology(chamber(["Independent"] + [left] * 19 + ["Republican"] * 20, spatial_bills(40, 600)), {})
    assert min(follows_the_line(found, range(*ids)) for ids in ((40,), (20,), (20, 40))) > 0.9
    assert found[0].score < -1 < 1 < found[39].score


def test_ideology_is_not_drawn_to_a_stronger_division_or_to_tributes():
    chance = random.Random(0)
    regions = [bill(*chance.sample(range(start, 40, 2), 4)) for start in (0, 1) for _ in range(1000)]
    tributes = [bill(*range(40), is_policy=False)] * 500
    found = ideology(
        chamber(["Democratic"] * 20 + ["Republican"] * 20, spatial_bills(40, 900) + regions + tributes), {}
    )
    assert follows_the_line(found, range(40)) > 0.9


def test_a_states_local_bills_do_not_pull_its_members_together():
    parties, bills = ["Democratic"] * 20 + ["Republican"] * 20, spatial_bills(40, 600) + [bill(0, 39)] * 100
    together, apart = (ideology(chamber(parties, bills, homes), {}) for homes in (None, ["TX", *range(38), "TX"]))
    assert apart[0].score < -1 < together[0].score


def test_the_same_company_on_fewer_bills_is_less_extreme():
    bills = spatial_bills(40, 600) + [bill(40, 0)] * 10 + [bill(41, 0)] * 60
    found = scores(ideology(chamber(["Democratic"] * 20 + ["Republican"] * 20 + ["Democratic"] * 2, bills), {}))
    assert found[41] + 0.1 < found[40] < fmean(found[id_] for id_ in range(20))


def test_a_non_partisan_chamber_is_oriented_by_scored_bills_or_not_at_all():
    members = chamber(["Nonpartisan"] * 36 + ["Democratic", "Republican"] * 2, spatial_bills(40, 600))
    assert {"known party or by scored" in finding.withheld for finding in ideology(members, {}).values()} == {True}
    found = ideology(members, {id_: -30 if id_ > 20 else -10 for id_ in range(40)})
    assert follows_the_line(found, range(40)) < -0.9
    assert found[0].basis == {"oriented_by": "scored bills"}
    assert not scores(bipartisanship(chamber(["Nonpartisan"] * 40, members.bills)))


def test_ideology_is_withheld_without_evidence():
    parties, chance = ["Democratic"] * 20 + ["Republican"] * 22, random.Random(0)
    at_random = ideology(chamber(parties, [bill(*chance.sample(range(42), 5)) for _ in range(600)]), {})
    assert {finding.withheld for finding in at_random.values()} == {
        "in the bills held, who signs with whom does not follow left and right"
    }
    assert not scores(ideology(chamber(parties, [bill(id_) for id_ in range(42)] * 20), {}))
    found = ideology(chamber([*parties, *parties], spatial_bills(40, 600) + [bill(40, n) for n in range(41, 84)]), {})
    assert set(scores(found)) == set(range(40))
    assert (found[41].counts, found[40].withheld) == (
        {"bills_shared": 1},
        "signs only with members who cannot be placed",
    )


def test_effectiveness_is_a_share_of_the_chambers_progress_with_a_mean_of_one():
    bills = [bill(0, stage=4)] * 10 + [bill(1, 2, stage=1)] * 10 + [bill(3)] * 50 + [bill(4, stage=4)] * 2
    bills += [bill(3, stage=3, is_policy=False), bill(3, stage=4, origin="upper")]
    assert scores(effectiveness(chamber([None] * 5, bills))) == {0: 2.625, 1: 0.375, 3: 0}
    assert not scores(effectiveness(chamber([None], [bill(0, stage=4)] * 9)))


def test_bipartisanship_counts_bills_that_cross_parties():
    parties = ["Democratic", "Democratic/Progressive", "Republican", "Independent"]
    bills = [bill(0, 1)] * 6 + [bill(0, 1, 2)] * 3 + [bill(2, 0), bill(1, 3)] + [bill(0, 2, is_policy=False)] * 9
    found = bipartisanship(chamber(parties, bills))
    assert scores(found) == {0: 0.4, 1: 0}
    assert found[2].withheld == "signed fewer than 10 of the bills that this score counts"
    assert found[3].withheld == "sits for no party"
    assert not scores(bipartisanship(chamber(parties, [bill(0), bill(2)] * 20)))


def test_a_bill_crosses_parties_by_the_parties_of_its_day():
    before = [bill(0, 1, parties={1: "Democratic"})] * 8
    found = bipartisanship(chamber(["Democratic", "Republican"], [*before, *[bill(0, 1)] * 2]))
    assert scores(found) == {0: 0.2, 1: 0.2}


def test_a_withheld_score_blames_the_bills_held_and_not_the_chamber():
    parties = ["Republican", "Republican", None]
    few, many = (bipartisanship(chamber(parties, [bill(0, 1)] * count)) for count in (2, 20))
    assert few[0].withheld == "fewer than 10 of the chamber's bills that are held have two signers"
    assert many[0].withheld == "no member of a second party in the chamber signed any of the bills held"
    assert many[2].withheld == "no source gives the member's party"


def test_a_led_bill_counts_twice_as_much_as_one_joined():
    assert scores(lean_of_bills([(1, True, 1, 60), (1, False, 2, -40), (2, True, 2, 100)])) == {1: 20}


def test_a_members_own_ideology_is_no_part_of_their_donor_lean():
    gifts = [(id_, pac, dollars) for pac in "abc" for id_, dollars in enumerate((9000, 1000, 3000, -500))]
    gifts += [(0, "d", 5000), (1, "d", 5000)]
    for own in (-2, 2):
        assert donor_leans(gifts, {0: own, 1: -1, 2: 1, 3: 1})[0] == (0.5, 3, 27_000)


def test_the_donor_score_is_within_party_and_the_gap_does_not_restate_ideology():
    chance = random.Random(0)
    positions = {id_: id_ / 32 - 1 for id_ in range(64)}
    parties = {id_: "AB"[id_ // 30] if id_ < 60 else "C" for id_ in positions}
    gifts = [(id_, str(pac), 1000) for pac in range(64) for id_ in positions if chance.random() > abs(id_ - pac) / 20]
    found = donor_alignment(gifts, positions, parties)
    assert set(scores(found)) == set(range(60))
    for ids in (range(30), range(30, 60)):
        assert fmean(found[id_].score for id_ in ids) == pytest.approx(0)
        assert follows_the_line(found, ids) > 0.9
        assert correlation([found[id_].basis["gap"] for id_ in ids], ids) == pytest.approx(0, abs=0.01)


@pytest.fixture(scope="module")
def scored(new_module_hopper):
    """Two Congresses. Member 1 then moved to the Senate; 12 changed party, and 13 is a second record of 11."""
    people = [person(n, start="2021-01-03", party="Democrat" if n <= 6 else "Republican") for n in range(1, 14)]
    people[0]["terms"][0]["end"] = people[11]["terms"][0]["end"] = "2023-01-03"
    people[0]["terms"].append(person(1, start="2023-01-03", type="sen", party="Democrat", district=None)["terms"][0])
    people[11]["terms"].append(person(12, start="2023-01-03", party="Independent")["terms"][0])
    hopper = new_module_hopper()
    hopper.refusal = hopper("score", "legislators", expect=3).err
    hopper.load(write(hopper.home / "first.json", roster(people[12:])))
    files = {"people.json": roster(people)}
    for congress, first in ((117, 1), (118, 2)):
        for number in range(48):
            lead = first + number % (13 - first)
            near = [n for n in range(max(lead - 2, first), min(lead + 3, 13)) if n != lead]
            actions = (INTRODUCED, PASSED) if lead > 6 else (INTRODUCED,)
            body = billstatus(number + 1, congress=congress, sponsor=lead, cosponsors=near, actions=actions)
            files[f"{congress}-{number}.xml"] = body
    hopper.load(write(hopper.home / "in", files))
    hopper.before = hopper.count("legislator_scores")
    hopper.db.execute("UPDATE entities_bills SET prism_score = 40 WHERE session = '118'")
    hopper("score", "legislators")
    return hopper


def stored(hopper, number, name):
    query = f"""SELECT {name}, score, basis, counts FROM entities_legislators
        JOIN legislator_scores ON legislator_id = id WHERE bioguide_id = %s AND name = %s"""
    column, score, basis, counts = hopper.one(query, bioguide(number), name)
    assert column == score
    return score, basis, counts


def test_only_the_command_scores_and_it_names_what_is_missing(scored):
    assert (scored.before, "hopper run" in scored.refusal) == (0, True)
    assert "Texas" in scored("score", "legislators", "--state", "TX", expect=3).err


def test_terms_are_pooled_in_the_chamber_and_party_of_their_time(scored):
    score, basis, _ = stored(scored, 1, "ideology_score")
    assert (score < -1, basis) == (True, {"chamber": "lower", "sessions": ["117"], "oriented_by": "party"})
    score, basis, _ = stored(scored, 11, "ideology_score")
    assert (score > 1, basis["sessions"]) == (True, ["117", "118"])
    assert stored(scored, 12, "bipartisanship_score")[1]["sessions"] == ["117"]
    assert stored(scored, 2, "effectiveness_score")[0] == 0 < 1 < stored(scored, 8, "effectiveness_score")[0]
    assert stored(scored, 2, "prism_score")[0] == 40


def test_a_joint_resolution_counts_in_congress_but_is_a_tribute_in_a_state(hopper, tmp_path):
    joint = billstatus(1).replace(b"<type>HR</type>", b"<type>HJRES</type>")
    state = (openstates.Bill("HB 1"), openstates.Bill("HJR 2", classification="joint resolution"))
    hopper.load(
        write(tmp_path / "us", {"roster.json": roster([1]), "joint.xml": joint}),
        people_files.write_people(tmp_path / "people", people_files.person(1, "Ann Quill", people_files.role(7))),
        people_files.write_bills(tmp_path / "bills", *state),
    )
    hopper("score", "legislators")
    led = """SELECT jurisdiction, counts -> 'bills_led' FROM legislator_scores
        JOIN entities_legislators ON id = legislator_id WHERE name = 'effectiveness_score' ORDER BY 1"""
    assert (hopper.count("bill_sponsorships"), hopper.rows(led)) == (3, [("al", 1), ("us", 1)])


def test_scores_outlive_a_rebuild_and_a_rerun_writes_nothing(scored):
    scored("promote", "--all-staging")
    before = scored.row_versions()
    assert scored("score", "legislators", "--json").counts("ideology_score") == {"unchanged": 12}
    assert scored.row_versions() == before


def test_scores_outlive_a_merge_and_go_with_their_evidence(scored):
    ours = scored.one("SELECT id, ideology_score FROM entities_legislators WHERE bioguide_id = %s", bioguide(11))
    scored("review", "merge", f"bioguide:{bioguide(11)}", f"bioguide:{bioguide(13)}")
    kept = scored.one("SELECT legislator_id FROM legislator_aliases WHERE alias = %s", ours[0])
    assert scored.one("SELECT ideology_score FROM entities_legislators WHERE id = %s", kept) == ours[1]
    assert scored.count("legislator_scores WHERE legislator_id = %s AND score IS NOT NULL", kept) == 4
    scored.db.execute("UPDATE entities_bills SET hidden = true")
    scored("score", "legislators")
    assert scored.count("legislator_scores") == scored.count("entities_legislators WHERE prism_score IS NOT NULL") == 0
