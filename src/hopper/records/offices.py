"""Every chamber that a member can sit in."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.legislatures import Chamber, legislature


class Office(NamedTuple):
    id: str
    jurisdiction: str
    chamber: Chamber
    name: str
    member_title: str


@cache
def offices_of(jurisdiction: str) -> dict[Chamber, Office]:
    return {
        chamber: Office(re.sub(r"\W+", "-", facts.office.lower()), jurisdiction, chamber, facts.office, facts.member)
        for chamber, facts in legislature(jurisdiction).chambers.items()
    }


class _Offices(Mapping[tuple[str, Chamber], Office]):
    """Looking one up reads only its own legislature's file."""

    def __getitem__(self, key: tuple[str, Chamber]) -> Office:
        return offices_of(key[0])[key[1]]

    def __iter__(self) -> Iterator[tuple[str, Chamber]]:
        return ((code, chamber) for code in JURISDICTIONS for chamber in offices_of(code))

    def __len__(self) -> int:
        return sum(1 for _ in self)


OFFICES = _Offices()
