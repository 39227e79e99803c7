"""`hopper score`: the only commands that score anything."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option, Typer

from hopper.cli import options
from hopper.cli.output import finish, print_json, print_table, progress_bar
from hopper.core.settings import load_settings

if TYPE_CHECKING:
    from hopper.analysis.scoring.evaluation import Evaluation, LeanEvaluation

app = Typer()
score = Typer(help="Score bills with a local model, or legislators from their record.", no_args_is_help=True)
app.add_typer(score, name="score")


@score.command()
def bills(
    state: options.States = None,
    session: Annotated[str | None, Option(help="Only this session, such as 119.")] = None,
    session_year: options.SessionYear = None,
    bill: options.Bills = None,
    limit: Annotated[int | None, Option(min=0, help="In place of PRISM_SCORE_MAX_PER_RUN; 0 is all.")] = None,
    rescore: Annotated[bool, Option("--rescore", help="Queue scored and failed bills again.")] = False,
    force: Annotated[bool, Option("--force", help="Rescore, and ask the model even where nothing changed.")] = False,
    retest: Annotated[bool, Option("--retest", help="First put the model to its test again.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Score the waiting bills, those that moved lately first."""
    from hopper.analysis.scoring.scorer import score_bills
    from hopper.analysis.scoring.selection import Selection
    from hopper.pipeline import steps as pipeline

    settings = load_settings()
    selection = Selection(options.states_of(state), session, session_year, tuple(bill or ()))
    with progress_bar():
        outcomes = [score_bills(settings, selection, limit, rescore, force, retest), pipeline.refresh(settings)]
    finish(outcomes, as_json)


@score.command()
def legislators(state: options.States = None, as_json: options.AsJson = False) -> None:
    """Work out ideology, effectiveness, bipartisanship and donor scores. It needs no model."""
    from hopper.analysis.legislator_scores.scorer import score_legislators
    from hopper.pipeline import steps as pipeline

    settings = load_settings()
    with progress_bar():
        outcomes = [score_legislators(settings, options.states_of(state)), pipeline.refresh(settings)]
    finish(outcomes, as_json)


@score.command()
def failures(as_json: options.AsJson = False) -> None:
    """List the bills that were set aside, and why."""
    from hopper.analysis.scoring.queue import set_aside
    from hopper.db.connection import connect

    with connect(load_settings()) as db:
        failed = set_aside(db)
    if as_json:
        print_json(failed)
    elif failed:
        print_table(("state", "session", "bill", "attempts", "why"), (list(bill.values()) for bill in failed))
        print("Try them again with `hopper score bills --rescore`.")
    else:
        print("No bill has been set aside.")


@score.command()
def evaluate(
    model: Annotated[str | None, Option(help="In place of PRISM_SCORE_MODEL.")] = None,
    sample: Annotated[int, Option(min=1, help="How many bills the model reads for each measure.")] = 200,
    only: Annotated[Literal["lean", "topics"] | None, Option(help="Measure only the lean, or only topics.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure the model's leans against who signed the bills, and its topics against the CRS policy areas."""
    from hopper.analysis.scoring import evaluation

    with progress_bar():
        found = evaluation.evaluate(load_settings(), sample, model, only)
    if as_json:
        print_json(asdict(found))
        return
    if found.lean:
        _print_lean(found.model, found.lean)
    if found.results:
        _print_topics(found)
    print(
        f"With rubric {found.rubric_version}, the model took {found.seconds_per_bill:.1f} s a bill, failed on "
        f"{found.failed_answers:,}, and gave the title for a summary on {found.titles_as_summaries:,}. "
        f"Of its quotes, {found.quotes_found:,} were kept and {found.quotes_dropped:,} dropped.",
        *found.not_measured,
        sep="\n",
    )


def _print_lean(model: str, lean: "LeanEvaluation") -> None:
    sizes = lean.results[0].measures
    print(
        f"The lean, on {sizes.democratic.bills:,} bills that only Democrats signed, {sizes.republican.bills:,} that "
        f"only Republicans signed, and {sizes.both.bills:,} that both did:"
    )
    print_table(
        ("method", "direction", "95% interval", "D right/opposite", "R right/opposite", "both: leaning", "correlation"),
        (
            (
                result.method,
                f"{result.direction:.1%}",
                "{:.0%} to {:.0%}".format(*result.interval),
                *(f"{party.right}/{party.opposite}" for party in (measures.democratic, measures.republican)),
                measures.both.leaning,
                "none" if measures.correlation is None else f"{measures.correlation:.2f}",
            )
            for result in lean.results
            for measures in [result.measures]
        ),
    )
    print()
    for result in lean.results:
        side = f"fall more on {result.errs_more_on} bills" if result.errs_more_on else "show no clear side"
        print(f"Errors of {result.method}: they {side} (p = {result.bias_p:.2g}).")
    for reason, bills in lean.withheld.items():
        print(f"Withheld on {bills:,}: {reason}.")
    if lean.training_bills:
        print(f"The baseline learnt from {lean.training_bills:,} other bills.")
    print(
        f"On these bills, {model} {lean.verdict}." if lean.verdict else "The sample is too small for a verdict.", "\n"
    )


def _print_topics(found: "Evaluation") -> None:
    print(f"The topics, on {found.bills:,} bills:")
    print_table(
        ("method", "accuracy", "95% interval", "macro F1"),
        (
            (
                result.method,
                f"{result.accuracy:.1%}",
                "{:.0%} to {:.0%}".format(*result.interval),
                f"{result.macro_f1:.2f}",
            )
            for result in found.results
        ),
    )
    print(f"\nThe baseline learnt from {found.training_bills:,} other bills.\n")
