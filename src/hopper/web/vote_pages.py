"""The routes of the pages on roll calls."""

from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from pydantic import ValidationError

from hopper.queries.legislators import person
from hopper.queries.votes import whole_roll_call
from hopper.records.addresses import session_slug
from hopper.web.api.parameters import Id
from hopper.web.api.votes import Filters
from hopper.web.html import page
from hopper.web.pages import Held, Site, Slug
from hopper.web.site import paths, vote_pages
from hopper.web.site.pages import Page

router = APIRouter(include_in_schema=False)
route = partial(router.api_route, methods=["GET", "HEAD"])
_Found = TypeVar("_Found")


async def _asked(request: Request) -> Filters:
    """A form sends its empty fields too, and a shared link may have gained parameters that are not ours."""
    given = {name: typed for name, typed in request.query_params.items() if typed and name in Filters.model_fields}
    try:
        return Filters.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


Asked = Annotated[Filters, Depends(_asked)]


def _found(thing: _Found | None) -> _Found:
    if thing is None:
        raise HTTPException(404)
    return thing


def _show(request: Request, shown: Page) -> Response:
    return page(request, shown.template, **shown.context)


def _session(site: Site, held: Held, slug: str) -> vote_pages.VotedSession:
    sessions = vote_pages.sessions_with_votes(site.db, held.jurisdiction)
    return _found(next((each for each in sessions if session_slug(each.name) == slug), None))


@route(paths.VOTES)
def search(request: Request, site: Site, asked: Asked) -> Response:
    return _show(request, vote_pages.search(site, asked.vote_filter(), asked.cursor))


@route("/votes/{vote_id}/")
def roll_call(request: Request, site: Site, vote_id: Id) -> Response:
    call = _found(whole_roll_call(site.db, vote_id))
    if call.id != vote_id:
        return RedirectResponse(paths.vote_path(call.id))
    return _show(request, vote_pages.roll_call(site, call))


@route("/legislators/{slug}/votes/")
def of_member(request: Request, site: Site, slug: Slug, asked: Asked) -> Response:
    return _show(request, vote_pages.of_member(site, _found(person(site.db, slug)), asked.vote_filter(), asked.cursor))


@route("/congress/votes/")
@route("/states/{code}/votes/")
def overview(request: Request, site: Site, held: Held) -> Response:
    return _show(request, vote_pages.overview(site, held.jurisdiction))


@route("/congress/votes/{slug}/{number}/")
@route("/states/{code}/votes/{slug}/{number}/")
def of_session(request: Request, site: Site, held: Held, slug: str, number: Id) -> Response:
    if number > (session := _session(site, held, slug)).pages:
        raise HTTPException(404)
    return _show(request, vote_pages.of_session(site, held.jurisdiction, session, number))


@route("/congress/attendance/{slug}/")
@route("/states/{code}/attendance/{slug}/")
def attendance(request: Request, site: Site, held: Held, slug: str) -> Response:
    return _show(request, vote_pages.attendance(site, held.jurisdiction, _session(site, held, slug)))
