"""The routes of the public pages."""

from functools import partial
from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from hopper.queries.addresses import bills_at
from hopper.queries.bills import whole_bill
from hopper.queries.filters import BillFilter
from hopper.queries.legislators import person
from hopper.queries.moved import MovedFilter
from hopper.records.addresses import session_slug
from hopper.web.api import parameters
from hopper.web.api.parameters import Id
from hopper.web.errors import found
from hopper.web.page_routes import Held, Site, Slug, answer_form, show
from hopper.web.site import assets, paths
from hopper.web.site.pages import page_count

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, site: Site) -> Response:
    return show(request, site.home())


@router.get("/states/")
def states(request: Request, site: Site) -> Response:
    return show(request, site.states())


@router.get("/congress/")
@router.get("/states/{code}/")
def hub(request: Request, site: Site, held: Held) -> Response:
    return show(request, site.hub(held))


@router.get("/congress/legislators/")
@router.get("/states/{code}/legislators/")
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
    return show(request, shown)


@router.get("/congress/sessions/{slug}/{number}/")
@router.get("/states/{code}/sessions/{slug}/{number}/")
def session(request: Request, site: Site, held: Held, slug: str, number: Id) -> Response:
    named = (each for each in held.sessions if session_slug(each.name) == slug and number <= page_count(each))
    return show(request, site.session(held.jurisdiction, found(next(named, None)), number))


@router.get("/bills/{bill_id}/")
def bill(request: Request, site: Site, bill_id: Id) -> Response:
    return show(request, site.bill(found(whole_bill(site.db, bill_id))))


@router.get("/bills/{state:letters}/{session}/{number}/")
def named_bill(request: Request, site: Site, state: str, session: str, number: str) -> Response:
    """Where a year leaves several bills, the reader chooses."""
    fits = bills_at(site.db, state, session, number)
    if len(fits) > 1:
        return RedirectResponse(f"/search/?{urlencode({'q': fits[0].identifier, 'state': state, 'session': session})}")
    return bill(request, site, found(next(iter(fits), None)).id)


@router.get("/bills/{bill_id}/texts/{position}/")
def text(request: Request, site: Site, bill_id: Id, position: Id, against: int | None = None) -> Response:
    return show(request, site.text(found(whole_bill(site.db, bill_id)), position, against))


@router.get("/legislators/{slug}/")
def legislator(request: Request, site: Site, slug: Slug) -> Response:
    member = found(person(site.db, slug))
    if member.slug != slug:
        # Not permanent, since a merge can be undone.
        return RedirectResponse(paths.person_path(member.slug))
    return show(request, site.person(member))


@router.get("/search/")
def search(request: Request, site: Site, cursor: str = "") -> Response:
    return answer_form(request, parameters.Bills, BillFilter, partial(site.search, cursor=cursor), site.search_form)


@router.get("/moved/")
def moved(request: Request, site: Site, cursor: str = "") -> Response:
    return answer_form(request, parameters.Moved, MovedFilter, partial(site.moved, cursor=cursor), site.moved_form)


@router.get(paths.COVERAGE)
def coverage(request: Request, site: Site) -> Response:
    return show(request, site.coverage())


@router.get("/sitedetails/")
def details(request: Request, site: Site) -> Response:
    return show(request, site.details())


@router.get(paths.METHODS)
def methods(request: Request, site: Site) -> Response:
    return show(request, site.methods())


@router.get("/assets/states/{code}.{extension}")
def state_asset(request: Request, held: Held, extension: Literal["svg", "json"]) -> Response:
    content = assets.state_asset(request.app.state.renderer, held, extension)
    return Response(content, media_type=assets.MEDIA_TYPES[extension])


@router.get(f"/{paths.PHOTOS}/{{slug}}.jpg")
def photo(request: Request, slug: Slug) -> Response:
    return FileResponse(found(request.app.state.renderer.photo_file(slug)))
