"""Dates as legislatures print them."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache

from dateutil import parser

from hopper.core.errors import BadInput

#: ASP.NET's `/Date(1547596800000)/`, and bare seconds or milliseconds since 1970.
_SINCE_1970 = re.compile(r"(?:/Date\()?(\d{10})(?:\d{3})?(?:[+-]\d{4})?(?:\)/)?")
_UNLIKE_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))


@lru_cache(maxsize=4096)
def printed_date(text: str) -> date:
    """Month before day. Raises `BadInput` unless the text gives all of year, month and day."""
    if seconds := _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(int(seconds[1]), UTC).date()
    try:
        one, other = (parser.parse(text, default=default, ignoretz=True).date() for default in _UNLIKE_DEFAULTS)
    except (ValueError, OverflowError):
        raise BadInput(f"{text[:60]!r} is not a date") from None
    if one != other:
        raise BadInput(f"{text[:60]!r} is not a whole date")
    return one
