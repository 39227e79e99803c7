"""The routes of the public pages."""

from dataclasses import fields
from functools import partial
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from pydantic import ValidationError

from hopper.core.jurisdictions import FEDERAL, STATES
from hopper.queries.addresses import bills_at
from hopper.queries.bills import whole_bill
from hopper.queries.filters import BillFilter
from hopper.queries.legislators import person
from hopper.queries.legislatures import legislatures
from hopper.queries.moved import MovedFilter
from hopper.queries.parameters import BadParameter
from hopper.queries.replies import Legislature
from hopper.records.addresses import session_slug
from hopper.web.api import parameters
from hopper.web.api.parameters import Id
from hopper.web.database import Db
from hopper.web.html import page
from hopper.web.site import assets, paths
from hopper.web.site.pages import Page, Pages, page_count

router = APIRouter(include_in_schema=False)
route = partial(router.api_route, methods=["GET", "HEAD"])

_Found = TypeVar("_Found")
Slug = Annotated[str, Path(pattern=r"^[\w-]{1,200}$")]


async def _pages(request: Request, db: Db) -> Pages:
    return Pages(db, request.app.state.settings, list(request.app.state.renderer.credits))


Site = Annotated[Pages, Depends(_pages)]


def _legislature(request: Request, db: Db) -> Legislature:
    """The state in the path, or else Congress."""
    code = request.path_params.get("code", FEDERAL).lower()
    if code != FEDERAL and code not in STATES:
        raise HTTPException(404)
    return legislatures(db, code)[0]


Held = Annotated[Legislature, Depends(_legislature)]


def _found(thing: _Found | None) -> _Found:
    if thing is None:
        raise HTTPException(404)
    return thing


def _show(request: Request, shown: Page, status: int = 200) -> HTMLResponse:
    return page(request, shown.template, status, **shown.context)


def _asked(request: Request, wanted: type[BillFilter | MovedFilter]) -> dict[str, str]:
    """The fields that were filled in. Ticked boxes of one name become a list with commas."""
    typed = {field.name: ",".join(request.query_params.getlist(field.name)).strip() for field in fields(wanted)}
    return {name: text for name, text in typed.items() if text}


def _problem(error: ValidationError | BadParameter) -> str:
    """It is shown in the form, which keeps what was typed."""
    if isinstance(error, BadParameter):
        return str(error)
    first = error.errors()[0]
    return f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}"


@route("/")
def home(request: Request, site: Site) -> Response:
    return _show(request, site.home())


@route("/states/")
def states(request: Request, site: Site) -> Response:
    return _show(request, site.states())


@route("/congress/")
@route("/states/{code}/")
def hub(request: Request, site: Site, held: Held) -> Response:
    return _show(request, site.hub(held))


@route("/congress/legislators/")
@route("/states/{code}/legislators/")
def roster(
    request: Request,
    site: Site,
    held: Held,
    chamber: str = "",
    party: str = "",
    district: str = "",
    represents: str = "",
) -> Response:
    shown = site.roster(held.jurisdiction, chamber=chamber, party=party, district=district, represents=represents)
    return _show(request, shown)


@route("/congress/sessions/{slug}/{number}/")
@route("/states/{code}/sessions/{slug}/{number}/")
def session(request: Request, site: Site, held: Held, slug: str, number: Id) -> Response:
    named = (each for each in held.sessions if session_slug(each.name) == slug and number <= page_count(each))
    return _show(request, site.session(held.jurisdiction, _found(next(named, None)), number))


@route("/bills/{bill_id}/")
def bill(request: Request, site: Site, bill_id: Id) -> Response:
    return _show(request, site.bill(_found(whole_bill(site.db, bill_id))))


@route("/bills/{state:letters}/{session}/{number}/")
def named_bill(request: Request, site: Site, state: str, session: str, number: str) -> Response:
    """Where a year leaves several bills, the reader chooses."""
    fits = bills_at(site.db, state, session, number)
    if len(fits) > 1:
        return RedirectResponse(f"/search/?{urlencode({'q': fits[0].identifier, 'state': state, 'session': session})}")
    return bill(request, site, _found(next(iter(fits), None)).id)


@route("/bills/{bill_id}/texts/{position}/")
def text(request: Request, site: Site, bill_id: Id, position: Id, against: int | None = None) -> Response:
    return _show(request, _found(site.text(_found(whole_bill(site.db, bill_id)), position, against)))


@route("/legislators/{slug}/")
def legislator(request: Request, site: Site, slug: Slug) -> Response:
    found = _found(person(site.db, slug))
    # Not permanent, since a merge can be undone.
    return _show(request, site.person(found)) if found.slug == slug else RedirectResponse(paths.person_path(found.slug))


@route("/search/")
def search(request: Request, site: Site, cursor: str = "") -> Response:
    asked = _asked(request, BillFilter)
    try:
        return _show(request, site.search(parameters.Bills.model_validate(asked).bill_filter(), cursor))
    except (ValidationError, BadParameter) as error:
        return _show(request, site.search_form(asked, problem=_problem(error)), 400)


@route("/moved/")
def moved(request: Request, site: Site, cursor: str = "") -> Response:
    asked = _asked(request, MovedFilter)
    try:
        return _show(request, site.moved(parameters.Moved.model_validate(asked).moved_filter(), cursor))
    except (ValidationError, BadParameter) as error:
        return _show(request, site.moved_form(asked, problem=_problem(error)), 400)


@route(paths.COVERAGE)
def coverage(request: Request, site: Site) -> Response:
    return _show(request, site.coverage())


@route("/sitedetails/")
def details(request: Request, site: Site) -> Response:
    return _show(request, site.details())


@route(paths.METHODS)
def methods(request: Request, site: Site) -> Response:
    return _show(request, site.methods())


@route("/assets/states/{code}.{extension}")
def state_asset(request: Request, held: Held, extension: Literal["svg", "json"]) -> Response:
    content = assets.state_asset(request.app.state.renderer, held, extension)
    return Response(content, media_type=assets.MEDIA_TYPES[extension])


@route(f"/{paths.PHOTOS}/{{slug}}.jpg")
def photo(request: Request, slug: Slug) -> Response:
    return FileResponse(_found(request.app.state.renderer.photo_file(slug)))
