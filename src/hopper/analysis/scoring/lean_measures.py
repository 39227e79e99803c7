"""Sets leans beside who signed the bills, and says whether they are good enough to publish."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from hopper.analysis.scoring.agreement import LEAST_CLEAR_LEAN, LEAST_STRONG_LEAN
from hopper.analysis.scoring.signers import FEWEST_SIGNERS, SignedBill, on_side

# With this many, a model that tosses a coin passes once in 5,000 tries.
FEWEST_OF_EACH_PARTY = 10
_FEWEST_OF_BOTH = 5
_LEAST_RIGHT_OF_EACH_PARTY = 2 / 3
_MOST_OPPOSITE = 0.1
_MOST_STRONG_OF_BOTH = 0.5


@dataclass(frozen=True)
class OneParty:
    """The rest of the bills were called centrist, had no lean, or had it withheld."""

    bills: int
    right: int
    opposite: int


@dataclass(frozen=True)
class BothParties:
    bills: int
    leaning: int
    strongly: int


@dataclass(frozen=True)
class Measures:
    democratic: OneParty
    republican: OneParty
    both: BothParties
    #: Pearson's, of the lean with the Republicans' share of the signers. A missing lean counts as 0.
    correlation: float | None

    @property
    def shortfall(self) -> str | None:
        """Why these leans are not fit to publish. Each party is held to the mark alone, so that no bias passes."""
        parties = (self.democratic, self.republican)
        if any(party.right < _LEAST_RIGHT_OF_EACH_PARTY * party.bills for party in parties):
            return "it must be right on two in three of each party's"
        if sum(party.opposite for party in parties) > _MOST_OPPOSITE * sum(party.bills for party in parties):
            return "at most one in ten may be on the other side"
        if self.both.bills >= _FEWEST_OF_BOTH and self.both.strongly > _MOST_STRONG_OF_BOTH * self.both.bills:
            return f"it gave a strong lean to {self.both.strongly} of {self.both.bills} bills that both parties signed"
        return None

    @property
    def verdict(self) -> str:
        """It follows a model's name."""
        left, right = self.democratic, self.republican
        figures = (
            f"it took the signers' side on {left.right} of {left.bills} Democratic and {right.right} of "
            f"{right.bills} Republican bills, and the other side on {left.opposite + right.opposite}"
        )
        return f"failed its test: {figures}, but {self.shortfall}" if self.shortfall else f"passed its test: {figures}"


def measure(bills: Sequence[SignedBill], leans: Sequence[int | None]) -> Measures:
    scores = [lean or 0 for lean in leans]

    def of(side: str, sign: int) -> list[int]:
        return [sign * score for bill, score in zip(bills, scores, strict=True) if bill.side == side]

    def one_party(towards: list[int]) -> OneParty:
        clear = [score for score in towards if abs(score) >= LEAST_CLEAR_LEAN]
        return OneParty(len(towards), sum(score > 0 for score in clear), sum(score < 0 for score in clear))

    sizes = [abs(score) for score in of("both", 1)]
    both = BothParties(
        len(sizes), sum(size >= LEAST_CLEAR_LEAN for size in sizes), sum(size >= LEAST_STRONG_LEAN for size in sizes)
    )
    shares = [bill.republican_share for bill in bills]
    correlation = statistics.correlation(scores, shares) if len(set(scores)) > 1 else None
    return Measures(one_party(of("Democratic", -1)), one_party(of("Republican", 1)), both, correlation)


def lack_in(bills: Sequence[SignedBill]) -> str | None:
    """What is missing, if these bills are too few to measure by, and how to get it."""
    democratic, republican = len(on_side(bills, "Democratic")), len(on_side(bills, "Republican"))
    if min(democratic, republican) >= FEWEST_OF_EACH_PARTY:
        return None
    return (
        f"A test needs {FEWEST_OF_EACH_PARTY} bills of each party, with a summary or text and {FEWEST_SIGNERS} or more "
        f"signers of that party alone. There are {democratic:,} Democratic and {republican:,} Republican ones. "
        "Load a Congress with `hopper run federal`"
    )
