"""`hopper sources`: the sources that the registry defines."""

from dataclasses import asdict
from datetime import datetime, time
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Exit, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, progress_bar, say
from hopper.core.errors import Unmatched, UsageError
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings

if TYPE_CHECKING:
    from hopper.ingest.trial import Tried

app = Typer()
sources = Typer(help="Try, probe and backfill the sources that need no code.", no_args_is_help=True)
app.add_typer(sources, name="sources")

Name = Annotated[str, Argument(help="A source that the registry defines, such as sc.")]


@sources.command("list")
def list_(as_json: options.AsJson = False) -> None:
    """Check the registry, and show the sources that it defines."""
    from hopper.sourcekit.registry import load_registry

    rows = [
        {
            "source": name,
            "enabled": entry.enabled,
            "state": entry.bills.jurisdiction,
            "site": entry.services["site"].base_url,
            "layouts": ", ".join(entry.bills.layouts),
        }
        for name, entry in load_registry(load_settings()).items()
        if entry.bills
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(list(rows[0]), (list(row.values()) for row in rows))


@sources.command("try")
def try_(
    name: Name,
    page: Annotated[list[str] | None, Option(help="A saved page, or an address. May be repeated.")] = None,
    limit: Annotated[int, Option(min=1, help="Without --page: how many of the site's bills to show.")] = 3,
    session_year: options.SessionYear = None,
    as_json: options.AsJson = False,
) -> None:
    """Show what an entry extracts. Nothing is staged."""
    from hopper.ingest.trial import try_entry
    from hopper.sourcekit.steps import scope_of

    scope = scope_of(session_year=session_year)
    tried = try_entry(load_settings(), name, page or (), scope, limit)
    if as_json:
        print_json([asdict(one) for one in tried])
    else:
        for one in tried:
            _show(one)
        if not tried:
            print("The site lists no bills.")
    for one in tried:
        if one.failed:
            say("error", f"{one.page}: {Unmatched(one.layout, one.failed)}. Correct that layout, or add another.")
    raise Exit(int(any(one.failed for one in tried)))


def _show(one: "Tried") -> None:
    typer.secho(one_line(f"{one.bill or 'No bill'} from {one.page}, by the layout {one.layout}"), bold=True)
    for field, value in one.values.items():
        label = field if isinstance(value, str) else f"{field} ({len(value)})"
        for item in [value] if isinstance(value, str) else value:
            print(f"  {label:17} {one_line(item if isinstance(item, str) else ' | '.join(item.values()))}")
            label = ""
    print()


@sources.command()
def probe(
    url: Annotated[str, Argument(help="A page that fills itself in by script.")], as_json: options.AsJson = False
) -> None:
    """List the JSON endpoints that a page calls, so that an entry can read those instead."""
    from hopper.ingest import trial

    endpoints = trial.probe(load_settings(), url)
    if as_json:
        print_json([asdict(endpoint) for endpoint in endpoints])
        return
    if not endpoints:
        print("The page calls no JSON endpoint while it loads. Read it by CSS or XPath.")
    for endpoint in endpoints:
        typer.secho(one_line(f"{endpoint.method} {endpoint.url}"), bold=True)
        records = endpoint.records and f"{endpoint.count:,} at {endpoint.records}"
        lines = {"body": endpoint.body, "status": endpoint.status, "records": records}
        for label, text in (lines | {"fields": ", ".join(endpoint.fields), "error": endpoint.error}).items():
            if text:
                print(f"  {label:8} {one_line(text)}")


@sources.command()
def backfill(
    name: Name,
    first: Annotated[datetime, Option("--from", formats=["%Y-%m-%d"], help="The first day of captures.")],
    last: Annotated[datetime | None, Option("--to", formats=["%Y-%m-%d"], help="The last. Default: today.")] = None,
    full: Annotated[bool, Option("--full", help="Fetch again the captures that were read before.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Stage a site's bill pages as the Wayback Machine captured them."""
    from hopper.ingest.trial import defined_named
    from hopper.pipeline import steps as pipeline
    from hopper.sourcekit.steps import scope_of

    if last and last < first:
        raise UsageError("--to is before --from. Swap them.")
    settings = load_settings()
    scope = scope_of(full=full, captured_from=first, captured_to=last and datetime.combine(last, time(23, 59, 59)))
    [step] = pipeline.steps_to_run(settings, defined_named(settings, name).name, "wayback")
    with progress_bar():
        outcome = pipeline.ingest(settings, name, step, scope)
    finish([outcome], as_json)
