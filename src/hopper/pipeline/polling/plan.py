"""The scheduler: what to poll now, and what has been polled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.settings import Settings, load_settings
from hopper.db import exclusions, ledger
from hopper.db.connection import Connection, connect, lock_until_commit, rows, value
from hopper.pipeline.polling.calendar import TIERS, is_due
from hopper.pipeline.polling.routes import in_scope, quota_left
from hopper.pipeline.polling.standings import Standing, load_standings
from hopper.pipeline.polling.tiers import update_tiers
from hopper.sourcekit.registry import Tier
from hopper.sourcekit.steps import LONG_STEPS

_SQL = sql.statements("polling")
#: The share of a quota that a tier must leave, where its source also serves a busier tier.
_LEFT_FOR_BUSIER_TIERS: dict[Tier, float] = {"interim": 0.25, "dormant": 0.5}


@dataclass(frozen=True)
class Poll:
    source: str
    #: The most urgent first.
    states: tuple[str, ...]


def overview(db: Connection, settings: Settings) -> list[dict[str, Any]]:
    """Each jurisdiction's tier and polls, as last worked out. `next_poll_at` is None where no source is ready."""
    if not value(db, "SELECT EXISTS (SELECT FROM jurisdiction_tiers)"):
        update_tiers(db, settings)
    return rows(db, _SQL["overview"], {"now": clock.now()})


def due_polls(db: Connection, settings: Settings, tier: Tier) -> list[Poll]:
    """What to run, in order, when that tier's schedule fires."""
    from hopper.sources.catalog import load_sources

    exclusions.follow_environment(db, settings, load_sources(settings))
    # Tiers move with the date too, and a dormant legislature has no promote to move them.
    update_tiers(db, settings)
    # Neither the watcher's fetch of a few bills nor a long step, which can take days, is a reason to miss a poll.
    busy = {
        run["source"]
        for run in ledger.running(db)
        if run["step"].startswith("ingest")
        and run["step"].split()[-1] not in LONG_STEPS
        and "bills=" not in run["scope"]
    }
    ready = [standing for standing in load_standings(db, settings) if standing.route.ready]
    polls = []
    for source, group in groupby(ready, key=lambda standing: standing.route.source):
        standings = list(group)
        due = sorted((standing for standing in standings if _is_due(standing, tier)), key=_urgency)
        _note_first_due(db, source, due)
        left = quota_left(db, settings, source, standings[0].route.entry)
        busiest = min((standing.tier for standing in standings), key=TIERS.index)
        states = tuple(
            standing.route.jurisdiction
            for standing in due
            if left > (0 if standing.tier == busiest else _LEFT_FOR_BUSIER_TIERS[standing.tier])
        )
        if states and source not in busy:
            polls.append(Poll(source, states))
    return polls


def runs_to_start(settings: Settings, tier: Tier, spread: int) -> Iterator[Poll]:
    """The due polls, each with its states shared among that many runs."""
    with connect(settings) as db:
        due = due_polls(db, settings, tier)
    for poll in due:
        yield from (Poll(poll.source, poll.states[start::spread]) for start in range(min(spread, len(poll.states))))


def _is_due(standing: Standing, tick: Tier) -> bool:
    return standing.called_for or is_due(standing.tier, standing.interval, standing.last_poll_at, tick, clock.now())


def _urgency(standing: Standing) -> tuple[int, float]:
    return TIERS.index(standing.tier), (standing.last_poll_at or clock.EPOCH).timestamp()


def _note_first_due(db: Connection, source: str, due: Sequence[Standing]) -> None:
    """So that a source which never once succeeds is late too."""
    db.execute(
        "UPDATE source_polls SET first_due_at = %s WHERE source = %s AND jurisdiction = ANY(%s) "
        "AND first_due_at IS NULL",
        [clock.now(), source, [standing.route.jurisdiction for standing in due]],
    )


def record_poll(db: Connection, source: str, states: Sequence[str], confirms: bool = True) -> None:
    """Call when a source's bill steps have read all that was new. No states means its default scope."""
    from hopper.ingest.session_readings import note_poll
    from hopper.promote.confirmations import confirm_sessions
    from hopper.sourcekit.handover import HANDOVER

    polled = list(states or in_scope(load_settings(), source))
    with db.transaction():
        lock_until_commit(db, "tiers")
        db.execute(_SQL["record_poll"], {"source": source, "states": polled, "now": clock.now()})
    if not confirms:
        return
    note_poll(db, source, polled, (clock.now() - HANDOVER).year)
    with db.transaction():
        lock_until_commit(db, "promote")
        confirm_sessions(db)
