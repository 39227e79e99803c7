"""`hopper backup`: one snapshot of the database, with the files that it names."""

import zipfile
from functools import partial
from pathlib import Path

from psycopg.sql import SQL, Identifier

from hopper import sql
from hopper.core import clock, progress
from hopper.core.errors import HopperError, Refused, UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column, connect, value
from hopper.files.documents import MEGABYTE
from hopper.files.output_file import whole_file
from hopper.ops import backup_file
from hopper.ops.backup_file import Manifest, Partition, Reader, Table, Writer, file_member, table_member
from hopper.ops.variables import edited_exclusions

_SQL = sql.statements("backup")
_LEDGER = "pipeline_runs"


def backup(settings: Settings, target: Path | None = None) -> tuple[Outcome, Path]:
    """`target` is a file or a folder. It leaves no ledger row, which would be restored as a run that never ended."""
    path = _choose_path((target or Path()).expanduser().absolute())
    outcome = Outcome("all", "backup")
    with connect(settings) as db, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        db.execute(_SQL["portable_text"])
        if path.exists():
            _check_replaceable(db, path)
        if not value(db, _SQL["holds_data"]):
            outcome.warn("This database holds no data. If yours does, check HOPPER_HOME and DATABASE_URL.")
        seen = dict(db.execute("SELECT source, seen_in_variable FROM exclusion_lists WHERE seen_in_variable NOTNULL"))
        # The fastest level keeps the snapshot short, for a somewhat larger file.
        with whole_file(path) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
            writer = Writer(bundle)
            manifest = Manifest(
                format=backup_file.FORMAT,
                version=backup_file.VERSION,
                created_at=clock.now(),
                postgres_version=db.info.server_version // 10_000,
                migrations=column(db, "SELECT number FROM schema_migrations ORDER BY 1"),
                edited_exclusions=edited_exclusions(settings, seen, outcome),
                files=_add_files(db, writer, settings.hopper_home, outcome),
                tables=_add_tables(db, writer),
                partitions={name: Partition(*rest) for name, *rest in db.execute(_SQL["partitions"])},
                sequences={name: last for name, last in db.execute(_SQL["sequences"]) if last is not None},
                checksums=writer.checksums,
            )
            writer.finish(manifest)
    outcome.count("all", "table", "inserted", times=len(manifest.tables))
    outcome.count("all", "row", "inserted", times=sum(table.rows for table in manifest.tables.values()))
    outcome.count("all", "kept_file", "inserted", times=len(manifest.files))
    return outcome, path


def _choose_path(target: Path) -> Path:
    return target / f"hopper-{clock.now():%Y%m%d-%H%M%S}.zip" if target.is_dir() else target


def _check_replaceable(db: Connection, path: Path) -> None:
    """Only a backup of this database's own past may go.

    The ledger tells, since a run's id and the microsecond of its start belong to one history. It travels with every
    backup and restore, and `prune` never takes its first row.
    """
    if (saved := _runs_in(path)) is None:
        raise UsageError(f"{path} exists, and is not a Hopper backup. Choose another name.")
    if not saved:
        return
    held: dict[int, str] = dict(db.execute(f"SELECT id, started_at::text FROM {_LEDGER}"))
    if not saved.items() & held.items():
        raise Refused(
            f"{path} is the backup of another database. Check HOPPER_HOME and DATABASE_URL, or choose another name."
        )
    last = max(saved)
    if last > max(held) or held.get(last, saved[last]) != saved[last]:
        raise Refused(
            f"{path} holds runs that this database lacks, as after an older backup was restored. "
            "Move that file away, or choose another name."
        )


def _runs_in(path: Path) -> dict[int, str] | None:
    """When each run in a backup's ledger started, by id. None is for anything that is no backup."""
    if not path.is_file():
        return None
    if not path.stat().st_size:
        return {}
    try:
        with Reader(path) as saved:
            lines = b"".join(saved.chunks(table_member(_LEDGER))).splitlines()
            columns = saved.manifest.tables[_LEDGER].columns
    except HopperError:
        return None
    runs = (dict(zip(columns, line.split(b"\t"), strict=True)) for line in lines)
    return {int(run["id"]): run["started_at"].decode() for run in runs}


def _add_files(db: Connection, writer: Writer, home: Path, outcome: Outcome) -> list[str]:
    kept = column(db, "SELECT DISTINCT 'files/' || kept_file FROM raw_ingest WHERE kept_file IS NOT NULL")
    added = []
    for file in sorted(kept + column(db, "SELECT file FROM session_archives")):
        if Path(file).is_absolute():
            outcome.warn(f"The session archive {file} is outside HOPPER_HOME, and not in the backup. Copy it too.")
            continue
        try:
            stream = (home / file).open("rb")
        except OSError as error:
            outcome.count("all", "kept_file", "skipped", "it could not be opened")
            outcome.warn(f"{home / file} is not in the backup ({error.strerror}). If it is elsewhere, copy it too.")
            continue
        with stream:
            writer.add(file_member(file), iter(partial(stream.read, MEGABYTE), b""))
        added.append(file)
        progress.report("back up files", len(added))
    return added


def _add_tables(db: Connection, writer: Writer) -> dict[str, Table]:
    tables = {name: Table(columns, rows=0) for name, columns in db.execute(_SQL["tables"])}
    for done, (name, table) in enumerate(tables.items(), 1):
        listed = SQL(", ").join(map(Identifier, table.columns))
        statement = SQL("COPY (SELECT {} FROM {}) TO STDOUT").format(listed, Identifier(name))
        with db.cursor() as cursor:
            with cursor.copy(statement) as copy:
                writer.add(table_member(name), copy)
            table.rows = cursor.rowcount
        progress.report("back up tables", done, len(tables))
    return tables
