"""Where a vendor's own status, or another source's history, tells of another outcome than Hopper's."""

from datetime import date

from hopper.kinds.bills.merge import newest_histories
from hopper.kinds.declarations import Merged
from hopper.records import Bill, Status
from hopper.records.timeline import Timeline, timeline_of

_OUTCOMES = (Status.ENACTED, Status.VETOED)


def other_opinions(jurisdiction: str, merged: Merged, timeline: Timeline) -> dict[str, str] | None:
    """By who holds each. Only laws and vetoes are compared, since vendors name the earlier stages each in their way."""
    opinions = {}
    for staged in newest_histories(merged.records).values():
        bill = staged.record
        said = {"status": bill.stated_status}
        if bill.actions and bill.actions is not merged.bill.actions:
            said["history"] = timeline_of(jurisdiction, bill).status
        for part, status in said.items():
            if status and _conflicts(status, bill, timeline):
                opinions[f"{staged.source} {part}"] = status.value
    return opinions or None


def _conflicts(theirs: Status, account: Bill, timeline: Timeline) -> bool:
    ours = timeline.status
    if theirs is ours or Status.ADOPTED in (theirs, ours) or not (theirs in _OUTCOMES or ours in _OUTCOMES):
        return False
    if theirs in _OUTCOMES and not timeline.veto_overridden:
        return True
    # An account that stops before the outcome is merely older.
    known_until = max((action.date for action in account.actions if action.date), default=date.min)
    return known_until >= (timeline.last_action_date or date.max)
