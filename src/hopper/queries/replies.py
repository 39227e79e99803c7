"""What the queries return. These are also the API's replies, so a field is a promise."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import BaseModel, Field, computed_field

from hopper.kinds.bills.parts import PARTS
from hopper.queries.bill_parts import with_parts
from hopper.queries.meeting_replies import Meeting
from hopper.queries.money_replies import Funding
from hopper.records import ActionType, Status, Veto
from hopper.records.addresses import bill_address
from hopper.records.sessions import session_title

Item = TypeVar("Item")


class Freshness(BaseModel):
    refreshed_at: datetime | None = Field(description="When lists and search last took in changes.")
    refresh_due: bool = Field(description="Changes have been promoted that lists and search do not show yet.")
    polled_at: datetime | None = Field(
        description="The last successful poll; of several legislatures, the oldest. Null if none has been polled."
    )
    latest_action_date: date | None = Field(description="The newest action held for these legislatures.")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = Field(description="Pass it as `cursor` to go on.")
    freshness: Freshness


class BillName(BaseModel):
    id: int
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    session: str
    identifier: str

    @computed_field(description="The session, as the legislature calls it.")  # type: ignore[prop-decorator]
    @property
    def session_title(self) -> str:
        return session_title(self.jurisdiction, self.session)

    @computed_field(description="Its page on the site. Unlike `id`, it survives a rebuild.")  # type: ignore[prop-decorator]
    @property
    def path(self) -> str:
        return bill_address(self.id, self.jurisdiction, self.session, self.identifier)


class Bill(BillName):
    title: str
    status: Status
    expired: bool = Field(description="Seen to be still pending after its session adjourned, which has now closed.")
    outcome_unknown: bool = Field(description="Pending when last seen, which was before its session adjourned.")
    last_seen_at: datetime | None = Field(description="When a source last showed it, or its whole session.")
    texts_differ: bool = Field(description="Both chambers passed it, and have not agreed on one text.")
    law_number: str | None = Field(description="Such as `Public Law 117-108`. Null where no source gives one.")
    enacted_date: date | None
    effective_date: date | None = Field(description="Where a source states one day.")
    veto: Veto | None = Field(description="It stays when the veto is overridden.")
    veto_overridden: bool
    introduced_date: date | None
    last_action_date: date | None
    last_action: str | None
    sponsor_name: str | None
    sponsor_slug: str | None
    has_bill_text: bool
    prism_score: int | None = Field(
        description="A model's estimate, from -100 (liberal) to 100 (conservative). Its test is in `analysis`."
    )
    prism_rating_category: str | None
    source: str

    @property
    def standing(self) -> str:
        """The status, or what became of a bill that was left pending."""
        return "EXPIRED" if self.expired else "OUTCOME_UNKNOWN" if self.outcome_unknown else self.status.value


class Action(BaseModel):
    action_date: date | None
    act_date: date | None = Field(description="When the act itself took place, if the line names another day.")
    description: str
    chamber: str | None
    action_type: ActionType
    effective_type: ActionType


class Member(BaseModel):
    name: str
    slug: str | None = Field(description="Null for a committee, and for a name that is not linked to a legislator.")
    party: str | None = Field(description="At the time. Null where that is not known.")
    state: str | None
    district: str | None = Field(description="At the time.")


class Sponsor(Member):
    position: int = Field(description="From 1, in the source's order, but with the lead sponsor first.")
    role: str
    withdrawn_date: date | None


class Vote(Member):
    option: str


class RollCall(BaseModel):
    id: int = Field(description="`/api/votes/{id}` adds the tally by party.")
    number: int | None
    vote_date: date | None
    chamber: str | None
    motion: str
    subject: str | None
    result: str | None = Field(description="As published.")
    required: str | None
    passed: bool | None
    yes_count: int
    no_count: int
    other_count: int
    tie_breaker: str | None = Field(description="Who cast a deciding vote, which is in no count.")
    tie_breaker_option: str | None
    complete: bool = Field(description="Whether the names in `votes` add up to the yeas and nays.")
    source: str
    votes: list[Vote]


class SourceId(BaseModel):
    source: str
    source_id: str


class Version(BaseModel):
    position: int = Field(description="From 1, oldest first. The highest is the current text.")
    version: str
    version_date: date | None
    source: str
    url: str | None


class Edit(BaseModel):
    before: str
    removed: str
    added: str
    after: str


class Diff(BaseModel):
    previous_version: str
    words_removed: int
    words_added: int
    changes: list[Edit]


class Text(Version):
    text: str = Field(description="With `[-struck-]` and `{+added+}` matter marked.")
    compared_with: int | None = Field(
        description="The position of the version before, or the one asked for. Null for a source's first.", examples=[1]
    )
    diff: Diff | None = Field(description="From that version. Null where there is none, or both have the same words.")


class Relation(BaseModel):
    relation: str
    session: str
    identifier: str
    id: int | None = Field(description="Null if that bill is not held.")


class ModelTest(BaseModel):
    """How the leans of a model and rubric compare with who signed the bills."""

    passed: bool
    verdict: str = Field(description="The result in words, to follow the model's name.")
    measures: dict[str, Any] | None
    tested_at: datetime | None


class Analysis(BaseModel):
    """A model's reading of the bill, and no part of the public record."""

    prism_summary: str | None
    categories: list[str]
    policy_actions: list[str]
    special_flags: list[str]
    factors: list[dict[str, Any]] = Field(description="Empty while the score is withheld.")
    withheld: str | None = Field(description="Why no score is published. With neither, the model found no lean.")
    test: ModelTest | None = Field(description="Null while the model and rubric are untested.")
    basis: str
    partly_read: bool
    model: str
    rubric_version: str
    scored_at: datetime


