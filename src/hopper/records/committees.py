"""A bill's way through committees, and the meetings that are announced for it."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopper.legislatures import Chamber
from hopper.records.members import Key
from hopper.records.record import Record

CommitteeChamber = Chamber | Literal["joint"]
MeetingKind = Literal["committee", "floor"]
#: No source says that a meeting took place. `unlisted` is one that its source announced, and no longer shows.
MeetingStatus = Literal["scheduled", "cancelled", "postponed", "unlisted"]


class Referral(Struct, frozen=True, array_like=True):
    name: str
    chamber: CommitteeChamber | None = None
    date: dt.date | None = None
    #: The `Committee.code`, where the vendor gives it.
    code: Key | None = None
    #: The committee holds the bill, as of the record's last action.
    pending: bool = False
    reported_date: dt.date | None = None
    is_subcommittee: bool = False


class Notice(Struct, frozen=True, array_like=True):
    """One source's announcement of a meeting."""

    date: dt.date
    #: On the capitol's clock.
    time: dt.time | None
    name: str
    #: The committee as the notice names it, without words such as "Hearing". Empty for the floor.
    committee: str
    chamber: CommitteeChamber | None = None
    code: Key | None = None
    kind: MeetingKind = "committee"
    location: str | None = None
    subject: str | None = None
    status: MeetingStatus = "scheduled"


class Meeting(Record, frozen=True, kw_only=True):
    """A meeting from a chamber's own schedule, which need be about no bill."""

    KIND = "meeting"

    notice: Notice
    #: The identifiers of the bills of its own session that it lists.
    bills: tuple[Annotated[str, Meta(max_length=60)], ...] = ()
    url: str | None = None
