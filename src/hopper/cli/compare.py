"""`hopper compare`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option, Typer

from hopper.cli.options import AsJson, one_state
from hopper.cli.output import print_json, print_table
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.phrases import counted
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.audit.compare import Comparison

app = Typer()
_WIDEST_CELL = 70


@app.command()
def compare(
    state: Annotated[str, Argument(metavar="STATE", help="A postal code, or `us`.")],
    session: Annotated[str | None, Option(help="Its name or year. Default: the newest that two sources have.")] = None,
    sources: Annotated[list[str] | None, Option("--source", help="Only these sources. Give it twice or more.")] = None,
    limit: Annotated[int, Option(min=0, help="Bills to list for each topic; 0 lists all, as --json does.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Show where the sources of a session disagree: bills missing, status, sponsors and latest action."""
    from hopper.audit import compare as comparing

    code, settings = one_state(state), load_settings()
    with connect(settings) as db:
        found = comparing.compare(db, settings, code, session, sources or ())
    if as_json:
        print_json(asdict(found))
    else:
        _print(found, limit)


def _print(found: "Comparison", limit: int) -> None:
    print(f"{JURISDICTIONS[found.jurisdiction]} {found.session}: {found.agreeing:,} of {found.bills:,} bills agree.\n")
    print_table(
        ("source", "bills", "newest record", "excluded", "gives no"),
        (
            (side.source, side.bills, side.as_of, side.excluded, ", ".join(side.lacks).replace("_", " "))
            for side in found.sources
        ),
    )
    names = [side.source for side in found.sources]
    for topic, count in found.counts.items():
        shown = [one for one in found.disagreements if one.topic == topic][: limit or None]
        cut = f"; the first {len(shown):,} (--limit 0 lists all)" if len(shown) < count else ""
        typer.secho(f"\n{topic.replace('_', ' ').capitalize()}: {counted(count, 'bill')}{cut}", bold=True)
        if shown:
            print_table(
                ("bill", *names),
                (
                    (one.identifier, *(one_line(one.says.get(name, ""), _WIDEST_CELL) for name in names))
                    for one in shown
                ),
            )
    if others := [name for name in found.sessions if name != found.session]:
        print(f"\nOther sessions, with --session: {', '.join(others)}")
