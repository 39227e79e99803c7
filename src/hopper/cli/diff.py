"""`hopper diff`."""

from typing import Annotated

import typer
from typer import Argument, Option, Typer

from hopper.cli.options import AsJson
from hopper.cli.output import print_json
from hopper.core.settings import load_settings
from hopper.db.connection import connect
from hopper.files.text.redline import Matter

app = Typer()


@app.command()
def diff(
    bill: Annotated[list[str], Argument(metavar="BILL", help="us/117/HR3076, `ny S11`, a source key or an id.")],
    first: Annotated[str | None, Option("--from", help="The older version. Default: the one before --to.")] = None,
    last: Annotated[str | None, Option("--to", help="The newer version. Default: the current one.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what changed from each version of a bill's text to the next."""
    from hopper.queries.versions import diffs

    with connect(load_settings()) as db:
        found = diffs(db, " ".join(bill), first, last)
    if as_json:
        print_json(found)
        return
    print(f"{found['bill']}, from {found['source']}: {', '.join(found['versions'])}")
    if not found["diffs"]:
        print("It has one version, so there is nothing to compare.")
    for one in found["diffs"]:
        counts = f"words added {one['words_added']:,}, removed {one['words_removed']:,}"
        typer.secho(f"\n{one['from']} -> {one['to']}: {counts if one['changes'] else 'the same words'}", bold=True)
        for change in one["changes"]:
            removed = typer.style(Matter.STRUCK.around(change["removed"]), fg="red")
            added = typer.style(Matter.ADDED.around(change["added"]), fg="green")
            typer.echo(f"\n{change['before']}{removed}{added}{change['after']}".replace("\n", "\n  "))
