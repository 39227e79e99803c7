"""How far the staged scraper output vouches for a session, so that the API need not be asked for the same."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Self

from hopper.core import clock
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import SourceState
from hopper.sources.openstates.fields import day_of
from hopper.sources.openstates.scraper_output import BILL, ROLL_CALL

#: A busy session has always gained a few bills since its last scrape.
_NEARLY_ALL = 0.98


def _is_scraped(action: Json) -> bool:
    """Only a scraper names a chamber by a pseudo id."""
    return str(action.get("organization_id")).startswith("~")


@dataclass(frozen=True)
class Scrape:
    #: When each bill was last scraped, the newest first.
    dates: list[datetime]
    #: The start of that day. A broken scraper goes on giving old data under new stamps.
    latest_action: datetime

    @classmethod
    def of(cls, stored: SourceState, state: str, session: str, now: datetime) -> Self | None:
        """None also for a scrape without votes, since the API may have them."""
        if not stored.read_dates(state, session, ROLL_CALL):
            return None
        histories = (actions for _, actions in stored.bill_fields(state, session, "actions"))
        days = {day_of(action.get("date")) for actions in histories for action in actions if _is_scraped(action)}
        latest = max((day for day in days if day and day <= now.date()), default=None)
        return cls(stored.read_dates(state, session, BILL), clock.midnight(latest)) if latest else None

    def complete_until(self, bills: int) -> datetime | None:
        """None where it was cut short of the bills that the vendor counts."""
        needed = ceil(bills * _NEARLY_ALL)
        return min(self.dates[needed - 1], self.latest_action) if 0 < needed <= len(self.dates) else None
