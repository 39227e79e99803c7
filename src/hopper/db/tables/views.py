"""The public tables: views."""

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Date,
    Double,
    ForeignKey,
    Integer,
    Numeric,
    Text,
)
from sqlalchemy.dialects.postgresql import JSONB

from hopper.db.tables.declaring import Section, Time, bill, legislator, person

# fmt: off
_VIEWS = Section("Views")

MV_BILLS_LIST = _VIEWS.table("mv_bills_list", order="id", owner="id")(
    id=bill(), jurisdiction=Text, session=Text, identifier=Text, title=Text, status=Text, expired=Boolean,
    introduced_date=Date, last_action_date=Date, prism_score=Integer, prism_rating_category=Text, source=Text,
    has_summary=Boolean, has_bill_text=Boolean, texts_differ=Boolean, law_number=Text, enacted_date=Date,
    effective_date=Date, veto=Text, veto_overridden=Boolean, last_seen_at=Time, outcome_unknown=Boolean,
)

MV_BILL_DETAIL = _VIEWS.table("mv_bill_detail", order="id", owner="id")(
    id=bill(), jurisdiction=Text, session=Text, identifier=Text, status=Text, expired=Boolean, sponsor_name=Text,
    sponsor_legislator_id=legislator(), cosponsor_count=BigInteger, action_count=Integer, last_action=Text,
    roll_call_count=BigInteger, last_seen_at=Time, outcome_unknown=Boolean,
)

MV_LEGISLATOR_PROFILES = _VIEWS.table("mv_legislator_profiles", order="id", owner="id")(
    id=legislator(), people_slug=person(), display_name=Text, role_title=Text, image=Text, jurisdiction=Text,
    level=Text, state=Text, chamber=Text, party=Text, district=Text, active=Boolean, bills_sponsored=BigInteger,
    bills_cosponsored=BigInteger,
)

ROLL_CALL_TALLIES = _VIEWS.table("roll_call_tallies", order="roll_call_id", owner="roll_call_id")(
    roll_call_id=ForeignKey("roll_calls.id"), session_id=ForeignKey("sessions.id"), jurisdiction=Text, chamber=Text,
    day=Date, place=Integer, floor=Boolean, margin=Integer, party_line=Boolean, parties=JSONB, names_absentees=Boolean,
)

MV_LEGISLATOR_VOTES = _VIEWS.table(
    "mv_legislator_votes", order="legislator_id, session, chamber", owner="legislator_id"
)(
    legislator_id=legislator(), jurisdiction=Text, session=Text, chamber=Text, roll_calls=BigInteger, voted=BigInteger,
    present=BigInteger, missed=BigInteger, missed_unexplained=BigInteger, party_votes=BigInteger,
    with_party=BigInteger, incomplete_roll_calls=BigInteger, party=Text,
)

MV_CAMPAIGN_MONEY = _VIEWS.table("mv_campaign_money", order="legislator_id", owner="legislator_id", by_place=True)(
    legislator_id=legislator(), amount=Numeric, contributions=Integer, cycles=ARRAY(Integer), by_cycle=JSONB,
    by_kind=JSONB, top_pacs=JSONB, first_date=Date, last_date=Date, periods=JSONB,
)

MV_FINANCE_IDEOLOGY_GAP = _VIEWS.table(
    "mv_finance_ideology_gap", order="legislator_id", owner="legislator_id", by_place=True
)(
    legislator_id=legislator(), people_slug=person(), display_name=Text, state=Text, chamber=Text, active=Boolean,
    party=Text, ideology_score=Double, ideology_in_party=Double, donor_lean=Double, donor_alignment_score=Double,
    gap=Double, pacs=Integer, party_members=Integer, method_version=Integer, first_date=Date, last_date=Date,
)
# fmt: on
