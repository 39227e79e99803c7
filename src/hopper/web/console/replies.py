"""What the console's routes share: their parameters, and their kinds of answer."""

from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote, unquote, urlsplit

from fastapi import Depends, Form, HTTPException, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator, Field

from hopper.core.errors import HopperError
from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.redaction import one_line
from hopper.queries.parameters import LARGEST_ID
from hopper.sources.catalog import load_sources
from hopper.web.database import AppSettings
from hopper.web.errors import first_fault
from hopper.web.html import page

PAGE_SIZE = 50
_NOTICE, _MISTAKE = "hopper_notice", "hopper_mistake"


def _known_source(settings: AppSettings, source: Annotated[str, Path()]) -> str:
    if source not in load_sources(settings):
        raise HTTPException(404)
    return source


def _one_state(typed: str) -> str:
    if len(states := parse_jurisdictions(typed)) > 1:
        raise ValueError("Choose one state.")
    return "".join(states)


SourceName = Annotated[str, Depends(_known_source)]
Id = Annotated[int, Field(ge=0, le=LARGEST_ID)]
#: Empty is any.
State = Annotated[str, AfterValidator(_one_state)]
#: PostgreSQL takes no NUL.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=1000)]
Typed = Annotated[Text, Form()]
Flag = Annotated[bool, Form()]
#: The state that a list was narrowed to, and returns to.
Shown = Annotated[State, Query(alias="state")]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


def show(request: Request, template: str, **context: Any) -> Response:
    # The page's own script shows no notice, and must not use one up.
    cookies = {} if "live" in request.query_params else request.cookies
    notice, mistake = (unquote(cookies.get(name, "")) for name in (_NOTICE, _MISTAKE))
    reply = page(request, f"console/{template}.html", notice=notice, mistake=mistake, **context)
    reply.headers["Cache-Control"] = "no-store"
    for name in cookies.keys() & {_NOTICE, _MISTAKE}:
        reply.delete_cookie(name, "/console")
    return reply


def done(then: str, notice: str = "") -> Response:
    """Ends an action."""
    return _redirect(f"/console/{then}", _NOTICE, notice)


def _redirect(url: str, cookie: str, words: str) -> Response:
    """The words go in a cookie, so that no link can put any in the console's mouth."""
    reply = RedirectResponse(url, 303)
    if words:
        reply.set_cookie(cookie, quote(one_line(words, 400)), 60, path="/console", httponly=True, samesite="strict")
    return reply


async def back_to_the_form(request: Request) -> AsyncIterator[None]:
    """An action that cannot be done ends on the page that it came from, which says why."""
    try:
        yield
    except (HopperError, RequestValidationError) as error:
        came_from = urlsplit(request.headers.get("referer", ""))
        if request.method != "POST" or not came_from.path.startswith("/console/"):
            raise
        why = str(error) if isinstance(error, HopperError) else first_fault(error)
        reply = _redirect(came_from._replace(scheme="", netloc="").geturl(), _MISTAKE, why)
        raise HTTPException(303, why, {name: reply.headers[name] for name in ("location", "set-cookie")}) from None
