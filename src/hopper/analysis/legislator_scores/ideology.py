"""Places a chamber's members on a line, by who signs bills with whom.

Each member is moved to the mean of the colleagues they sign with, a few times over. Repeated without end, that
finds the strongest division in the chamber, as correspondence analysis does. But in a lopsided or small chamber
the strongest division is often a faction or a region; starting from left and right, and stopping early, keeps to those.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hopper.analysis.legislator_scores.chambers import Chamber
from hopper.analysis.legislator_scores.findings import Finding, Findings
from hopper.records.parties import party_letter
from hopper.records.score_rules import FEWEST_MEMBERS, FEWEST_SHARED_BILLS, MOST_SIGNERS, ROUNDS

FEWEST_ON_A_SIDE = 2
#: In Congress a state's members sign its local bills together, whatever they believe.
SAME_STATE_WEIGHT = 0.1
#: How well a member's colleagues must foretell the member's own side. Chance alone rarely comes near it.
LEAST_AGREEMENT = 0.5
#: With this many bills, half of a member's distance from their party is chance. Found by scoring random halves of
#: the bills apart, which gave 6 to 12 in both chambers of two Congresses.
BILLS_OF_CHANCE = 8

_Vector = NDArray[np.float64]
_SIDES = {"D": -1.0, "R": 1.0}


def ideology(chamber: Chamber, bill_leans: Mapping[int, float]) -> Findings:
    """`bill_leans` are the members' `prism_score`s, which tell left from right where the parties cannot."""
    bills = [bill.signers for bill in chamber.bills if 1 < len(bill.signers) <= MOST_SIGNERS * len(chamber.parties)]
    shared = Counter(id_ for signers in bills for id_ in signers)
    members = [id_ for id_ in chamber.parties if shared[id_] >= FEWEST_SHARED_BILLS]
    scores: dict[int, float] = {}
    basis: dict[str, Any] = {}
    if len(members) < FEWEST_MEMBERS:
        reason = (
            f"fewer than {FEWEST_MEMBERS} of the chamber's members share {FEWEST_SHARED_BILLS} of the bills held, "
            "those that most signed aside"
        )
    elif not (oriented := starting_sides(chamber.parties, members, bill_leans)):
        reason = "the members with enough shared bills are not split left and right by known party or by scored bills"
    elif (placed := _place(_ties(members, bills, chamber.homes), oriented[1])) is None:
        reason = "in the bills held, who signs with whom does not follow left and right"
    else:
        reason, basis = "signs only with members who cannot be placed", {"oriented_by": oriented[0]}
        if oriented[0] == "party":
            placed = _less_chance(placed, oriented[1], np.array([shared[id_] for id_ in members]))
        scores = {id_: float(score) for id_, score in zip(members, placed, strict=True) if np.isfinite(score)}

    def finding(id_: int) -> Finding:
        counts = {"bills_shared": shared[id_]}
        if id_ in scores:
            return Finding(scores[id_], shared[id_], None, counts, basis)
        few = shared[id_] < FEWEST_SHARED_BILLS and len(members) >= FEWEST_MEMBERS
        own = (
            f"shares fewer than {FEWEST_SHARED_BILLS} of the bills held with a colleague, those that most signed aside"
        )
        return Finding(None, shared[id_], own if few else reason, counts)

    return {id_: finding(id_) for id_ in chamber.parties}


def starting_sides(
    parties: Mapping[int, str | None], members: list[int], bill_leans: Mapping[int, float]
) -> tuple[str, _Vector] | None:
    """A first guess at each member's side, which is zero where nothing is known."""
    by_party = np.array([_SIDES.get(party_letter(parties[id_]), 0.0) for id_ in members])
    known = [bill_leans[id_] for id_ in members if id_ in bill_leans]
    middle = sum(known) / max(len(known), 1)
    by_bills = np.array([bill_leans.get(id_, middle) - middle for id_ in members])
    for name, start in (("party", by_party), ("scored bills", by_bills)):
        # A few members who once had a party do not orient a non-partisan chamber.
        if min((start < 0).sum(), (start > 0).sum()) >= FEWEST_ON_A_SIDE and (start != 0).mean() >= 0.5:
            return name, start
    return None


def _less_chance(placed: _Vector, sides: _Vector, bills: _Vector) -> _Vector:
    """Draws a member with few bills towards their party's mean, so that luck alone puts nobody at an extreme."""
    drawn = placed.copy()
    for side in _SIDES.values():
        own = sides == side
        drawn[own] += (np.nanmean(placed[own]) - placed[own]) * BILLS_OF_CHANCE / (bills[own] + BILLS_OF_CHANCE)
    return drawn


def _ties(members: list[int], bills: list[list[int]], homes: Mapping[int, str]) -> NDArray[np.float64]:
    """How much each pair signs together. A crowded bill says less, and so does someone who signs everything."""
    row_of = {id_: row for row, id_ in enumerate(members)}
    cells = np.array([(row_of[id_], column) for column, ids in enumerate(bills) for id_ in ids if id_ in row_of])
    rows, columns = cells.T
    weights = np.bincount(rows)[rows] ** -0.5 * np.bincount(columns)[columns] ** -0.25
    signed = sparse.csr_matrix((weights, (rows, columns)))
    ties: NDArray[np.float64] = (signed @ signed.T).toarray()
    states = np.array([homes[id_] for id_ in members])
    ties[states[:, None] == states] *= SAME_STATE_WEIGHT
    np.fill_diagonal(ties, 0)
    return ties


def _place(ties: NDArray[np.float64], start: _Vector) -> _Vector | None:
    """In standard deviations, with zero midway between the two sides. NaN for a member who has no tie."""
    tied = ties.sum(axis=1) > 0
    ties, start = ties[tied][:, tied], start[tied]
    if not ((start < 0).any() and (start > 0).any()):
        return None
    averaging = ties / ties.sum(axis=1, keepdims=True)
    positions = averaging @ start
    if positions.std() < 1e-9 or np.corrcoef(positions, start)[0, 1] < LEAST_AGREEMENT:
        return None
    for _ in range(ROUNDS - 1):
        positions = averaging @ positions
    placed = np.full(len(tied), np.nan)
    placed[tied] = (positions - (positions[start < 0].mean() + positions[start > 0].mean()) / 2) / positions.std()
    return placed
