"""The routes of the pages on shared text."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from hopper.analysis.reuse.reading import family_of
from hopper.web.api.parameters import Id
from hopper.web.errors import found
from hopper.web.page_routes import Site, show
from hopper.web.site import paths, reuse_pages

router = APIRouter(include_in_schema=False)


@router.get("/reuse/")
def families(request: Request, site: Site) -> Response:
    return show(request, reuse_pages.families(site, 1))


@router.get("/reuse/{number}/")
def more_families(request: Request, site: Site, number: Id) -> Response:
    return show(request, reuse_pages.families(site, number))


@router.get("/reuse/families/{bill_id}/")
def family(request: Request, site: Site, bill_id: Id) -> Response:
    """A family's id changes as it grows, so any member's leads to it."""
    its = found(family_of(site.db, bill_id))
    if its.id != bill_id:
        return RedirectResponse(paths.family_path(its.id))
    return show(request, reuse_pages.family(site, its))


@router.get("/reuse/pairs/{bill_id}/{other_id}/")
def pair(request: Request, site: Site, bill_id: Id, other_id: Id) -> Response:
    return show(request, reuse_pages.pair(site, *sorted((bill_id, other_id))))
