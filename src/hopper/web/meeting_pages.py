"""The routes of the pages of committees and hearings."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hopper.queries.committees import whole_committee
from hopper.queries.meetings import MeetingFilter, whole_meetings
from hopper.web.api.meetings import MeetingFilters
from hopper.web.api.parameters import Id
from hopper.web.errors import found
from hopper.web.page_routes import Held, Site, answer_form, show
from hopper.web.site import meeting_pages, paths

router = APIRouter(include_in_schema=False)


@router.get(paths.HEARINGS)
def hearings(request: Request, site: Site, cursor: str = "") -> Response:
    results = partial(meeting_pages.hearings, site, cursor=cursor)
    return answer_form(request, MeetingFilters, MeetingFilter, results, partial(meeting_pages.hearings_form, site))


@router.get("/hearings/{meeting_id}/")
def meeting(request: Request, site: Site, meeting_id: Id) -> Response:
    listed = next(iter(whole_meetings(site.db, [meeting_id])), None)
    return show(request, meeting_pages.meeting(site, found(listed, "No source lists this meeting now.")))


@router.get("/congress/committees/")
@router.get("/states/{code}/committees/")
def committees(request: Request, site: Site, held: Held) -> Response:
    return show(request, meeting_pages.committees(site, held.jurisdiction))


@router.get("/committees/{committee_id}/")
def committee(request: Request, site: Site, committee_id: str) -> Response:
    whole = found(whole_committee(site.db, committee_id))
    if whole.id != committee_id:
        return RedirectResponse(paths.committee_path(whole.id))
    return show(request, meeting_pages.committee(site, whole))
