"""Whose leans are published, with stand-in models. Every bill and member here is constructed."""

import json
import random

import pytest

from tests.builders import billstatus, person, roster, write
from tests.fakes.ollama import MODEL, FakeOllama, bill_in, factor
from tests.reading import client_of
from tests.site_sample import bill_id

DEMOCRATS, REPUBLICANS = range(1, 11), range(11, 21)
#: Ten bills of each party, which is the least for a test, and two of both.
SIDES = {
    "It funds public clinics": (range(1, 11), DEMOCRATS),
    "It lowers the income tax": (range(11, 21), REPUBLICANS),
    "It renames a post office": (range(21, 23), range(6, 16)),
}
UNTESTED, FAILED = "the model has not been tested with this rubric", "the model failed its test with this rubric"


def signed(number, words, signers):
    return billstatus(number, summary=f"{words} in county {number}.", sponsor=signers[0], cosponsors=signers[1:])


def load(hopper, *contents):
    hopper.load(write(hopper.home / "input", {f"{index}.xml": body for index, body in enumerate(contents)}))


@pytest.fixture(scope="module")
def signed_bills(new_module_hopper):
    hopper = new_module_hopper()
    people = [person(n, party="Democrat" if n in DEMOCRATS else "Republican") for n in (*DEMOCRATS, *REPUBLICANS)]
    load(hopper, roster(people), *(signed(n, words, who) for words, (ns, who) in SIDES.items() for n in ns))
    hopper.db.close()
    return hopper.url.rpartition("/")[2]


@pytest.fixture
def hopper(new_hopper, signed_bills):
    return new_hopper(signed_bills)


@pytest.fixture
def ollama(hopper):
    with FakeOllama() as fake:
        fake.serve(hopper)
        fake.behave = well
        yield fake


def saying(request, score):
    """With a factor that agrees, so that only the test can catch a wrong score."""
    lean = "liberal" if score < 0 else "conservative" if score else "neither"
    return {"score": score, "factors": [factor(bill_in(request), lean) | {"reason": "A telling reason."}]}


def well(request):
    return saying(request, -47 if "clinics" in bill_in(request) else 47 if "tax" in bill_in(request) else 0)


def at_random(request):
    return saying(request, random.Random(bill_in(request)).randint(-100, 100))


def published(hopper):
    return dict(hopper.rows("SELECT prism_score, count(*) FROM mv_bills_list WHERE prism_score NOTNULL GROUP BY 1"))


def reasons(hopper):
    return set(hopper.column("SELECT withheld FROM bill_scores"))


def as_the_first_release_left_it(hopper):
    hopper.db.execute(
        "UPDATE bill_scores SET test_id = NULL, withheld = NULL, input_hash = ''; DELETE FROM model_tests"
    )
    hopper.db.execute("UPDATE entities_bills SET prism_score = model_score FROM bill_scores WHERE bill_id = id")


@pytest.mark.parametrize("behave", [at_random, lambda request: saying(request, 0), lambda request: saying(request, 47)])
def test_an_unfit_model_gives_summaries_and_topics_but_no_lean(hopper, ollama, behave):
    ollama.behave = behave
    said = hopper("score", "bills", "--limit", "3").err
    assert f"Leans are withheld, because {MODEL} failed its test" in said
    assert "PRISM_SCORE_MODEL" in said
    assert (published(hopper), reasons(hopper)) == ({}, {FAILED})
    assert hopper.count("entities_bills WHERE prism_summary NOTNULL AND prism_rating_category IS NULL") == 3
    assert hopper.count("bill_scores JOIN bill_taxonomy USING (bill_id) WHERE model_score NOTNULL") == 3


def test_a_good_model_is_tested_once_and_published_with_its_result(hopper, ollama):
    assert "passed its test" in hopper("score", "bills", "--limit", "1").err
    assert len(ollama.chats) == 22 + 1
    assert not any(word in json.dumps(ollama.chats) for word in ("Member", "Democrat", "Republican"))
    hopper("score", "bills")
    assert len(ollama.chats) == 22 + 22
    assert (published(hopper), reasons(hopper)) == ({-47: 10, 47: 10}, {None})
    first, renaming = bill_id(hopper, "HR 1"), bill_id(hopper, "HR 21")
    with client_of(hopper) as client:
        test = client.get(f"/api/bills/{first}").json()["analysis"]["test"]
        assert (test["passed"], test["measures"]["republican"]) == (True, {"bills": 10, "right": 10, "opposite": 0})
        assert "10 of 10 Democratic and 10 of 10 Republican" in client.get(f"/bills/{first}/").text
        assert f"{MODEL} passed its test" in client.get("/methods/").text
        page = client.get(f"/bills/{renaming}/").text
        assert "found no lean" in page
        assert "centrist" not in page

    ollama.behave, ollama.digest = at_random, "c" * 64
    assert "20 bills with a published lean left alone" in hopper("score", "bills", "--rescore").err
    assert published(hopper) == {-47: 10, 47: 10}


