"""Ideal points, on chambers simulated from known places."""

import numpy as np
import pytest

from hopper.analysis.legislator_scores.findings import Finding, pooled
from hopper.analysis.legislator_scores.ideal_points import vote_ideology
from hopper.analysis.legislator_scores.voting import Voting

PLACES = np.linspace(-1.7, 1.7, 40)
PARTIES = {id_: "Democratic" if place < 0 else "Republican" for id_, place in enumerate(PLACES)}


def simulated(votes, parties=PARTIES, seed=1):
    random = np.random.default_rng(seed)
    leaning = random.choice([-3, 3], (votes, 1)) * (PLACES - random.uniform(-1.5, 1.5, (votes, 1)))
    yeas = leaning + random.logistic(size=leaning.shape) > 0
    return Voting("lower", ["1"], parties, [(list(np.flatnonzero(row)), list(np.flatnonzero(~row))) for row in yeas])


def scores(findings):
    return np.array([finding.score for finding in findings.values()])


def test_known_places_are_found_within_their_errors():
    few, many = (vote_ideology(simulated(votes), {}) for votes in (60, 400))
    assert np.corrcoef(scores(many), PLACES)[0, 1] > 0.99
    for findings in (few, many):
        errors = np.array([finding.standard_error for finding in findings.values()])
        assert 0.5 < np.std((scores(findings) - PLACES / PLACES.std()) / errors) < 1.5
    assert many[20].standard_error < few[20].standard_error / 2


def test_unanimous_votes_and_a_newcomer_change_nothing():
    plain = simulated(60)
    padded = plain._replace(parties=PARTIES | {99: "Republican"}, votes=[*plain.votes, *[([*PARTIES, 99], [])] * 50])
    found = vote_ideology(padded, {})
    assert "fewer than 20" in found.pop(99).withheld
    assert found == vote_ideology(plain, {})


def test_left_and_right_are_never_guessed():
    no_party = dict.fromkeys(PARTIES, "Nonpartisan")
    assert "not split left and right" in vote_ideology(simulated(60, no_party), {})[0].withheld
    by_bills = vote_ideology(simulated(60, no_party), dict(enumerate(-PLACES)))
    assert np.corrcoef(scores(by_bills), PLACES)[0, 1] < -0.9
    mixed = {id_: ("Democratic", "Republican")[id_ % 2] for id_ in PARTIES}
    assert "does not follow left and right" in vote_ideology(simulated(60, mixed), {})[0].withheld
    assert "fewer than 8" in vote_ideology(simulated(15), {})[0].withheld


def test_two_terms_have_a_smaller_error_than_either():
    term = Finding(1.0, 50, basis={"chamber": "lower", "sessions": ["1"]}, standard_error=0.2)
    assert pooled([term, term]).standard_error == pytest.approx(0.2 / 2**0.5)
