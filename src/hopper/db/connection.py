"""Connects to the database, which is always migrated first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import msgspec
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row
from psycopg.types.json import set_json_dumps, set_json_loads

from hopper.core import disk, redaction
from hopper.core.errors import HopperError, UsageError
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.db.migrations import migrate

Connection = psycopg.Connection[tuple[Any, ...]]
# Plans are not reused: staging and temporary tables change size by orders of magnitude in a run.
CONNECTION_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "connect_timeout": 10,
    "client_encoding": "UTF8",
    "prepare_threshold": None,
}
_may_create = ContextVar("may_create", default=True)


class NoDatabase(HopperError):
    def __init__(self, where: str) -> None:
        super().__init__(
            f"There is no Hopper database in {where}. If you have one, run this in the folder that holds your .env, "
            "or set HOPPER_HOME or DATABASE_URL. To make one, start with `hopper run`."
        )


@contextmanager
def creating_none() -> Iterator[None]:
    """An empty database made by mistake, as under cron without `.env`, would be reported and backed up as the truth."""
    token = _may_create.set(False)
    try:
        yield
    finally:
        _may_create.reset(token)


def set_up(db: Connection) -> None:
    db.execute("SET timezone = 'UTC'; SET jit = off")
    # lz4 compresses payloads several times faster than the default, but not every server is built with it.
    with suppress(psycopg.errors.InvalidParameterValue):
        db.execute("SET default_toast_compression = lz4")
    set_json_dumps(msgspec.json.encode, db)
    set_json_loads(msgspec.json.decode, db)


def open_url(url: str) -> Connection:
    """In autocommit mode: whatever must be atomic says `with db.transaction()`."""
    db = psycopg.connect(url, **CONNECTION_OPTIONS)
    set_up(db)
    return db


def _given_url(settings: Settings) -> str | None:
    if not settings.database_url:
        return None
    # SQLAlchemy users write the driver into the scheme.
    url = re.sub(r"^postgres(ql)?\+\w+:", "postgresql:", settings.database_url.get_secret_value().strip())
    try:
        conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        raise UsageError(
            "DATABASE_URL is not a PostgreSQL URL. Write it as postgresql://user:password@host:5432/name."
        ) from None
    return url


def database_url(settings: Settings) -> str:
    if url := _given_url(settings):
        return url
    cluster = Cluster(settings.hopper_home)
    if not (cluster.exists or _may_create.get()):
        raise NoDatabase(str(settings.hopper_home))
    return cluster.start()


def open_database(settings: Settings) -> Connection:
    if url := _given_url(settings):
        try:
            return open_url(url)
        except psycopg.OperationalError as error:
            cause = redaction.one_line(str(error).splitlines()[0], 300)
            raise HopperError(
                f"Cannot reach the database in DATABASE_URL ({cause}). Start that server or correct the URL."
            ) from None
    if url := Cluster(settings.hopper_home).last_url():
        try:
            return open_url(url)
        except psycopg.OperationalError:
            pass  # It went down with the machine, or another command is starting it.
    return open_url(database_url(settings))


def explain(error: psycopg.Error, settings: Settings) -> HopperError:
    cause = redaction.one_line(str(error).partition("\n")[0], 300)
    if not settings.database_url and (full := disk.shortage(settings.hopper_home)):
        return HopperError(f"{full} The database failed ({cause}). What was committed is kept.")
    if isinstance(error, psycopg.errors.DiskFull):
        return HopperError(f"The database's disk is full ({cause}). What was committed is kept: make room there.")
    return HopperError(
        f"The database failed ({cause}). What was committed is kept: check the server, then run it again."
    )


@contextmanager
def connect(settings: Settings) -> Iterator[Connection]:
    try:
        with open_database(settings) as db:
            if not (_may_create.get() or value(db, "SELECT to_regclass('schema_migrations')")):
                raise NoDatabase("DATABASE_URL" if settings.database_url else str(settings.hopper_home))
            migrate(db)
            yield db
    except (psycopg.OperationalError, psycopg.errors.InsufficientPrivilege) as error:
        raise explain(error, settings) from None


def rows(db: Connection, query: str, params: Any = None) -> list[dict[str, Any]]:
    with db.cursor(row_factory=dict_row) as cursor:
        return cursor.execute(query, params).fetchall()


def column(db: Connection, query: str, params: Any = None) -> list[Any]:
    return [row[0] for row in db.execute(query, params)]


def value(db: Connection, query: str, params: Any = None) -> Any:
    row = db.execute(query, params).fetchone()
    return row[0] if row else None


def copy_in(db: Connection, table: str, columns: Sequence[str], content: Iterable[Sequence[Any]]) -> None:
    """In binary, which both ends handle faster, so each value must be of its column's own type."""
    listed = ", ".join(columns)
    with db.cursor() as cursor:
        described = cursor.execute(f"SELECT {listed} FROM {table} LIMIT 0").description or ()
        with cursor.copy(f"COPY {table} ({listed}) FROM STDIN (FORMAT binary)") as copy:
            copy.set_types([column.type_code for column in described])
            for row in content:
                copy.write_row(row)


def lock_until_commit(db: Connection, name: str) -> None:
    db.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"hopper {name}"])


def is_locked(db: Connection, name: str) -> bool:
    """Whether another connection holds it now."""
    return not value(db, "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [f"hopper {name}"])


@contextmanager
def holding_lock(db: Connection, name: str) -> Iterator[None]:
    """Waits for a lock that spans transactions. A killed holder's lock goes with its connection."""
    db.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [f"hopper {name}"])
    try:
        yield
    finally:
        if db.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
            db.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [f"hopper {name}"])
