"""What the routes of the public pages share."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request, Response

from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.queries.legislatures import legislatures
from hopper.queries.replies import Legislature
from hopper.web.database import Db
from hopper.web.errors import found
from hopper.web.html import page
from hopper.web.site.pages import Page, Pages


async def _pages(request: Request, db: Db) -> Pages:
    return Pages(db, request.app.state.settings, list(request.app.state.renderer.credits))


def _legislature(request: Request, db: Db) -> Legislature:
    """The state in the path, or else Congress."""
    if (code := request.path_params.get("code", FEDERAL).lower()) not in JURISDICTIONS:
        raise HTTPException(404)
    return legislatures(db, code)[0]


Site = Annotated[Pages, Depends(_pages)]
Held = Annotated[Legislature, Depends(_legislature)]
Slug = Annotated[str, Path(pattern=r"^[\w-]{1,200}$")]


def show(request: Request, shown: Page | None, status: int = 200) -> Response:
    shown = found(shown)
    return page(request, shown.template, status, **shown.context)
