"""When each session was last seen whole, from the readings whose bills have all been promoted."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from hopper import sql
from hopper.db import views
from hopper.db.connection import Connection, column, value
from hopper.ingest.session_readings import WHOLE

_SQL = sql.statements("readings")


class _Reading(NamedTuple):
    series: str
    #: None for a complete poll.
    bills: int | None
    as_of: datetime
    is_final: bool


def confirm_sessions(db: Connection) -> None:
    """Call it under the promote lock."""
    if not (sessions := column(db, _SQL["take_promoted"])):
        return
    db.execute(_SQL["drop_outdone"], [sessions])
    confirmed = []
    for session_id, group in groupby(db.execute(_SQL["of_sessions"], [sessions]).fetchall(), lambda row: row[0]):
        readings, total = [_Reading(*row[1:]) for row in group], cache(partial(_bills_in, db, session_id))
        is_final = bool(_last_whole((reading for reading in readings if reading.is_final), total))
        confirmed.append((session_id, _last_whole(readings, total), is_final))
    if value(db, _SQL["confirm"], list(map(list, zip(*confirmed, strict=True)))):
        views.mark_stale(db)


def refresh_bills_seen_again(db: Connection) -> None:
    if db.execute(_SQL["refresh_seen_again"]).rowcount:
        views.mark_stale(db)


def _bills_in(db: Connection, session_id: int) -> int:
    return int(value(db, _SQL["bills_in_session"], [session_id]))


def _last_whole(readings: Iterable[_Reading], total: Callable[[], int]) -> datetime | None:
    """GovInfo has a file for each series of numbers, so several readings, newest first, may make one whole."""
    read: dict[str, int] = {}
    for series, bills, as_of, _ in readings:
        read[series] = max(bills or 0, read.get(series, 0))
        if bills is None or sum(read.values()) >= WHOLE * total():
            return as_of
    return None
