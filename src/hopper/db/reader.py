"""The read-only login: a role that can read the tables that `export` offers, and nothing else."""

import secrets
from typing import Any
from urllib.parse import quote, urlencode

import psycopg
from psycopg.sql import SQL, Identifier

from hopper import sql
from hopper.core.errors import HopperError, Refused
from hopper.core.phrases import examples
from hopper.core.redaction import one_line
from hopper.db.tables import exportable

_SQL = sql.statements("reader")
#: What a connection needs besides its address, and that is no credential of the owner's.
_KEPT_PARAMETERS = ("sslmode", "sslrootcert", "options")
_Connection = psycopg.Connection[Any]


def reader_url(db: _Connection, renew: bool = False) -> str:
    """The same each time, unless it is renewed. The role is made, or put back as it should be."""
    try:
        with db.transaction():
            db.execute("LOCK reader_login")
            if renew:
                db.execute("DELETE FROM reader_login")
            db.execute(_SQL["keep_password"], [secrets.token_urlsafe(24)])
            [(password,)] = db.execute("SELECT password FROM reader_login")
            role = _create_role(db, password)
            grant_tables(db)
            _close_scratch_space(db, role)
            if more := [what for (what,) in db.execute(_SQL["beyond"], {"role": role, "tables": list(exportable())})]:
                raise Refused(
                    f"The login could also {examples(more)}, through a grant to PUBLIC or to {role}. "
                    "Revoke that grant, then ask again."
                )
    except psycopg.errors.InsufficientPrivilege as error:
        raise HopperError(
            f"Hopper's role may not make a login ({one_line(error.diag.message_primary, 200)}). "
            f"Have the server's administrator run: ALTER ROLE {db.info.user} CREATEROLE"
        ) from None
    host = f"[{db.info.host}]" if ":" in db.info.host else quote(db.info.host, safe="")
    kept = urlencode(
        {name: its for name, its in db.info.get_parameters().items() if name in _KEPT_PARAMETERS}, quote_via=quote
    )
    address = f"{host}:{db.info.port}/{quote(db.info.dbname, safe='')}?{kept}".removesuffix("?")
    return f"postgresql://{quote(role, safe='')}:{password}@{address}"


def _role(db: _Connection) -> tuple[str, bool]:
    """Its name, and whether it exists. Roles belong to the whole server, so each database has its own."""
    [(name, exists)] = db.execute(_SQL["role"])
    return name, exists


def _create_role(db: _Connection, password: str) -> str:
    name, exists = _role(db)
    if not exists:
        db.execute(SQL("CREATE ROLE {}").format(Identifier(name)))
    # Hashed here, so that the server's log cannot hold it.
    hashed = db.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256").decode()
    [(schema,)] = db.execute("SELECT current_schema()")
    names = {"role": name, "database": db.info.dbname, "schema": schema}
    statement = SQL(_SQL["set_up"])
    db.execute(statement.format(password=hashed, **{key: Identifier(each) for key, each in names.items()}))
    return name


def grant_tables(db: _Connection) -> None:
    """A migration calls it too, since it may have added a table or rebuilt a view."""
    name, exists = _role(db)
    if exists:
        tables = SQL(", ").join(map(Identifier, exportable()))
        db.execute(SQL("GRANT SELECT ON {} TO {}").format(tables, Identifier(name)))


def _close_scratch_space(db: _Connection, role: str) -> None:
    """PostgreSQL lets everyone make temporary tables and large objects, and can stop only everyone at once."""
    [(others_would_lose_it,)] = db.execute(_SQL["has_other_users"], [role])
    if not others_would_lose_it:
        db.execute(SQL(_SQL["close_scratch_space"]).format(database=Identifier(db.info.dbname)))
