"""What the console's routes share: their parameters, and their two kinds of answer."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import Depends, HTTPException, Path, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import AfterValidator, Field

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.redaction import one_line
from hopper.sources.catalog import load_sources
from hopper.web.database import AppSettings
from hopper.web.html import page

PAGE_SIZE = 50
LAST_ID = 2**63 - 1
_NOTICE = "hopper_notice"


def _known_source(settings: AppSettings, source: Annotated[str, Path()]) -> str:
    if source not in load_sources(settings):
        raise HTTPException(404)
    return source


def _one_state(typed: str) -> str:
    if len(states := parse_jurisdictions(typed)) > 1:
        raise ValueError("Choose one state.")
    return "".join(states)


SourceName = Annotated[str, Depends(_known_source)]
Id = Annotated[int, Field(ge=0, le=LAST_ID)]
#: Empty is any.
State = Annotated[str, AfterValidator(_one_state)]
#: PostgreSQL takes no NUL.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=1000)]


def show(request: Request, template: str, **context: Any) -> Response:
    notice = unquote(request.cookies.get(_NOTICE, ""))
    reply = page(request, f"console/{template}.html", notice=notice, **context)
    reply.headers["Cache-Control"] = "no-store"
    if notice:
        reply.delete_cookie(_NOTICE, "/console")
    return reply


def done(then: str, notice: str = "") -> Response:
    """Ends an action. The notice goes in a cookie, so that no link can put words in the console's mouth."""
    reply = RedirectResponse(f"/console/{then}", 303)
    if notice:
        reply.set_cookie(_NOTICE, quote(one_line(notice, 400)), 60, path="/console", httponly=True, samesite="strict")
    return reply
