"""How old a record is. The vendor stamps none, and Sunday's archive may be older than Monday's reply."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from hopper.core import clock
from hopper.files.decoding import iso_stamp
from hopper.files.documents import Document

#: The hint that holds a downloaded archive's `dataset_date`.
BUILT = "built"
_SUNDAY = 6
#: Packers that drop the time write 1970 or 1980.
_FIRST_DATASET_YEAR = 2009


class Dated(NamedTuple):
    """The fields of `Raw` that date a record."""

    stamp: datetime | None = None
    inner_date: datetime | None = None
    copied_at: datetime | None = None


def build_time(document: Document) -> datetime | None:
    """The vendor dates the files of an archive on the hour, on a Sunday. Any other time is that of a copy."""
    time = document.modified_at
    if time and has_own_time(document) and time.weekday() == _SUNDAY and time.timestamp() % 3600 == 0:
        return time
    return iso_stamp(document.hints.get(BUILT))


def dataset_dated(tables: list[Document], days: Iterable[object]) -> Dated:
    """A record is joined from several tables, so an edit to any of them makes a newer copy."""
    built = max(filter(None, map(build_time, tables)), default=None)
    saved = max(filter(None, (table.modified_at for table in tables)), default=None)
    if tables[0].fetched_at or (built and (saved or built) <= built):
        return Dated(built, latest_past(days))
    return Dated(None, built or latest_past(days), saved)


def has_own_time(document: Document) -> bool:
    return bool(document.fetched_at or (document.modified_at and document.modified_at.year >= _FIRST_DATASET_YEAR))


def latest_past(days: Iterable[object]) -> datetime | None:
    """Prefiled bills are dated on the session's first day, which may be months ahead."""
    tomorrow = (clock.today() + timedelta(days=1)).isoformat()
    for day in sorted({day for day in days if isinstance(day, str) and day < tomorrow}, reverse=True):
        try:
            return clock.midnight(date.fromisoformat(day))
        except ValueError:
            continue
    return None
