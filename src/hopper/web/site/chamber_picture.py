"""A roll call drawn as a half circle of seats."""

from collections import Counter
from functools import cache
from itertools import islice, product
from math import ceil, cos, pi, sin, sqrt
from typing import NamedTuple

from hopper.records.parties import party_letter

WIDTH, HEIGHT = 1000, 510
#: Of the innermost row, where the outermost is 1.
_INNER_RADIUS = 0.4
_LARGEST_SEAT = 70
_SIDES = ("yes", "other", "no")
_PARTIES = ("D", "", "R")


class Seats(NamedTuple):
    #: `D`, `R`, or empty for everyone else.
    party: str
    #: `yes`, `no` or `other`.
    side: str
    #: An SVG path, whose round line ends are the seats.
    path: str


class Picture(NamedTuple):
    seat_width: int
    groups: list[Seats]


def picture(counts: Counter[tuple[str | None, str]]) -> Picture | None:
    """From how many of each party chose each option. Parties run from left to right, and in each the yeas are first."""
    if not any(option in ("yes", "no") for _, option in counts):
        return None
    kinds = Counter[tuple[str, str]]()
    for (party, option), times in counts.items():
        letter = party_letter(party)
        kinds[letter if letter in _PARTIES else "", option if option in _SIDES else "other"] += times
    width, places = _layout(counts.total())
    free = iter(places)
    seated = [kind for kind in product(_PARTIES, _SIDES) if kind in kinds]
    return Picture(width, [Seats(*kind, "".join(islice(free, kinds[kind]))) for kind in seated])


@cache
def _layout(seats: int) -> tuple[int, list[str]]:
    """A seat's width, and the seats from left to right. Rows are about as far apart as the seats in a row."""
    rows = ceil(sqrt(seats * 2 * (1 - _INNER_RADIUS) / (pi * (1 + _INNER_RADIUS))))
    gap = (1 - _INNER_RADIUS) / rows
    radii = [1 - gap * (row + 0.5) for row in range(rows)]
    places: list[tuple[float, float]] = []
    for row, radius in enumerate(radii):
        in_row = round((seats - len(places)) * radius / sum(radii[row:]))
        places += [(pi * (seat + 0.5) / in_row, radius) for seat in range(in_row)]
    half = WIDTH / 2
    dots = [f"M{half - half * r * cos(angle):.0f} {half - half * r * sin(angle):.0f}h0" for angle, r in sorted(places)]
    return min(round(0.84 * gap * half), _LARGEST_SEAT), dots
