"""Brings a database up to this version of Hopper."""

from collections.abc import Collection
from typing import Any

import psycopg

from hopper import sql
from hopper.core.errors import HopperError
from hopper.core.postgres import OLDEST_VERSION
from hopper.records.offices import OFFICES

_LOCK = "SELECT pg_advisory_xact_lock(hashtextextended('hopper migrate', 0))"


def _applied(db: psycopg.Connection[Any]) -> set[int]:
    # A plain catalog query sees a table that another process made while this one waited for the lock.
    exists = "SELECT 1 FROM pg_tables WHERE tablename = 'schema_migrations' AND schemaname = current_schema()"
    if not db.execute(exists).fetchone():
        return set()
    return {number for (number,) in db.execute("SELECT number FROM schema_migrations")}


def migrate(db: psycopg.Connection[Any], only: Collection[int] | None = None) -> None:
    """`only` builds the schema that a backup had, and seeds nothing."""
    known = {number: text for number, text in sql.migrations().items() if only is None or number in only}
    if _applied(db) == known.keys():
        return
    if db.info.server_version < OLDEST_VERSION * 10_000:
        raise HopperError(f"The server is older than PostgreSQL {OLDEST_VERSION}. Upgrade it.")
    if db.info.parameter_status("server_encoding") != "UTF8":
        raise HopperError("The database is not UTF-8. Create one with `createdb -E UTF8 -T template0`.")
    with db.transaction():
        db.execute(_LOCK)
        applied = _applied(db)
        if newer := applied - known.keys():
            raise HopperError(
                f"The database is at schema {max(newer)}, newer than this Hopper's {max(known)}. Upgrade Hopper."
            )
        try:
            if not applied:
                db.execute(
                    "CREATE TABLE schema_migrations "
                    "(number integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());"
                    "COMMENT ON TABLE schema_migrations IS 'The migrations that have been applied.'"
                )
            for number in sorted(known.keys() - applied):
                db.execute(known[number])
                db.execute("INSERT INTO schema_migrations (number) VALUES (%s)", [number])
        except psycopg.errors.DuplicateTable as error:
            raise HopperError(
                f"The database belongs to another program ({error}). Point DATABASE_URL at an empty one."
            ) from None
        if only is None:
            db.cursor().executemany(
                "INSERT INTO offices VALUES (%s, %s, %s, %s, %s) ON CONFLICT DO NOTHING", OFFICES.values()
            )
            if db.execute("SELECT 1 FROM reader_login").fetchone():
                from hopper.db.reader import grant_tables  # It loads SQLAlchemy.

                grant_tables(db)
