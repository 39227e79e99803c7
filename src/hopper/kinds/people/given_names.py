"""Whether two given names can be one person's."""

import re
from collections.abc import Collection
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from nicknames import NickNamer

from hopper.kinds.people.printed_names import Words

# Paula is not short for Paul, nor Danielle for Daniel.
_OTHER_SEX = re.compile(r"a|l?e|t?te")
_PET_ENDING = re.compile(r"(?<=\w{3})(?:ie|ey|y|i|e)$")


class Likeness(IntEnum):
    #: A middle name, or a name of which only the initial is known.
    FAINT = 1
    #: Another name on the person's record.
    ALIAS = 2
    #: The name that they go by, its initial, or a short or long form of it.
    OWN = 3


class GivenFit(NamedTuple):
    #: The first word, or its initial, is just as the person's own.
    literal: bool
    #: 1 where a middle name or initial agrees too; -1 where every one that is known differs.
    middle: int
    likeness: Likeness


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


@cache
def _forms(name: str) -> frozenset[str]:
    return frozenset(_nicknames().nicknames_of(name))


def other_forms(name: str) -> list[str]:
    """A given name's short forms, and those that it is short for."""
    return sorted(filter(str.isalpha, _forms(name) | _nicknames().canonicals_of(name)))


def is_same_name(one: str, other: str) -> bool:
    """Equal, or one a short form of the other. An initial is no name."""
    short, long = sorted((one, other), key=len)
    if len(short) < 2:
        return False
    if long.startswith(short):
        return not _OTHER_SEX.fullmatch(long[len(short) :]) or len(short) <= 3
    stem = re.sub(r"(\w)\1$", r"\1", _PET_ENDING.sub("", short))
    return short in _forms(long) or long in _forms(short) or (stem != short and len(stem) > 3 and long.startswith(stem))


def given_fit(printed: Words, own: Words, others: Collection[Words]) -> GivenFit | None:
    """How well printed given names fit someone who goes by `own`, and is also on record as `others`."""
    known = [given for given in (own, *others) if given]
    first = printed[0]
    alike = [given for given in known if _starts_alike(printed, given)]
    if alike:
        likeness = Likeness.OWN if own in alike else Likeness.ALIAS
    elif own and any(is_same_name(word, own[0]) for word in printed[1:]):
        likeness = Likeness.FAINT
    else:
        # `J.T. Smith` on the record of Trey Smith tells of a first name that starts with J.
        alike = [given for given in known if given[0][0] == first[0]]
        if not alike or any(len(given[0]) > 1 for given in alike):
            return None
        likeness = Likeness.FAINT
    middle = 0
    if len(printed) > 1:
        middles = {given[1][0] for given in known if len(given) > 1 and given[0][0] == first[0]}
        middle = (1 if printed[1][0] in middles else -1) if middles else 0
    if middle < 0 and all(len(word) == 1 for word in printed):
        return None
    return GivenFit(bool(own) and first in (own[0], own[0][0]), middle, likeness)


def _starts_alike(printed: Words, given: Words) -> bool:
    if len(printed[0]) > 1:
        # Jo Ann is Joann, but Robert A. is not Roberta.
        has_a_middle_initial = any(len(words[0]) > 1 == len(words[-1]) for words in (printed, given))
        return is_same_name(printed[0], given[0]) or ("".join(printed) == "".join(given) and not has_a_middle_initial)
    # In `J. Michael Smith` the name that counts is Michael.
    spelled = [word for word in printed if len(word) > 1]
    return printed[0] == given[0][0] and (
        not spelled or any(is_same_name(word, spelled[0]) or word == spelled[0][0] for word in given[1:])
    )
