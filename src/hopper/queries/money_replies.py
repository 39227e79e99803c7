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
    name: str = Field(description="As it is registered with the FEC.")
    kind: str = Field(description="Such as `corporate`, `labour`, `trade` or `leadership`.")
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
    kind: str = Field(description="The kind of giver, such as `corporate` or `labour`.")
    amount: Dollars
    contributions: int = Field(description="How many gifts and refunds the sum is of.")


class CycleTotal(Period):
    amount: Dollars
    contributions: int = Field(description="How many gifts and refunds the sum is of.")


class CampaignMoney(Funding):
    """Gifts from committees. Those from individuals are never stored."""

    amount: Dollars | None = Field(
        default=None, description="All gifts from committees, in dollars and net of refunds."
    )
    contributions: int | None = Field(default=None, description="How many gifts and refunds the sum is of.")
    by_kind: list[KindTotal] | None = Field(default=None, description="The sum for each kind of giver.")
    by_cycle: list[CycleTotal] | None = Field(default=None, description="The sum for each election cycle.")


class Spending(Period):
    """Operating costs paid to organisations. Payments to people, salaries among them, are never stored."""

    amount: Dollars
    payments: int = Field(description="How many payments the sum is of.")


class Obligations(BaseModel):
    amount: float = Field(description="Net federal obligations by place of performance, in dollars.")
    population: int | None = Field(description="USAspending's estimate, which is the same for every year.")
    per_capita: float | None = Field(description="The amount for each resident, in dollars.")


class DistrictSpending(Obligations):
    district: str = Field(description="On the map that USAspending used. A single seat is `0`.")
    legislator_slug: str | None = Field(description="The sitting member, where that map is known to be theirs.")
    unlinked_reason: str | None = Field(description="Why there is no `legislator_slug`.")


class StateTotal(Obligations):
    unattributed_amount: float = Field(description="The part that is in no district.")
    unattributed_share: float | None = Field(description="That part as a share of the amount.")


class FederalSpending(BaseModel):
    state: str = Field(description="A postal code.")
    fiscal_year: int = Field(description="It ends on 30 September of this year.")
    pulled_on: date | None = Field(description="The day on which it was read from USAspending.")
    partial: bool = Field(description="The fiscal year had not ended when it was read.")
    state_total: StateTotal | None = Field(description="Null if only the districts are loaded.")
    districts: list[DistrictSpending] = Field(description="The figures for each district.")


class Money(BaseModel):
    slug: str = Field(description="As in `/api/legislators/{slug}`.")
    campaign: CampaignMoney = Field(description="What committees gave. Gifts from individuals are never stored.")
    campaign_spending: list[Spending] = Field(description="A cycle that is not listed is not held.")
    federal_spending: list[FederalSpending] = Field(
        description="For a sitting member of Congress: their state, and a representative's own district."
    )
    district_note: str | None = Field(default=None, description="Why a representative's district has no figure here.")


class Organization(BaseModel):
    id: str = Field(description="The FEC's committee id.")
    name: str = Field(description="As it is registered with the FEC.")
    kind: str = Field(description="Such as `corporate`, `labour`, `party` or `campaign`.")
    is_pac: bool = Field(description="It is of the FEC's type N, Q, V or W, and no joint fundraiser.")
    party: str | None = Field(description="The party that it registered, if any.")
    state: str | None = Field(description="The postal code of its address.")
    sponsor_name: str | None = Field(description="The company, union or association behind it.")


class Recipient(BaseModel):
    slug: str = Field(description="As in `/api/legislators/{slug}`.")
    name: str = Field(description="The member's name.")
    party: str | None = Field(description="Their latest party.")
    amount: Dollars


class WholeOrganization(Organization):
    recipients: list[Recipient] = Field(description="Every member that it gave to, the largest sum first.")
    periods: Periods
    spending: list[Spending] = Field(description="Its operating costs, for each cycle that is held.")


class Contribution(BaseModel):
    fec_sub_id: str = Field(description="Text, since it has more digits than a JavaScript number holds.")
    cycle: int = Field(description="The election cycle, by its even year.")
    contribution_date: date | None = Field(description="The day of the gift, if it was reported.")
    amount: float = Field(description="Dollars. A refund is negative.")
    in_kind: bool = Field(description="It was goods or services, and not money.")
    over_limit: bool = Field(description="It is above $5,000, and may be money passed on for others.")
    election: str | None = Field(description="The FEC's code for the election, such as `P` for a primary.")
    legislator_slug: str = Field(description="The member whose campaign got it.")
    organization_id: str = Field(description="The giver's FEC id.")
    organization_name: str = Field(description="The giver's name.")
    organization_kind: str = Field(description="Such as `corporate`, `labour` or `party`.")


class Score(BaseModel):
    jurisdiction: str = Field(description="The legislature in which it was earned.")
    name: str = Field(description="Which score it is, such as `ideology`.")
    score: float | None = Field(description="Null where it is withheld.")
    withheld: str | None = Field(description="Why there is no score.")
    counts: dict[str, int] = Field(description="The counts that it was worked out from.")
    basis: dict[str, Any] = Field(description="What it covers, such as the chamber and the sessions.")
    method_version: int = Field(description="It rises when the method changes.")
    scored_at: datetime = Field(description="When it was worked out.")


class FinanceGap(BaseModel):
    """An association within the member's party, and no evidence of influence."""

    legislator_id: int = Field(description="The `id` in `/api/legislators`.")
    slug: str = Field(description="As in `/api/legislators/{slug}`.")
    display_name: str = Field(description="The member's name.")
    state: str = Field(description="The postal code of their state.")
    chamber: str = Field(description="`upper` or `lower`.")
    active: bool = Field(description="Whether they sit now.")
    party: str = Field(description="The party within which they are compared.")
    ideology_score: float = Field(description="From who signs bills with whom. Positive is conservative.")
    ideology_in_party: float = Field(description="In standard deviations of the party.")
    donor_alignment_score: float = Field(description="The same, for the other members that the member's PACs fund.")
    gap: float = Field(description="How far the donor score is above what the member's ideology would predict.")
    pacs: int = Field(description="How many PACs the donor score rests on.")
    first_date: date | None = Field(description="With `last_date`, the dates that the gifts cover.")
    last_date: date | None = Field(description="The last day that the gifts cover.")
