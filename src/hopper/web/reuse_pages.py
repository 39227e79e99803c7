"""The routes of the pages on shared text."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from hopper.analysis.reuse.reading import family_of
from hopper.web.api.parameters import Id
from hopper.web.html import page
from hopper.web.pages import Site
from hopper.web.site import paths, reuse_pages
from hopper.web.site.pages import Page

router = APIRouter(include_in_schema=False)
route = partial(router.api_route, methods=["GET", "HEAD"])


def _show(request: Request, shown: Page | None) -> Response:
    if not shown:
        raise HTTPException(404)
    return page(request, shown.template, **shown.context)


@route("/reuse/")
def families(request: Request, site: Site) -> Response:
    return _show(request, reuse_pages.families(site, 1))


@route("/reuse/{number}/")
def more_families(request: Request, site: Site, number: Id) -> Response:
    return _show(request, reuse_pages.families(site, number))


@route("/reuse/families/{bill_id}/")
def family(request: Request, site: Site, bill_id: Id) -> Response:
    """A family's id changes as it grows, so any member's leads to it."""
    found = family_of(site.db, bill_id)
    if found and found.id != bill_id:
        return RedirectResponse(paths.family_path(found.id))
    return _show(request, reuse_pages.family(site, found) if found else None)


@route("/reuse/pairs/{bill_id}/{other_id}/")
def pair(request: Request, site: Site, bill_id: Id, other_id: Id) -> Response:
    return _show(request, reuse_pages.pair(site, *sorted((bill_id, other_id))))
