"""Makes `meetings` and `meeting_bills` agree with the notices of some days, and says what changed for each bill."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, dataclass, field
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from hopper import sql
from hopper.db.connection import Connection, column, rows
from hopper.db.sync import Children, upsert
from hopper.kinds.declarations import Event
from hopper.kinds.meetings.joining import Joined, Listing, join
from hopper.kinds.referrals.names import Committees, words_of
from hopper.legislatures import legislature
from hopper.records.committees import Notice

EVENT = "meetings"
_SQL = sql.statements("meetings")
_FARTHEST_MOVE = timedelta(days=45)
_BILLS = Children("meeting_bills", ("meeting_id", "bill_id"))
_NOTICE_FIELDS = len(Notice.__struct_fields__)


@dataclass
class _Columns:
    id: int
    jurisdiction: str
    committee_id: str | None
    name: str
    kind: str
    meeting_date: date
    starts_at: datetime | None
    location: str | None
    status: str
    chamber: str | None
    subject: str | None
    url: str | None
    source: str
    source_id: str | None


@dataclass(eq=False)
class _Meeting:
    row: _Columns
    bill_ids: set[int] = field(default_factory=set)

    def is_of_the_body_of(self, other: "_Meeting") -> bool:
        """And near enough in time for one to have become the other."""
        mine, theirs = self.row, other.row
        if abs(mine.meeting_date - theirs.meeting_date) > _FARTHEST_MOVE:
            return False
        if mine.committee_id and theirs.committee_id:
            return mine.committee_id == theirs.committee_id
        return (mine.chamber, words_of(mine.name)) == (theirs.chamber, words_of(theirs.name))


def settle_days(db: Connection, committees: Committees, days: Collection[date]) -> list[Event]:
    if not days:
        return []
    asked = {"jurisdiction": committees.jurisdiction, "days": list(days)}
    zone = legislature(committees.jurisdiction).zone
    listings = (
        Listing(Notice(*row[:_NOTICE_FIELDS]), *row[_NOTICE_FIELDS:]) for row in db.execute(_SQL["listings"], asked)
    )
    wanted = [_meeting(joined, committees, zone) for joined in join(listings, committees)]
    held = [_Meeting(bill_ids=set(row.pop("bill_ids")), row=_Columns(**row)) for row in rows(db, _SQL["held"], asked)]
    for meeting in held:
        # Times in two zones are never equal in the hour that a change of the clocks repeats or skips.
        meeting.row.starts_at = meeting.row.starts_at and meeting.row.starts_at.astimezone(zone)
    _keep_ids(held, wanted)
    if new := [meeting.row for meeting in wanted if not meeting.row.id]:
        for row, id_ in zip(new, column(db, _SQL["new_ids"], [len(new)]), strict=True):
            row.id = id_
    before, after = ({meeting.row.id: meeting for meeting in each} for each in (held, wanted))
    if gone := list(before.keys() - after.keys()):
        db.execute("DELETE FROM meetings WHERE id = ANY(%s)", [gone])
    upsert(
        db,
        "meetings",
        ("id",),
        (asdict(m.row) for id_, m in after.items() if id_ not in before or before[id_].row != m.row),
    )
    _BILLS.replace(
        db,
        {id_: [(bill_id,) for bill_id in meeting.bill_ids] for id_, meeting in after.items()},
        {id_: {(bill_id,) for bill_id in meeting.bill_ids} for id_, meeting in before.items()},
    )
    return list(_events(held, wanted))


def _meeting(joined: Joined, committees: Committees, zone: ZoneInfo) -> _Meeting:
    slot, notice = joined.slot, joined.slot.notice
    row = _Columns(
        id=0,
        jurisdiction=committees.jurisdiction,
        committee_id=slot.committee_id,
        name=notice.name,
        kind=notice.kind,
        meeting_date=notice.date,
        starts_at=None if notice.time is None else datetime.combine(notice.date, notice.time, zone),
        location=notice.location,
        status=slot.status,
        chamber=committees.known[slot.committee_id].chamber if slot.committee_id else notice.chamber,
        subject=joined.subject,
        url=slot.first.url,
        source=slot.first.origin.partition("/")[0],
        source_id=slot.first.source_id,
    )
    return _Meeting(row, joined.bill_ids)


def _keep_ids(held: list[_Meeting], wanted: list[_Meeting]) -> None:
    """A meeting keeps its id when it moves, so that a calendar moves its entry and does not add another."""
    unclaimed = dict.fromkeys(held)

    def match(key: Callable[[_Columns], Any]) -> None:
        by_key = {key(old.row): old for old in reversed(unclaimed)}
        for new in wanted:
            if not new.row.id and key(new.row) and (old := by_key.pop(key(new.row), None)):
                new.row.id = old.row.id
                del unclaimed[old]

    match(lambda row: row.source_id)
    match(lambda row: (row.meeting_date, row.starts_at, row.name, row.chamber, row.location, row.source_id))
    for on_its_day in (True, False):
        for old in list(unclaimed):
            heirs = [
                new
                for new in wanted
                if not new.row.id
                and (new.row.meeting_date == old.row.meeting_date) == on_its_day
                and new.bill_ids & old.bill_ids
                and new.is_of_the_body_of(old)
            ]
            if heirs:
                max(heirs, key=lambda new: len(new.bill_ids & old.bill_ids)).row.id = old.row.id
                del unclaimed[old]


def _events(held: list[_Meeting], wanted: list[_Meeting]) -> Iterator[Event]:
    before, after = _by_bill(held), _by_bill(wanted)
    for bill_id in sorted(before.keys() | after.keys()):
        left = [old for id_, old in before[bill_id].items() if id_ not in after[bill_id]]
        for id_, new in after[bill_id].items():
            old = before[bill_id].get(id_)
            if not old and (old := next((each for each in left if each.is_of_the_body_of(new)), None)):
                left.remove(old)
            if not old or old.row.status != new.row.status:
                yield _event(bill_id, new.row.status, new.row, old.row if old else None)
            elif _when_and_where(old.row) != _when_and_where(new.row):
                yield _event(bill_id, "moved", new.row, old.row)
        for old in left:
            that_day = (new for new in after[bill_id].values() if new.row.meeting_date == old.row.meeting_date)
            if not (same := next((new for new in that_day if new.is_of_the_body_of(old)), None)):
                yield _event(bill_id, "removed", old.row, None)
            elif old.row.starts_at not in (None, same.row.starts_at):
                yield _event(bill_id, "moved", same.row, old.row)


def _by_bill(meetings: list[_Meeting]) -> dict[int, dict[int, _Meeting]]:
    found: dict[int, dict[int, _Meeting]] = defaultdict(dict)
    for meeting in meetings:
        for bill_id in meeting.bill_ids:
            found[bill_id][meeting.row.id] = meeting
    return found


def _when_and_where(row: _Columns) -> tuple[date, datetime | None, str | None]:
    return row.meeting_date, row.starts_at, row.location


def _event(bill_id: int, change: str, row: _Columns, was: _Columns | None) -> Event:
    def placed(row: _Columns) -> dict[str, Any]:
        starts_at = row.starts_at and row.starts_at.isoformat()
        return {"meeting_date": row.meeting_date.isoformat(), "starts_at": starts_at, "location": row.location}

    detail = {
        "change": change,
        "meeting_id": row.id,
        "name": row.name,
        "kind": row.kind,
        "committee_id": row.committee_id,
    }
    has_moved = was and _when_and_where(was) != _when_and_where(row)
    return Event(
        bill_id, EVENT, detail | placed(row) | ({"was": placed(was)} if was and has_moved else {}), row.meeting_date
    )
