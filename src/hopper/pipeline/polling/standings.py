"""Where each source stands with each jurisdiction: its tier, and its last poll."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from hopper import sql
from hopper.core.settings import Settings
from hopper.db.connection import Connection
from hopper.pipeline.polling.routes import Route, find_routes
from hopper.sourcekit.registry import Tier


@dataclass(frozen=True)
class Standing:
    route: Route
    tier: Tier
    last_poll_at: datetime | None
    #: When the scheduler first found it due since then.
    first_due_at: datetime | None
    #: A feed has asked for a poll, whatever the tier.
    called_for: bool
    #: When the jurisdiction last stopped being active.
    left_active_at: datetime | None

    @property
    def interval(self) -> timedelta:
        return self.route.entry.poll_interval(self.tier)


def load_standings(db: Connection, settings: Settings) -> list[Standing]:
    """Best source first."""
    stored = {(source, code): rest for source, code, *rest in db.execute(sql.statements("polling")["standings"])}
    return [
        Standing(route, *stored[key])
        for route in find_routes(db, settings)
        if (key := (route.source, route.jurisdiction)) in stored
    ]
