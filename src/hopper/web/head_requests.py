"""Answers HEAD wherever there is a GET, as uptime monitors and link checkers expect."""

from starlette.types import ASGIApp, Receive, Scope, Send

#: Set in the scope, so that a long body is not made for nobody.
IS_HEAD = "hopper.head"


def with_head_requests(app: ASGIApp) -> ASGIApp:
    async def as_get(scope: Scope, receive: Receive, send: Send) -> None:
        # The server still holds the request as HEAD, and so sends no body.
        await app({**scope, "method": "GET", IS_HEAD: True} if scope.get("method") == "HEAD" else scope, receive, send)

    return as_get
