"""Shows a run's progress and counts in the Prefect UI, and turns its outcomes into its final state."""

from collections.abc import Callable
from typing import Any

from prefect import Flow, State, get_run_logger
from prefect.artifacts import create_progress_artifact, create_table_artifact, update_progress_artifact
from prefect.exceptions import FailedRun
from prefect.runtime import flow_run
from prefect.states import Completed, Failed

from hopper.core import progress
from hopper.core.errors import HopperError
from hopper.core.outcome import FATES, Outcome
from hopper.core.redaction import one_line
from hopper.db import ledger

_SECONDS_BETWEEN_UPDATES = 5


class _RunFailed(FailedRun):
    """A failed flow's result, which is how its outcomes reach its caller."""

    outcomes: list[Outcome]


def run_flow(flow: Flow[..., Any], **parameters: Any) -> list[Outcome]:
    """Its failure stops nobody. A crash is an outcome too."""
    state = flow(**parameters, return_state=True)
    result = state.result(raise_on_failure=False)
    if state.is_completed() or isinstance(result, _RunFailed):
        return list(result if state.is_completed() else result.outcomes)
    return [crashed(flow.name, state.message)]


def crashed(name: str, cause: object) -> Outcome:
    return Outcome("all", name, errors=[f"{name}: {one_line(cause)} See `hopper status`, then run it again."])


def reported(source: str, step: str, work: Callable[[], Outcome | list[Outcome]]) -> list[Outcome]:
    """Does a task's work, and publishes what came of it. Quick work that found nothing to count leaves no artifact."""
    label = f"{source} {step}".removeprefix("all ")
    bar: Any = None

    def show(percent: float, description: str) -> None:
        nonlocal bar
        if bar:
            update_progress_artifact(bar, percent, description)
        else:
            bar = create_progress_artifact(percent, description=description)

    def listen(what: str, done: int, total: int | None) -> None:
        show(100 * done / total if total else 0, f"{what}: {done:,}")

    try:
        with ledger.in_flow_run(flow_run.id), progress.listening(progress.every(_SECONDS_BETWEEN_UPDATES, listen)):
            result = work()
    except HopperError as error:
        result = Outcome(source, step)
        result.fail(str(error))
    outcomes = result if isinstance(result, list) else [result]
    if bar or any(outcome.tallies for outcome in outcomes):
        show(100, label)
    for outcome in outcomes:
        _publish(outcome)
    return outcomes


def _publish(outcome: Outcome) -> None:
    logger = get_run_logger()
    # The run's page shows only an artifact's description, so the counts go there too.
    counts = ", ".join(f"{outcome.total(fate):,} {fate}" for fate in FATES if outcome.total(fate))
    summary = f"{outcome.source} {outcome.step}: {counts or 'nothing new'}"
    logger.info("%s", summary)
    for line in outcome.warnings:
        logger.warning("%s", line)
    for line in outcome.problems:
        logger.error("%s", line)
    table: list[dict[str, Any]] = [
        row | {"reasons": "; ".join(f"{times:,} {reason}" for reason, times in row["reasons"].items())}
        for row in outcome.rows()
    ]
    if table:
        create_table_artifact(table, description=summary)


def _lacks_only_texts(outcome: Outcome) -> bool:
    """Among fifty sites, some link is dead or some PDF a scan every night. Their dead letters alert, once each."""
    return outcome.step == "ingest texts" and (outcome.transient or outcome.total("quarantined") > 0)


def final_state(outcomes: list[Outcome]) -> State[Any]:
    missing = [line for outcome in outcomes if _lacks_only_texts(outcome) for line in outcome.errors]
    errors = [line for outcome in outcomes if not _lacks_only_texts(outcome) for line in outcome.errors]
    refusals = [line for outcome in outcomes for line in outcome.refusals]
    for name, lines in (("Failed", errors and errors + missing), ("Refused", refusals), ("TextsMissing", missing)):
        if lines:
            failure = _RunFailed("\n".join(dict.fromkeys(lines)))
            failure.outcomes = outcomes
            return Failed(name=name, message=str(failure), data=failure)
    pauses = "\n".join(dict.fromkeys(outcome.paused for outcome in outcomes if outcome.paused))
    return Completed(name="QuotaSpent" if pauses else "Completed", message=pauses or None, data=outcomes)
