"""Commands that read the data out: what moved, and exports."""

import io
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.options import FirstDay, LastDay, day_of
from hopper.cli.output import print_table
from hopper.core.errors import UsageError
from hopper.core.phrases import counted
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect

app = Typer()


class Format(StrEnum):
    csv = "csv"
    jsonl = "jsonl"
    parquet = "parquet"


def _states(typed: list[str] | None) -> str | None:
    return ",".join(options.states_of(typed)) or None


@app.command()
def moved(
    topic: options.Topic = None,
    states: options.States = None,
    since: FirstDay = None,
    until: LastDay = None,
    milestone: Annotated[str | None, Option(help="Only these action types, such as SIGNED,VETOED.")] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV instead of a table.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the bills that reached a milestone in these dates (else the last week), with their sponsors and top PACs."""
    from hopper.queries import freshness, tabular
    from hopper.queries import moved as moves

    if as_csv and as_json:
        raise UsageError("--csv and --json exclude each other. Choose one.")
    wanted = moves.MovedFilter(
        topic=topic,
        state=_states(states),
        since=day_of("--since", since),
        until=day_of("--until", until),
        milestone=milestone,
    )
    count = 0
    with connect(load_settings()) as db:
        fresh = freshness.freshness(db, options.states_of(states))
        if as_json:
            bills = moves.all_moved(db, wanted)
            print('{\n  "items": [', end="")
            for number, bill in enumerate(bills):
                print("," if number else "", json.dumps(bill.model_dump(mode="json")), sep="\n    ", end="")
            print(f'\n  ],\n  "freshness": {fresh.model_dump_json()}\n}}')
            return
        rows = (row for number, row in enumerate(moves.all_rows(db, wanted), 1) if (count := number))
        if as_csv:
            tabular.write_csv(sys.stdout, moves.CSV_COLUMNS, rows)
        elif lines := [_line(dict(zip(moves.CSV_COLUMNS, row, strict=True))) for row in rows]:
            print_table(("date", "bill", "milestones", "status now", "sponsors", "title", "top PACs"), lines)
    sys.stdout.flush()
    first, last = wanted.days
    print(f"{counted(count, 'bill')} moved from {first} to {last}. {freshness.describe(fresh)}", file=sys.stderr)


def _line(row: dict[str, Any]) -> tuple[object, ...]:
    from hopper.queries import labels

    return (
        row["moved_on"],
        f"{row['jurisdiction'].upper()} {row['identifier']}",
        # The other chamber may yet sustain the veto.
        row["milestones"].replace("VETO_OVERRIDDEN", "override by a chamber").lower().replace("_", " "),
        labels.status(row["status"]),
        one_line(row["sponsors"], 60),
        one_line(row["title"], 120),
        row["top_pacs"],
    )


@app.command()
def export(
    table: Annotated[str, Argument(help="A public table or view, such as bills_wide or votes_wide.")],
    out: Annotated[Path | None, Option(metavar="FILE", help="Without it, standard output.")] = None,
    format_: Annotated[
        Format | None, Option("--format", help="csv, jsonl or parquet; else by the file's name.")
    ] = None,
    states: options.States = None,
    session: Annotated[str | None, Option(help="Only bills of the session with this name.")] = None,
    bills: Annotated[list[str] | None, Option("--bill", help="Only this bill, such as HB 12. May be repeated.")] = None,
    status: options.Statuses = None,
    sponsor: options.Sponsor = None,
    topic: options.Topic = None,
    pending_in: Annotated[str | None, Option(help="Only bills that this committee had at their last action.")] = None,
    reported_by: Annotated[str | None, Option(help="Only bills that this committee reported.")] = None,
    query: options.Words = None,
    since: FirstDay = None,
    until: LastDay = None,
    veto: Annotated[str | None, Option(help="Only bills with such a veto: full, item or pocket, with commas.")] = None,
    veto_overridden: Annotated[
        bool | None, Option("--veto-overridden/--veto-stands", help="Only vetoed bills, by what came of the veto.")
    ] = None,
    law_number: Annotated[str | None, Option(help="Only the law with this number, such as 117-108.")] = None,
    enacted_since: Annotated[str | None, Option(metavar="DATE", help="Only laws enacted from this day.")] = None,
    enacted_until: Annotated[str | None, Option(metavar="DATE", help="Only laws enacted by this day.")] = None,
    effective_since: Annotated[str | None, Option(metavar="DATE", help="Only laws that take effect from then.")] = None,
    effective_until: Annotated[str | None, Option(metavar="DATE", help="Only laws in effect by this day.")] = None,
) -> None:
    """Write a table as CSV, JSON Lines or Parquet.

    --since and --until bound a bill's last action, or a vote's day in votes_wide.
    """
    from hopper.files.output_file import whole_file
    from hopper.queries import tabular
    from hopper.queries.export import exported
    from hopper.queries.filters import BillFilter

    suffix = out.suffix.lower() if out else ""
    format_ = format_ or {".jsonl": Format.jsonl, ".ndjson": Format.jsonl, ".parquet": Format.parquet}.get(suffix)
    if format_ is Format.parquet and not out:
        raise UsageError("Parquet is not text. Add --out FILE.")
    if out and out.exists() and not out.is_file():
        raise UsageError(f"--out: {out} is not a plain file. Name one, or leave it out for standard output.")
    wanted = BillFilter(
        q=query,
        state=_states(states),
        session=session,
        status=status,
        sponsor=sponsor,
        pending_in=pending_in,
        reported_by=reported_by,
        topic=topic,
        since=day_of("--since", since),
        until=day_of("--until", until),
        veto=veto,
        veto_overridden=veto_overridden,
        law_number=law_number,
        enacted_since=day_of("--enacted-since", enacted_since),
        enacted_until=day_of("--enacted-until", enacted_until),
        effective_since=day_of("--effective-since", effective_since),
        effective_until=day_of("--effective-until", effective_until),
    )
    write_text = tabular.write_json_lines if format_ is Format.jsonl else tabular.write_csv
    with connect(load_settings()) as db, exported(db, table, wanted, bills or ()) as (types, rows):
        if not out:
            write_text(sys.stdout, list(types), rows)
            return
        with whole_file(out) as file:
            if format_ is Format.parquet:
                tabular.write_parquet(file, types, rows)
            else:
                text = io.TextIOWrapper(file, "utf-8", newline="")
                write_text(text, list(types), rows)
                text.detach()
    print(f"Wrote {out} ({out.stat().st_size / 1e6:,.1f} MB).", file=sys.stderr)
