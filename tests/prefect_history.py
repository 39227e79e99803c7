"""The run history in a Prefect database of either kind, and a way to make it older."""

import sqlite3
from contextlib import closing

from hopper.db.cluster import Cluster
from hopper.db.connection import open_url
from hopper.ops import prefect_database

TABLES = ("flow_run", "flow_run_state", "task_run", "task_run_state", "log", "artifact", "events", "event_resources")
#: What Prefect goes by when it prunes.
_TIMES = {"flow_run": "end_time", "events": "occurred", "event_resources": "occurred"}


def opened(home):
    if (file := home / "prefect/prefect.db").exists():
        return closing(sqlite3.connect(file, timeout=60, isolation_level=None))
    return open_url(f"{Cluster(home).start().rpartition('/')[0]}/{prefect_database.NAME}")


def ids(home):
    with opened(home) as db:
        return {(table, str(row[0])) for table in TABLES for row in db.execute(f"SELECT id FROM {table}")}


def pass_days(home, days):
    with opened(home) as db:
        earlier = "datetime({}, '-{} days')" if isinstance(db, sqlite3.Connection) else "{} - interval '{} days'"
        for table, column in _TIMES.items():
            db.execute(f"UPDATE {table} SET {column} = {earlier.format(column, days)}")
