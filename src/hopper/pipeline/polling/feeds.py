"""The watcher. A feed item is only a hint: its bill is fetched from a source, and polling stays the backstop."""

from collections import defaultdict
from collections.abc import Callable
from time import sleep
from typing import NoReturn

from hopper.core.errors import HopperError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import dead_letters
from hopper.db.connection import Connection, connect, holding_lock
from hopper.ingest.runner import describe_scope
from hopper.pipeline import steps as pipeline
from hopper.pipeline.polling import feed_queue
from hopper.pipeline.polling.feed_queue import Batch
from hopper.pipeline.polling.feed_reader import FeedReader
from hopper.pipeline.polling.routes import Route, find_routes, quota_left
from hopper.pipeline.polling.tiers import stored_tiers, update_tiers
from hopper.promote.job import PromoteOptions
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Scope

_SECONDS_BETWEEN_ROUNDS = 5
_SECONDS_AFTER_A_FAULT = 15
_QUOTA_KEPT_FOR_POLLING = 0.5


def watch(
    settings: Settings,
    report: Callable[[list[Outcome]], None],
    complain: Callable[[str], None],
    *afterwards: Callable[[Settings], list[Outcome]],
) -> NoReturn:
    """Runs until it is interrupted. A fault stops none of a round's other work, and is complained of once."""
    last_faults: list[str] = []
    while True:
        faults = []
        for work in (watch_once, *afterwards):
            try:
                if outcomes := work(settings):
                    report(outcomes)
            except Exception as error:
                faults.append(str(error) if isinstance(error, HopperError) else f"{type(error).__name__}: {error}")
        for fault in dict.fromkeys(faults):
            if fault not in last_faults:
                complain(fault)
        last_faults = faults
        sleep(_SECONDS_AFTER_A_FAULT if faults else _SECONDS_BETWEEN_ROUNDS)


def watch_once(settings: Settings, at_once: bool = False) -> list[Outcome]:
    """Reads the feeds that are due, then fetches and promotes the bills that wait. `at_once` skips all waits."""
    with connect(settings) as db, holding_lock(db, "watch"):
        best = {route.jurisdiction: route for route in reversed(find_routes(db, settings)) if route.serves_feeds}
        if best.keys() - stored_tiers(db).keys():
            update_tiers(db, settings)
        tiers = stored_tiers(db)
        # Without a source to fetch its bills from, a feed is not worth its publisher's time.
        readers = [
            FeedReader(db, settings, source, entry, name)
            for source, entry in load_registry(settings).items()
            for name, feed in entry.feeds.items()
            if feed.jurisdiction in best
        ]
        due = [reader for reader in readers if at_once or reader.is_due(tiers[reader.feed.jurisdiction])]
        outcomes = [outcome for reader in due if (outcome := reader.read())]
        if batches := [batch for batch in feed_queue.due(db, at_once) if batch.jurisdiction in best]:
            outcomes += _load(db, settings, batches, best)
            update_tiers(db, settings)
    return outcomes


def _load(db: Connection, settings: Settings, batches: list[Batch], best: dict[str, Route]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    asked: dict[str, set[str]] = defaultdict(set)
    fetched = []
    unavailable = set()
    for batch in batches:
        route = best[batch.jurisdiction]
        if route.source in unavailable:
            feed_queue.postpone(db, batch, failed=False)
            continue
        steps = _fetch(db, settings, route, batch)
        outcomes += steps
        if all(step.status == "ok" for step in steps):
            fetched.append(batch)
        else:
            feed_queue.postpone(db, batch, failed=any(step.status == "failed" for step in steps))
        if any(step.paused or step.transient for step in steps):
            unavailable.add(route.source)
        if any(step.total() for step in steps):
            asked[route.source].add(batch.jurisdiction)

    for source, states in asked.items():
        outcomes += pipeline.promote(settings, PromoteOptions((source,), tuple(sorted(states))))
    # Only now, so that a watcher which is stopped before it has promoted starts these again.
    for batch in fetched:
        feed_queue.done(db, batch)
    return [*outcomes, pipeline.refresh(settings)] if asked else outcomes


def _fetch(db: Connection, settings: Settings, route: Route, batch: Batch) -> list[Outcome]:
    if quota_left(db, settings, route.source, route.entry) <= _QUOTA_KEPT_FOR_POLLING:
        waiting = f"What is left of {route.source}'s quota is kept for polling. The bills that feeds named will wait."
        return [Outcome(route.source, "watch", paused=waiting)]
    scope = Scope(states=(batch.jurisdiction,), congress=batch.congress, bills=tuple(batch.bills))
    steps = pipeline.steps_to_run(settings, route.source, "bills")
    outcomes = [pipeline.ingest(settings, route.source, step, scope) for step in steps]
    for outcome in outcomes:
        # A bill that its vendor has yet to see is routine, and must not alert. The queue still holds it.
        if outcome.errors and not outcome.transient and batch.may_be_ahead_of_vendor:
            dead_letters.resolve_fetches(db, route.source, outcome.step, describe_scope(scope))
    return outcomes
