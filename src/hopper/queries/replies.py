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
    items: list[Item] = Field(description="This page of the list.")
    next_cursor: str | None = Field(description="Pass it as `cursor` to go on.")
    freshness: Freshness = Field(description="How current this answer is.")


class BillName(BaseModel):
    id: int = Field(description="Hopper's own number for it, which a rebuild of the database changes.")
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    session: str = Field(description="The session's name, such as `119` or `2025RS`.")
    identifier: str = Field(description="Its number, in one spelling, such as `HR 3076`.")

    @computed_field(description="The session, as the legislature calls it.")  # type: ignore[prop-decorator]
    @property
    def session_title(self) -> str:
        return session_title(self.jurisdiction, self.session)

    @computed_field(description="Its page on the site. Unlike `id`, it survives a rebuild.")  # type: ignore[prop-decorator]
    @property
    def path(self) -> str:
        return bill_address(self.id, self.jurisdiction, self.session, self.identifier)


class Bill(BillName):
    title: str = Field(description="Its main title, as its source gives it.")
    status: Status = Field(description="How far it got, as worked out from its actions.")
    expired: bool = Field(description="Seen to be still pending after its session adjourned, which has now closed.")
    outcome_unknown: bool = Field(description="Pending when last seen, which was before its session adjourned.")
    last_seen_at: datetime | None = Field(description="When a source last showed it, or its whole session.")
    texts_differ: bool = Field(description="Both chambers passed it, and have not agreed on one text.")
    law_number: str | None = Field(description="Such as `Public Law 117-108`. Null where no source gives one.")
    enacted_date: date | None = Field(description="The day on which it became law.")
    effective_date: date | None = Field(description="Where a source states one day.")
    veto: Veto | None = Field(description="It stays when the veto is overridden.")
    veto_overridden: bool = Field(description="Whether the legislature overrode a veto.")
    introduced_date: date | None = Field(description="The day on which it was introduced.")
    last_action_date: date | None = Field(description="The day of its latest action.")
    last_action: str | None = Field(description="Its latest action, in the source's words.")
    sponsor_name: str | None = Field(description="The lead sponsor.")
    sponsor_slug: str | None = Field(description="Null if the lead sponsor is not linked to a legislator.")
    has_bill_text: bool = Field(description="Whether Hopper holds a version of its text.")
    prism_score: int | None = Field(
        description="A model's estimate, from -100 (liberal) to 100 (conservative). Its test is in `analysis`."
    )
    prism_rating_category: str | None = Field(description="The model's estimate in words, such as `leans liberal`.")
    source: str = Field(description="The source that it came from, such as `federal` or `legiscan`.")

    @property
    def standing(self) -> str:
        """The status, or what became of a bill that was left pending."""
        return "EXPIRED" if self.expired else "OUTCOME_UNKNOWN" if self.outcome_unknown else self.status.value


class Action(BaseModel):
    action_date: date | None = Field(description="The day under which the source lists it.")
    act_date: date | None = Field(description="When the act itself took place, if the line names another day.")
    description: str = Field(description="The source's own words.")
    chamber: str | None = Field(description="Where it took place, if the source says.")
    action_type: ActionType = Field(description="What the line says when it is read alone.")
    effective_type: ActionType = Field(
        description="What it counts as in the bill's history. A repeated line is no second milestone."
    )


class Member(BaseModel):
    name: str = Field(description="The legislator's name, or the source's wording if it is not linked.")
    slug: str | None = Field(description="Null for a committee, and for a name that is not linked to a legislator.")
    party: str | None = Field(description="At the time. Null where that is not known.")
    state: str | None = Field(description="The postal code of the state that they represent.")
    district: str | None = Field(description="At the time.")


class Sponsor(Member):
    position: int = Field(description="From 1, in the source's order, but with the lead sponsor first.")
    role: str = Field(description="`primary` or `cosponsor`.")
    withdrawn_date: date | None = Field(description="The day on which they took their name off the bill, if they did.")


