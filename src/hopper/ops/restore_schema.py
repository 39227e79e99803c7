"""Clears Hopper's part of a database for a restore, and keeps whatever else shares it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg

from hopper import sql
from hopper.core.errors import HopperError, Refused
from hopper.core.redaction import one_line
from hopper.db.connection import Connection, column, value
from hopper.db.migrations import migrate

_SQL = sql.statements("backup")

#: A kind and a name, as DROP takes them.
_Object = tuple[str, str]


@contextmanager
def cleared(db: Connection, force: bool) -> Iterator[None]:
    """Call it inside a transaction. What the operator built on Hopper's tables is built again on the new ones."""
    migrate(db)
    if not force and value(db, _SQL["holds_data"]):
        raise Refused("The database already holds data. To replace all of it, add --force.")
    with db.transaction(force_rollback=True):
        # Hopper's objects are those that its migrations make, which only running them can tell.
        _drop(db, _objects(db))
        others = _objects(db)
        migrate(db)
        ours = _objects(db) - others
    if not ours:
        raise HopperError("Hopper's tables belong to another role. Put their owner in DATABASE_URL.")
    others = _objects(db) - ours
    built: dict[str, str] = dict(db.execute(_SQL["built_on_tables"]))
    _drop(db, ours)
    yield
    _build_again(db, built)
    for kind, name in others - _objects(db):
        raise _not_kept(f"{kind} {name}", "it is built on Hopper's tables")


def _build_again(db: Connection, statements: dict[str, str]) -> None:
    """One may rest on another, so those that fail are tried again for as long as any succeeds."""
    present = set(column(db, _SQL["built_on_tables"]))
    missing = [name for name in statements if name not in present]
    while missing:
        causes = {}
        for name in missing:
            try:
                with db.transaction():
                    db.execute(statements[name])
            except psycopg.DatabaseError as error:
                causes[name] = one_line(error, 300)
        if len(causes) == len(missing):
            raise _not_kept(missing[0], causes[missing[0]])
        missing = list(causes)


def _not_kept(name: str, cause: str) -> Refused:
    return Refused(f"Your {name} would be lost ({cause}). Nothing was changed: save and drop it, then restore.")


def tables_and_sequences(db: Connection) -> set[str]:
    return {*column(db, _SQL["tables"]), *column(db, _SQL["sequences"])}


def _objects(db: Connection) -> set[_Object]:
    return set(db.execute(_SQL["objects"]))


def _drop(db: Connection, objects: set[_Object]) -> None:
    for kind, name in objects:
        with suppress(psycopg.errors.InsufficientPrivilege), db.transaction():
            db.execute(f"DROP {kind} IF EXISTS {name} CASCADE")
