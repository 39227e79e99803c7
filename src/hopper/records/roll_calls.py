"""Roll calls, as every source's parser gives them."""

import datetime as dt
import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopper.legislatures import Chamber
from hopper.records.bills import Name
from hopper.records.members import Key
from hopper.records.record import Record

VoteOption = Literal["yes", "no", "abstain", "absent", "excused", "not voting", "present", "other"]
Tally = Annotated[int, Meta(ge=0, le=10_000)]
#: Begins the `identifier` under which a vote on no bill is staged. A bill's has no small letters.
NO_BILL = "no bill "
_NUMBER = re.compile(r"\b(?:(?:vote|roll call|rcs?|rsn) ?(?:#|no\.) ?|roll call )(\d{1,6})(?![\d-])", re.IGNORECASE)


class Vote(Struct, frozen=True, omit_defaults=True):
    name: Name
    option: VoteOption
    key: Key | None = None
    #: Where the roll prints one beside the name.
    district: Name = ""
    #: Only where the roll states it for the day.
    party: Name | None = None
    #: The roll's own word, where it is no yea or nay: a candidate's name, or `Guilty`.
    choice: Name | None = None


class RollCall(Record, frozen=True, kw_only=True):
    KIND = "roll_call"

    date: dt.date | None
    motion: str
    chamber: Chamber | None = None
    passed: bool | None = None
    yes: Tally = 0
    no: Tally = 0
    other: Tally = 0
    #: False where the vendor gives no tally, and the names were counted instead.
    tally_is_stated: bool = True
    votes: tuple[Vote, ...] = ()
    number: Annotated[int, Meta(ge=0, le=999_999)] | None = None
    #: True where the vendor may have dropped a digit. It then helps to match the vote, and is not shown.
    number_is_hint: bool = False
    #: These three are in the source's words.
    result: str | None = None
    required: str | None = None
    subject: str | None = None
    #: Someone who is no member and has a casting vote, which is not in the tally.
    tie_breaker: str | None = None
    tie_breaker_option: Literal["yes", "no"] | None = None
    #: Set in the chamber's own record, and in copies of it: what tells the vote from all others of its session.
    official_key: str = ""
    #: When the chamber last changed its record.
    revised: dt.datetime | None = None
    #: Of several renderings of one revision, the highest is kept.
    fidelity: int = 0
    #: The chamber has struck the vote, so that its lack of names is no accident.
    is_vacated: bool = False

    @property
    def is_complete(self) -> bool:
        """The names add up to the yeas and nays. Many rolls leave out those who cast neither."""
        options = [vote.option for vote in self.votes]
        return bool(options) and (options.count("yes"), options.count("no")) == (self.yes, self.no)


def number_in(motion: str) -> int | None:
    """The number in `House Vote #15`, `Roll Call No. 237` or `RCS# 12`."""
    return int(numbers[0]) if len(numbers := _NUMBER.findall(motion)) == 1 else None
