"""The ground truth for the lean: who signed a bill, which the model never sees."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from hopper import sql
from hopper.db.connection import Connection, column
from hopper.legislatures import legislature
from hopper.records.parties import party_letter

FEWEST_SIGNERS = 10
# The more signers, the surer the side, so a sample is filled from the first of these that has bills.
_TIERS = (60, 40, 20, FEWEST_SIGNERS)
# The rest may be independents, or people whose party is not known.
_LEAST_SHARE_OF_ONE_PARTY = 0.9
_LEAST_SHARE_OF_EACH_PARTY = 1 / 3
_SQL = sql.statements("leans")

Side = Literal["Democratic", "Republican", "both"]


class SignedBill(NamedTuple):
    bill_id: int
    title: str
    side: Side
    republican_share: float


def side_of(signers: int, democrats: int, republicans: int) -> Side | None:
    if min(democrats, republicans) >= _LEAST_SHARE_OF_EACH_PARTY * signers:
        return "both"
    if (democrats and republicans) or max(democrats, republicans) < _LEAST_SHARE_OF_ONE_PARTY * signers:
        return None
    return "Democratic" if democrats else "Republican"


def signed_bills(db: Connection) -> list[SignedBill]:
    """The surest first, in a fixed shuffle. Each title comes once, since a companion bill is the same question."""
    labels = column(db, _SQL["party_labels"])
    parties = {letter: [label for label in labels if party_letter(label) == letter] for letter in "DR"}
    found = db.execute(_SQL["much_signed"], parties | {"fewest": FEWEST_SIGNERS}).fetchall()
    found.sort(key=lambda row: sum(row[2] < tier for tier in _TIERS))
    by_title: dict[str, SignedBill] = {}
    for bill_id, title, signers, democrats, republicans, jurisdiction, measure in found:
        # One party often signs a tribute.
        is_policy = measure in legislature(jurisdiction).procedure.policy_measures
        if is_policy and (side := side_of(signers, democrats, republicans)):
            by_title.setdefault(title, SignedBill(bill_id, title, side, republicans / (democrats + republicans)))
    return list(by_title.values())


def on_side(bills: Iterable[SignedBill], side: Side) -> list[SignedBill]:
    return [bill for bill in bills if bill.side == side]


def sample_of(bills: list[SignedBill], size: int) -> list[SignedBill]:
    """Two fifths from each party and one from both, or as many as there are."""
    of_one = size * 2 // 5
    wanted: dict[Side, int] = {"Democratic": of_one, "Republican": of_one, "both": size - 2 * of_one}
    return [bill for side, most in wanted.items() for bill in on_side(bills, side)[:most]]
