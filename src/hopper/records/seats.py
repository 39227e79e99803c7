"""How many members each district has.

The legislatures' files hold the districts of the maps in force in 2026, worked out from the metadata that Open States
publishes in its `openstates` package.
"""

import re
from collections.abc import Iterator
from functools import cache

from hopper.legislatures import legislature

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBER_OF = {word: str(number) for number, word in enumerate(_ORDINALS, 1)}
_ANY = "any"
_RANGE = re.compile(r"(\d+)\.\.(\d+)")


@cache
def district_key(district: str | None) -> str:
    """Equal for two spellings of one district, such as `07-A` and `District 7A`, or `First Essex` and `1st Essex`."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", (district or "").casefold())
    words = (_NUMBER_OF.get(word, word) for word in re.findall(r"\d+|[^\W\d_]+", text))
    return " ".join(word.lstrip("0") or "0" for word in words if word not in ("district", "and"))


def _unfold(pattern: str) -> Iterator[str]:
    if span := _RANGE.search(pattern):
        yield from (_RANGE.sub(str(number), pattern) for number in range(int(span[1]), int(span[2]) + 1))
    else:
        yield pattern


@cache
def districts_of(jurisdiction: str, chamber: str) -> dict[str, int]:
    """Each district's seats, by its usual name."""
    return {
        district: seats
        for name, facts in legislature(jurisdiction).chambers.items()
        if name == chamber
        for seats, patterns in facts.seats.items()
        for pattern in patterns
        for district in _unfold(pattern)
    }


@cache
def _seats(jurisdiction: str, chamber: str) -> dict[str, int]:
    return {district_key(district): seats for district, seats in districts_of(jurisdiction, chamber).items()}


def seats_in(jurisdiction: str, chamber: str, state: str, district: str | None) -> int | None:
    """None for a district that is not known."""
    seats = _seats(jurisdiction.lower(), chamber)
    return seats.get(district_key(district), seats.get(_ANY) if state else None)
