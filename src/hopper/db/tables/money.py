"""The public tables: money and scores."""

from sqlalchemy import BigInteger, Boolean, Date, Double, ForeignKey, Integer, Numeric, Text
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time, legislator

# fmt: off
_MONEY_AND_SCORES = Section("Money and scores")

ENTITIES_ORGANIZATIONS = _MONEY_AND_SCORES.table("entities_organizations", order="id", by_place=True, is_promoted=True)(
    id=Text, name=Text, kind=Text, is_pac=Boolean, party=Text, state=Text, sponsor_name=Text, committee_type=Text,
    designation=Text, organization_type=Text, cycle=Integer,
)

CAMPAIGN_CONTRIBUTIONS = _MONEY_AND_SCORES.table(
    "campaign_contributions", order="cycle, fec_sub_id", owner="legislator_id", by_place=True, is_promoted=True
)(
    fec_sub_id=BigInteger, legislator_id=legislator(), cycle=Integer, contribution_date=Date, in_kind=Boolean,
    over_limit=Boolean, amount=Numeric, organization_id=ForeignKey("entities_organizations.id"),
    recipient_committee_id=Text, election=Text,
)

COMMITTEE_SPENDING = _MONEY_AND_SCORES.table(
    "committee_spending", order="cycle, organization_id", owner="organization_id", by_place=True, is_promoted=True
)(
    organization_id=ForeignKey("entities_organizations.id"), cycle=Integer, legislator_id=legislator(), amount=Numeric,
    payments=Integer, first_date=Date, last_date=Date,
)

USASPENDING_DISTRICT_SUMMARY = _MONEY_AND_SCORES.table(
    "usaspending_district_summary", order="state, length(district), district, fiscal_year",
    by_place=True, is_promoted=True
)(
    state=Text, district=Text, fiscal_year=Integer, amount=Numeric, population=Integer, per_capita=Numeric,
    legislator_id=legislator(), pulled_on=Date, unlinked_reason=Text,
)

USASPENDING_STATE_SUMMARY = _MONEY_AND_SCORES.table(
    "usaspending_state_summary", order="state, fiscal_year", by_place=True, is_promoted=True
)(
    state=Text, fiscal_year=Integer, amount=Numeric, unattributed_amount=Numeric, population=Integer,
    per_capita=Numeric, pulled_on=Date,
)

LEGISLATOR_SCORES = _MONEY_AND_SCORES.table("legislator_scores", order="legislator_id, name", owner="legislator_id")(
    legislator_id=legislator(), name=Text, score=Double, withheld=Text, counts=JSONB, basis=JSONB,
    method_version=Integer, scored_at=Time,
)
# fmt: on
