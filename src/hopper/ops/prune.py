"""`hopper prune`: removes what has outlived its use, and nothing that an import, a trace or a retry needs."""

import shutil
import time
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from pathlib import Path

from hopper import sql
from hopper.core import clock
from hopper.core.errors import HopperError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, column, connect, lock_until_commit, value
from hopper.ingest.raw import file_lock

DEFAULT_DAYS = 30
#: No live run leaves a result or a download untouched for this long.
_ABANDONED_AFTER = timedelta(days=1)
_SQL = sql.statements("prune")


def prune(settings: Settings, days: int = DEFAULT_DAYS, dry_run: bool = False) -> Outcome:
    """What is removed counts as `updated`. A dry run undoes its work, so that its counts are the true ones."""
    home, age = settings.hopper_home, timedelta(days=days)
    with (
        connect(settings) as db,
        db.transaction(force_rollback=True) if dry_run else nullcontext(),
        ledger.recording(db, "all", "prune", f"days={days}") as outcome,
    ):
        outcome.dry_run = dry_run
        released = _prune_rows(db, outcome, clock.now() - age)
        removed = {
            "kept_file": _prune_kept_files(db, home / "files", released, age, dry_run),
            "download_folder": _remove_abandoned([*home.glob("downloads-*"), *home.glob("files/tmp*")], dry_run),
            "prefect_result": prune_results(settings, dry_run),
        }
        for kind, count in removed.items():
            outcome.count("all", kind, "updated", times=count)
    return outcome


def prune_results(settings: Settings, dry_run: bool = False) -> int:
    """Removes Prefect's result files that are over a day old, and returns how many."""
    storage = settings.hopper_home / "prefect" / "storage"
    return _remove_abandoned([path for path in storage.rglob("*") if path.is_file()], dry_run)


def _prune_rows(db: Connection, outcome: Outcome, cutoff: datetime) -> set[str]:
    """Returns the kept files that the expired rows have let go of."""
    before = {"cutoff": cutoff}
    expired = {"dead_letter": _SQL["dead_letters"], "quota_row": _SQL["quota_rows"], "ledger_row": _SQL["ledger_rows"]}
    for kind, statement in expired.items():
        outcome.count("all", kind, "updated", times=db.execute(statement, before).rowcount)
    kept_files = column(db, _SQL["raw_bodies"], before)
    outcome.count("all", "raw_body", "updated", times=kept_files.count(None))
    tables = column(db, _SQL["tables_naming_raw_rows"])
    in_use = " UNION ALL ".join(f"SELECT raw_ingest_id FROM {table}" for table in tables)
    with db.transaction():
        lock_until_commit(db, "staging")
        superseded = db.execute(_SQL["raw_rows"].format(in_use=in_use), before).rowcount
    outcome.count("all", "raw_row", "updated", times=superseded)
    return set(kept_files) - {None}


def _prune_kept_files(db: Connection, folder: Path, released: set[str], age: timedelta, dry_run: bool) -> int:
    """A file that no row has ever named was left by a crash, and goes by its own age."""
    in_use = set(column(db, "SELECT kept_file FROM raw_ingest WHERE kept_file IS NOT NULL"))
    removed = 0
    for path in folder.glob("*"):
        if path.name in in_use or not path.is_file() or not (path.name in released or _untouched_for(path, age)):
            continue
        with db.transaction():
            # A run that has just met these bytes again relies on the file before its row is committed.
            is_free = value(db, "SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [file_lock(path.name)])
            if is_free and not value(db, "SELECT EXISTS (SELECT FROM raw_ingest WHERE kept_file = %s)", [path.name]):
                removed += 1
                if not dry_run:
                    _remove(path)
    return removed


def _remove_abandoned(paths: list[Path], dry_run: bool) -> int:
    abandoned = [path for path in paths if _untouched_for(path, _ABANDONED_AFTER)]
    if not dry_run:
        for path in abandoned:
            _remove(path)
    return len(abandoned)


def _untouched_for(path: Path, age: timedelta) -> bool:
    """By the machine's clock, since HOPPER_TODAY does not move the times of files."""
    with suppress(FileNotFoundError):
        touched = max(entry.lstat().st_mtime for entry in [path, *path.rglob("*")])
        return time.time() - touched > age.total_seconds()
    return False


def _remove(path: Path) -> None:
    try:
        with suppress(FileNotFoundError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    except OSError as error:
        raise HopperError(f"Cannot remove {path} ({error.strerror}). Run it as the owner of HOPPER_HOME.") from None
