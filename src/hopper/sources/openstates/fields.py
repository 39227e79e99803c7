"""The values that every route spells alike: jurisdictions, chambers, dates and people's ids."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, STATES, postal_code
from hopper.files.blanks import keyword
from hopper.files.decoding import iso_date
from hopper.legislatures import legislature
from hopper.records import Chamber

NOT_COVERED = "not from a state legislature"
_STATE_ID = re.compile(r"ocd-jurisdiction/country:us/(?:state|district|territory):(\w\w)/government")
CHAMBERS: dict[str, Chamber] = {"upper": "upper", "lower": "lower", "legislature": "legislature"}
_YEAR_OR_MONTH = re.compile(r"\d{4}(-\d\d)?")
#: In UTC.
_EARLIEST_LOCAL_MIDNIGHT, _END_OF_NIGHT = time(4), time(10)


@lru_cache(maxsize=256)
def state_of(jurisdiction: str) -> str | None:
    """The postal code, from an id or a name. None for Congress, cities and the smaller territories."""
    if jurisdiction.startswith("ocd-jurisdiction/"):
        code = match[1] if (match := _STATE_ID.fullmatch(jurisdiction)) else FEDERAL
    elif not (code := postal_code(jurisdiction)):
        raise BadInput(f"{jurisdiction!r} is not a jurisdiction")
    return code if code in STATES else None


def chamber_of(classification: str | None) -> Chamber | None:
    return CHAMBERS.get(keyword(classification))


@lru_cache(maxsize=4096)
def day_of(text: str | None, state: str = "") -> date | None:
    """The legislature's own day. A bare year or month, which the vendor allows, is no day.

    Many scrapers write a day as a local midnight in UTC, and not always their own state's: Alabama's
    is New York's. So no time zone is applied to a whole hour, and only one before any such midnight is the evening
    before. Any other time was read from a clock, and is taken to the capitol of the `state`. A vote names no state, and
    Ohio's have been moved to UTC twice, so one in the night belongs to the sitting of the day before.
    """
    if not text or _YEAR_OR_MONTH.fullmatch(text):
        return None
    day = iso_date(text)
    if day and text.endswith(("+00:00", "Z")):
        moment = datetime.fromisoformat(text).astimezone(UTC)
        is_from_a_clock = bool(moment.minute or moment.second)
        if is_from_a_clock and state:
            return moment.astimezone(ZoneInfo(legislature(state).time_zone)).date()
        if time.min < moment.time() < (_END_OF_NIGHT if is_from_a_clock else _EARLIEST_LOCAL_MIDNIGHT):
            return day - timedelta(days=1)
    return day


def person_key(person_id: str | None) -> str | None:
    return f"openstates:{person_id}" if person_id and person_id.startswith("ocd-person/") else None


def one_spaced(text: str | None) -> str:
    return " ".join((text or "").split())


def listed(fields: dict[str, Any], name: str) -> list[Any]:
    """A list that may be null or left out."""
    value = fields.get(name) or []
    if not isinstance(value, list):
        raise BadInput(f"the field {name!r} is not a list")
    return value


def without_row_ids(fields: dict[str, Any], is_row: bool = False) -> dict[str, Any]:
    """The vendor makes a whole child list anew, with new ids, when one row changes.

    `id` cannot simply be called volatile, because the ids of the bill and of the people named do last.
    """
    kept = fields.copy()
    if is_row:
        kept.pop("id", None)
    for name, child in fields.items():
        if type(child) is list and child and type(child[0]) is dict:
            kept[name] = [without_row_ids(row, True) if type(row) is dict else row for row in child]
    return kept
