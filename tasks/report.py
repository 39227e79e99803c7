"""Shows a run's progress and counts in the Prefect UI, and turns its outcomes into its final state."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from prefect import Flow, State, get_run_logger
from prefect.artifacts import create_progress_artifact, create_table_artifact, update_progress_artifact
from prefect.states import Completed, Failed

from hopper.core import progress
from hopper.core.errors import HopperError
from hopper.core.outcome import FATES, Outcome
from hopper.core.redaction import one_line

_SECONDS_BETWEEN_UPDATES = 5
_gatherers: ContextVar[tuple[list[Outcome], ...]] = ContextVar("gatherers", default=())


@contextmanager
def gathering() -> Iterator[list[Outcome]]:
    """The outcomes of every task run inside, subflows included. A failed flow has no result to carry them."""
    outcomes: list[Outcome] = []
    token = _gatherers.set((*_gatherers.get(), outcomes))
    try:
        yield outcomes
    finally:
        _gatherers.reset(token)


def run_flow(flow: Flow[..., Any], **parameters: Any) -> None:
    """Its outcomes reach whoever is gathering, and its failure stops nobody. A crash is an outcome too."""
    with gathering() as outcomes:
        state = flow(**parameters, return_state=True)
    if not state.is_completed() and state.message != final_state(outcomes).message:
        crash = Outcome("all", flow.name)
        crash.fail(f"{flow.name}: {one_line(state.message)} See `hopper status`, then run it again.")
        _gather(crash)


def reported(source: str, step: str, work: Callable[[], Outcome | list[Outcome]]) -> list[Outcome]:
    """Does a task's work under a progress artifact, and publishes what came of it."""
    label = f"{source} {step}".removeprefix("all ")
    artifact: UUID = create_progress_artifact(0, description=label)  # type: ignore[assignment]

    def show(what: str, done: int, total: int | None) -> None:
        update_progress_artifact(artifact, 100 * done / total if total else 0, f"{what}: {done:,}")

    try:
        with progress.listening(progress.every(_SECONDS_BETWEEN_UPDATES, show)):
            result = work()
    except HopperError as error:
        result = Outcome(source, step)
        result.fail(str(error))
    update_progress_artifact(artifact, 100, label)
    outcomes = result if isinstance(result, list) else [result]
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
    create_table_artifact(table, description=summary)
    _gather(outcome)


def _gather(outcome: Outcome) -> None:
    for outcomes in _gatherers.get():
        outcomes.append(outcome)


def _lacks_only_texts(outcome: Outcome) -> bool:
    """Among fifty sites, some link is dead or some PDF a scan every night. Their dead letters alert, once each."""
    return outcome.step == "ingest texts" and (outcome.transient or outcome.total("quarantined") > 0)


def final_state(outcomes: list[Outcome]) -> State[Any]:
    missing = [line for outcome in outcomes if _lacks_only_texts(outcome) for line in outcome.errors]
    if errors := [line for outcome in outcomes if not _lacks_only_texts(outcome) for line in outcome.errors]:
        return Failed(message="\n".join(dict.fromkeys(errors + missing)))
    if refusals := [line for outcome in outcomes for line in outcome.refusals]:
        return Failed(name="Refused", message="\n".join(dict.fromkeys(refusals)))
    if missing:
        return Failed(name="TextsMissing", message="\n".join(dict.fromkeys(missing)))
    if pauses := [outcome.paused for outcome in outcomes if outcome.paused]:
        return Completed(name="QuotaSpent", message="\n".join(dict.fromkeys(pauses)))
    return Completed()
