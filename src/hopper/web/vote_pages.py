"""The routes of the pages on roll calls."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from hopper.queries.legislators import person
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.votes import whole_roll_call
from hopper.records.addresses import session_slug
from hopper.web.api.parameters import Id
from hopper.web.api.votes import Filters
from hopper.web.errors import found
from hopper.web.page_routes import Held, Site, Slug, show
from hopper.web.site import paths, vote_pages

router = APIRouter(include_in_schema=False)


async def _asked(request: Request) -> Filters:
    """A form sends its empty fields too, and a shared link may have gained parameters that are not ours."""
    given = {name: typed for name, typed in request.query_params.items() if typed and name in Filters.model_fields}
    try:
        return Filters.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


Asked = Annotated[Filters, Depends(_asked)]


def _session(site: Site, held: Held, slug: str) -> vote_pages.VotedSession:
    sessions = vote_pages.sessions_with_votes(site.db, held.jurisdiction)
    return found(next((each for each in sessions if session_slug(each.name) == slug), None))


@router.get(paths.VOTES)
def search(request: Request, site: Site, asked: Asked) -> Response:
    return show(request, vote_pages.search(site, asked.filter(VoteFilter), asked.cursor))


@router.get("/votes/{vote_id}/")
def roll_call(request: Request, site: Site, vote_id: Id) -> Response:
    call = found(whole_roll_call(site.db, vote_id))
    if call.id != vote_id:
        return RedirectResponse(paths.vote_path(call.id))
    return show(request, vote_pages.roll_call(site, call))


@router.get("/legislators/{slug}/votes/")
def of_member(request: Request, site: Site, slug: Slug, asked: Asked) -> Response:
    return show(
        request, vote_pages.of_member(site, found(person(site.db, slug)), asked.filter(VoteFilter), asked.cursor)
    )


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
