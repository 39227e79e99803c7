"""`hopper scorecard`."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.output import print_json, print_table, say
from hopper.core.errors import BadInput, UsageError
from hopper.core.phrases import counted
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect

if TYPE_CHECKING:
    from hopper.queries.scorecard import Question, Scorecard
    from hopper.queries.vote_replies import ListedRollCall

app = Typer()
_MOST_CHOICES = 60
_ABOUT_A_VOTE = ("id", "state", "chamber", "date", "number", "bill", "tally", "motion")
_ABOUT_A_MEMBER = (
    "name", "slug", "jurisdiction", "chamber", "party", "state", "district", "score", "agreed", "disagreed", "not_cast",
)  # fmt: skip


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


@app.command()
def scorecard(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="A CSV of votes: bill or number, side, weight.")],
    state: Annotated[str, Option(help="For lines that name none: a postal code, or `us`.")] = "",
    session: Annotated[str, Option(help="For lines that name none: a session, such as 119.")] = "",
    count_missed: Annotated[bool, Option("--count-missed", help="Count a vote not cast against a member.")] = False,
    format_: Annotated[Format, Option("--format", case_sensitive=False, help="table, csv or json.")] = Format.TABLE,
    as_json: options.AsJson = False,
) -> None:
    """Score each member on the votes that a spreadsheet lists."""
    from hopper.db import views
    from hopper.files.documents import Document
    from hopper.queries import scorecard as scoring
    from hopper.queries.scorecard_file import read_sheet

    options.states_of([state])
    try:
        sheet = read_sheet(Document.at(file) if file.is_file() else Document.of(str(file), file.read_bytes()))
    except BadInput as error:
        raise UsageError(f"{file}: {error}.") from None
    if sheet.unread_columns:
        say("warning", f"These columns are not read: {', '.join(sheet.unread_columns)}.")
    with connect(load_settings()) as db:
        # Otherwise a line could seem to fit one vote, when a second has just been promoted.
        views.refresh(db)
        lines, questions = scoring.find_votes(db, sheet.lines, state, session)
        if questions:
            _ask(questions)
            raise UsageError(f"Nothing was scored. Mend {counted(len(questions), 'line')} of {file}, and run it again.")
        card = scoring.scorecard(db, lines, count_missed)
    for warning in card.warnings:
        say("warning", warning)
    if as_json or format_ == Format.JSON:
        print_json(card.model_dump())
    else:
        (_print_csv if format_ == Format.CSV else _print_tables)(card)


def _ask(questions: Iterable["Question"]) -> None:
    with redirect_stdout(sys.stderr):
        for question in questions:
            print(one_line(f"The line {question.line.quoted} {question.problem}", 1000))
            if question.choices:
                print_table(_ABOUT_A_VOTE, map(_about, question.choices[-_MOST_CHOICES:]))
            if len(question.choices) > _MOST_CHOICES:
                print(f"These are the latest {_MOST_CHOICES}.")
            print()


def _about(call: "ListedRollCall") -> list[object]:
    from hopper.queries.labels import chamber_name

    question = ": ".join(filter(None, (call.motion, call.subject)))
    return [
        str(call.id), call.jurisdiction.upper(), chamber_name(call.chamber, call.jurisdiction), call.vote_date,
        None if call.number is None else str(call.number), call.identifier, f"{call.yes_count}-{call.no_count}",
        one_line(question, 110),
    ]  # fmt: skip


def _print_tables(card: "Scorecard") -> None:
    from hopper.queries.labels import chamber_name

    print_table(("side", "weight", *_ABOUT_A_VOTE), ([v.side, f"{v.weight:g}", *_about(v)] for v in card.votes))
    print()
    print_table(
        ("score", "name", "party", "chamber", "state", "district", "agreed", "disagreed", "not cast"),
        (
            [
                "" if one.score is None else f"{one.score:5.1f}", one.name, one.party,
                chamber_name(one.chamber, one.jurisdiction), (one.state or "").upper(), one.district, one.agreed,
                one.disagreed, one.not_cast,
            ]
            for one in card.members
        ),
    )  # fmt: skip


def _print_csv(card: "Scorecard") -> None:
    from hopper.queries.scorecard import describe
    from hopper.queries.tabular import write_csv

    rows = (
        [*(getattr(one, name) for name in _ABOUT_A_MEMBER), *(one.votes.get(vote.id) for vote in card.votes)]
        for one in card.members
    )
    write_csv(sys.stdout, (*_ABOUT_A_MEMBER, *map(describe, card.votes)), rows)
