"""How the parties divided on a roll call."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from hopper.records.parties import main_party

_OPPOSITE = {"yes": "no", "no": "yes"}


class PartyTally(NamedTuple):
    #: None for those whose party is not known.
    party: str | None
    yes: int
    no: int
    other: int


@lru_cache(maxsize=1024)
def bloc_of(label: str | None) -> str | None:
    """What a member with this party label is counted under."""
    return main_party(label) or label


class Division:
    def __init__(self, counts: Iterable[tuple[str | None, str, int]], is_complete: bool) -> None:
        """`counts` are party labels, each with an option and how many chose it."""
        blocs: dict[str | None, Counter[str]] = defaultdict(Counter)
        for label, option, times in counts:
            blocs[bloc_of(label)][option if option in _OPPOSITE else "other"] += times
        #: The largest first.
        self.tallies = sorted(
            (PartyTally(party, own["yes"], own["no"], own["other"]) for party, own in blocs.items()),
            key=lambda tally: (tally.party is None, -tally.yes - tally.no - tally.other, tally.party),
        )
        unknown = blocs.get(None, Counter())
        parties = [tally for tally in self.tallies if is_complete and main_party(tally.party)]
        #: How most of each party voted, where those of unknown party could not have turned it.
        self.sides = {
            tally.party: side
            for tally in parties
            for side, lead in (("yes", tally.yes - tally.no), ("no", tally.no - tally.yes))
            if lead > unknown[_OPPOSITE[side]]
        }
        self._largest = [tally.party for tally in parties[:2]]
        is_known = len(self._largest) == 2 and all(
            tally.party in self.sides or (tally.yes and not unknown["yes"] + unknown["no"]) for tally in parties[:2]
        )
        #: Whether most of one of the two largest parties opposed most of the other. None where that cannot be told.
        self.party_line = {self.sides.get(party) for party in self._largest} == {"yes", "no"} if is_known else None

    def line_of(self, label: str | None) -> str | None:
        """On a party-line vote, the side of a member's party, if it is one of the two."""
        return self.sides[bloc_of(label)] if self.party_line and bloc_of(label) in self._largest else None

    def as_json(self) -> list[dict[str, Any]]:
        return [tally._asdict() | {"side": self.sides.get(tally.party)} for tally in self.tallies]


def is_against_party(sides: Mapping[str | None, str | None], label: str | None, option: str) -> bool | None:
    """None for anything but a yea or a nay, and where the member's party took no side."""
    side = sides.get(bloc_of(label))
    return option != side if side and option in _OPPOSITE else None
