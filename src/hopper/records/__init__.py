"""The typed records that all sources share, and the rules for their identifiers."""

from typing import NamedTuple

from hopper.legislatures import Chamber, Measure
from hopper.records.bills import Action, ActionType, Bill, Relation, Role, Sponsor, Status, Text, Veto
from hopper.records.members import Committee, Member, Seat, Term
from hopper.records.record import Record
from hopper.records.roll_calls import RollCall, Vote, VoteOption

__all__ = [
    "Action",
    "ActionType",
    "Bill",
    "BillKey",
    "Chamber",
    "Committee",
    "Measure",
    "Member",
    "Record",
    "Relation",
    "Role",
    "RollCall",
    "Seat",
    "Sponsor",
    "Status",
    "Term",
    "Text",
    "Veto",
    "Vote",
    "VoteOption",
]


class BillKey(NamedTuple):
    """A bill as one source names it: its own name for the session, and the normalised identifier."""

    jurisdiction: str
    session: str
    identifier: str

    def __str__(self) -> str:
        return "/".join(self)
