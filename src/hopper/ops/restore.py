"""`hopper restore`: puts a backup in place of the database, all or nothing."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg.sql import SQL, Identifier

from hopper import sql
from hopper.core import progress
from hopper.core.errors import HopperError, Refused, UsageError
from hopper.core.outcome import Outcome
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.db import exclusions, views
from hopper.db.connection import Connection, lock_until_commit, open_database, value
from hopper.db.migrations import migrate
from hopper.ops import restore_schema
from hopper.ops.backup_file import Manifest, Reader, file_member, table_member
from hopper.queries.watchlists.lists import lacking_secrets

_SQL = sql.statements("backup")


def restore(settings: Settings, path: Path, force: bool = False) -> Outcome:
    """The tables are built as they were at the backup, filled, and then migrated like any older database."""
    if not (path := path.expanduser()).is_file():
        raise UsageError(f"{path} is not a file. Name one that `hopper backup` wrote.")
    outcome = Outcome("all", "restore")
    with Reader(path) as backup:
        manifest = backup.manifest
        if newer := set(manifest.migrations) - sql.migrations().keys():
            raise HopperError(f"{path} is at schema {max(newer)}, which this Hopper does not have. Upgrade Hopper.")
        with _all_or_nothing(settings) as db:
            with restore_schema.cleared(db, force):
                others = restore_schema.tables_and_sequences(db)
                migrate(db, only=manifest.migrations)
                _load(db, backup, restore_schema.tables_and_sequences(db) - others, outcome)
                migrate(db)
                db.execute(_SQL["forget_prefect"])
                for source, states in manifest.edited_exclusions.items():
                    exclusions.save(db, source, states)
                views.refresh(db, force=True)
            for line in lacking_secrets(db):
                outcome.warnings.append(one_line(line))
            _unpack_files(backup, settings.hopper_home)
    outcome.count("all", "kept_file", "inserted", times=len(manifest.files))
    return outcome


@contextmanager
def _all_or_nothing(settings: Settings) -> Iterator[Connection]:
    try:
        with open_database(settings) as db, db.transaction():
            if value(db, _SQL["others_at_work"]):
                raise Refused("Hopper is at work on this database. Let that run end, or `hopper down`, then restore.")
            lock_until_commit(db, "migrate")
            db.execute(_SQL["portable_text"])
            yield db
    except psycopg.Error as error:
        cause = one_line(str(error).partition("\n")[0], 300)
        raise HopperError(
            f"The database did not take the backup ({cause}). Nothing was changed: check the server and the file."
        ) from None


def _load(db: Connection, backup: Reader, ours: set[str], outcome: Outcome) -> None:
    """`ours` are the tables and sequences that the migrations have made."""
    manifest = backup.manifest
    for name in manifest.tables.keys() - ours:
        outcome.count("all", "table", "skipped", "it is not one of Hopper's")
        outcome.warn(f"The table {name} is not one of Hopper's. Its rows are in the backup as {table_member(name)}.")
    tables = sorted(ours & manifest.tables.keys())
    _create_partitions(db, manifest, tables)
    with _constraints_set_aside(db, tables):
        for done, name in enumerate(tables, 1):
            outcome.count("all", "row", "inserted", times=_copy_in(db, backup, name))
            outcome.count("all", "table", "inserted")
            progress.report("restore tables", done, len(tables))
    for sequence in ours & manifest.sequences.keys():
        db.execute("SELECT setval(quote_ident(%s), %s)", [sequence, manifest.sequences[sequence]])


def _create_partitions(db: Connection, manifest: Manifest, tables: Collection[str]) -> None:
    """Those that were added while Hopper ran, and not by a migration."""
    for name, partition in manifest.partitions.items():
        if partition.parent in tables:
            statement = SQL("CREATE TABLE IF NOT EXISTS {} PARTITION OF {} {}")
            db.execute(statement.format(Identifier(name), Identifier(partition.parent), SQL(partition.bound)))


@contextmanager
def _constraints_set_aside(db: Connection, tables: list[str]) -> Iterator[None]:
    """Foreign keys are checked once, at the end, so the tables load in any order. Their owner may do this."""
    keys = db.execute(_SQL["foreign_keys"], [tables]).fetchall()
    for table, name, _ in keys:
        db.execute(SQL("ALTER TABLE {} DROP CONSTRAINT {}").format(Identifier(table), Identifier(name)))
    for table in tables:
        db.execute(SQL("ALTER TABLE {} DISABLE TRIGGER USER").format(Identifier(table)))
    yield
    for table in tables:
        db.execute(SQL("ALTER TABLE {} ENABLE TRIGGER USER").format(Identifier(table)))
    for table, name, definition in keys:
        statement = SQL("ALTER TABLE {} ADD CONSTRAINT {} {}")
        db.execute(statement.format(Identifier(table), Identifier(name), SQL(definition)))


def _copy_in(db: Connection, backup: Reader, name: str) -> int:
    table = backup.manifest.tables[name]
    listed = SQL(", ").join(map(Identifier, table.columns))
    # A migration may have seeded it.
    db.execute(SQL("DELETE FROM {}").format(Identifier(name)))
    with db.cursor() as cursor:
        with cursor.copy(SQL("COPY {} ({}) FROM STDIN").format(Identifier(name), listed)) as copy:
            for chunk in backup.chunks(table_member(name)):
                copy.write(chunk)
        if cursor.rowcount != table.rows:
            raise HopperError(
                f"The backup holds {cursor.rowcount:,} of {table.rows:,} rows of {name}. "
                "Nothing was changed: restore from a good copy."
            )
    db.execute(SQL("ANALYZE {}").format(Identifier(name)))
    return table.rows


def _unpack_files(backup: Reader, home: Path) -> None:
    """None is put in place until all have been checked."""
    files = backup.manifest.files
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Named like a download, so that `prune` removes what a killed restore leaves.
        with tempfile.TemporaryDirectory(prefix="downloads-", dir=home) as folder:
            for number, file in enumerate(files):
                with Path(folder, str(number)).open("wb") as copy:
                    copy.writelines(backup.chunks(file_member(file)))
                progress.report("restore files", number + 1, len(files))
            for number, file in enumerate(files):
                (home / file).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.move(Path(folder, str(number)), home / file)
    except OSError as error:
        raise HopperError(
            f"Cannot write the kept files to {home} ({error.strerror}). The database is unchanged: make room there."
        ) from None
