"""Copies all but Prefect's run history from an SQLite file to an empty PostgreSQL database.

The file is the argument. The database's URL comes on standard input twice: as its owner, and as a superuser.
"""

import asyncio
import sys

import sqlalchemy
from prefect.server.database.dependencies import provide_database_interface, temporary_database_interface
from prefect.server.database.orm_models import Base
from prefect.settings import PREFECT_SERVER_DATABASE_CONNECTION_URL, temporary_settings

#: `configuration` has the key that opens the blocks.
_TABLES = (
    "configuration", "block_type", "block_schema", "block_schema_reference", "block_document",
    "block_document_reference", "variable", "work_pool", "work_queue", "flow", "deployment", "deployment_schedule",
    "concurrency_limit", "concurrency_limit_v2", "automation", "automation_related_resource", "saved_search",
)  # fmt: skip
#: The runs that held slots stay behind.
_RESET: dict[str, dict[str, object]] = {
    "concurrency_limit": {"active_slots": []},
    "concurrency_limit_v2": {"active_slots": 0},
}


def _migrate(url: str) -> None:
    with temporary_settings({PREFECT_SERVER_DATABASE_CONNECTION_URL: url}), temporary_database_interface():
        asyncio.run(provide_database_interface().create_db())


def move(file: str, as_owner: str, as_superuser: str) -> None:
    _migrate(f"sqlite+aiosqlite:///{file}")
    _migrate(as_owner)
    source = sqlalchemy.create_engine(sqlalchemy.URL.create("sqlite", database=file))
    target = sqlalchemy.create_engine(sqlalchemy.make_url(as_superuser).set(drivername="postgresql+psycopg"))
    with source.connect() as old, target.begin() as new:
        # A pool and its default queue each name the other, so no order of inserts would satisfy the foreign keys.
        new.exec_driver_sql("SET LOCAL session_replication_role = replica")
        for table in (Base.metadata.tables[name] for name in _TABLES):
            new.execute(table.delete())
            if rows := [dict(row) | _RESET.get(table.name, {}) for row in old.execute(table.select()).mappings()]:
                new.execute(table.insert(), rows)


if __name__ == "__main__":
    try:
        move(sys.argv[1], *sys.stdin.read().split())
    except sqlalchemy.exc.DBAPIError as error:
        # Its own text quotes the rows.
        print(str(error.orig).partition("\n")[0])
        sys.exit(1)
