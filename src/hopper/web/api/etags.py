"""Tags each reply, so that a reader who has it already is spared the download. A streamed one brings its own tag."""

import hashlib
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute

from hopper.web.api.parameters import each_once


def tag_of(content: bytes | memoryview) -> str:
    return f'"{hashlib.blake2b(content, digest_size=16).hexdigest()}"'


class _TaggedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def tagged(request: Request) -> Response:
            reply = await answer(request)
            tag = reply.headers.get("etag") or tag_of(reply.body)
            # A proxy that compresses a reply marks its tag as weak.
            held = {each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")}
            if held & {tag, "*"}:
                reply = Response(status_code=304)
            reply.headers.update({"ETag": tag, "Cache-Control": "no-cache"})
            return reply

        return tagged


def tagged_router() -> APIRouter:
    return APIRouter(
        route_class=_TaggedRoute,
        dependencies=[Depends(each_once)],
        responses={
            304: {"description": "The reply has the ETag that was sent in If-None-Match."},
            400: {"description": "A parameter means nothing here. `detail` names it."},
        },
    )
