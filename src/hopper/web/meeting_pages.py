"""The routes of the pages of committees and hearings."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from hopper.queries.committees import whole_committee
from hopper.queries.meetings import MeetingFilter, whole_meetings
from hopper.web.api.parameters import Day, Id
from hopper.web.html import page
from hopper.web.pages import Held, Site
from hopper.web.site import meeting_pages, paths
from hopper.web.site.pages import Page

router = APIRouter(include_in_schema=False)
route = partial(router.api_route, methods=["GET", "HEAD"])


def _show(request: Request, shown: Page) -> Response:
    return page(request, shown.template, **shown.context)


@route(paths.HEARINGS)
def hearings(
    request: Request,
    site: Site,
    state: str = "",
    committee: str = "",
    topic: str = "",
    bill: str = "",
    kind: str = "",
    since: Day = None,
    until: Day = None,
    cursor: str = "",
) -> Response:
    wanted = MeetingFilter(
        state=state, committee=committee, topic=topic, bill=bill, kind=kind, since=since, until=until
    )
    return _show(request, meeting_pages.hearings(site, wanted, cursor))


@route("/hearings/{meeting_id}/")
def meeting(request: Request, site: Site, meeting_id: Id) -> Response:
    if not (found := whole_meetings(site.db, [meeting_id])):
        raise HTTPException(404, "No source lists this meeting now.")
    return _show(request, meeting_pages.meeting(site, found[0]))


@route("/congress/committees/")
@route("/states/{code}/committees/")
def committees(request: Request, site: Site, held: Held) -> Response:
    return _show(request, meeting_pages.committees(site, held.jurisdiction))


@route("/committees/{committee_id}/")
def committee(request: Request, site: Site, committee_id: str) -> Response:
    if not (found := whole_committee(site.db, committee_id)):
        raise HTTPException(404)
    if found.id != committee_id:
        return RedirectResponse(paths.committee_path(found.id))
    return _show(request, meeting_pages.committee(site, found))
