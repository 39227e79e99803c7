"""Retention and moving house: prune, backup and restore."""

import shlex
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Argument, Exit, Option, Typer

from hopper.cli import options
from hopper.cli.output import print_json, print_table, progress_bar, say_troubles
from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome, exit_status
from hopper.core.settings import load_settings

app = Typer()


@app.command()
def prune(
    days: Annotated[int | None, Option(min=0, max=36_500, help="Keep this many days; 30 without it.")] = None,
    archive: Annotated[
        str | None, Option(metavar="STATE/SESSION", help="Instead, move a dormant session's staging to a file.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Where that file goes; else HOPPER_HOME/archives.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Count, but remove nothing.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Remove old raw bodies, ledger rows and Prefect results, or archive a dormant session."""
    from hopper.ops import prune as retention
    from hopper.ops.session_archive import archive_session

    if archive is None:
        if out:
            raise UsageError("--out goes with --archive. Add --archive STATE/SESSION, or leave it out.")
        outcome = retention.prune(load_settings(), retention.DEFAULT_DAYS if days is None else days, dry_run)
        _finish(outcome, "removed", as_json)
    if days is not None:
        raise UsageError("--days does not apply to --archive. Run the two apart.")
    with progress_bar():
        outcome, path = archive_session(load_settings(), archive, out, dry_run)
    closing = f"{archive} is frozen. To thaw it, run `hopper import {shlex.quote(str(path))}`." if path else ""
    _finish(outcome, "archived", as_json, path, closing)


@app.command()
def backup(
    file: Annotated[Path | None, Argument(help="A file or a folder; without it, a dated file here.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Write the database, the kept files and the Prefect variables to one file."""
    from hopper.ops.backup import backup

    with progress_bar():
        outcome, path = backup(load_settings(), file)
    _finish(outcome, "saved", as_json, path, f"The backup is {path} ({path.stat().st_size / 1e6:,.1f} MB).")


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A file that `hopper backup` wrote.")],
    force: Annotated[bool, Option("--force", help="Replace a database that holds data.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Restore a backup, all or nothing, on any PostgreSQL version."""
    from hopper.ops.restore import restore

    with progress_bar():
        outcome = restore(load_settings(), file, force)
    _finish(outcome, "restored", as_json)


def _finish(outcome: Outcome, verb: str, as_json: bool, file: Path | None = None, closing: str = "") -> NoReturn:
    """These commands do one thing to what they count, so one column says it."""
    if as_json:
        print_json([outcome.as_json() | ({"file": file} if file else {})])
        raise Exit(exit_status([outcome]))
    counts = [
        (row["kind"].replace("_", " ") if row["source"] == "all" else f"{row['source']} {row['kind']}", done)
        for row in outcome.rows()
        if (done := row["read"] - row["skipped"])
    ]
    if counts:
        print_table(("what", f"would be {verb}" if outcome.dry_run else verb), counts)
    elif outcome.status == "ok":
        print("Nothing to do: nothing is old enough.")
    if closing:
        print(closing)
    say_troubles([outcome])
    raise Exit(exit_status([outcome]))
