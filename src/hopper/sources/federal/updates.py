"""The `congress-updates` step: the bills that Congress.gov changed in a closed window become due."""

from collections.abc import Generator, Iterator
from datetime import datetime, timedelta
from functools import partial

from hopper.core import clock
from hopper.core.errors import BadInput, FetchError
from hopper.core.jurisdictions import FEDERAL
from hopper.files.decoding import iso_date
from hopper.sourcekit.formats import MALFORMED, Count, Json
from hopper.sourcekit.steps import Context, Due, Event, Reply
from hopper.sources.federal import sitemaps
from hopper.sources.federal.bills import TYPES, key_of
from hopper.sources.federal.bulk_folder import FIRST_CONGRESS
from hopper.sources.federal.congress_api import count_of, pages
from hopper.sources.federal.scope import (
    OVERLAP,
    asked_bills,
    congresses,
    cursor_of,
    for_each,
    utc_text,
    window_checkpoint,
)

# BILLSTATUS is rebuilt from the API every four hours, and daily for an ended Congress.
_BILLSTATUS_LAG = timedelta(days=1)
_SECOND = timedelta(seconds=1)


def read_updates(context: Context) -> Iterator[Event]:
    if context.scope.bills:
        yield from map(Due, asked_bills(context))
    else:
        yield from for_each(congresses(context), partial(_read_congress, context))


def _read_congress(context: Context, congress: int) -> Iterator[Event]:
    start = _window_start(context, congress)
    if start >= context.now:
        return
    total = yield from _read_window(context, congress, start, context.now)
    if start == clock.EPOCH:
        yield Count("bill", FEDERAL, str(congress), total)
    yield window_checkpoint(congress, start, context.now, bool(total))


def _window_start(context: Context, congress: int) -> datetime:
    if context.scope.since:
        return context.scope.since
    if cursor := cursor_of(context, congress):
        return cursor - OVERLAP
    if backfilled := cursor_of(context, congress, sitemaps.STEP):
        return backfilled - _BILLSTATUS_LAG
    if context.scope.full or congress < FIRST_CONGRESS:
        return clock.EPOCH
    raise FetchError(
        f"Congress {congress} has not been read from BILLSTATUS, and through the API it takes days of quota. "
        f"Run `hopper ingest federal {sitemaps.STEP}` first, or pass --since or --full."
    )


def _read_window(context: Context, congress: int, start: datetime, end: datetime) -> Generator[Event, None, int]:
    """Offset walks repeat and skip rows, so one that comes back short is read again in smaller pieces."""
    listed, total = yield from _walk(context, congress, f"bill/{congress}", start, end)
    if listed >= total:
        return total
    if end - start > 2 * _SECOND:
        middle = start + (end - start) // _SECOND // 2 * _SECOND
        # The halves share a second, in case the bounds are exclusive.
        yield from _read_window(context, congress, start, middle + _SECOND)
        yield from _read_window(context, congress, middle, end)
        return total
    for type_ in TYPES:
        listed, of_type = yield from _walk(context, congress, f"bill/{congress}/{type_}", start, end)
        if listed < of_type:
            raise BadInput(f"Congress.gov counts {of_type:,} bills changed at {utc_text(end)}, but lists {listed:,}")
    return total


def _walk(
    context: Context, congress: int, path: str, start: datetime, end: datetime
) -> Generator[Event, None, tuple[int, int]]:
    """Returns how many distinct bills were listed, and how many the vendor counted."""
    seen: set[tuple[str, str]] = set()
    total = 0
    # The vendor's `updateDate+asc` means a space. A plus would be sent as %2B, which turns sorting off.
    window = {"fromDateTime": utc_text(start), "toDateTime": utc_text(end), "sort": "updateDate asc"}
    for response, page in pages(context, path, **window):
        # A bill that changes during the walk lowers the count, and shifts another out of sight.
        total = max(total, count_of(page["pagination"]))
        seen |= {(entry.get("type"), entry.get("number")) for entry in page["bills"]}
        # An entry does not show a new cosponsor or text, so each is due whether or not it has changed.
        yield from filter(None, map(_due, page["bills"]))
        if page["bills"]:
            yield Reply(response.document(), scope=str(congress))
    return len(seen), total


def _due(entry: Json) -> Due | None:
    """Bills that moved lately go ahead of those that were only stamped anew."""
    try:
        moved = iso_date((entry.get("latestAction") or {}).get("actionDate"))
        return Due(key_of(entry), moved.toordinal() if moved else 0)
    except MALFORMED:
        return None  # Staging its page quarantines it.
