"""Which source is polled for which jurisdiction, and how much of its quota is left."""

from dataclasses import dataclass

from hopper.core.jurisdictions import FEDERAL
from hopper.core.settings import Settings
from hopper.db import exclusions
from hopper.db.connection import Connection
from hopper.ingest.limits import quota_used
from hopper.sourcekit.registry import Entry, load_registry


@dataclass(frozen=True)
class Route:
    source: str
    jurisdiction: str
    entry: Entry
    #: False while the source lacks the key that its bills need.
    ready: bool
    #: Whether it can now fetch a bill that a feed has named.
    serves_feeds: bool


def in_scope(settings: Settings, source: str) -> tuple[str, ...]:
    """What a run of the source reads by default: Congress, or those of its states that are in `HOPPER_STATES`."""
    # The sources' code is imported late, here and below, because `hopper status` must start quickly.
    from hopper.sources.catalog import source_named

    covered = source_named(settings, source).jurisdictions
    wanted = (FEDERAL, *(settings.hopper_states or covered))
    return tuple(code for code in covered if code in wanted)


def find_routes(db: Connection, settings: Settings) -> list[Route]:
    """Best source first. A state on a source's exclusion list is not worth its requests."""
    from hopper.pipeline.steps import steps_to_run
    from hopper.sources.catalog import load_sources

    registry, excluded = load_registry(settings), exclusions.load(db)
    routes = []
    # Money does not follow the session calendar, and has a daily schedule of its own.
    polled = (name for name, source in load_sources(settings).items() if "bills" in source.stages)
    for source in sorted(polled, key=lambda name: registry[name].priority):
        entry = registry[source]
        steps = steps_to_run(settings, source, "bills")
        ready = [step for step in steps if not step.needs or entry.has_key(step.needs, settings)]
        serves_feeds = any(step.fetches_named_bills for step in ready)
        wanted = (code for code in in_scope(settings, source) if code not in excluded.get(source, ()))
        routes += [Route(source, code, entry, bool(ready), serves_feeds) for code in wanted]
    return routes


def quota_left(db: Connection, settings: Settings, source: str, entry: Entry) -> float:
    """The unspent share of the source's tightest quota, from 0 to 1."""
    shares = [
        1 - quota_used(db, f"{source}.{name}", period) / allowed if allowed else 0
        for name, service in entry.services.items()
        if entry.has_key(name, settings)
        for period, allowed in service.quotas.items()
    ]
    return min(shares, default=1)
