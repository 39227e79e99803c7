"""A source's `fetch` as a cached task, so that a retry resumes and a poll never sees a stale page."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.context import TaskRunContext
from prefect.transactions import Transaction

from hopper.sourcekit.steps import Answer, Fetch, Request


class _Unanswered(Exception):
    """Fails the task, so that a batch with a fault in it is not cached."""

    def __init__(self, answers: list[Answer]) -> None:
        super().__init__(next(str(answer) for answer in answers if isinstance(answer, Exception)))
        self.answers = answers

    def __reduce__(self) -> tuple[type[Exception], tuple[str]]:
        return Exception, (str(self),)


def cache_key(context: TaskRunContext, parameters: dict[str, Any]) -> str:
    """Only the vendor's own stamp makes a reply safe to use in a later run."""
    requests = parameters["requests"]
    run = None if all(request.stamp for request in requests) else context.task_run.flow_run_id
    return "fetch-" + hashlib.sha256(repr((parameters["origin"], run, requests)).encode()).hexdigest()


def as_task(fetch: Fetch, origin: str) -> Fetch:
    """`origin` tells one source, at one set of addresses, from another."""

    def attempt(origin: str, requests: list[Request]) -> list[Answer]:
        answers = fetch(requests)
        if any(isinstance(answer, Exception) for answer in answers):
            raise _Unanswered(answers)
        return answers

    cached = task(name="fetch", cache_key_fn=cache_key, cache_expiration=timedelta(days=1))(attempt)
    # A download is a file that goes when its step ends, and a private person's name must not reach the disk.
    uncached = task(name="download", cache_policy=NO_CACHE, persist_result=False)(attempt)

    def fetch_all(requests: Sequence[Request]) -> list[Answer]:
        # Inside its step's transaction a reply would stay in memory until the step ended, and be
        # dropped from the cache if the step failed: the one case that the cache is for.
        outer = Transaction.__var__.set(None)  # type: ignore[arg-type]
        try:
            fleeting = any(request.download or request.names_people for request in requests)
            return (uncached if fleeting else cached)(origin, list(requests))
        except _Unanswered as failure:
            return failure.answers
        finally:
            Transaction.__var__.reset(outer)

    return fetch_all
