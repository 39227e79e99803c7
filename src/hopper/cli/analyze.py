"""`hopper analyze`: batch analyses, which nothing else starts. And the review of what that of actions leaves open."""

from typing import Annotated

from typer import Argument, Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, progress_bar
from hopper.cli.review import Undo, review
from hopper.core.errors import UsageError
from hopper.core.redaction import one_line
from hopper.core.settings import load_settings
from hopper.db.connection import connect
from hopper.records import ActionType

app = Typer()
analyze = Typer(help="Type the actions that the rules leave open, or find shared text.", no_args_is_help=True)
app.add_typer(analyze, name="analyze")

OneState = Annotated[str | None, Option("--state", help="Only in this legislature: a postal code, or `us`.")]
Type = Annotated[ActionType | None, Argument(case_sensitive=False, metavar="[TYPE]", help=", ".join(ActionType))]


@analyze.command()
def actions(
    full: Annotated[bool, Option("--full", help="Map every wording again. Decisions are kept.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Map the new wordings that labels and rules leave open to action types, with a local embedding model."""
    from hopper.analysis.actions import analyze_actions
    from hopper.pipeline import steps as pipeline

    settings = load_settings()
    with progress_bar():
        outcomes = [analyze_actions(settings, full), pipeline.refresh(settings)]
    finish(outcomes, as_json)


def _one_state(typed: str | None) -> str:
    return "" if typed is None else options.one_state(typed)


@review.command("actions")
def list_wordings(
    state: OneState = None,
    decided: Annotated[bool, Option("--decided", help="List the decisions in force instead.")] = False,
    limit: Annotated[int, Option(min=0, help="0 is all.")] = 50,
    as_json: options.AsJson = False,
) -> None:
    """List the doubtful clusters of wordings, those that may hide milestones first."""
    from hopper.promote import wordings

    read = wordings.decisions_made if decided else wordings.doubtful_clusters
    with connect(load_settings()) as db:
        found, total = read(db, _one_state(state), limit or None)
    if as_json:
        print_json(found)
    elif not found:
        print("No decision has been made." if decided else "Nothing to review. `hopper analyze actions` finds more.")
    elif decided:
        print_table(
            ("state", "type", "made", "line"),
            ((d["jurisdiction"] or "all", d["action_type"], d["decided_at"], d["example"]) for d in found),
        )
    else:
        print_table(
            ("cluster", "suggested", "confidence", "actions", "wordings", "most frequent"),
            (
                (str(c["cluster"]), c["action_type"], f"{c['confidence']:.2f}", c["actions"], len(c["wordings"]),
                 c["wordings"][0]["example"])
                for c in found
            ),
        )  # fmt: skip
        print("--json lists each cluster's wordings. Settle one with `hopper review cluster CLUSTER TYPE`.")
    if total > len(found) and not as_json:
        print(f"These are {len(found):,} of {total:,}. For all, add --limit 0.")


@review.command()
def cluster(
    number: Annotated[int, Argument(min=1, max=2**31 - 1, metavar="CLUSTER")], type_: Type, state: OneState = None
) -> None:
    """Give all of a cluster's doubtful wordings an action type."""
    from hopper.promote import wordings

    settings, where = load_settings(), _one_state(state)
    with connect(settings) as db:
        lines = wordings.doubtful_lines(db, number, where)
    print(one_line(wordings.decide(settings, lines, type_, where)))


@review.command()
def wording(
    line: Annotated[str, Argument(help="An action's line, as published. Names and numbers in it do not matter.")],
    type_: Type = None,
    state: OneState = None,
    undo: Undo = False,
) -> None:
    """Say what a wording means. That outranks a vendor's label, the rules and the model."""
    from hopper.promote import wordings

    if not (type_ or undo):
        raise UsageError(f"Say what the wording means: one of {', '.join(ActionType)}.")
    print(one_line(wordings.decide(load_settings(), [line], None if undo else type_, _one_state(state))))
