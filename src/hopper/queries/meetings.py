"""The meetings in some days, and which legislatures no source gives any for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from pydantic import Field

from hopper import sql
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.core.phrases import examples
from hopper.db.connection import Connection, column, rows
from hopper.db.tables.committees import MEETING_BILLS, MEETINGS
from hopper.db.tables.declaring import compiled
from hopper.queries import paging
from hopper.queries.addresses import fits_of
from hopper.queries.committee_names import one_committee
from hopper.queries.filters import BillFilter, choose
from hopper.queries.freshness import freshness
from hopper.queries.held_sessions import held_sessions
from hopper.queries.meeting_replies import HearingCoverage, WholeMeeting, described
from hopper.queries.parameters import (
    LARGEST_ID,
    BadParameter,
    check_days,
    checked_choices,
    checked_states,
    checked_text,
)
from hopper.queries.replies import Page
from hopper.queries.typed_names import whole_name
from hopper.sources.legiscan.fields import STATES as LEGISCAN_STATES

DEFAULT_DAYS = 7
KINDS = ["COMMITTEE", "FLOOR"]
_SQL = sql.statements("meeting_reading")
#: Hawaii's. A day is not over until it is over in every capitol.
_LAST_ZONE = ZoneInfo("Pacific/Honolulu")
#: Sorts a meeting with no time after the others of its day.
_NO_TIME = "9999-12-31T00:00:00+00:00"


class Meetings(Page[WholeMeeting]):
    since: date = described("The first day that was asked for.", "2026-02-02")
    until: date | None = described("The last. Null where only `since` was given.", "2026-02-08")
    notes: list[str] = described(
        "What the list lacks, in words. Show them beside it.",
        ["No source gives the hearings of Ohio. LegiScan would: set LEGISCAN_API_KEY."],
    )
    coverage: list[HearingCoverage] = Field(description="The same for each legislature asked for, or that has bills.")


@dataclass(frozen=True, kw_only=True)
class MeetingFilter:
    """Each field as it was typed."""

    state: str | None = None
    committee: str | None = None
    topic: str | None = None
    bill: str | None = None
    kind: str | None = None
    since: date | None = None
    until: date | None = None


def days_of(wanted: MeetingFilter) -> tuple[date, date | None]:
    if wanted.since:
        check_days("since", wanted.since, wanted.until)
        return wanted.since, wanted.until
    today = clock.today_in(_LAST_ZONE)
    if wanted.until and wanted.until < today:
        raise BadParameter("until", f"{wanted.until} is past. Give the first day too, as `since`.")
    return today, wanted.until or clock.today() + timedelta(days=DEFAULT_DAYS - 1)


def _one_bill(db: Connection, typed: str, states: list[str]) -> tuple[int, str]:
    """Its id and jurisdiction. A number with no session means the newest that has it."""
    name = whole_name(typed)
    held = [each for each in held_sessions(db) if (name and name.state) or not states or each.jurisdiction in states]
    try:
        found = [(fit.id, fit.session.jurisdiction) for fit in fits_of(db, typed, held)]
    except UsageError as error:
        raise BadParameter("bill", str(error)) from None
    if not found:
        raise BadParameter("bill", f"There is no bill {typed!r}. Give its id, or name it as us/117/HR3076.")
    if len(places := sorted({place.upper() for _, place in found})) > 1:
        raise BadParameter("bill", f"{typed!r} could be a bill of {examples(places)}. Give its state too.")
    return found[-1]


def _conditions(db: Connection, wanted: MeetingFilter) -> tuple[list[Any], list[str]]:
    """Also returns the legislatures that the filter is about."""
    meeting, listed = MEETINGS.c, MEETING_BILLS.c
    (since, until), states = days_of(wanted), checked_states(wanted.state)
    conditions: list[Any] = [meeting.meeting_date.between(since, until or date.max)]
    if states:
        conditions.append(meeting.jurisdiction.in_(states))
    if kinds := checked_choices("kind", wanted.kind, KINDS):
        conditions.append(meeting.kind.in_([kind.lower() for kind in kinds]))
    if topic := checked_text("topic", wanted.topic):
        chosen = choose(db, BillFilter(topic=topic))
        on_topic = chosen.query(listed.meeting_id).join(MEETING_BILLS, listed.bill_id == chosen.bills.c.id)
        subject = sa.func.to_tsvector(sa.literal_column("'english'"), sa.func.search_spelling(meeting.subject))
        conditions.append(
            on_topic.where(listed.meeting_id == meeting.id).exists()
            | subject.bool_op("@@")(sa.func.search_query(topic))
        )
    if committee := checked_text("committee", wanted.committee):
        id_ = one_committee(db, "committee", committee, states)
        conditions.append(meeting.committee_id.in_(column(db, _SQL["with_subcommittees"], {"id": id_})))
        states = states or [id_.partition("-")[0]]
    if bill := checked_text("bill", wanted.bill):
        bill_id, state = _one_bill(db, bill, states)
        conditions.append(meeting.id.in_(sa.select(listed.meeting_id).where(listed.bill_id == bill_id)))
        states = states or [state]
    return conditions, states


def list_meetings(
    db: Connection, wanted: MeetingFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT
) -> Meetings:
    """The soonest first."""
    conditions, states = _conditions(db, wanted)
    start = sa.func.coalesce(MEETINGS.c.starts_at, sa.literal_column(f"'{_NO_TIME}'"))
    key = MEETINGS.c.meeting_date, start, MEETINGS.c.id
    if cursor:
        day, time, id_ = paging.decode(cursor, tuple[date, datetime, int])
        if not (0 < id_ <= LARGEST_ID and time.tzinfo and time.utcoffset() == timedelta()):
            raise paging.bad_cursor()
        conditions.append(
            sa.tuple_(*key) > sa.tuple_(sa.literal(day), sa.literal(time), sa.literal(id_, sa.BigInteger))
        )
    keys = db.execute(*compiled(sa.select(*key).where(*conditions).order_by(*key).limit(limit + 1))).fetchall()
    (since, until), coverage = days_of(wanted), hearing_coverage(db, states)
    return Meetings(
        items=whole_meetings(db, [id_ for *_, id_ in keys[:limit]]),
        next_cursor=paging.encode(*keys[limit - 1]) if len(keys) > limit else None,
        freshness=freshness(db, states),
        since=since,
        until=until,
        notes=list(notes_on(coverage, since)),
        coverage=coverage,
    )


def whole_meetings(db: Connection, ids: Sequence[int]) -> list[WholeMeeting]:
    """In the order of `ids`."""
    return [WholeMeeting(**row) for row in rows(db, _SQL["whole_meetings"], [list(ids)])] if ids else []


def hearing_coverage(db: Connection, states: Sequence[str] = ()) -> list[HearingCoverage]:
    """Of these legislatures, or of all that have bills. The past hearings in Congress's bills announce nothing."""
    found = []
    for row in rows(db, _SQL["coverage"], {"states": list(states) or None}):
        code = row["jurisdiction"]
        if code == FEDERAL:
            is_covered = row["has_calendars"] or row["has_schedules"]
            key = None if row["has_house_schedule"] or (row["is_polled"] and is_covered) else "CONGRESS_API_KEY"
        else:
            is_covered = row["has_calendars"]
            key = "LEGISCAN_API_KEY" if code in LEGISCAN_STATES and not row["is_polled"] else None
        found.append(HearingCoverage(**row, is_covered=is_covered, missing_key=key))
    return found


def notes_on(coverage: list[HearingCoverage], since: date) -> Iterator[str]:
    """An empty week must not pass for a week without hearings."""
    uncovered = defaultdict(list)
    for each in coverage:
        name, key = JURISDICTIONS[each.jurisdiction], each.missing_key
        if each.jurisdiction == FEDERAL and not each.is_covered:
            yield (
                "No source gives the coming hearings of Congress. The Senate's need no key: run `hopper ingest federal "
                f"senate-meetings`. For the House's too, set {key or 'CONGRESS_API_KEY'}."
            )
        elif each.jurisdiction == FEDERAL and key:
            yield f"The House's own schedule is not read. Congress.gov would give it: set {key}."
        elif not each.is_covered:
            uncovered[key].append(name)
        elif key and each.last_meeting_date and each.last_meeting_date < since:
            last = each.last_meeting_date
            yield f"The hearings of {name} came from files, and end on {last}. For later ones, set {key}."
    for key, names in uncovered.items():
        remedy = f"LegiScan would: set {key}." if key else "No other source that Hopper reads has them."
        yield f"No source gives the hearings of {examples(sorted(names))}. {remedy}"
