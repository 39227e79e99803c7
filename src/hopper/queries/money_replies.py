"""What the queries about money and scores return. These are also the API's replies, so a field is a promise."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from hopper.queries.money_periods import Period

Dollars = Annotated[float, Field(description="Dollars, to the cent and net of refunds.")]
Coverage = Annotated[
    Literal["held", "none_held", "not_loaded", "not_covered", "not_linked"],
    Field(
        description="Whether there are figures. `none_held`: none for this member in the cycles loaded. "
        "`not_covered`: state campaign money. `not_linked`: no legislator, or no FEC id. None of these means $0."
    ),
]


class Giver(BaseModel):
    id: str = Field(description="The FEC's committee id.")
    name: str
    kind: str
    amount: Dollars


Periods = Annotated[list[Period], Field(description="The dates that the sums of gifts cover, for each cycle held.")]


class Funding(BaseModel):
    coverage: Coverage
    note: str | None = Field(description="Why there is no PAC to list, in words.")
    cycles: list[int] = Field(description="The election cycles that the figures are summed over.")
    periods: Periods = []
    covers: str | None = Field(default=None, description="Those dates in words.")
    top_pacs: list[Giver] | None = Field(description="Null, never empty, unless `coverage` is `held`.")


class KindTotal(BaseModel):
    kind: str
    amount: Dollars
    contributions: int


class CycleTotal(Period):
    amount: Dollars
    contributions: int


class CampaignMoney(Funding):
    """Gifts from committees. Those from individuals are never stored."""

    amount: Dollars | None = None
    contributions: int | None = None
    by_kind: list[KindTotal] | None = None
    by_cycle: list[CycleTotal] | None = None


class Spending(Period):
    """Operating costs paid to organisations. Payments to people, salaries among them, are never stored."""

    amount: Dollars
    payments: int


class Obligations(BaseModel):
    amount: float = Field(description="Net federal obligations by place of performance, in dollars.")
    population: int | None
    per_capita: float | None


class DistrictSpending(Obligations):
    district: str = Field(description="On the map that USAspending used. A single seat is `0`.")
    legislator_slug: str | None = Field(description="The sitting member, where that map is known to be theirs.")
    unlinked_reason: str | None = Field(description="Why there is no `legislator_slug`.")


class StateTotal(Obligations):
    unattributed_amount: float = Field(description="The part that is in no district.")
    unattributed_share: float | None


class FederalSpending(BaseModel):
    state: str
    fiscal_year: int
    pulled_on: date | None
    partial: bool = Field(description="The fiscal year had not ended when it was read.")
    state_total: StateTotal | None = Field(description="Null if only the districts are loaded.")
    districts: list[DistrictSpending]


class Money(BaseModel):
    slug: str
    campaign: CampaignMoney
    campaign_spending: list[Spending] = Field(description="A cycle that is not listed is not held.")
    federal_spending: list[FederalSpending] = Field(
        description="For a sitting member of Congress: their state, and a representative's own district."
    )
    district_note: str | None = Field(default=None, description="Why a representative's district has no figure here.")


class Organization(BaseModel):
    id: str = Field(description="The FEC's committee id.")
    name: str
    kind: str
    is_pac: bool
    party: str | None
    state: str | None
    sponsor_name: str | None


class Recipient(BaseModel):
    slug: str
    name: str
    party: str | None
    amount: Dollars


class WholeOrganization(Organization):
    recipients: list[Recipient] = Field(description="Every member that it gave to, the largest sum first.")
    periods: Periods
    spending: list[Spending]


class Contribution(BaseModel):
    fec_sub_id: str = Field(description="Text, since it has more digits than a JavaScript number holds.")
    cycle: int
    contribution_date: date | None
    amount: float = Field(description="Dollars. A refund is negative.")
    in_kind: bool
    over_limit: bool
    election: str | None
    legislator_slug: str
    organization_id: str
    organization_name: str
    organization_kind: str


class Score(BaseModel):
    jurisdiction: str
    name: str
    score: float | None
    withheld: str | None = Field(description="Why there is no score.")
    counts: dict[str, int]
    basis: dict[str, Any]
    method_version: int
    scored_at: datetime


class FinanceGap(BaseModel):
    """An association within the member's party, and no evidence of influence."""

    legislator_id: int
    slug: str
    display_name: str
    state: str
    chamber: str
    active: bool
    party: str
    ideology_score: float
    ideology_in_party: float = Field(description="In standard deviations of the party.")
    donor_alignment_score: float = Field(description="The same, for the other members that the member's PACs fund.")
    gap: float = Field(description="How far the donor score is above what the member's ideology would predict.")
    pacs: int
    first_date: date | None = Field(description="With `last_date`, the dates that the gifts cover.")
    last_date: date | None
