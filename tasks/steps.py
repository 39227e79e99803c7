"""The pipeline's steps as tasks. None is cached: each one's work is what it writes."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import partial

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.runtime import deployment, task_run

from hopper.blocks import watermarks
from hopper.core.outcome import Outcome, Tally
from hopper.core.settings import Settings
from hopper.pipeline import steps as pipeline
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Scope, Step
from hopper.tasks.fetch import as_task
from hopper.tasks.report import reported

RETRIES = 2


class _TryAgain(Exception):
    pass


def run_task(source: str, step: str, work: Callable[[], Outcome | list[Outcome]]) -> list[Outcome]:
    # The work is not an argument, so that neither it nor the settings are stored with the task run.
    @task(name=step, cache_policy=NO_CACHE, persist_result=False)
    def run() -> list[Outcome]:
        return reported(source, step, work)

    return run()


def ingest(settings: Settings, source: str, step: Step, scope: Scope, now: datetime) -> Outcome:
    """Retries the faults that outlast the HTTP layer's own retries, minutes apart."""
    addresses = [service.base_url for service in load_registry(settings)[source].services.values()]
    cached = partial(as_task, origin=repr((source, addresses)))
    staged_before: Counter[Tally] = Counter()
    notes: list[str] = []

    def attempt() -> Outcome:
        notes.extend(watermarks.synchronise(settings, source, step.name))
        outcome = pipeline.ingest(settings, source, step, scope, cached, now)
        notes.extend(watermarks.synchronise(settings, source, step.name))
        # Someone at a terminal with no network wants to hear so now, not in ten minutes.
        hopeless = outcome.unanswered and not outcome.total() and not deployment.id
        if outcome.transient and not hopeless and task_run.run_count <= RETRIES:
            staged_before.update({t: n for t, n in outcome.tallies.items() if t.fate in ("inserted", "updated")})
            raise _TryAgain(outcome.errors[0])
        _credit(outcome, staged_before)
        for note in notes:
            outcome.warn(note)
        return outcome

    @task(
        name=f"ingest {step.name}",
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=RETRIES,
        retry_delay_seconds=settings.hopper_retry_delay_seconds,
        retry_condition_fn=lambda _task, _run, state: isinstance(state.data, _TryAgain),
    )
    def run() -> list[Outcome]:
        return reported(source, f"ingest {step.name}", attempt)

    return run()[0]


def _credit(outcome: Outcome, staged_before: Counter[Tally]) -> None:
    """What an earlier attempt staged is news of this run, though the last attempt found it unchanged."""
    for tally, times in staged_before.items():
        outcome.tallies -= Counter({tally._replace(fate="unchanged"): times})
        outcome.tallies[tally] += times
