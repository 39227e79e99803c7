"""The routes of the pages on roll calls."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from hopper.queries.legislators import person
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.votes import whole_roll_call
from hopper.records.addresses import session_slug
from hopper.web.api.parameters import Id
from hopper.web.api.votes import Filters
from hopper.web.errors import found
from hopper.web.page_routes import Held, Site, Slug, answer_form, show
from hopper.web.site import paths, vote_pages

router = APIRouter(include_in_schema=False)


def _session(site: Site, held: Held, slug: str) -> vote_pages.VotedSession:
    sessions = vote_pages.sessions_with_votes(site.db, held.jurisdiction)
    return found(next((each for each in sessions if session_slug(each.name) == slug), None))


@router.get(paths.VOTES)
def search(request: Request, site: Site, cursor: str = "") -> Response:
    results = partial(vote_pages.search, site, cursor=cursor)
    return answer_form(request, Filters, VoteFilter, results, partial(vote_pages.form, site, None))


@router.get("/votes/{vote_id}/")
def roll_call(request: Request, site: Site, vote_id: Id) -> Response:
    call = found(whole_roll_call(site.db, vote_id))
    if call.id != vote_id:
        return RedirectResponse(paths.vote_path(call.id))
    return show(request, vote_pages.roll_call(site, call))


@router.get("/legislators/{slug}/votes/")
def of_member(request: Request, site: Site, slug: Slug, cursor: str = "") -> Response:
    member = found(person(site.db, slug))
    results = partial(vote_pages.of_member, site, member, cursor=cursor)
    return answer_form(request, Filters, VoteFilter, results, partial(vote_pages.form, site, member))


@router.get("/congress/votes/")
@router.get("/states/{code}/votes/")
def overview(request: Request, site: Site, held: Held) -> Response:
    return show(request, vote_pages.overview(site, held.jurisdiction))


@router.get("/congress/votes/{slug}/{number}/")
@router.get("/states/{code}/votes/{slug}/{number}/")
def of_session(request: Request, site: Site, held: Held, slug: str, number: Id) -> Response:
    if number > (session := _session(site, held, slug)).pages:
        raise HTTPException(404)
    return show(request, vote_pages.of_session(site, held.jurisdiction, session, number))


@router.get("/congress/attendance/{slug}/")
@router.get("/states/{code}/attendance/{slug}/")
def attendance(request: Request, site: Site, held: Held, slug: str) -> Response:
    return show(request, vote_pages.attendance(site, held.jurisdiction, _session(site, held, slug)))
