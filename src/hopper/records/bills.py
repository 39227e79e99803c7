"""Bills and what hangs on them, as every source's parser gives them."""

import datetime as dt
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hopper.legislatures import Chamber, Measure
from hopper.records.committees import Notice, Referral
from hopper.records.documents import BillDocument, Title
from hopper.records.members import Key
from hopper.records.record import Record

Role = Literal["primary", "cosponsor", "multisponsor"]
Veto = Literal["full", "item", "pocket"]
#: Short enough to be indexed.
Name = Annotated[str, Meta(max_length=600)]


class ActionType(StrEnum):
    INTRODUCED = "INTRODUCED"
    REFERRED = "REFERRED"
    REPORTED = "REPORTED"
    AMENDED = "AMENDED"
    PASSED = "PASSED"
    FAILED = "FAILED"
    WITHDRAWN = "WITHDRAWN"
    SENT_TO_EXECUTIVE = "SENT_TO_EXECUTIVE"
    SIGNED = "SIGNED"
    VETOED = "VETOED"
    VETO_OVERRIDDEN = "VETO_OVERRIDDEN"
    ENACTED = "ENACTED"
    OTHER = "OTHER"


class Status(StrEnum):
    INTRODUCED = "INTRODUCED"
    REFERRED = "REFERRED"
    REPORTED = "REPORTED"
    PASSED = "PASSED"
    PASSED_BOTH = "PASSED_BOTH"
    ADOPTED = "ADOPTED"
    SENT_TO_EXECUTIVE = "SENT_TO_EXECUTIVE"
    VETOED = "VETOED"
    ENACTED = "ENACTED"
    FAILED = "FAILED"
    WITHDRAWN = "WITHDRAWN"


class Action(Struct, frozen=True, omit_defaults=True, gc=False):
    date: dt.date | None
    description: str
    chamber: Chamber | None = None
    #: What the vendor's codes or labels say. Empty leaves it to the wording.
    types: tuple[ActionType, ...] = ()
    #: For a referral: the committee that the vendor names beside the line.
    committee: str | None = None


class Sponsor(Struct, frozen=True, omit_defaults=True, gc=False):
    name: Name
    #: None where the format does not tell the roles apart.
    role: Role | None
    #: One of `Member.keys`, where the vendor gives an id.
    key: Key | None = None
    chamber: Chamber | None = None
    is_person: bool = True
    withdrawn_date: dt.date | None = None
    signed_date: dt.date | None = None
    #: Only where the record states it for the bill's own session.
    party: Name | None = None


class Relation(Struct, frozen=True, order=True):
    relation: Literal["companion", "prior-session", "replaces", "replaced-by", "related"]
    #: The source's own name for the other bill's session.
    session: str
    identifier: str


class Bill(Record, frozen=True, kw_only=True):
    """One record's account of a bill. An empty part has nothing to say, and so erases nothing."""

    KIND = "bill"

    title: str
    #: The vendor's id for the bill. Without one, a key is made from the bill's identity.
    source_key: Key | None = None
    measure: Measure = "bill"
    chamber: Chamber | None = None
    url: str | None = None
    #: The legislature's own page for the bill, where `url` may be a vendor's.
    official_url: str | None = None
    introduced_date: dt.date | None = None
    #: For a format that dates the latest action without listing the actions.
    last_action_date: dt.date | None = None
    summary: str | None = None
    subjects: tuple[str, ...] = ()
    #: Oldest first, as far as the vendor's order tells.
    actions: tuple[Action, ...] = ()
    #: A status that the vendor states outright.
    stated_status: Status | None = None
    #: Where that status is a veto whose kind the vendor tells.
    stated_veto: Veto | None = None
    #: True where that status may be out of date, so that a law needs another record's word.
    status_is_hint: bool = False
    #: True where the actions are only some, and stand in until a record has the history.
    actions_are_partial: bool = False
    #: The law's number in the vendor's words, where it has a field of its own.
    law_citation: str | None = None
    effective_date: dt.date | None = None
    #: In the source's order.
    sponsors: tuple[Sponsor, ...] = ()
    #: True where the vendor promises no order. Another record's order then stands.
    order_is_presumed: bool = False
    #: True where the format names the lead sponsor only.
    sponsors_are_partial: bool = False
    #: True where the format has no roles, and the first sponsor is taken to lead. Another record's roles then stand.
    roles_are_presumed: bool = False
    relations: tuple[Relation, ...] = ()
    titles: tuple[Title, ...] = ()
    #: Each kind oldest first.
    documents: tuple[BillDocument, ...] = ()
    #: The vendor's list of referrals, oldest first. Without one, they are read from the actions.
    committees: tuple[Referral, ...] = ()
    #: The committee that has the bill, from a format that says so and lists no referrals.
    held_by: Referral | None = None
    #: The meetings that list the bill. Of two notices of one meeting, the later corrects the earlier.
    calendar: tuple[Notice, ...] = ()
    #: The bill of the same session that took this one's place, and whose outcome it shares.
    substituted_by: Name | None = None


class Text(Record, frozen=True, kw_only=True):
    KIND = "text"

    version: Key
    #: What readers call it, where `version` holds a vendor's id. One that repeats is numbered.
    name: str | None = None
    #: With struck and added matter marked, as `hopper.files.text.redline` describes.
    text: str
    date: dt.date | None = None
    url: str | None = None
    #: How far the bill had come. It orders one source's versions where their dates cannot.
    stage: int = 0
    #: Of several renderings of one version, the highest is kept.
    fidelity: int = 0
