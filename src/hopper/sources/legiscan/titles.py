"""The vendor gives all the short titles of a bill of Congress as one, with only a space between them."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from hopper.records.documents import Title, TitleKind

_DOUBLED = re.compile(r"(.{15,}) \1")
#: Where a title may end and another begin. `Law` ends only a title such as `Ellie's Law`.
_ENDING = re.compile(r"(?:\bAct|\bResolution|['’]s Law)(?P<year>,? (?:of )?\d{4}| \d\.0)?(?= (?!Act\b)[A-Z0-9])")
#: What follows an older act's name within one title, as in `Hatch Act Enforcement Act`.
_OF_AN_OLDER_ACT = re.compile(
    r"(?:Technical )?(?:Amendment|Correction|Clarification|Enforcement|Enhancement|Expansion|Extension|Improvement"
    r"|Modernization|Oversight|Reauthorization|Reform|Repeal|Update|Entitled)s?\b"
)
_ACRONYM = re.compile(r"\b[A-Z]{2,}")
_FEWEST_WORDS = 3


class Titles(NamedTuple):
    own: str
    #: Empty if there is just the one.
    listed: tuple[Title, ...] = ()


def undoubled(title: str) -> str:
    return doubled[1] if (doubled := _DOUBLED.fullmatch(title)) else title


def told_apart(run_together: str) -> Titles:
    """Of an acronym and what it stands for, the bill goes by the shorter. Other titles may each be of only a part
    of the bill, so it keeps them all."""
    if len(titles := list(_split(undoubled(run_together)))) == 1:
        return Titles(titles[0])
    kind: TitleKind = "short" if len(titles) == 2 and _are_one_name(*titles) else "other"
    own = min(titles, key=len) if kind == "short" else "; ".join(titles)
    return Titles(own, tuple(Title(title, kind) for title in titles))


def _split(text: str) -> Iterator[str]:
    start, endings = 0, list(_ENDING.finditer(text))
    for ending, following in zip_longest(endings, endings[1:]):
        first, second = text[start : ending.end()], text[ending.end() + 1 : following.end() if following else None]
        words = len(re.sub(r",? (?:of )?\d{4}$", "", second).split())
        is_long_enough = words >= _FEWEST_WORDS - bool(ending["year"] or _ACRONYM.match(second))
        if is_long_enough and (not _OF_AN_OLDER_ACT.match(second) or _are_one_name(first, second)):
            yield first
            start = ending.end() + 1
    yield text[start:]


def _are_one_name(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return any(_is_spelt_in(acronym, longer) for acronym in _ACRONYM.findall(shorter))


def _is_spelt_in(acronym: str, words: str) -> bool:
    """Its letters are mostly initials, but not all, as in `RAILCAR`."""
    letters, initials = iter(words.upper()), {word[0] for word in re.findall(r"\w+", words.upper())}
    are_initials = sum(letter in initials for letter in acronym)
    return (
        acronym not in words.split()
        and all(letter in letters for letter in acronym)
        and 2 * are_initials >= len(acronym)
    )
