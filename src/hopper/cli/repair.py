"""`hopper repair` and `hopper extract`: for pages and documents that no layout reads."""

from collections import Counter
from typing import Annotated

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, progress_bar
from hopper.core.errors import UsageError
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect

app = Typer()
repair = Typer(help="Find new selectors after a site's redesign, and review or roll them back.", no_args_is_help=True)
extract = Typer(help="Have the local model read PDFs and pages that have no structure.", no_args_is_help=True)
app.add_typer(repair, name="repair")
app.add_typer(extract, name="extract")

LayoutId = Annotated[int, Argument(metavar="LAYOUT", help="Its number in `hopper repair list`.")]


@repair.command("run")
def run_repair(
    sources: Annotated[list[str] | None, Argument(help="Default: all that have pages waiting.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Find selectors for the waiting pages, and replay those that they read."""
    from hopper.repair.job import repair_selectors

    with progress_bar():
        outcomes = repair_selectors(load_settings(), sources or ())
    finish(outcomes, as_json)


@repair.command("list")
def list_layouts(as_json: options.AsJson = False) -> None:
    """Show the waiting pages, and every layout that each source has had."""
    from hopper.db import repair_queue, selectors

    with connect(load_settings()) as db:
        pages, stored = repair_queue.open_pages(db), selectors.history(db)
    layouts = [
        {"id": row.id, "source": row.source, "name": row.layout.name, "origin": row.origin, "status": row.status}
        | {"since": row.history[-1]["at"][:10], "note": row.history[-1]["note"]}
        for row in stored
    ]
    if as_json:
        print_json({"pages": [vars(page) for page in pages], "layouts": layouts})
        return
    groups = Counter((page.source, page.status, page.why) for page in pages)
    if groups:
        print_table(("source", "status", "pages", "why"), ((*key[:2], count, key[2]) for key, count in groups.items()))
    print("" if groups else "No page is waiting for repair.")
    if layouts:
        print_table(list(layouts[0]), (list(row.values()) for row in layouts))


@repair.command()
def show(layout: LayoutId) -> None:
    """Print a layout's selectors, as the registry takes them, with its evidence and history."""
    import msgspec
    import yaml

    from hopper.repair.layouts import stored

    with connect(load_settings()) as db:
        row = stored(db, layout)
    parts = {row.layout.name: msgspec.to_builtins(row.layout.fields), "evidence": row.evidence, "history": row.history}
    print(yaml.safe_dump(parts, sort_keys=False, allow_unicode=True, width=1000), end="")


@repair.command()
def accept(layout: LayoutId, as_json: options.AsJson = False) -> None:
    """Make a proposed or rolled-back layout live, and replay the pages that it reads."""
    from hopper.repair import layouts

    outcomes = layouts.accept(load_settings(), layout)
    if not as_json:
        print(f"Layout {layout} is live.")
    if outcomes or as_json:
        finish(outcomes, as_json)


@repair.command()
def reject(layout: LayoutId) -> None:
    """Turn a proposed layout down."""
    from hopper.repair import layouts

    print(one_line(layouts.reject(load_settings(), layout)))


@repair.command()
def rollback(layout: LayoutId) -> None:
    """Stop using a live layout."""
    from hopper.repair import layouts

    print(one_line(layouts.roll_back(load_settings(), layout)))


@extract.command()
def add(
    state: Annotated[str, Option(help="The legislature's postal code.")],
    places: Annotated[list[str] | None, Argument(metavar="DOCUMENT...", help="Files, folders or addresses.")] = None,
    letter: Annotated[list[int] | None, Option(min=1, max=2**63 - 1, help="A dead letter's number.")] = None,
    session: Annotated[str | None, Option(help="Such as 2026. Default: as each document prints it.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Queue documents, one bill each. This calls no model."""
    from hopper.repair.documents import add_documents

    if not (places or letter):
        raise UsageError("Name what to queue: files, folders, addresses or --letter.")
    code = options.one_state(state)
    finish([add_documents(load_settings(), places or (), letter or (), code, session)], as_json)


@extract.command("run")
def run_extraction(
    limit: Annotated[int, Option(min=0, help="How many documents; 0 is all.")] = 0,
    retry: Annotated[bool, Option("--retry", help="Queue again those that were set aside.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Have the model read the queued documents, then stage and promote what they really say."""
    from hopper.repair.documents import extract_documents

    with progress_bar():
        outcomes = extract_documents(load_settings(), limit, retry)
    finish(outcomes, as_json)


@extract.command("list")
def list_documents(as_json: options.AsJson = False) -> None:
    """Show each queued document, and what came of it."""
    from hopper.db import extraction_queue

    with connect(load_settings()) as db:
        items = extraction_queue.listed(db)
    if as_json:
        print_json(items)
    elif items:
        print_table(
            ("state", "document", "status", "result"),
            ((i["jurisdiction"], i["location"], i["status"], i["error"] or i["bill"]) for i in items),
        )
    else:
        print("No document has been queued.")
