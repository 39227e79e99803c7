"""Turns a failure into JSON under /api/, and into a page elsewhere."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import TypeVar

import psycopg
from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hopper.core.errors import HopperError, Refused, UsageError
from hopper.core.redaction import one_line
from hopper.web.headers import HEADERS
from hopper.web.html import page

_Found = TypeVar("_Found")


def found(thing: _Found | None, problem: str | None = None) -> _Found:
    if thing is None:
        raise HTTPException(404, problem)
    return thing


def _is_api(request: Request) -> bool:
    return request.url.path.startswith("/api/")


def _reply(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    reply: Response
    if _is_api(request):
        reply = JSONResponse({"detail": message}, status)
    else:
        phrase = HTTPStatus(status).phrase
        reply = page(request, "error.html", status, code=status, phrase=phrase, message=message.removeprefix(phrase))
    reply.headers.update(headers or {})
    return reply


def first_fault(error: RequestValidationError | ValidationError) -> str:
    first = error.errors()[0]
    name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
    return f"{name}: {first['msg'].removeprefix('Value error, ')}"


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return _reply(request, error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        if _is_api(request):
            return await request_validation_exception_handler(request, error)
        if error.errors()[0]["loc"][0] == "path":
            return _reply(request, 404, "")
        return _reply(request, 400, first_fault(error))

    @app.exception_handler(HopperError)
    async def explained(request: Request, error: HopperError) -> Response:
        status = 400 if isinstance(error, UsageError) else 409 if isinstance(error, Refused) else 503
        return _reply(request, status, one_line(error))

    @app.exception_handler(ClientDisconnect)
    @app.exception_handler(psycopg.errors.QueryCanceled)
    async def stopped(request: Request, _: Exception) -> Response:
        advice = "Ask for one state or fewer days, or try again in a minute."
        return _reply(request, 503, f"The query took too long, and was stopped. {advice}", {"Retry-After": "60"})

    @app.exception_handler(psycopg.OperationalError)
    async def no_database(request: Request, _: Exception) -> Response:
        return _reply(request, 503, "The database is not answering. Try again in a minute.", {"Retry-After": "60"})

    @app.exception_handler(Exception)
    async def fault(request: Request, _: Exception) -> Response:
        # This handler runs outside the middleware, so it adds the headers itself.
        return _reply(request, 500, "The fault is ours, and it is in the server's log.", HEADERS)
