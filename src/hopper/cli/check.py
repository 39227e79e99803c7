"""Commands that only look: status, check, trace, doctor, and the dead letters."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, progress_bar, say
from hopper.core.errors import UsageError
from hopper.core.outcome import FATES
from hopper.core.phrases import counted
from hopper.core.settings import load_settings
from hopper.db import dead_letters, ledger
from hopper.db.connection import connect

app = Typer()
failures = Typer(help="Dead letters: what could not be fetched, read or promoted.")
app.add_typer(failures, name="failures")

Ids = Annotated[list[int] | None, Argument(metavar="[ID]...", help="From `hopper failures`.")]


@app.command()
def status(as_json: options.AsJson = False) -> None:
    """Show each step's last run, and each legislature's tier and next poll."""
    from hopper.pipeline.polling.plan import overview

    settings = load_settings()
    with connect(settings) as db:
        runs, places = ledger.last_runs(db), overview(db, settings)
        open_letters = dead_letters.count_open(db)
    if as_json:
        print_json({"runs": runs, "jurisdictions": places, "open_failures": open_letters})
        return
    if not runs:
        print("Nothing has run yet. Start with `hopper run`.")
        return
    columns = ("source", "step", "status", "started_at", "read", *FATES)
    print_table([*columns[:3], "started (UTC)", *columns[4:]], ([run[name] for name in columns] for run in runs))
    if places:
        print()
        shown = ("jurisdiction", "tier", "last_poll_at", "next_poll_at", "reason")
        print_table(
            ("jurisdiction", "tier", "last poll", "next poll", "why"), ([row[name] for name in shown] for row in places)
        )
    for run in runs:
        for problem in run["problems"]:
            say(run["status"] if run["status"] in ("paused", "refused") else "error", f"{run['step']}: {problem}")
    if open_letters:
        say("warning", f"{counted(open_letters, 'open dead letter')}. See `hopper failures`.")


@app.command()
def check(as_json: options.AsJson = False) -> None:
    """Check that the data is whole. Warnings do not change the exit status."""
    from hopper.audit.checks import all_checks

    settings = load_settings()
    with connect(settings) as db:
        findings = all_checks(db, settings)
    if as_json:
        print_json([asdict(finding) for finding in findings])
    else:
        print_table(("check", "result", ""), ((f.check, f.level, f.figure) for f in findings))
        for finding in findings:
            for problem in finding.problems:
                say(finding.level, problem)
    raise Exit(any(finding.level == "error" for finding in findings))


@app.command()
def trace(
    bill: Annotated[
        list[str], Argument(metavar="BILL", help="us/117/HR3076, `ny S11`, a source key, an id or `vote ID`.")
    ],
    as_json: Annotated[bool, Option("--json", help="Print JSON, with the payloads.")] = False,
) -> None:
    """Follow a bill or a roll call back to the records and files that it came from."""
    from hopper.audit.trace import trace as follow

    with connect(load_settings()) as db:
        found = follow(db, " ".join(bill), payloads=as_json)
    if as_json:
        print_json(found)
        return
    if row := found["bill"]:
        print_table((found["name"], ""), [(name, row[name]) for name in ("title", "status", "source", "hidden")])
        print()
        print_table(("part", "taken from"), sorted(row["part_sources"].items()))
    else:
        print(f"{found['name']} is staged, but has not been promoted as a bill.")
    print()
    print_table(
        ("kind", "source", "format", "as of", "merged", "raw_ingest", "read from"),
        (
            [
                *(record[name] for name in ("kind", "source", "format", "as_of", "merged_at")),
                str(record["raw_ingest_id"]),
                "!".join(filter(None, (record["url"], record["path_inside"]))),
            ]
            for record in found["records"]
        ),
    )
    if found["events"]:
        print()
        print_table(
            ("when", "event", ""),
            (
                (event["occurred_at"], event["kind"], ", ".join(f"{k} {v}" for k, v in sorted(event["detail"].items())))
                for event in found["events"]
            ),
        )


@app.command()
def doctor(as_json: options.AsJson = False) -> None:
    """Show what is set up, and what is missing."""
    from hopper.audit.doctor import examine

    items = list(examine(load_settings()))
    if as_json:
        print_json([item._asdict() for item in items])
    else:
        print_table(("what", "state", ""), items)
    raise Exit(any(item.state == "broken" for item in items))


@failures.callback(invoke_without_command=True)
def list_failures(context: Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand:
        return
    with connect(load_settings()) as db:
        letters = dead_letters.list_open(db)
    if as_json:
        print_json(letters)
    elif letters:
        columns = ("id", "source", "stage", "retry_count", "location", "error")
        print_table((*columns[:3], "retries", "where", "error"), ([row[name] for name in columns] for row in letters))
        print("\nReplay them with `hopper failures retry`, or close one with `hopper failures dismiss ID`.")
    else:
        print("There are no dead letters.")


@failures.command()
def retry(ids: Ids = None, as_json: options.AsJson = False) -> None:
    """Replay dead letters, all or some, and promote what now succeeds."""
    from hopper.pipeline.retry import retry_failures

    with progress_bar():
        outcomes = retry_failures(load_settings(), ids or ())
    finish(outcomes, as_json)


@failures.command()
def dismiss(ids: Ids = None) -> None:
    """Close dead letters that will never succeed. Their payloads stay until they are pruned."""
    if not ids:
        raise UsageError("Name the dead letters to close by their ids, from `hopper failures`.")
    with connect(load_settings()) as db:
        closed = dead_letters.dismiss(db, ids)
    if closed < len(set(ids)):
        raise UsageError(f"Only {closed} of those {len(set(ids))} were open. See `hopper failures`.")
    print(f"Closed {closed}.")
