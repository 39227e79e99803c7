"""When an answer holds together, and when a model passes. Every answer here is constructed."""

import random

import pytest

from hopper.analysis.scoring.agreement import fault_of, lean_of, repeats_title
from hopper.analysis.scoring.lean_measures import measure
from hopper.analysis.scoring.signers import SignedBill, side_of

LEANS = {"L": "liberal", "C": "conservative", "N": "neither"}
SHARES = {"Democratic": 0, "Republican": 1, "both": 0.5}


@pytest.mark.parametrize(
    ("score", "factors", "published"),
    [
        (0, "C", "withheld"), (65, "LL", "withheld"), (-10, "C", "withheld"), (40, "N", "withheld"),
        (40, "LC", "withheld"), (40, "LLC", "withheld"), (None, "L", "withheld"),
        (-65, "LLC", -65), (40, "CN", 40), (10, "C", 10), (0, "LC", 0), (-19, "LCC", -19),
        (0, "N", None), (5, "NN", None), (None, "N", None), (None, "", None),
    ],
)  # fmt: skip
def test_a_score_must_agree_with_its_factors_and_no_lean_is_not_centrist(score, factors, published):
    leans = [LEANS[letter] for letter in factors]
    assert ("withheld" if fault_of("text", score, leans, 1) else lean_of(score, leans)) == published


def test_a_title_alone_cannot_show_that_there_is_no_lean():
    assert fault_of("title", None, []) == "there is only a title to go by"


@pytest.mark.parametrize(
    ("summary", "title", "repeats"),
    [
        ("Orchard Fee Act of 2025", "Orchard Fee Act of 2025", True),
        ('This bill may be cited as the "ORCHARD FEE ACT".', "Orchard Fee Act of 2025", True),
        ("This bill amends the code to lower orchard fees.", "To amend the Code to lower orchard fees.", True),
        ("The Orchard Fee Act is about orchard fees.", "Orchard Fee Act", True),
        ("The Orchard Fee Act halves the charge for a permit.", "Orchard Fee Act", False),
        ("Ends tariffs.", "Orchard Fee Act", False),
    ],
)
def test_a_summary_must_say_more_than_the_title(summary, title, repeats):
    assert repeats_title(summary, title) is repeats


def test_a_side_needs_one_party_alone_or_a_third_from_each():
    signers = [(20, 19, 0), (20, 0, 20), (20, 19, 1), (20, 12, 0), (21, 14, 7), (21, 15, 6), (20, 0, 0)]
    assert [side_of(*counts) for counts in signers] == ["Democratic", "Republican", None, None, "both", None, None]


def measured(*leans):
    bills = [SignedBill(0, "", side, SHARES[side]) for side, own in zip(SHARES, leans, strict=False) for _ in own]
    return measure(bills, [lean for own in leans for lean in own])


def test_the_marks():
    left, right = [-40] * 20, [40] * 20
    assert measured(left, right, [0] * 10).correlation == pytest.approx(1)
    assert measured(left[:14] + [40] * 2 + [None] * 4, right[:14] + [-40] * 2 + [19] * 4).shortfall is None
    assert "two in three" in measured(left, right[:13] + [19] * 7).shortfall
    assert "one in ten" in measured(left[:17] + [40] * 3, right[:18] + [-40] * 2).shortfall
    assert "6 of 10 bills that both" in measured(left, right, [60, -60] * 3 + [59] * 4).shortfall
    assert measured([0] * 20, [None] * 20).correlation is None


def test_chance_does_not_pass_even_the_smallest_test():
    chance = random.Random(0)
    tosses = ([chance.choices((-50, 50), k=10) for _ in "DR"] for _ in range(2000))
    assert sum(measured(*toss).shortfall is None for toss in tosses) <= 2
