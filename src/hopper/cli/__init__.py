"""The `hopper` command. Commands import what they need when they run, so that `status` starts quickly."""

import logging
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

import typer

from hopper.core import collector, disk
from hopper.core.errors import HopperError
from hopper.core.redaction import one_line
from hopper.db.connection import creating_none

#: The commands that may be the first on a new database. Every other needs one that exists.
_CREATING = {
    "run", "demo", "up", "register", "worker", "watch", "import", "ingest", "restore", "url", "tier",
    "sources try", "sources probe", "sources backfill", "extract add", "searches add", "watchlist add",
}  # fmt: skip

app = typer.Typer(
    name="hopper",
    help="Keeps one PostgreSQL database of US legislators, bills and campaign money current.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _name in (
    "run",
    "up",
    "serve",
    "load",
    "sources",
    "poll",
    "find",
    "export",
    "watchlist",
    "access",
    "hearings",
    "check",
    "coverage",
    "review",
    "compare",
    "score",
    "scorecard",
    "repair",
    "analyze",
    "match",
    "diff",
    "backup",
):
    app.add_typer(import_module(f"{__name__}.{_name}").app)


@app.callback(invoke_without_command=True)
def _version(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    if version:
        from importlib.metadata import version as installed

        print(installed("billhopper"))
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> None:
    collector.relax()
    # It logs what it passes over while a failure unwinds, and the failure itself gets its one line below.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    words = sys.argv[1:] if arguments is None else arguments
    try:
        with nullcontext() if _CREATING & {" ".join(words[:1]), " ".join(words[:2])} else creating_none():
            app(arguments, prog_name="hopper")
    except HopperError as error:
        _fail(error)
    except MemoryError:
        _fail(HopperError("Hopper ran out of memory. What was committed is kept: give it more, or a smaller input."))
    except OSError as error:
        if explained := disk.explain(error):
            _fail(explained)
        raise


def _fail(error: HopperError) -> NoReturn:
    print(f"error: {one_line(error)}", file=sys.stderr)
    sys.exit(error.exit_status)
