"""One meeting from all the notices of it. Pure: the same notices in any order give the same meetings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from hopper.kinds.referrals.names import Committees, words_of
from hopper.records.committees import MeetingStatus, Notice

_CALLED_OFF = ("cancelled", "postponed")


class Listing(NamedTuple):
    notice: Notice
    #: Its source and format.
    origin: str
    bill_ids: tuple[int, ...]
    #: Among its bill's notices, of which a later one corrects an earlier.
    position: int = 0
    #: The meeting's id and page in a chamber's own schedule.
    source_id: str | None = None
    url: str | None = None


@dataclass(eq=False)
class Slot:
    """All that one source lists under one name, time and place."""

    first: Listing
    committee_id: str | None
    #: By bill: the place of its last notice here, and whether its source still shows that.
    positions: dict[int, int] = field(default_factory=dict)
    unlisted: set[int] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)

    @property
    def notice(self) -> Notice:
        return self.first.notice

    @property
    def status(self) -> MeetingStatus:
        if self.first.source_id or self.notice.status in _CALLED_OFF:
            return self.notice.status
        return "scheduled" if self.positions.keys() - self.unlisted else "unlisted"

    @property
    def authority(self) -> tuple[bool, bool, bool]:
        """A schedule outranks a bill's record, and a notice that gives no time corrects none that does."""
        is_official = bool(self.first.source_id)
        says_more = self.notice.time is not None or self.status in _CALLED_OFF
        return is_official, is_official and self.status == "scheduled", says_more

    def may_be(self, other: "Slot") -> bool:
        """One source tells a committee's hearing from its work session by name. Two word the name differently."""
        mine, theirs = self.notice, other.notice
        if self.first.origin == other.first.origin:
            return mine.name == theirs.name and mine.chamber == theirs.chamber and not self.first.source_id
        if self.committee_id and other.committee_id:
            return self.committee_id == other.committee_id
        return bool(mine.committee) and (mine.chamber, words_of(mine.committee)) == (
            theirs.chamber,
            words_of(theirs.committee),
        )


@dataclass(eq=False)
class Joined:
    slot: Slot
    bill_ids: set[int] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)

    @property
    def subject(self) -> str | None:
        return (self.slot.first.source_id and self.slot.notice.subject) or ", ".join(sorted(self.subjects)) or None


def join(listings: Iterable[Listing], committees: Committees) -> list[Joined]:
    by_day: dict[date, dict[tuple[str, ...], Slot]] = defaultdict(dict)
    for listing in listings:
        notice = listing.notice
        called_off = notice.status if notice.status in _CALLED_OFF else ""
        place = notice.time, notice.name, notice.chamber, notice.code, notice.location, called_off
        key = tuple(str(part or "") for part in (*place, listing.origin, listing.source_id))
        if not (slot := by_day[notice.date].get(key)):
            chamber = notice.chamber if notice.code else committees.chamber_of(notice.committee, notice.chamber)
            committee_id = committees.link(notice.committee, chamber, notice.code) if notice.committee else None
            slot = by_day[notice.date][key] = Slot(listing, committee_id)
        for bill_id in listing.bill_ids:
            slot.positions[bill_id] = max(listing.position, slot.positions.get(bill_id, 0))
        slot.unlisted.update(listing.bill_ids if notice.status == "unlisted" else ())
        slot.subjects.update([notice.subject] if notice.subject else ())
    return [each for day in sorted(by_day) for each in _of_one_day([slot for _, slot in sorted(by_day[day].items())])]


def _of_one_day(slots: list[Slot]) -> list[Joined]:
    of_bill: dict[int, list[Slot]] = defaultdict(list)
    for slot in slots:
        for bill_id in slot.positions:
            of_bill[bill_id].append(slot)

    def latest(slot: Slot, bill_id: int) -> Slot:
        if slot.first.source_id or len(of_bill[bill_id]) == 1:
            return slot
        rivals = (other for other in of_bill[bill_id] if other is slot or slot.may_be(other))
        return max(rivals, key=lambda other: (other.authority, other.positions[bill_id]))

    heirs: dict[Slot, Slot] = {}

    def standing(slot: Slot) -> Slot:
        return standing(heirs[slot]) if slot in heirs else slot

    for slot in slots:
        # The old entry of a meeting that moved stays, and a bill that was dropped before the move has no other.
        moved = Counter(latest(slot, bill_id) for bill_id in slot.positions)
        del moved[slot]
        heir = max(slots, key=moved.__getitem__) if moved else None
        if not (heir and 2 * moved.total() >= len(slot.positions)):
            heir = _same_in_a_better_source(slot, slots)
        if heir and standing(heir) is not slot:
            heirs[slot] = heir
    meetings = {slot: Joined(slot) for slot in slots if slot not in heirs}
    for slot in slots:
        meetings[standing(slot)].subjects |= slot.subjects
        for bill_id in slot.positions:
            meeting = meetings[standing(latest(slot, bill_id))]
            # A bill that has left an agenda is not on it, if the meeting goes on without it.
            if bill_id not in slot.unlisted or meeting.slot.status != "scheduled":
                meeting.bill_ids.add(bill_id)
    return [meeting for slot, meeting in meetings.items() if meeting.bill_ids or slot.first.source_id]


def _same_in_a_better_source(slot: Slot, slots: list[Slot]) -> Slot | None:
    """Two sources need list no bill in common."""

    def rank(each: Slot) -> tuple[Any, ...]:
        return each.authority, each.first.origin

    same = [
        other
        for other in (slots if slot.committee_id else ())
        if other.committee_id == slot.committee_id
        and other.first.origin != slot.first.origin
        and rank(other) > rank(slot)
        and (other.notice.time == slot.notice.time if slot.notice.time else other.status == "scheduled")
    ]
    best = [other for other in same if other.first.source_id] or same
    return best[0] if len(best) == 1 else None
