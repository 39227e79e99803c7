"""An ingest step as a retried task, and its stamped requests as cached ones: a retry resumes, and no page is stale."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextvars import copy_context
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.context import TaskRunContext
from prefect.runtime import deployment, task_run

from hopper.blocks import watermarks
from hopper.core.outcome import Outcome, Tally
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import connect
from hopper.ingest.runner import OnState
from hopper.pipeline import steps as pipeline
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Answer, Fetch, Request, Scope, Step
from hopper.tasks.report import reported
from hopper.tasks.run_replies import RunReplies, key_of
from hopper.tasks.steps import run_name

RETRIES = 2


class _TryAgain(Exception):
    pass


class _Unanswered(Exception):
    """Fails the task, so that a batch with a fault in it is not cached."""

    def __init__(self, answers: list[Answer]) -> None:
        super().__init__(next(str(answer) for answer in answers if isinstance(answer, Exception)))
        self.answers = answers

    def __reduce__(self) -> tuple[type[Exception], tuple[str]]:
        return Exception, (str(self),)


def _cache_key(_: TaskRunContext, parameters: dict[str, Any]) -> str:
    return "fetch-" + key_of(parameters["origin"], parameters["requests"])


@task(name="fetch", cache_key_fn=_cache_key, cache_expiration=timedelta(days=1))
def _fetch(origin: str, requests: list[Request], fetch: Fetch) -> list[Answer]:
    answers = fetch(requests)
    if any(isinstance(answer, Exception) for answer in answers):
        raise _Unanswered(answers)
    return answers


class _Attempts:
    """What the attempts at one step share. It is made in the flow, before the step's task starts."""

    def __init__(
        self, settings: Settings, replies: RunReplies, leave_files_alone: bool = False, on_state: OnState | None = None
    ) -> None:
        self._settings, self._replies = settings, replies
        # What the step starts must belong to the flow. Nested in the step's transaction, a reply would stay in memory
        # until the step ended, and leave the cache if the step failed: the one case that the cache is for.
        self._flow_context = copy_context()
        self._how = leave_files_alone, on_state and partial(self._in_flow, on_state)
        self._staged_before: Counter[Tally] = Counter()
        self._notes: list[str] = []

    def _in_flow(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self._flow_context.copy().run(function, *arguments)

    def _cached(self, origin: str, fetch: Fetch, requests: Sequence[Request]) -> list[Answer]:
        # A download is a file that goes when its step ends, and a private person's name must not reach the disk.
        if any(request.download or request.names_people for request in requests):
            return fetch(requests)
        # Only the vendor's own stamp makes a reply safe to use in a later run.
        if not all(request.stamp for request in requests):
            return self._replies.fetch(origin, fetch, requests)
        try:
            return list(self._in_flow(_fetch, origin, list(requests), fetch))
        except _Unanswered as failure:
            return failure.answers

    def make(self, source: str, step: Step, scope: Scope, now: datetime) -> Outcome:
        settings = self._settings
        origin = repr((source, [service.base_url for service in load_registry(settings)[source].services.values()]))
        self._notes += watermarks.synchronise(settings, source, step.name)
        outcome = pipeline.ingest(
            settings, source, step, scope, lambda fetch: partial(self._cached, origin, fetch), now, *self._how
        )
        self._notes += watermarks.synchronise(settings, source, step.name, only_if_moved=True)
        # Someone at a terminal with no network wants to hear so now, not in ten minutes.
        hopeless = outcome.unanswered and not outcome.total() and not deployment.id
        if outcome.transient and not hopeless and task_run.run_count <= RETRIES:
            self._staged_before.update({t: n for t, n in outcome.tallies.items() if t.fate in ("inserted", "updated")})
            with connect(settings) as db:
                ledger.note_retry(db, outcome.run_id, settings.hopper_retry_delay_seconds)
            raise _TryAgain(outcome.errors[0])
        # What an earlier attempt staged is news of this run, though the last attempt found it unchanged.
        for tally, times in self._staged_before.items():
            outcome.tallies -= Counter({tally._replace(fate="unchanged"): times})
            outcome.tallies[tally] += times
        for note in self._notes:
            outcome.warn(note)
        return outcome


@task(
    cache_policy=NO_CACHE,
    persist_result=False,
    retries=RETRIES,
    retry_condition_fn=lambda _task, _run, state: isinstance(state.data, _TryAgain),
)
def _ingest(source: str, step: Step, scope: Scope, now: datetime, attempts: _Attempts) -> list[Outcome]:
    return reported(source, f"ingest {step.name}", partial(attempts.make, source, step, scope, now))


def run_ingest(
    settings: Settings, replies: RunReplies, source: str, step: Step, scope: Scope, now: datetime, **how: Any
) -> Outcome:
    """Retries the faults that outlast the HTTP layer's own retries, minutes apart."""
    named = _ingest.with_options(
        name=f"ingest {step.name}",
        task_run_name=lambda: run_name(f"{source} ingest {step.name}", scope=scope),
        retry_delay_seconds=settings.hopper_retry_delay_seconds,
    )
    return named(source, step, scope, now, _Attempts(settings, replies, **how))[0]
