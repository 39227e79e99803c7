"""Rate limits, concurrency limits and quotas. They live in PostgreSQL, so all processes share them."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from queue import Empty, SimpleQueue

from hopper import sql
from hopper.core import clock
from hopper.core.errors import QuotaSpent
from hopper.core.settings import Settings
from hopper.db.connection import Connection, open_database, value
from hopper.sourcekit.registry import Period

_SLOT_POLL_SECONDS = 0.05


class Limits:
    """Safe to use from several threads: each turn has a connection to itself."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: SimpleQueue[Connection] = SimpleQueue()

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    @contextmanager
    def turn(
        self, host: str, per_second: float, concurrency: int, service: str, quotas: Mapping[Period, int]
    ) -> Iterator[None]:
        """Waits until one request may be sent, and counts it."""
        try:
            db = self._idle.get_nowait()
        except Empty:
            db = open_database(self._settings)
        try:
            slot = _take_slot(db, host, concurrency)
            try:
                _spend(db, service, quotas)
                time.sleep(_reserve_moment(db, host, 1 / per_second))
                yield
            finally:
                db.execute("SELECT pg_advisory_unlock(hashtextextended(%s, %s))", [host, slot])
        finally:
            self._idle.put(db)


def _take_slot(db: Connection, host: str, concurrency: int) -> int:
    while True:
        for slot in range(1, concurrency + 1):
            if value(db, "SELECT pg_try_advisory_lock(hashtextextended(%s, %s))", [host, slot]):
                return slot
        time.sleep(_SLOT_POLL_SECONDS)


def _reserve_moment(db: Connection, host: str, spacing: float) -> float:
    """Books the host's next free moment, and returns the seconds until then."""
    wait = value(
        db,
        sql.statements("polling")["reserve_moment"],
        {"host": host, "gap": spacing},
    )
    return max(0.0, float(wait) - spacing)


def _spend(db: Connection, service: str, quotas: Mapping[Period, int]) -> None:
    if not quotas:
        return
    with db.transaction():
        for period, allowed in sorted(quotas.items()):
            used = value(
                db,
                "INSERT INTO quota_usage AS q VALUES (%(service)s, %(period)s, date_trunc(%(period)s, %(now)s), 1) "
                "ON CONFLICT (service, period, period_start) DO UPDATE SET used = q.used + 1 RETURNING used",
                {"service": service, "period": period, "now": clock.now()},
            )
            if used > allowed:
                raise QuotaSpent(
                    f"The quota of {allowed:,} requests for this {period} is spent ({service}). "
                    f"Run it again in the next {period} (UTC): it goes on from here."
                )


def quota_used(db: Connection, service: str, period: Period) -> int:
    used = value(
        db,
        "SELECT used FROM quota_usage WHERE service = %s AND period = %s AND period_start = date_trunc(%s, %s)",
        [service, period, period, clock.now()],
    )
    return used or 0
