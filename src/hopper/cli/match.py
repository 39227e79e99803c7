"""`hopper analyze reuse` and `hopper match`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option, Typer

from hopper.cli.analyze import analyze
from hopper.cli.options import AsJson, States, states_of
from hopper.cli.output import finish, print_json, print_table, progress_bar
from hopper.core.phrases import counted, percent
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings

app = Typer()
Threshold = Annotated[
    float | None, Option(min=0.01, max=1, help="The least share of the shorter text; else HOPPER_REUSE_THRESHOLD.")
]


@analyze.command()
def reuse(
    threshold: Threshold = None,
    cosine: Annotated[
        float | None, Option(min=0.01, max=1, help="How alike summaries must be; else HOPPER_SUMMARY_THRESHOLD.")
    ] = None,
    summaries: Annotated[bool, Option(help="Compare summaries too, which needs the embeddings extra.")] = True,
    fetch: Annotated[int, Option(min=0, help="Fetch the texts of so many bills whose summaries are alike.")] = 0,
    full: Annotated[bool, Option("--full", help="Index and match every text again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the bills that share text, and group them into families. A later run handles only what is new."""
    from hopper.analysis.reuse.steps import Options, analyze_reuse

    with progress_bar():
        outcomes = analyze_reuse(load_settings(), Options(threshold, cosine, summaries, fetch, full))
    finish(outcomes, as_json)


@app.command()
def match(
    file: Annotated[Path, Argument(metavar="FILE", help="A model bill: text, HTML, PDF or Word (.docx).")],
    threshold: Threshold = None,
    state: States = None,
    passages: Annotated[bool, Option("--passages", help="Show the shared passages too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the bills that share text with a file, earliest first."""
    from hopper.analysis.reuse.model_bill import appearances, read_model
    from hopper.db.connection import connect

    settings, states, model = load_settings(), states_of(state), read_model(file)
    with connect(settings) as db, progress_bar():
        found = appearances(db, model, threshold or settings.hopper_reuse_threshold)
    found = [bill for bill in found if not states or bill.jurisdiction in states]
    if as_json:
        print_json([bill.model_dump() for bill in found])
        return
    if not found:
        print("It shares text with no bill whose text is held.")
        return
    names = [f"{bill.jurisdiction}/{bill.session}/{bill.identifier.replace(' ', '')}" for bill in found]
    print(f"It shares text with {counted(len(found), 'bill')}. That does not show who wrote it.\n")
    print_table(
        ("bill", "introduced", "status", "of the file", "of the bill", "words", "title"),
        (
            (
                name,
                bill.introduced_date,
                bill.status.value,
                percent(bill.share_of_file),
                percent(bill.share_of_bill),
                bill.shared_words,
                one_line(bill.title, 60),
            )
            for name, bill in zip(names, found, strict=True)
        ),
    )
    for name, bill in zip(names, found, strict=True) if passages else ():
        typer.secho(f"\n{name}", bold=True)
        for passage in bill.passages:
            print(f"\n  {one_line(passage.other_text, len(passage.other_text))}")
