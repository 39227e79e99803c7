"""The public tables: the views that need no join."""

from sqlalchemy import BigInteger, Boolean, Date, Integer, Text

from hopper.db.tables.declaring import Section, Time, bill, legislator

# fmt: off
_WIDE = Section("Views for notebooks")

BILLS_WIDE = _WIDE.table("bills_wide", order="bill_id", owner="bill_id")(
    bill_id=bill(), jurisdiction=Text, session=Text, identifier=Text, title=Text, measure=Text, chamber=Text,
    status=Text, expired=Boolean, outcome_unknown=Boolean, introduced_date=Date, last_action_date=Date,
    last_action=Text, sponsor_name=Text, sponsor_party=Text, sponsor_slug=Text, sponsors=Text,
    cosponsor_count=BigInteger, subjects=Text, law_number=Text, enacted_date=Date, effective_date=Date, veto=Text,
    veto_overridden=Boolean, substituted_by=Text, url=Text, source=Text, last_seen_at=Time,
)

VOTES_WIDE = _WIDE.table(
    "votes_wide", order="vote_date, chamber, number, roll_call_id, position", owner="bill_id", day="vote_date"
)(
    roll_call_id=BigInteger, jurisdiction=Text, session=Text, chamber=Text, vote_date=Date, number=Integer,
    bill_id=bill(), identifier=Text, title=Text, motion=Text, subject=Text, result=Text, passed=Boolean,
    yes_count=Integer, no_count=Integer, complete=Boolean, position=Integer, legislator_id=legislator(), slug=Text,
    name=Text, party=Text, state=Text, district=Text, option=Text, choice=Text, source=Text,
)

SPONSORSHIPS_WIDE = _WIDE.table("sponsorships_wide", order="bill_id, position", owner="bill_id")(
    bill_id=bill(), jurisdiction=Text, session=Text, identifier=Text, title=Text, status=Text, expired=Boolean,
    outcome_unknown=Boolean, introduced_date=Date, last_action_date=Date, position=Integer, role=Text,
    legislator_id=legislator(), slug=Text, name=Text, is_person=Boolean, party=Text, state=Text, district=Text,
    withdrawn_date=Date,
)
# fmt: on
