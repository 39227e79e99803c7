"""The pages of committees and hearings."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from hopper.core import clock
from hopper.queries.calendar_file import calendar_file
from hopper.queries.committees import WholeCommittee, committee_with_id, list_committees
from hopper.queries.filters import topics
from hopper.queries.meeting_replies import WholeMeeting
from hopper.queries.meetings import MeetingFilter, Meetings, list_meetings, whole_meetings
from hopper.web.site import paths
from hopper.web.site.pages import Page, Pages

_NO_LIMIT = 100_000


def hearings(site: Pages, wanted: MeetingFilter, cursor: str | None = None, limit: int = 100) -> Page:
    asked = {name: given for name, given in vars(wanted).items() if given}
    return hearings_form(site, asked, list_meetings(site.db, wanted, cursor, limit))


def hearings_form(site: Pages, asked: dict[str, Any], found: Meetings | None = None, problem: str = "") -> Page:
    days = [(day, list(its)) for day, its in groupby(found.items if found else (), attrgetter("meeting_date"))]
    return site.page("hearings", paths.HEARINGS, found=found, days=days, asked=asked, problem=problem, topics=topics())


def meeting(site: Pages, shown: WholeMeeting) -> Page:
    return site.page("meeting", paths.meeting_path(shown.id), meeting=shown)


def committees(site: Pages, code: str) -> Page:
    found = list_committees(site.db, code, limit=_NO_LIMIT).items
    return site.page("committees", paths.committees_path(code), code=code, committees=found)


def committee(site: Pages, shown: WholeCommittee) -> Page:
    return site.page("committee", paths.committee_path(shown.id), committee=shown, today=clock.today())


def coming(site: Pages) -> Page:
    return hearings(site, MeetingFilter(), limit=_NO_LIMIT)


def of_committee(site: Pages, id_: str) -> list[Page]:
    return [committee(site, committee_with_id(site.db, id_))]


def of_meetings(site: Pages, ids: list[int]) -> Iterator[tuple[int, list[Page]]]:
    return ((each.id, [meeting(site, each)]) for each in whole_meetings(site.db, ids))


def calendar(site: Pages, base_url: str) -> bytes:
    found = list_meetings(site.db, MeetingFilter(), limit=_NO_LIMIT)
    stamp = found.freshness.refreshed_at or clock.EPOCH
    return calendar_file(
        "Hearings", found.items, stamp, found.notes, lambda each: base_url + paths.meeting_path(each.id)
    )
