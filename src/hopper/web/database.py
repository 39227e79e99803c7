"""The connection pool, and the dependencies through which a route gets a connection and the settings."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated

import psycopg
from fastapi import Depends, FastAPI, Request
from psycopg_pool import ConnectionPool
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from hopper.core.settings import Settings
from hopper.db.connection import CONNECTION_OPTIONS, Connection, connect, database_url, set_up

_POOL_SIZE = 8
_MOST_FOR_ONE_ROUTE = 3
_WAIT_SECONDS = 10.0
TIME_LIMIT_SECONDS = 15.0


@asynccontextmanager
async def pooling(app: FastAPI) -> AsyncIterator[None]:
    with connect(app.state.settings):
        url = database_url(app.state.settings)

    def check(db: Connection) -> None:
        try:
            ConnectionPool.check_connection(db)
        except psycopg.OperationalError:
            # After a restart all are dead, and the pool would pause longer after each that it tried.
            app.state.pool.check()
            raise

    with ConnectionPool(
        url,
        kwargs=CONNECTION_OPTIONS,
        configure=set_up,
        check=check,
        min_size=1,
        max_size=_POOL_SIZE,
        timeout=_WAIT_SECONDS,
        # The pause between attempts doubles, and would outlast an outage by minutes. The next request starts anew.
        reconnect_timeout=_WAIT_SECONDS / 2,
    ) as app.state.pool:
        app.state.turns = asyncio.Semaphore(_POOL_SIZE)
        app.state.route_turns = defaultdict(lambda: asyncio.Semaphore(_MOST_FOR_ONE_ROUTE))
        app.state.download_turn, app.state.loans = asyncio.Lock(), 0
        yield


@asynccontextmanager
async def borrowed(request: Request) -> AsyncIterator[Connection]:
    """A connection. Outside the console, its queries are stopped when the client leaves or its time is up."""
    state, is_public = request.app.state, not request.url.path.startswith("/console/")
    # A crowd waits here, off the threads: if it filled them, those who hold a connection could never finish.
    async with state.route_turns[request.scope["endpoint"]], state.turns:
        if is_public and await request.is_disconnected():
            raise ClientDisconnect
        state.loans += 1
        loan = _Loan(state.pool, await run_in_threadpool(state.pool.getconn))
        watcher = asyncio.create_task(_stop_when_due(request, loan)) if is_public else None
        try:
            yield loan.db
        finally:
            if watcher:
                watcher.cancel()
            loan.end()


class _Loan:
    """The lock keeps a late interruption from hitting the connection's next user."""

    def __init__(self, pool: ConnectionPool, db: Connection) -> None:
        self.db, self._pool, self._lock, self._is_over = db, pool, threading.Lock(), False

    def interrupt(self) -> None:
        with self._lock, suppress(psycopg.Error):
            if not self._is_over:
                self.db.cancel_safe(timeout=1)

    def end(self) -> None:
        with self._lock:
            self._is_over = True
            self._pool.putconn(self.db)


async def _stop_when_due(request: Request, loan: _Loan) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(TIME_LIMIT_SECONDS):
            while (await request.receive())["type"] != "http.disconnect":
                pass
    # An interruption that falls between two statements is lost.
    while True:
        await asyncio.to_thread(loan.interrupt)
        await asyncio.sleep(0.1)


async def _connection(request: Request) -> AsyncIterator[Connection]:
    async with borrowed(request) as db:
        yield db


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


#: It goes back before the reply is sent, so a slow reader holds none.
Db = Annotated[Connection, Depends(_connection, scope="function")]
AppSettings = Annotated[Settings, Depends(_settings)]
