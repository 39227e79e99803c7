"""Names how the two bills of each pair are related, and groups the pairs into families."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hopper import sql
from hopper.db.connection import Connection, column, copy_in

_SQL = sql.statements("reuse")
#: Two families become one only through a pair that shares this much of its longer bill.
_MUTUAL = 0.2


class Link(NamedTuple):
    bill_id: int
    other_bill_id: int
    share_of_longer: float


def grouped(links: Iterable[Link]) -> list[set[int]]:
    """`links` come strongest first. A long bill that holds two models joins the closer, and does not unite them."""
    families: dict[int, set[int]] = {}
    for one, other, share_of_longer in links:
        smaller, larger = sorted((families.get(one, {one}), families.get(other, {other})), key=len)
        if smaller is not larger and (len(smaller) == 1 or share_of_longer >= _MUTUAL):
            larger |= smaller
            families |= dict.fromkeys([*smaller, one, other], larger)
    return list({id(family): family for family in families.values()}.values())


def regroup(db: Connection) -> None:
    """Writes only the rows that differ."""
    with db.transaction():
        db.execute(_SQL["name_relations"])
        families = grouped(map(Link._make, db.execute(_SQL["links"], [_MUTUAL])))
        family_of = {bill_id: first for family in families for first in [min(family)] for bill_id in family}
        members = defaultdict(list)
        for bill_id in column(db, _SQL["earliest_first"], [list(family_of)]):
            members[family_of[bill_id]].append(bill_id)
        wanted = {
            (bill_id, family_id, position)
            for family_id, bills in members.items()
            for position, bill_id in enumerate(bills, 1)
        }
        held = set(db.execute("SELECT bill_id, family_id, position FROM bill_families"))
        db.execute("DELETE FROM bill_families WHERE bill_id = ANY(%s)", [[row[0] for row in held - wanted]])
        copy_in(db, "bill_families", ("bill_id", "family_id", "position"), wanted - held)