class Vote(Member):
    option: str = Field(description="yes, no, present, abstain, not voting, absent, excused or other.")


class RollCallFacts(BaseModel):
    id: int = Field(description="As in `/api/votes/{id}`.")
    number: int | None = Field(description="The chamber's own. In Congress it starts again each year.")
    vote_date: date | None = Field(description="The day of the vote.")
    chamber: str | None = Field(description="`upper`, `lower`, or `legislature` where there is one chamber.")
    motion: str = Field(description="The question, in the source's words.")
    subject: str | None = Field(description="What it was about, where the source says.")
    result: str | None = Field(description="As published.")
    required: str | None = Field(description="The majority needed, as published, such as `3/5`.")
    passed: bool | None = Field(
        description="From the source's word, never from the counts. Null where it gives none, or one in doubt."
    )
    yes_count: int = Field(description="The yeas.")
    no_count: int = Field(description="The nays.")
    other_count: int = Field(description="Those who are counted as neither.")
    tie_breaker: str | None = Field(description="Who cast a deciding vote, which is in no count.")
    tie_breaker_option: str | None = Field(description="How that deciding vote was cast.")
    complete: bool = Field(description="Whether the names add up to the yeas and nays.")
    source: str = Field(description="The source that it came from, such as `federal` or `legiscan`.")


class RollCall(RollCallFacts):
    votes: list[Vote] = Field(description="How each member voted. Empty where the source gives only the tally.")


class SourceId(BaseModel):
    source: str = Field(description="The source's name.")
    source_id: str = Field(description="That source's id for the bill.")


class Version(BaseModel):
    position: int = Field(description="From 1, oldest first. The highest is the current text.")
    version: str = Field(description="The source's name or code for it, such as `enr`.")
    version_date: date | None = Field(description="Null where the source does not date it.")
    source: str = Field(description="The source that it came from, such as `federal` or `legiscan`.")
    url: str | None = Field(description="Where the source publishes it.")


class Edit(BaseModel):
    before: str = Field(description="The unchanged words that lead up to the change.")
    removed: str = Field(description="The words that were taken out.")
    added: str = Field(description="The words that were put in.")
    after: str = Field(description="The unchanged words that follow.")


class Diff(BaseModel):
    previous_version: str = Field(description="The version that it is compared with.")
    words_removed: int = Field(description="How many words were taken out.")
    words_added: int = Field(description="How many words were put in.")
    changes: list[Edit] = Field(description="Each place that differs, in the order of the text.")


class Text(Version):
    text: str = Field(description="With `[-struck-]` and `{+added+}` matter marked.")
    compared_with: int | None = Field(
        description="The position of the version before, or the one asked for. Null for a source's first.", examples=[1]
    )
    diff: Diff | None = Field(description="From that version. Null where there is none, or both have the same words.")


class Relation(BaseModel):
    relation: str = Field(description="Such as `companion`, `prior-session`, `replaced-by` or `related`.")
    session: str = Field(description="The other bill's session.")
    identifier: str = Field(description="The other bill's number.")
    id: int | None = Field(description="Null if that bill is not held.")


class ModelTest(BaseModel):
    """How the leans of a model and rubric compare with who signed the bills."""

    passed: bool = Field(description="Whether it passed. Only then are its leans published.")
    verdict: str = Field(description="The result in words, to follow the model's name.")
    measures: dict[str, Any] | None = Field(
        description="The figures behind the verdict. Null if it has not been tested."
    )
    tested_at: datetime | None = Field(description="When it was tested.")


