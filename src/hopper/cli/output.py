"""Tables, JSON and progress bars. Results go to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NoReturn

import typer

from hopper.core import progress
from hopper.core.outcome import FATES, Outcome, exit_status
from hopper.core.phrases import counted
from hopper.core.redaction import one_line

_COLOURS = {"error": "red", "refused": "red", "paused": "yellow", "warning": "yellow"}
_SECONDS_BETWEEN_LOG_LINES = 15


def print_json(content: Any) -> None:
    print(json.dumps(content, indent=2, default=lambda v: v.isoformat() if hasattr(v, "isoformat") else str(v)))


def _cell(content: Any) -> str:
    if isinstance(content, bool):
        return "yes" if content else "no"
    if isinstance(content, int):
        return f"{content:,}"
    if isinstance(content, datetime):
        return f"{content:%Y-%m-%d %H:%M}"
    return "" if content is None else one_line(content)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Never wraps or cuts a cell, so that the output can be searched and copied."""
    rows = list(rows)
    cells = [list(headings), *([_cell(content) for content in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[index]) is int for row in rows) for index in range(len(headings))]
    for number, row in enumerate(cells):
        padded = (
            text.rjust(width) if right else text.ljust(width)
            for text, width, right in zip(row, widths, numeric, strict=True)
        )
        typer.secho("  ".join(padded).rstrip(), bold=number == 0)


def say(level: str, message: str) -> None:
    typer.echo(f"{typer.style(f'{level}:', fg=_COLOURS[level])} {one_line(message)}", err=True)


def print_outcomes(outcomes: list[Outcome]) -> None:
    rows = [(outcome.step, row) for outcome in outcomes for row in outcome.rows()]
    if rows:
        columns = ("source", "kind", "read", *FATES)
        print_table(("step", *columns), ([step, *(row[name] for name in columns)] for step, row in rows))
    elif all(outcome.status == "ok" for outcome in outcomes):
        print("Nothing to do: there is nothing new.")
    for step, row in rows:
        for reason, times in row["reasons"].items():
            print(f"{step}: skipped {counted(times, row['kind'].replace('_', ' '))}: {reason}")
    if any(outcome.dry_run for outcome in outcomes):
        print("This was a dry run: nothing was written.")
    say_troubles(outcomes)


def say_troubles(outcomes: list[Outcome]) -> None:
    sys.stdout.flush()
    lines = [
        (level, message)
        for outcome in outcomes
        for level, messages in (
            ("warning", outcome.warnings),
            ("paused", [outcome.paused] if outcome.paused else []),
            ("refused", outcome.refusals),
            ("error", outcome.errors),
        )
        for message in messages
    ]
    for level, message in dict.fromkeys(lines):
        say(level, message)


def finish(outcomes: list[Outcome], as_json: bool) -> NoReturn:
    if as_json:
        print_json([outcome.as_json() for outcome in outcomes])
    else:
        print_outcomes(outcomes)
    raise typer.Exit(exit_status(outcomes))


@contextmanager
def progress_bar() -> Iterator[None]:
    """A bar on a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        with progress.listening(progress.every(_SECONDS_BETWEEN_LOG_LINES, _log_line)):
            yield
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)

        def show(label: str, done: int, total: int | None) -> None:
            text = label if total else f"{label} ({done:,})"
            bar.tasks[0].total = total
            bar.update(task, description=escape(one_line(text, 60)), completed=done)

        with progress.listening(progress.every(0.1, show)):
            yield


def _log_line(label: str, done: int, total: int | None) -> None:
    print(f"{one_line(label)}: {f'{done / total:.0%}' if total else f'{done:,}'}", file=sys.stderr)
