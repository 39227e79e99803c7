"""The names on many roll calls at once. A member casts the same few votes over and over, so each is read once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from hopper import sql
from hopper.db.connection import Connection


@dataclass(eq=False, slots=True)
class Voter:
    """Equal ones are one object, which is far cheaper to look up than its fields."""

    name: str
    slug: str | None
    party: str | None
    state: str | None
    option: str
    choice: str | None


_voter = lru_cache(20_000)(Voter)


def voters(db: Connection, roll_call_ids: Sequence[int], by_name: bool = False) -> dict[int, list[Voter]]:
    """For each roll call, in its source's order or by family name. One without names has an empty list."""
    placed: dict[int, list[tuple[int, Voter]]] = defaultdict(list)
    found = db.execute(sql.statements("site")["voters"], [list(roll_call_ids)], binary=True) if roll_call_ids else ()
    for rank, calls, positions, *shown in found:
        voter, ahead = _voter(*shown), rank << 32 if by_name else 0
        for call, position in zip(calls, positions, strict=True):
            placed[call].append((ahead + position, voter))
    return {call: [voter for _, voter in sorted(placed[call], key=itemgetter(0))] for call in roll_call_ids}
