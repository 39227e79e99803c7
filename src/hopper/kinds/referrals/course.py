"""A bill's referrals, from a vendor's list as far as that reaches, and from the wording of its history after that."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from hopper.kinds.referrals.names import Committees, words_of
from hopper.kinds.referrals.wording import NOTHING, Said, is_committee, said_in
from hopper.records import ActionType, Status
from hopper.records.committees import CommitteeChamber, Referral
from hopper.records.timeline import Timeline
from hopper.records.timeline.steps import Step

#: A bill with any other status is in no committee.
_UNDER_WAY = frozenset({Status.INTRODUCED, Status.REFERRED, Status.REPORTED, Status.PASSED, Status.PASSED_BOTH})


@dataclass(slots=True)
class Stay:
    """One stay of a bill in one committee."""

    committee_id: str | None
    name: str
    chamber: CommitteeChamber | None
    referred: date | None
    pending: bool = True
    reported: date | None = None
    is_subcommittee: bool = False

    def is_with(self, other: "Stay") -> bool:
        if self.committee_id and other.committee_id:
            return self.committee_id == other.committee_id
        return self.chamber == other.chamber and words_of(self.name) == words_of(other.name)


def stays_of(
    timeline: Timeline,
    committees: Committees,
    listed: Sequence[Referral] = (),
    listed_until: date = date.min,
    holder: Referral | None = None,
) -> list[Stay]:
    """`holder` is the committee that a source without a list says has the bill now."""
    place = committees.jurisdiction
    stays = [_stay(referral, committees) for referral in listed if referral.code or is_committee(place, referral.name)]
    has_codes = any(referral.code for referral in listed)
    for step in timeline.steps:
        action = step.action
        if (said := said_in(place, action.description, step.reading.act, action.committee)) is NOTHING:
            continue
        if not listed or (action.date and action.date > listed_until):
            _follow(stays, step, said, committees)
        elif step.counts_as is ActionType.PASSED:
            # The House passes many a bill that no committee has let go of.
            for stay in stays:
                stay.pending &= not (
                    stay.chamber == step.chamber and (stay.referred or date.min) <= (step.day or date.min)
                )
        elif said.reports and not has_codes and action.date:
            _date_report(stays, action.date)
    if holder and is_committee(place, holder.name):
        _hand_to(stays, _stay(holder, committees))
    if timeline.status not in _UNDER_WAY or timeline.substituted_by:
        for stay in stays:
            stay.pending = False
    return stays


def _stay(referral: Referral, committees: Committees) -> Stay:
    chamber = referral.chamber if referral.code else committees.chamber_of(referral.name, referral.chamber)
    id_ = committees.link(referral.name, chamber, referral.code)
    return Stay(
        id_, referral.name, chamber, referral.date, referral.pending, referral.reported_date, referral.is_subcommittee
    )


def _follow(stays: list[Stay], step: Step, said: Said, committees: Committees) -> None:
    day, holding = step.day or step.action.date, [stay for stay in stays if stay.pending]
    new = []
    for printed in said.names:
        chamber = committees.chamber_of(printed, step.chamber or step.action.chamber)
        for name in committees.named_in(printed, chamber):
            is_subcommittee = "subcommittee" in words_of(name)
            new.append(Stay(committees.link(name, chamber), name, chamber, day, is_subcommittee=is_subcommittee))
    if said.reports and len(full := [stay for stay in holding if not stay.is_subcommittee]) == 1:
        full[0].reported = day
    for stay in holding:
        # Clerks repeat a referral, as at the start of a session's second year.
        if again := next((other for other in new if other.is_with(stay)), None):
            new.remove(again)
            stay.reported = None
        elif said.leaves or not all(other.is_subcommittee for other in new) or stay.is_subcommittee:
            stay.pending = False
    stays += new


def _date_report(stays: list[Stay], day: date) -> None:
    """A vendor's list has no reports. One is that of the last committee before its day, if that is a single one."""
    earlier = [stay for stay in stays if stay.referred and stay.referred < day and not stay.is_subcommittee]
    latest = [stay for stay in earlier if stay.referred == earlier[-1].referred]
    if len(latest) == 1 and not (latest[0].pending or latest[0].reported):
        latest[0].reported = day


def _hand_to(stays: list[Stay], holder: Stay) -> None:
    last = next((stay for stay in reversed(stays) if stay.is_with(holder)), None)
    for stay in stays:
        stay.pending = stay is last
    if last:
        last.reported = None
    else:
        stays.append(holder)
