"""The pipeline's steps as tasks. None is cached: each one's work is what it writes."""

from dataclasses import is_dataclass
from typing import Any

from prefect import task
from prefect.cache_policies import NO_CACHE

from hopper.blocks.credentials import run_settings
from hopper.core.outcome import Outcome
from hopper.core.redaction import one_line
from hopper.pipeline.sequences import P, Work
from hopper.tasks.report import reported


def run_name(name: str, **inputs: Any) -> str:
    """Prefect stores no task's inputs, so those that are set go into the name of its run."""
    shown: dict[str, Any] = {}
    for key, value in inputs.items():
        shown |= vars(value) if is_dataclass(value) else {key: value}
    words = (
        f"{key}={','.join(map(str, value)) if isinstance(value, list | tuple) else value}"
        for key, value in shown.items()
        if value and not callable(value)
    )
    return one_line(" ".join([name, *words]), 200)


@task(cache_policy=NO_CACHE, persist_result=False)
def _step(name: str, work: Work[...], given: tuple[Any, ...], inputs: dict[str, Any]) -> list[Outcome]:
    return reported("all", name, lambda: work(run_settings(), *given, **inputs))


def run_task(name: str, work: Work[P], *given: P.args, **inputs: P.kwargs) -> list[Outcome]:
    return _step.with_options(name=name, task_run_name=lambda: run_name(name, **inputs))(name, work, given, inputs)
