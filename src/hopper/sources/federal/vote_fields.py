"""What the House's, the Senate's and the mirror's files of a roll call share."""

import re
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, first_year_of
from hopper.files.decoding import spaced
from hopper.records import Chamber, Vote, VoteOption
from hopper.records.roll_calls import NO_BILL
from hopper.sourcekit.formats import Json, Raw
from hopper.sources.federal.bills import PARTIES, TYPES

#: The chamber's own file says more than a conversion of it.
ORIGINAL = 1
VACATED = "This vote was vacated"
_OPTIONS: dict[str, VoteOption] = {"yea": "yes", "aye": "yes", "nay": "no", "no": "no", "not voting": "not voting"}
_VERDICTS: dict[str, VoteOption] = {"guilty": "yes", "not guilty": "no"}
_MEASURE = re.compile(r"([a-z]+)0*(\d+)")
_LOST = re.compile(r"\b(?:not|failed|rejected|defeated|veto sustained)\b", re.IGNORECASE)
_WON = re.compile(
    r"\b(?:passed|agreed to|adopted|confirmed|ratified|sustained|overridden|well taken|germane|guilty)$", re.IGNORECASE
)


class VoteId(NamedTuple):
    congress: int
    chamber: Chamber
    #: 1 or 2. The numbers start again in each.
    session: int
    number: int

    @property
    def year(self) -> int:
        return first_year_of(self.congress) + self.session - 1

    @property
    def key(self) -> str:
        return f"{self.chamber} {self.year} {self.number}"

    def __str__(self) -> str:
        return f"{'House roll call' if self.chamber == 'lower' else 'Senate vote'} {self.number} of {self.year}"


def raw_vote(shape: str, payload: Json, id_: VoteId, bill: str | None, day: date, stamp: datetime | None) -> Raw:
    if not first_year_of(id_.congress) <= day.year <= first_year_of(id_.congress) + 2:
        raise BadInput(f"it is dated {day}, which is outside Congress {id_.congress}")
    return Raw(
        shape=shape,
        payload=payload,
        jurisdiction=FEDERAL,
        session=str(id_.congress),
        identifier=bill or f"{NO_BILL}{id_.key}",
        key=id_.key,
        stamp=stamp,
        inner_date=clock.midnight(day),
    )


def bill_named(printed: str | None) -> str | None:
    """`H CON RES 75` and `S. 5` are bills. `QUORUM 2`, `PN11-13` and `Treaty Doc. 117-3` are not."""
    named = _MEASURE.fullmatch(re.sub(r"[\s.]", "", printed or "").lower())
    return f"{named[1].upper()} {named[2]}" if named and named[1] in TYPES else None


@lru_cache(maxsize=8192)
def vote_of(name: str, word: str, key: str | None, party: str | None) -> Vote:
    said = word.lower()
    # One who is `Present, Giving Live Pair` is counted as present.
    option = "present" if said.startswith("present") else _OPTIONS.get(said)
    choice = None if option else word or None
    return Vote(name, option or _VERDICTS.get(said, "other"), key, party=PARTIES.get(party or ""), choice=choice)


def carried(result: str | None) -> bool | None:
    """Whether the yeas had it, by the result's words alone. The result of an election is a name, and gives None."""
    return False if _LOST.search(result or "") else True if _WON.search(result or "") else None


def joined(*parts: str | None) -> str | None:
    return ": ".join(dict.fromkeys(filter(None, map(spaced, parts)))) or None
