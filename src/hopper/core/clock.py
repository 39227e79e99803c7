"""The one clock. `HOPPER_TODAY` moves it to another date, to replay the past or rehearse a new session."""

import os
from datetime import UTC, date, datetime, tzinfo

from hopper.core.errors import UsageError

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def now() -> datetime:
    real = datetime.now(UTC)
    if not (fixed := os.environ.get("HOPPER_TODAY")):
        return real
    try:
        return datetime.combine(date.fromisoformat(fixed), real.timetz())
    except ValueError:
        raise UsageError(f"HOPPER_TODAY is {fixed!r}, which is no date. Use YYYY-MM-DD.") from None


def today() -> date:
    return now().date()


def today_in(zone: tzinfo) -> date:
    return today() if os.environ.get("HOPPER_TODAY") else now().astimezone(zone).date()


def midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=UTC)


def end_of(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, 23, 59, 59, tzinfo=UTC)