class Analysis(BaseModel):
    """A model's reading of the bill, and no part of the public record."""

    prism_summary: str | None = Field(description="The model's summary.")
    categories: list[str] = Field(description="Up to three policy areas, the main one first.")
    policy_actions: list[str] = Field(description="What the bill does, in the rubric's terms.")
    special_flags: list[str] = Field(description="Which of the rubric's special features the model found in it.")
    factors: list[dict[str, Any]] = Field(description="Empty while the score is withheld.")
    withheld: str | None = Field(description="Why no score is published. With neither, the model found no lean.")
    test: ModelTest | None = Field(description="Null while the model and rubric are untested.")
    basis: str = Field(description="What the model read: `text`, `summary` or `title`.")
    partly_read: bool = Field(description="The bill was too long for the model to read whole.")
    model: str = Field(description="The model's name.")
    rubric_version: str = Field(description="The version of the instructions that it was given.")
    scored_at: datetime = Field(description="When it read the bill.")


class _WholeBill(Bill):
    measure: str = Field(description="bill, joint resolution, concurrent resolution or resolution.")
    chamber: str | None = Field(description="The chamber in which it began.")
    url: str | None = Field(description="Its page at its source.")
    official_url: str | None = Field(
        description="The legislature's own page for the bill, where a source links one.",
        examples=["https://www.congress.gov/bill/117th-congress/house-bill/4346"],
    )
    source_summary: str | None = Field(description="The vendor's summary.")
    prism_summary: str | None = Field(description="A model's: that of `analysis`, else one from an earlier database.")
    substituted_by: str | None = Field(
        description="The number of the twin that was taken up in its place. The status is then the twin's."
    )
    substitute_id: int | None = Field(description="Null if that bill is not held.")
    part_sources: dict[str, str] = Field(description="The source and format that each part came from.")
    source_ids: list[SourceId] = Field(description="Every source's id for the bill.")
    subjects: list[str] = Field(description="As its source lists them. Many states list none.")
    actions: list[Action] = Field(description="Its history, oldest first.")
    sponsors: list[Sponsor] = Field(description="The lead sponsor first.")
    roll_calls: list[RollCall] = Field(description="Its recorded votes, oldest first.")
    texts: list[Version] = Field(description="The versions whose text is held.")
    relations: list[Relation] = Field(description="The bills that its source says are related.")
    meetings: list[Meeting] = Field(description="Every meeting that lists it, the earliest first.")
    analysis: Analysis | None = Field(
        description="A model's reading, and no part of the public record. Null until it is scored."
    )
    freshness: Freshness = Field(description="How current this answer is.")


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
    milestones: list[Action] = Field(description="Those in the dates that were asked for, oldest first.")
    sponsors: list[FundedSponsor] = Field(description="The lead sponsor first, each with their top PACs.")


class MovedPage(Page[MovedBill]):
    # Its name in the OpenAPI document, like those of the other pages. Generated clients name their classes by it.
    __qualname__ = "Page_MovedBill_"

    total: int = Field(description="How many bills moved, on all pages together.")


class Change(BaseModel):
    id: int = Field(description="It rises in the order in which changes were committed.")
    kind: str = Field(
        description="created, hidden, restored, source, title, summary, status, actions, sponsors, subjects, "
        "relations, source_ids, titles, documents, committees, meetings, texts, roll_calls, "
        "or details for any other field."
    )
    detail: dict[str, Any] = Field(
        description="What changed. Its keys depend on `kind`, and are often `from` and `to`."
    )
    occurred_at: datetime = Field(description="When Hopper took the change in, which is not the day of the action.")
    correction: bool = Field(description="No news: a newer Hopper read the same records differently.")
    bill: BillName = Field(description="The bill that changed.")
    title: str | None = Field(description="Null while the bill is hidden.")


