"""The public tables: referrals and meetings."""

from sqlalchemy import BigInteger, Boolean, Date, ForeignKey, Integer, Text

from hopper.db.tables.declaring import Section, Time, bill

# fmt: off
_COMMITTEES = Section("Referrals and meetings")

BILL_COMMITTEES = _COMMITTEES.table("bill_committees", order="bill_id, position", owner="bill_id", is_promoted=True)(
    bill_id=bill(), position=Integer, committee_id=ForeignKey("committees.id"), name=Text, chamber=Text,
    referred_date=Date, reported_date=Date, pending=Boolean, is_subcommittee=Boolean,
)

MEETINGS = _COMMITTEES.table("meetings", order="id", is_promoted=True)(
    id=BigInteger, jurisdiction=Text, committee_id=ForeignKey("committees.id"), name=Text, kind=Text, meeting_date=Date,
    starts_at=Time, location=Text, status=Text, chamber=Text, subject=Text, url=Text, source=Text, source_id=Text,
)

MEETING_BILLS = _COMMITTEES.table("meeting_bills", order="meeting_id, bill_id", owner="bill_id", is_promoted=True)(
    meeting_id=ForeignKey("meetings.id"), bill_id=bill(),
)
# fmt: on
