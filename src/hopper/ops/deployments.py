"""Every deployment. Those of a source follow from its declaration. Run as a module, this prints `prefect.yaml`."""

from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from hopper.sourcekit.steps import LONG_STEPS, Source
from hopper.sources.catalog import BUILT_IN

Deployment = dict[str, Any]
POOLS = {"cpu": "Ingest, promote and upkeep.", "gpu": "Scoring. Join it from a machine that has a GPU."}
_HEADER = """\
# Written by `python -m hopper.ops.deployments > prefect.yaml`. The pools `cpu` and `gpu` may be process or Docker
# pools: the image and its settings belong to the pool, so the same file serves both.
name: hopper
pull: []
deployments:
"""
#: A scheduled run that finds the last one still going has nothing to add.
_ALONE = {"concurrency_limit": {"limit": 1, "collision_strategy": "CANCEL_NEW"}}
_DEVICES = {"device_requests": [{"Driver": "nvidia", "Count": -1, "Capabilities": [["gpu"]]}]}
#: A process pool ignores the device request.
_GPU = {"tags": ["gpu"], "work_pool": {"name": "gpu", "job_variables": {"container_create_kwargs": _DEVICES}}}


def _deployment(name: str, flow: str, **more: Any) -> Deployment:
    return {"name": name, "entrypoint": f"hopper.flows.{flow}", "work_pool": {"name": "cpu"}} | more


def _scheduled(name: str, flow: str, *schedules: dict[str, Any], **more: Any) -> Deployment:
    return _deployment(name, flow, **more, **_ALONE, schedules=list(schedules))


def _at(slug: str, cron: str, timezone: str = "America/New_York", **parameters: Any) -> dict[str, Any]:
    return {"slug": slug, "cron": cron, "timezone": timezone} | ({"parameters": parameters} if parameters else {})


_TIERS = {"active": "7 * * * *", "interim": "37 6 * * *", "dormant": "37 8 * * 1"}
GENERAL = (
    _deployment("all", "promote:promote"),
    _deployment("refresh", "upkeep:refresh"),
    _deployment("photos", "photos:photos", **_ALONE),
    _deployment("analyze-reuse", "reuse:analyze_reuse", **_ALONE),
    _deployment("build", "build:build", **_ALONE),
    _deployment("analyze-actions", "actions:analyze_actions", **_ALONE),
    _deployment("feeds", "upkeep:feeds", **_ALONE),
    # Only a person starts any of these four.
    _deployment("score-bills", "score:score_bills", **_GPU),
    _deployment("repair-selectors", "repair:repair_selectors", **_GPU),
    _deployment("extract-documents", "repair:extract_documents", **_GPU),
    _deployment("score-legislators", "score_legislators:score_legislators"),
    _scheduled("pipeline", "pipeline:whole_pipeline", _at("nightly", "20 3 * * *", everything=True)),
    _scheduled("poll", "upkeep:poll", *(_at(tier, cron, tier=tier) for tier, cron in _TIERS.items())),
    _scheduled("retry", "upkeep:retry", _at("six-hourly", "47 */6 * * *", "UTC")),
    _scheduled("watchdog", "upkeep:keep_watch", _at("hourly", "57 * * * *", "UTC")),
    _scheduled("prune", "upkeep:prune", _at("nightly", "50 1 * * *")),
)


def of_source(source: Source) -> Iterator[Deployment]:
    flow, tags = f"sources:source_{source.name}", [source.name]
    if source.daily:
        yield _scheduled("all", flow, _at("daily", source.daily, "UTC"), tags=tags)
    else:
        yield _deployment("all", flow, tags=tags)
    stages = [stage for stage in source.fetched_stages if stage != "money"]
    for name in (*stages, *(step.name for step in source.steps if step.has_button)):
        yield _deployment(f"ingest-{name}", flow, tags=tags, parameters={"step": name, "promote": False})
    for step in source.steps:
        if step.name in LONG_STEPS:
            yield _deployment(step.name, flow, tags=tags, parameters={"step": step.name})
    for stage in source.fetched_stages:
        parameters = {"source": source.name, "stage": stage}
        yield _deployment(f"{source.name}-{stage}", "promote:promote", tags=tags, parameters=parameters)


def project_file(sources: Iterable[Source], general: Iterable[Deployment] = GENERAL) -> str:
    """With a line for each deployment."""
    deployments = [*(deployment for source in sources for deployment in of_source(source)), *general]
    lines = (yaml.safe_dump(each, default_flow_style=True, sort_keys=False, width=10_000) for each in deployments)
    return _HEADER + "".join(f"- {line}" for line in lines)


if __name__ == "__main__":
    print(project_file(BUILT_IN.values()), end="")