def test_leans_wait_for_a_test_and_show_nowhere_meanwhile(hopper, ollama):
    hopper.db.execute("UPDATE entities_bills SET hidden = identifier = 'HR 20'")
    said = hopper("score", "bills").err
    assert "10 Democratic and 9 Republican ones. Load a Congress with `hopper run federal`" in said
    assert (len(ollama.chats), published(hopper), reasons(hopper)) == (21, {}, {UNTESTED})
    hopper("score", "legislators")
    assert hopper.count("entities_legislators WHERE prism_score NOTNULL") == 0
    first = bill_id(hopper, "HR 1")
    with client_of(hopper) as client:
        shown = [client.get(path).text for path in (f"/api/bills/{first}", f"/bills/{first}/")]
    shown.append(hopper("export", "bill_scores", "--format", "jsonl").out)
    assert all(UNTESTED in text for text in shown)
    assert not any(word in text for text in shown for word in ("-47", "liberal", "telling"))

    hopper.db.execute("UPDATE entities_bills SET hidden = false")
    hopper("score", "bills")
    assert (len(ollama.chats), published(hopper)) == (21 + 22 + 1, {-47: 10, 47: 10})
    assert "telling" in hopper("export", "bill_scores").out


def test_a_failed_retest_withdraws_the_leans_from_bills_and_legislators(hopper, ollama):
    hopper("score", "bills")
    hopper("score", "legislators")
    assert set(hopper.column("SELECT prism_score FROM entities_legislators")) == {-47, 47}
    ollama.behave = at_random
    assert "legislators of US were scored again" in hopper("score", "bills", "--retest").err
    assert (published(hopper), reasons(hopper)) == ({}, {FAILED})
    assert hopper.count("entities_legislators WHERE prism_score NOTNULL") == 0
    assert hopper.count("legislator_scores WHERE name = 'prism_score'") == 0


def test_earlier_scores_are_judged_by_their_own_answers_where_those_are_enough(hopper, ollama):
    ollama.behave = at_random
    hopper("score", "bills")
    as_the_first_release_left_it(hopper)
    ollama.behave = well
    assert f"22 earlier scores by {MODEL} with rubric hopper-1: leans withheld" in hopper("score", "bills").err
    assert hopper.count("entities_bills WHERE prism_score NOTNULL") == 0
    assert hopper.count("bill_scores WHERE model_score NOTNULL AND withheld = %s", FAILED) == 22
    assert "earlier score" not in hopper("score", "bills", "--rescore").err
    assert published(hopper) == {-47: 10, 47: 10}


def test_a_few_earlier_scores_go_by_their_models_test_and_their_own_factors(hopper, ollama):
    hopper("score", "bills", *(f"--bill=HR{number}" for number in (1, 2, 3, 21)))
    hopper.db.execute(
        """UPDATE bill_scores SET model_score = 65 FROM entities_bills WHERE id = bill_id AND identifier = 'HR 2';
        UPDATE bill_scores SET model = 'gone' FROM entities_bills WHERE id = bill_id AND identifier = 'HR 3';
        UPDATE entities_bills SET prism_summary = title WHERE identifier = 'HR 1'"""
    )
    as_the_first_release_left_it(hopper)
    assert "1 earlier score by gone" in hopper("score", "bills", "--bill", "HR1").err
    judged = "SELECT prism_score, withheld, prism_summary IS NULL FROM entities_bills JOIN bill_scores ON bill_id = id"
    assert hopper.rows(f"{judged} ORDER BY title") == [
        (-47, None, True),
        (None, "the score does not agree with its factors", False),
        (None, None, False),
        (None, UNTESTED, False),
    ]


@pytest.mark.slow
def test_evaluate_sets_the_leans_beside_a_baseline_and_names_a_bias(hopper, ollama):
    partisan = list(SIDES.items())[:2]
    load(hopper, *(signed(100 + n, words, who) for words, (ns, who) in partisan for n in ns))
    ollama.behave = lambda request: saying(request, -47)
    lean = hopper("score", "evaluate", "--only", "lean", "--sample", "25", "--json").json["lean"]
    model, _, baseline = lean["results"]
    assert (lean["bills"], lean["training_bills"], len(ollama.chats)) == (22, 20, 22)
    assert (model["direction"], model["errs_more_on"], model["measures"]["both"]["leaning"]) == (0.5, "Republican", 2)
    assert (baseline["direction"], baseline["errs_more_on"]) == (1, None)
    assert baseline["measures"]["correlation"] > 0.95
    ollama.behave = well
    assert f"{MODEL} passed its test" in hopper("score", "evaluate", "--sample", "25").out
    assert hopper.count("model_tests") == hopper.count("bill_scores") == 0
