"""Keeps the notices that meetings are made from: those in a bill's records, and those of a chamber's schedule."""

from collections.abc import Iterator, Mapping

from msgspec.structs import astuple, replace
from sqlalchemy import Column, MetaData, Table

from hopper import sql
from hopper.db.connection import column
from hopper.db.sync import Children, Row
from hopper.kinds.declarations import BillInSession, Changes, Event, Kind, Writing
from hopper.kinds.meetings.pulled import pulled_days
from hopper.kinds.meetings.writing import settle_days
from hopper.kinds.staged import Staged, best_first
from hopper.records import Bill
from hopper.records.committees import Meeting, Notice

_SQL = sql.statements("meetings")
_NOTICE = ("meeting_date", "start_time", *Notice.__struct_fields__[2:])
#: It is not public, so its migration alone describes it.
BILL_NOTICES = Table("bill_notices", MetaData(), *map(Column, ("bill_id", *_NOTICE, "origin", "position")))
_SCHEDULED = Children("scheduled_meetings", ("source_id", *_NOTICE, "origin", "url", "session_id", "bills"))


def from_each_source(name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], list[tuple[str, Notice]]]:
    """A calendar that a vendor has emptied is kept like any other part, but no longer counts as announced."""
    best = {staged.source: staged for staged in reversed(records)}
    return records[0], [
        (
            staged.origin,
            replace(notice, status="unlisted") if name in staged.kept and notice.status == "scheduled" else notice,
        )
        for _, staged in sorted(best.items())
        for notice in staged.record.calendar
    ]


def notice_rows(notices: list[tuple[str, Notice]], bill: BillInSession) -> Iterator[Row]:
    hearings = {notice.date for _, notice in notices if notice.kind == "committee"}
    pulled = pulled_days(bill.session.jurisdiction, bill.timeline, hearings) if hearings else ()
    for position, (origin, notice) in enumerate(notices, 1):
        if notice.date in pulled and (notice.kind, notice.status) == ("committee", "scheduled"):
            notice = replace(notice, status="unlisted")
        yield *astuple(notice), origin, position


def settle_bills(writing: Writing, before: Mapping[int, set[Row]]) -> list[Event]:
    days = {row[0] for rows in before.values() for row in rows}
    days.update(column(writing.db, _SQL["days_of_bills"], {"bill_ids": list(before)}))
    return settle_days(writing.db, writing.committees, days)


def _merged(records: list[Staged[Meeting]]) -> tuple[Staged[Meeting], Meeting]:
    """The newest that its schedule still shows. If either schedule says that it is off, it is."""
    ranked = sorted(best_first(records), key=lambda staged: staged.record.notice.status == "unlisted")
    meetings = [staged.record for staged in ranked]
    statuses = {meeting.notice.status for meeting in meetings if meeting.notice.date == meetings[0].notice.date}
    status = next(status for status in ("cancelled", "postponed", "unlisted", "scheduled") if status in statuses)
    return ranked[0], Meeting(
        notice=replace(meetings[0].notice, status=status),
        bills=tuple(sorted({bill for meeting in meetings for bill in meeting.bills})),
        url=next((meeting.url for meeting in meetings if meeting.url), None),
    )


def _write(writing: Writing, by_identifier: Mapping[str, list[Staged[Meeting]]]) -> Changes:
    assert writing.linker
    wanted: dict[str, list[Row]] = {}
    bringers = {}
    for identifier, records in by_identifier.items():
        wanted[source_id := f"{writing.jurisdiction} {identifier}"] = []
        if records:
            staged, meeting = _merged(records)
            placed = staged.origin, meeting.url, writing.linker.session.id, ",".join(meeting.bills)
            wanted[source_id].append((*astuple(meeting.notice), *placed))
            bringers[source_id] = max(records, key=lambda staged: staged.pending).id
    held = _SCHEDULED.read(writing.db, wanted)
    changed = _SCHEDULED.replace(writing.db, wanted, held)
    days = {row[0] for source_id in changed for row in (*held[source_id], *wanted[source_id])}
    return Changes(
        new={bringers[source_id] for source_id in changed if not held[source_id]},
        changed={bringers[source_id] for source_id in changed & bringers.keys() if held[source_id]},
        events=settle_days(writing.db, writing.committees, days),
    )


KIND = Kind(Meeting, "session", _write)
