"""Which Congresses, bills and stretch of time a run is about. Each Congress has its own cursors."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta

from hopper.core.errors import BadInput, FetchError, UsageError
from hopper.core.jurisdictions import FEDERAL, congress_of, first_year_of
from hopper.files.decoding import iso_stamp
from hopper.records import BillKey
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED
from hopper.sourcekit.handover import HANDOVER
from hopper.sourcekit.steps import Checkpoint, Context, Event, Missed
from hopper.sources.federal.bills import bill_key

# Lists trail the records by minutes, and neither vendor says whether a window includes its bounds.
OVERLAP = timedelta(hours=1)


def convened(congress: int) -> datetime:
    return datetime(first_year_of(congress), 1, 3, tzinfo=UTC)


def sitting_congress(now: datetime) -> int:
    congress = congress_of(now.year)
    return congress if now >= convened(congress) else congress - 1


def is_new(congress: int, now: datetime) -> bool:
    return now < convened(congress) + HANDOVER


def congresses(context: Context, earliest: int = 1) -> list[int]:
    """Newest first. `earliest` is the first that the vendor holds."""
    scope, sitting = context.scope, sitting_congress(context.now)
    if asked := scope.congress or (scope.session_year and congress_of(scope.session_year)):
        return [asked] if asked >= earliest else []
    oldest = sitting - 1 if is_new(sitting, context.now) else sitting
    if year := context.settings.hopper_since_year:
        oldest = min(oldest, congress_of(year))
    return list(range(sitting, max(oldest, earliest) - 1, -1))


def asked_bills(context: Context) -> list[BillKey]:
    """Numbers start again in each Congress, so `--bill` means the newest one in scope."""
    bills = []
    for typed in context.scope.bills:
        try:
            type_, number = normalise_identifier(FEDERAL, typed).split()
            bills.append(bill_key(congresses(context)[0], type_, number))
        except (BadInput, ValueError):
            raise UsageError(f"--bill: {typed!r} is not a federal bill. Write it like HR3076 or SRES12.") from None
    return bills


def for_each(congresses: list[int], read: Callable[[int], Iterator[Event]]) -> Iterator[Event]:
    """A fault in one Congress holds its cursor, and no other's."""
    for congress in congresses:
        try:
            yield from read(congress)
        except (FetchError, *MALFORMED) as error:
            yield missed(f"Congress {congress}", error, congress)


def missed(what: str, error: Exception, congress: int | None = None) -> Missed:
    return Missed.unless_down(what, error, str(congress) if congress else None)


def utc_text(time: datetime) -> str:
    """The only form that both APIs are known to accept."""
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def checkpoint(congress: int, time: datetime) -> Checkpoint:
    return Checkpoint(str(congress), utc_text(time))


def window_checkpoint(congress: int, start: datetime, end: datetime, has_changes: bool) -> Checkpoint:
    """An empty list may be the vendor's slip, so its stretch is asked for again. That takes no more requests."""
    return checkpoint(congress, end if has_changes else min(start + OVERLAP, end))


def published_at(stamp: object) -> datetime | None:
    """One entry without a readable time must not stop its list."""
    try:
        return iso_stamp(str(stamp or "").strip())
    except BadInput:
        return None


def cursor_of(context: Context, congress: int, step: str | None = None) -> datetime | None:
    return context.cursor_time(str(congress), step)