class Legislator(BaseModel):
    id: int = Field(description="Hopper's number for this person in this legislature.")
    slug: str = Field(description="As in `/api/legislators/{slug}`.")
    display_name: str = Field(description="The person's name.")
    role_title: str | None = Field(description="Such as Senator or Speaker.")
    image: str | None = Field(description="The address of a photo at its source.")
    jurisdiction: str = Field(description="The legislature. A lower-case postal code, or `us`.")
    level: str = Field(description="`federal` or `state`.")
    state: str = Field(description="The postal code of the state that they represent.")
    chamber: str = Field(description="`upper`, `lower`, or `legislature` where there is one chamber.")
    party: str | None = Field(description="Their latest party.")
    district: str | None = Field(
        description="Their latest district. Null for a United States senator, and `0` at large."
    )
    active: bool = Field(description="Whether they sit now.")
    bills_sponsored: int = Field(description="The bills held of which they are a primary sponsor.")
    bills_cosponsored: int = Field(description="The bills held that they cosponsor, and have not withdrawn from.")
    ideology_score: float | None = Field(description="From who signs bills with whom. Positive is conservative.")
    vote_ideology_score: float | None = Field(description="From yeas and nays. Positive is conservative.")
    prism_score: float | None = Field(description="The mean of a model's estimates for the bills signed.")
    effectiveness_score: float | None = Field(description="How far the bills led got. The chamber's mean is 1.")
    bipartisanship_score: float | None = Field(description="The share of the bills signed that cross parties.")
    donor_alignment_score: float | None = Field(description="Whom else the PACs fund. An association, not influence.")


class Term(BaseModel):
    office: str = Field(description="The chamber, by its full name.")
    state: str = Field(description="The postal code of the state represented.")
    district: str | None = Field(description="Null where the seat has none.")
    party: str | None = Field(description="During this term.")
    start_date: date | None = Field(description="Null where no source gives it.")
    end_date: date | None = Field(description="Null where no source gives it, or the term is open.")
    dates_approximate: bool = Field(description="A date is Hopper's estimate, and not a source's.")


class CommitteeSeat(BaseModel):
    id: str = Field(description="As in `/api/committees/{id}`.", examples=["us-HSAG"])
    committee: str = Field(description="The committee's name, after its parent's if it has one.")
    role: str = Field(description="Such as member or chair, as its source words it.")
    url: str | None = Field(description="The committee's own page.")


class Person(BaseModel):
    slug: str = Field(description="The person's key in addresses.")
    display_name: str = Field(description="The person's name.")
    role_title: str | None = Field(description="Such as Senator or Speaker.")
    image: str | None = Field(description="The address of a photo at its source.")
    bio: str | None = Field(description="As a source published it.")
    contact: dict[str, Any] = Field(description="The phone, address, e-mail and website that sources list.")
    external_ids: dict[str, Any] = Field(description="Their ids in other databases, such as `bioguide`.")
    legislators: list[Legislator] = Field(description="One for each legislature served in, the current one first.")
    terms: list[Term] = Field(description="Each stretch in an office.")
    committees: list[CommitteeSeat] = Field(description="Those on which they sit now.")
    freshness: Freshness = Field(description="How current this answer is.")


class Session(BaseModel):
    name: str = Field(description="What the `session` parameter takes.")
    title: str = Field(description="As the legislature calls it.")
    start_year: int = Field(description="Its first year.")
    end_year: int = Field(description="Its last year.")
    special: bool = Field(description="Whether it is a special session.")
    closed: bool = Field(description="Nothing more is expected of it.")
    bills: int = Field(description="How many of its bills are held.")
    laws: int = Field(0, description="A bill that gave way to its twin is not counted.")
    vetoes: int = Field(0, description="Of whole bills, overridden or not.")
    vetoes_overridden: int = Field(default=0, description="How many of those vetoes were overridden.")


class Legislature(BaseModel):
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    name: str = Field(description="The state's name, or United States.")
    bills: int = Field(description="How many bills are held, in all its sessions.")
    bills_by_status: dict[str, int] = Field(
        description="That count, for each status. It counts a law twice if a twin gave way to it: see `sessions`."
    )
    sitting_legislators: int = Field(description="How many sitting members are held.")
    sources: list[str] = Field(description="The sources of its bills.")
    sessions: list[Session] = Field(description="Newest first.")
    tier: str | None = Field(description="`active`, `interim` or `dormant`, which sets how often it is polled.")
    polled_at: datetime | None = Field(description="Its last successful poll. Null if it was only read from files.")
    latest_action_date: date | None = Field(description="The day of the newest action held.")
