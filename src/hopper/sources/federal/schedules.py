"""The chambers' own schedules of committee meetings: the Senate's feed, and Congress.gov's records."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.core.phrases import ordinal
from hopper.files.decoding import iso_date, iso_stamp, read_json, read_xml, spaced, xml_to_json
from hopper.files.documents import Document
from hopper.legislatures import legislature
from hopper.records.committees import Meeting, MeetingStatus, Notice
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.federal.activities import CHAMBERS, code_of
from hopper.sources.federal.bills import TYPES, bill_key
from hopper.sources.federal.documents import rows_of
from hopper.sources.federal.scope import sitting_congress

#: The top field of Hopper's own list of the meetings that have left the Senate's feed before their time.
UNLISTED = "unlistedSenateMeetings"
_PREFIXES = {
    "SN": "s", "SE": "sres", "SC": "sconres", "SJ": "sjres", "HR": "hr", "HE": "hres", "HC": "hconres", "HJ": "hjres",
}  # fmt: skip
_STATUSES: dict[str, MeetingStatus] = {
    "scheduled": "scheduled",
    "rescheduled": "scheduled",
    "canceled": "cancelled",
    "cancelled": "cancelled",
    "postponed": "postponed",
}
_CALLED_OFF = re.compile(r"(?i)\W*(cancell?ed|postponed)\b")


def capitol_time(moment: datetime) -> datetime:
    return moment.astimezone(legislature(FEDERAL).zone)


def _raw(shape: Shape, fields: Json, congress: int, id_: str, **dated: datetime | None) -> Raw:
    """Both schedules give a meeting the same number, so their records of it are merged."""
    place = {"jurisdiction": FEDERAL, "session": str(congress), "identifier": f"meeting {int(id_)}"}
    return Raw(shape=shape.name, payload=fields, **place, **dated)  # type: ignore[arg-type]


def senate_meetings(document: Document) -> list[Json]:
    """A day without meetings has a row too, with no `identifier`."""
    return [
        xml_to_json(row) | {"Documents": [dict(paper.attrib) for paper in row.iterfind("Documents/AssociatedDocument")]}
        for row in read_xml(document).iterfind("meeting")
    ]


def _name_senate_meeting(fields: Json) -> Piece:
    if not fields.get("identifier") and not fields.get("cmte_code"):
        return Skipped("a day on which no Senate committee meets", "meeting")
    # The stamp has both a `Z` and an offset, so only its day is read.
    updated = day_or_none(fields.get("last_update_iso_8601"))
    congress = sitting_congress(clock.midnight(senate_start(fields)[0]))
    return _raw(SENATE, fields, congress, fields["identifier"], inner_date=clock.midnight(updated) if updated else None)


def senate_start(fields: Json) -> tuple[date, time | None]:
    if not (day := iso_date(fields["date_iso_8601"])):
        raise BadInput("it has no date")
    start = time.fromisoformat(fields.get("time_iso_8601") or "00:00").replace(tzinfo=None)
    return day, None if start == time.min else start


def _split_senate(document: Document) -> Iterator[Piece]:
    rows = read_json(document)[UNLISTED] if document.head.startswith("{") else senate_meetings(document)
    return each("meeting", rows, _name_senate_meeting)


def _parse_senate(fields: Json) -> Meeting:
    day, start = senate_start(fields)
    code, type_, matter = code_of(fields.get("cmte_code")), spaced(fields.get("type")), spaced(fields.get("matter"))
    chamber = CHAMBERS.get((code or "s")[0].lower())
    committee, child = spaced(fields.get("committee")), spaced(fields.get("sub_cmte"))
    called_off = _CALLED_OFF.match(matter) or _CALLED_OFF.match(type_)
    status = _STATUSES[called_off[1].lower()] if called_off else "unlisted" if fields.get("unlisted") else "scheduled"
    name = "Senate " * (chamber == "upper") + ": ".join(filter(None, (committee, child)))
    subject = ": ".join(filter(None, (type_, matter))) or None
    congress = sitting_congress(clock.midnight(day))
    bills = {
        bill_key(congress, _PREFIXES[prefix], paper["document_num"]).identifier
        for paper in fields.get("Documents") or ()
        if (prefix := paper.get("document_prefix")) in _PREFIXES and int(paper.get("congress") or congress) == congress
    }
    location = spaced(fields.get("room")) or None
    notice = Notice(day, start, name, child or committee, chamber, code, "committee", location, subject, status)
    return Meeting(notice=notice, bills=tuple(sorted(bills)))


def raw_event(fields: Json) -> Raw:
    return _raw(EVENT, fields, int(fields["congress"]), fields["eventId"], stamp=iso_stamp(fields.get("updateDate")))


def _parse_event(fields: Json) -> Meeting:
    if not (moment := iso_stamp(fields["date"])):
        raise BadInput("it has no date")
    if not (status := _STATUSES.get(stated := spaced(fields.get("meetingStatus") or "Scheduled").lower())):
        raise BadInput(f"its meetingStatus, {stated[:40]!r}, is not one that Hopper knows")
    start, congress = capitol_time(moment), int(fields["congress"])
    committees = sorted((spaced(row.get("name")), row.get("systemCode") or "") for row in rows_of(fields, "committees"))
    name = " and ".join(name for name, _ in committees) or f"{spaced(fields.get('chamber'))} committee"
    # A meeting of two committees is neither's alone.
    code = code_of(committees[0][1]) if len(committees) == 1 else None
    place, house = fields.get("location") or {}, spaced(fields.get("chamber")).lower()
    location = spaced(f"{place.get('room') or ''} {place.get('building') or ''}")
    bills = {
        bill_key(congress, bill["type"], bill["number"]).identifier
        for bill in rows_of(fields.get("relatedItems") or {}, "bills")
        if str(bill.get("type")).lower() in TYPES and int(bill.get("congress") or congress) == congress
    }
    notice = Notice(
        date=start.date(),
        time=None if start.time() == time.min else start.time(),
        name=name,
        committee=name,
        chamber=CHAMBERS.get((code or house)[:1].lower()),
        code=code,
        location=location or None,
        subject=": ".join(filter(None, (spaced(fields.get("type")), spaced(fields.get("title"))))) or None,
        status=status,
    )
    page = f"https://www.congress.gov/event/{ordinal(congress)}-congress/{house}-event/{int(fields['eventId'])}"
    return Meeting(notice=notice, bills=tuple(sorted(bills)), url=page if house in ("house", "senate") else None)


def _is_senate_feed(document: Document) -> bool:
    head = document.head
    return head.startswith(f'{{"{UNLISTED}"') or (head.startswith("<") and "<css_meetings_scheduled" in head[:500])


# `day_of_week` becomes "Today" when the day comes.
SENATE = Shape(
    "senate-meeting",
    Meeting,
    _parse_senate,
    volatile=frozenset({"last_update", "last_update_iso_8601", "day_of_week"}),
    keeps_emptied_parts=False,
)
EVENT = Shape("api-meeting", Meeting, _parse_event, volatile=frozenset({"updateDate"}), keeps_emptied_parts=False)
SENATE_FEED = Format("senate-schedule", _is_senate_feed, _split_senate, (SENATE,))
