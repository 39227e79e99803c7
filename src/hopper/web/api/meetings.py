"""The routes for committees and meetings. Each docstring is shown in the API's reference."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from hopper.core import clock
from hopper.queries import committees, meetings
from hopper.queries.calendar_file import MEDIA_TYPE, calendar_file
from hopper.queries.meeting_replies import WholeMeeting
from hopper.queries.parameters import BadParameter
from hopper.queries.replies import Page
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import Day, Id, NoQuery, Paged, Parameters, State, Topic
from hopper.web.database import Db
from hopper.web.errors import found
from hopper.web.site.paths import meeting_path

router = tagged_router()
_MOST_IN_A_FEED = 5000


class _Calendar(Response):
    media_type = MEDIA_TYPE


class _Committees(Paged):
    state: State = None
    chamber: str | None = Field(None, description="With commas: upper, lower, joint or legislature.")
    q: str | None = Field(None, description="Part of its name.")


class MeetingFilters(Parameters):
    state: State = None
    committee: str | None = Field(None, description="A committee's id or name. Its subcommittees count.")
    topic: Topic = None
    bill: str | None = Field(None, description="A bill's id, or its name, such as `co/2026A/HB1005`.")
    kind: str | None = Field(None, description="`committee` or `floor`.")
    since: Day = Field(None, description="The first day; else today.")
    until: Day = Field(None, description=f"The last day. Without either, {meetings.DEFAULT_DAYS} days from today.")


class _Meetings(MeetingFilters, Paged):
    pass


@router.get("/committees")
def list_committees(db: Db, asked: Annotated[_Committees, Query()]) -> Page[committees.Committee]:
    """The committees of Congress and the states, with their chairs, by legislature and name."""
    return committees.list_committees(db, **asked.model_dump())


@router.get("/committees/{committee_id}")
def get_committee(db: Db, committee_id: str, _: NoQuery) -> committees.WholeCommittee:
    """A committee with its members, the bills before it, what it reported, its meetings and its members' PACs."""
    problem = "committee_id: No committee has it. Look it up in /api/committees."
    return found(committees.whole_committee(db, committee_id), problem)


@router.get("/meetings")
def list_meetings(db: Db, asked: Annotated[_Meetings, Query()]) -> meetings.Meetings:
    """Committee meetings and floor calendars, the soonest first. `notes` says where no source gives any."""
    return meetings.list_meetings(db, asked.filter(meetings.MeetingFilter), asked.cursor, asked.limit)


@router.get("/meetings.ics", response_class=_Calendar)
def calendar(db: Db, request: Request, asked: Annotated[MeetingFilters, Query()]) -> _Calendar:
    """All of the same, for a calendar to subscribe to. A meeting that moves keeps its UID."""
    listed = meetings.list_meetings(db, asked.filter(meetings.MeetingFilter), limit=_MOST_IN_A_FEED)
    if listed.next_cursor:
        raise BadParameter("until", f"Over {_MOST_IN_A_FEED:,} meetings match. Ask for fewer days, or one state.")
    about = ", ".join(filter(None, (asked.state and asked.state.upper(), asked.committee, asked.topic, asked.bill)))
    site, stamp = str(request.base_url).rstrip("/"), listed.freshness.refreshed_at or clock.EPOCH
    name = f"Hearings: {about}" if about else "Hearings"
    return _Calendar(calendar_file(name, listed.items, stamp, listed.notes, lambda each: site + meeting_path(each.id)))


@router.get("/meetings/{meeting_id}")
def get_meeting(db: Db, meeting_id: Id, _: NoQuery) -> WholeMeeting:
    """One meeting, with its bills."""
    whole = next(iter(meetings.whole_meetings(db, [meeting_id])), None)
    return found(whole, f"meeting_id: There is no meeting {meeting_id}. Its source may have dropped it.")
