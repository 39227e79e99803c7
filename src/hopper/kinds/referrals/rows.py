"""A merged bill's referrals, as rows."""

from datetime import date

from hopper.db.sync import Row
from hopper.kinds.declarations import BillInSession
from hopper.kinds.referrals.course import stays_of
from hopper.records import Bill
from hopper.records.committees import Referral


def _reach(bill: Bill) -> date:
    days = (action.date for action in bill.actions if action.date)
    return max(days, default=bill.last_action_date or date.min)


def referral_rows(listed: tuple[Referral, ...], bill: BillInSession) -> list[Row]:
    """What a record says of where the bill is holds only as far as its own history reaches."""
    merged, listed_until, holder = bill.merged, date.min, None
    if listed:
        lister = merged.parts["committees"]
        is_current = "committees" not in lister.kept
        listed_until = _reach(lister.record) if is_current else max(each.date or date.min for each in listed)
    for staged in merged.records:
        if staged.record.held_by and _reach(staged.record) >= _reach(merged.bill) > listed_until:
            holder = staged.record.held_by
            break
    stays = stays_of(bill.timeline, bill.committees, listed, listed_until, holder)
    return [
        (position, s.committee_id, s.name, s.chamber, s.referred, s.reported, s.pending, s.is_subcommittee)
        for position, s in enumerate(stays, 1)
    ]
