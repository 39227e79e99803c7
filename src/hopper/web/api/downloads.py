"""A CSV of any length, read and sent a batch at a time."""

import asyncio
import codecs
import time
from collections.abc import AsyncIterator, Callable, Sequence

from fastapi import Request
from fastapi.responses import StreamingResponse
from psycopg.errors import QueryCanceled
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from hopper.db.connection import Connection
from hopper.queries.tabular import Row, as_csv
from hopper.web.api.etags import tag_of
from hopper.web.database import borrowed
from hopper.web.head_requests import IS_HEAD

Batch = Callable[[Connection], list[Row]]
_LONGEST_PAUSE_SECONDS = 0.5


class CsvDownload(StreamingResponse):
    media_type = "text/csv"

    def __init__(
        self,
        request: Request,
        name: str,
        version: str,
        columns: Sequence[str],
        batches: Sequence[Batch],
        status_code: int = 200,
    ) -> None:
        """`version` changes whenever the rows may have. FastAPI reads the default `status_code` for its reference."""
        tag = tag_of(repr([request.app.version, version, name, sorted(request.query_params.items())]).encode())
        headers = {"Content-Disposition": f'attachment; filename="{name}"', "ETag": tag}
        super().__init__(_body(request, columns, [] if request.scope.get(IS_HEAD) else batches), status_code, headers)


async def _body(request: Request, columns: Sequence[str], batches: Sequence[Batch]) -> AsyncIterator[bytes]:
    # Without the byte-order mark, Excel garbles accented names.
    yield codecs.BOM_UTF8 + as_csv([columns])
    try:
        for batch in batches:
            yield await _in_turn(request, batch)
    except (ClientDisconnect, QueryCanceled):
        # For a client that is still there, the transfer must fail, or a cut file would pass for a whole one.
        if not await request.is_disconnected():
            raise


async def _in_turn(request: Request, batch: Batch) -> bytes:
    """All downloads take turns at one connection, which none holds while its client reads."""
    state = request.app.state
    async with state.download_turn:
        async with borrowed(request) as db:
            started, loans = time.monotonic(), state.loans
            lines = await run_in_threadpool(lambda: as_csv(batch(db)))
        # A busy thread slows every other in the process, so downloads leave half the time to whoever else is asking.
        if state.loans > loans:
            await asyncio.sleep(min(time.monotonic() - started, _LONGEST_PAUSE_SECONDS))
    return lines
