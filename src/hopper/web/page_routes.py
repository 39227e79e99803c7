"""What the routes of the public pages share."""

from collections.abc import Callable
from dataclasses import fields
from typing import Annotated, Any, TypeVar, cast

from fastapi import Depends, HTTPException, Path, Request, Response
from pydantic import ValidationError

from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.queries.legislatures import legislatures
from hopper.queries.parameters import BadParameter
from hopper.queries.replies import Legislature
from hopper.web.api.parameters import Parameters
from hopper.web.database import Db
from hopper.web.errors import first_fault, found
from hopper.web.html import page
from hopper.web.site.pages import Page, Pages

_Filter = TypeVar("_Filter")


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


def answer_form(
    request: Request,
    parameters: type[Parameters],
    kind: type[_Filter],
    results: Callable[[_Filter], Page],
    form: Callable[..., Page],
) -> Response:
    """A mistake is shown in the form, which keeps what was typed.

    A form sends its empty fields too, a shared link may have gained parameters that are not ours, and ticked boxes
    of one name become a list with commas.
    """
    typed = {each.name: ",".join(request.query_params.getlist(each.name)).strip() for each in fields(cast(Any, kind))}
    asked = {name: text for name, text in typed.items() if text and name in parameters.model_fields}
    try:
        return show(request, results(parameters.model_validate(asked).filter(kind)))
    except (ValidationError, BadParameter) as error:
        problem = str(error) if isinstance(error, BadParameter) else first_fault(error)
        return show(request, form(asked, problem=problem), 400)