class _WholeBill(Bill):
    measure: str
    chamber: str | None
    url: str | None
    official_url: str | None = Field(
        description="The legislature's own page for the bill, where a source links one.",
        examples=["https://www.congress.gov/bill/117th-congress/house-bill/4346"],
    )
    source_summary: str | None = Field(description="The vendor's summary.")
    prism_summary: str | None = Field(description="A model's: that of `analysis`, else one from an earlier database.")
    substituted_by: str | None
    substitute_id: int | None = Field(description="Null if that bill is not held.")
    part_sources: dict[str, str] = Field(description="The source and format that each part came from.")
    source_ids: list[SourceId] = Field(description="Every source's id for the bill.")
    subjects: list[str]
    actions: list[Action]
    sponsors: list[Sponsor]
    roll_calls: list[RollCall]
    texts: list[Version]
    relations: list[Relation]
    meetings: list[Meeting] = Field(description="Every meeting that lists it, the earliest first.")
    analysis: Analysis | None
    freshness: Freshness


#: The parts that are more than their rows. Every other is read, and described, from its declaration.
WRITTEN_PARTS = _WholeBill.model_fields.keys()
if TYPE_CHECKING:
    WholeBill = _WholeBill
else:
    WholeBill = with_parts(_WholeBill, PARTS)


class FundedSponsor(Sponsor):
    funding: Funding = Field(description="The PACs that gave most. It is no evidence of why they signed.")


class MovedBill(Bill):
    moved_on: date = Field(description="The date of the last of its `milestones`.")
    milestones: list[Action]
    sponsors: list[FundedSponsor]


class MovedPage(Page[MovedBill]):
    total: int = Field(description="How many bills moved, on all pages together.")


class Change(BaseModel):
    id: int
    kind: str = Field(
        description="created, hidden, restored, source, title, summary, status, actions, sponsors, subjects, "
        "relations, source_ids, titles, documents, committees, meetings, texts, roll_calls, "
        "or details for any other field."
    )
    detail: dict[str, Any]
    occurred_at: datetime
    correction: bool = Field(description="No news: a newer Hopper read the same records differently.")
    bill: BillName
    title: str | None = Field(description="Null while the bill is hidden.")


class Legislator(BaseModel):
    id: int
    slug: str
    display_name: str
    role_title: str | None
    image: str | None
    jurisdiction: str
    level: str
    state: str
    chamber: str
    party: str | None
    district: str | None
    active: bool
    bills_sponsored: int
    bills_cosponsored: int
    ideology_score: float | None = Field(description="From who signs bills with whom. Positive is conservative.")
    vote_ideology_score: float | None = Field(description="From yeas and nays. Positive is conservative.")
    prism_score: float | None = Field(description="The mean of a model's estimates for the bills signed.")
    effectiveness_score: float | None = Field(description="How far the bills led got. The chamber's mean is 1.")
    bipartisanship_score: float | None = Field(description="The share of the bills signed that cross parties.")
    donor_alignment_score: float | None = Field(description="Whom else the PACs fund. An association, not influence.")


class Term(BaseModel):
    office: str
    state: str
    district: str | None
    party: str | None
    start_date: date | None
    end_date: date | None
    dates_approximate: bool


class CommitteeSeat(BaseModel):
    id: str = Field(description="As in `/api/committees/{id}`.", examples=["us-HSAG"])
    committee: str
    role: str
    url: str | None


class Person(BaseModel):
    slug: str
    display_name: str
    role_title: str | None
    image: str | None
    bio: str | None
    contact: dict[str, Any]
    external_ids: dict[str, Any]
    legislators: list[Legislator] = Field(description="One for each legislature served in, the current one first.")
    terms: list[Term]
    committees: list[CommitteeSeat]
    freshness: Freshness


class Session(BaseModel):
    name: str
    title: str = Field(description="As the legislature calls it.")
    start_year: int
    end_year: int
    special: bool
    closed: bool
    bills: int
    laws: int = Field(0, description="A bill that gave way to its twin is not counted.")
    vetoes: int = Field(0, description="Of whole bills, overridden or not.")
    vetoes_overridden: int = 0


class Legislature(BaseModel):
    jurisdiction: str
    name: str
    bills: int
    bills_by_status: dict[str, int]
    sitting_legislators: int
    sources: list[str]
    sessions: list[Session] = Field(description="Newest first.")
    tier: str | None
    polled_at: datetime | None
    latest_action_date: date | None
