"""Places a chamber's members on a line, by their yeas and nays.

The chance of a yea is logistic in the member's place, with a slope and an intercept for each vote. Places and votes
are fitted in turn, by Newton's method, under normal priors that keep a perfect record finite.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from hopper.analysis.legislator_scores.findings import Finding, Findings
from hopper.analysis.legislator_scores.ideology import starting_sides
from hopper.analysis.legislator_scores.voting import Voting
from hopper.records.score_rules import FEWEST_CONTESTED, FEWEST_MEMBERS, SMALLEST_LOSING_SHARE

#: The prior deviation of a vote's slope and intercept, where that of the members is 1.
VOTE_DEVIATION = 5.0
#: Of all pairs of one member from each side, so many must come out in that order.
LEAST_ORDERED = 0.8
_MOST_ROUNDS = 300
_SETTLED = 1e-4

_Array = NDArray[np.float64]


class Fit(NamedTuple):
    places: _Array
    errors: _Array


def vote_ideology(voting: Voting, bill_leans: Mapping[int, float]) -> Findings:
    """`bill_leans` are the members' `prism_score`s, which tell left from right where the parties cannot."""
    everyone = list(voting.parties)
    cast = _contested(voting, everyone)
    counts = Counter(dict(zip(everyone, map(int, np.count_nonzero(cast, axis=1)), strict=True)))
    members = [id_ for id_ in everyone if counts[id_] >= FEWEST_CONTESTED]
    reason, placed = f"cast fewer than {FEWEST_CONTESTED} yeas and nays on the contested votes held", {}
    if len(members) < FEWEST_MEMBERS:
        reason = f"fewer than {FEWEST_MEMBERS} members cast {FEWEST_CONTESTED} of the contested votes held"
    elif not (oriented := starting_sides(voting.parties, members, bill_leans)):
        reason = "the members are not split left and right by known party or by scored bills"
    elif not (fit := _along(oriented[1], cast[np.isin(everyone, members)])):
        reason = "in the votes held, the main division does not follow left and right"
    else:
        placed = {id_: (float(place), float(error)) for id_, place, error in zip(members, *fit, strict=True)}

    def finding(id_: int) -> Finding:
        own = {"contested_votes": counts[id_]}
        if id_ not in placed:
            return Finding(None, counts[id_], reason, own)
        assert oriented
        return Finding(placed[id_][0], counts[id_], None, own, {"oriented_by": oriented[0]}, placed[id_][1])

    return {id_: finding(id_) for id_ in everyone}


def _contested(voting: Voting, members: list[int]) -> _Array:
    """A row for each member and a column for each vote: 1 for a yea, -1 for a nay, and 0 for anything else."""
    row_of = {id_: row for row, id_ in enumerate(members)}
    votes = [
        (yeas, nays)
        for yeas, nays in voting.votes
        if min(len(yeas), len(nays)) >= max(1, SMALLEST_LOSING_SHARE * (len(yeas) + len(nays)))
    ]
    cast = np.zeros((len(members), len(votes)))
    for column, sides in enumerate(votes):
        for ids, sign in zip(sides, (1, -1), strict=True):
            cast[[row_of[id_] for id_ in ids if id_ in row_of], column] = sign
    return cast


def _along(sides: _Array, cast: _Array) -> Fit | None:
    """In standard deviations, with zero midway between the two sides."""
    places, errors = fit_places(cast, sides)
    left, right = places[sides < 0], places[sides > 0]
    if (left[:, None] < right).mean() < LEAST_ORDERED:
        return None
    return Fit(places - (left.mean() + right.mean()) / 2, errors)


def fit_places(cast: _Array, start: _Array) -> Fit:
    """The errors take the votes' slopes and intercepts as known."""
    has_cast, is_yea = (cast != 0).astype(float), (cast > 0).astype(float)
    places, votes = _standard(start), np.zeros((2, cast.shape[1]))

    def misfit() -> tuple[_Array, _Array]:
        chance = expit(votes[0] + np.outer(places, votes[1])) * has_cast
        return is_yea - chance, chance * (1 - chance)

    for _ in range(_MOST_ROUNDS):
        residual, weight = misfit()
        powers = np.vander(places, 3, increasing=True).T
        slope = powers[:2] @ residual - votes / VOTE_DEVIATION**2
        curve = (powers @ weight).T[:, [[0, 1], [1, 2]]] + np.eye(2) / VOTE_DEVIATION**2
        step = np.linalg.solve(curve, slope.T[..., None])[..., 0].T
        # A full step can overshoot where the chances are near 0 or 1.
        votes += step / np.maximum(1, np.abs(step).max(axis=0))
        residual, weight = misfit()
        information = weight @ votes[1] ** 2 + 1
        before, places = places, _standard(places + np.clip((residual @ votes[1] - places) / information, -0.2, 0.2))
        if np.abs(places - before).max() < _SETTLED:
            break
    return Fit(places, information**-0.5)


def _standard(places: _Array) -> _Array:
    return (places - float(places.mean())) / float(places.std() or 1)
