"""The flows that keep Hopper running unattended."""

from functools import partial
from typing import Annotated, Any, Literal

from prefect import State, flow, get_run_logger
from prefect.deployments import run_deployment
from prefect.exceptions import ObjectNotFound
from prefect.states import Completed
from pydantic import Field

from hopper.audit import watchdog
from hopper.blocks import alerts, exclusions, lost_runs
from hopper.blocks.credentials import run_settings
from hopper.core.settings import Settings
from hopper.ops import prune as pruning
from hopper.pipeline import steps as pipeline
from hopper.pipeline.polling import feeds as feed_watcher
from hopper.pipeline.polling import plan
from hopper.pipeline.retry import retry_failures
from hopper.sources.catalog import source_named
from hopper.tasks.news import send_news
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="poll")
def poll(tier: Literal["active", "interim", "dormant"] = "active", spread: Annotated[int, Field(ge=1)] = 1) -> None:
    """Starts each source that is due. `spread` shares a source's states among that many runs, and so workers."""
    settings = run_settings()
    exclusions.synchronise(settings)
    for due in plan.runs_to_start(settings, tier, spread):
        takes_states = "states" in source_named(settings, due.source).scopes
        _start(settings, due.source, {"states": list(due.states)} if takes_states else {})
        get_run_logger().info("Started %s for %s.", due.source, ", ".join(due.states))


def _start(settings: Settings, source: str, parameters: dict[str, Any]) -> None:
    start = partial(run_deployment, f"{source}/all", parameters=parameters, timeout=0, as_subflow=False)
    try:
        start()
    except ObjectNotFound:
        # The registry has gained this source since `hopper register`.
        from hopper.flows.registration import deploy

        deploy(settings, source)
        start()


@flow(name="refresh")
def refresh(force: bool = False) -> State[Any]:
    """Brings the views and the search index up to date."""
    return final_state(run_task("refresh", pipeline.refresh, force=force) + send_news())


@flow(name="feeds")
def feeds() -> State[Any]:
    """Reads the feeds that are due, once, and fetches the bills that they name."""
    return final_state(run_task("feeds", feed_watcher.watch_once) + send_news())


@flow(name="retry")
def retry(ids: list[int] | None = None) -> State[Any]:
    """Replays dead letters, all or some. One that fails again fails no run: it alerts once, at its third failure."""
    replayed = run_task("retry", retry_failures, ids=ids or ())
    alerted = run_task("watchdog", watchdog.raise_alerts, post=alerts.post)
    if (state := final_state(alerted)).is_failed():
        return state
    return Completed(name="StillFailing" if any(outcome.errors for outcome in replayed) else "Completed")


@flow(name="watchdog")
def keep_watch() -> State[Any]:
    """Sends the news that is due, alerts on silent sources and stubborn dead letters, and pings the heartbeat URL."""
    lost_runs.end_those_that_never_started()
    outcomes = send_news()
    outcomes += run_task("watchdog", watchdog.raise_alerts, post=alerts.post)
    return final_state(outcomes + run_task("heartbeat", watchdog.ping_heartbeat))


@flow(name="prune")
def prune(days: Annotated[int, Field(ge=0)] = pruning.DEFAULT_DAYS, dry_run: bool = False) -> State[Any]:
    """Removes old raw bodies, ledger rows and cached results."""
    return final_state(run_task("prune", pruning.prune, days=days, dry_run=dry_run))
