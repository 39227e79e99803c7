"""A hearing that is set, moved or called off, in words."""

from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from hopper.legislatures import legislature
from hopper.queries import labels

_CHANGES = {"scheduled": "set", "unlisted": "no longer listed", "removed": "no longer lists this bill"}


def line_of(meeting: dict[str, Any], jurisdiction: str) -> str:
    """From the detail of a `meetings` event, on the capitol's clock."""
    zone = ZoneInfo(legislature(jurisdiction).time_zone)
    what = "Floor calendar" if meeting["kind"] == "floor" else "Hearing"
    now, was = _placed(meeting, zone), _placed(meeting.get("was") or meeting, zone)
    line = f"{what} {_CHANGES.get(meeting['change'], meeting['change'])}: {meeting['name']}, {now}"
    return line if was == now else f"{line} (was: {was})"


def _placed(meeting: dict[str, Any], zone: ZoneInfo) -> str:
    starts_at = meeting["starts_at"] and datetime.fromisoformat(meeting["starts_at"]).astimezone(zone)
    day = date.fromisoformat(meeting["meeting_date"])
    return ", ".join(filter(None, (labels.day(day), labels.clock_time(starts_at), meeting["location"])))
