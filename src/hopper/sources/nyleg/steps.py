"""The steps: a session is listed once, and from then on the update feed says which details to fetch."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from hopper.core.errors import BadInput, FetchError, QuotaSpent, UsageError
from hopper.records import BillKey
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Count, Json
from hopper.sourcekit.handover import first_year
from hopper.sourcekit.steps import Checkpoint, Context, Due, Event, Fetched, Gone, Mark, Missed, Progress, Reply, Stamp
from hopper.sources.nyleg import client
from hopper.sources.nyleg.bills import is_blank, latest_day
from hopper.sources.nyleg.client import NEW_YORK, Received
from hopper.sources.nyleg.conventions import FIRST_SESSION, NY, bill_key, key_of, session_of
from hopper.sources.nyleg.roster import NewMembers, list_members

#: The vendor's advice: a change can take this long to show in the feed.
_FEED_LAG = timedelta(minutes=2)
_FIRST_LISTED = "first-listed/"
_DETAILS_AT_A_TIME = 50
_WITH_SESSION = re.compile(r"(.+)-(\d{4})")


def _current_session(context: Context) -> int:
    return session_of(context.now.astimezone(NEW_YORK).year)


def _sessions(context: Context) -> list[int]:
    """Those in scope, newest first."""
    if year := context.scope.session_year:
        if year < FIRST_SESSION:
            raise UsageError(f"Open Legislation begins with {FIRST_SESSION}. Choose a later --session-year.")
        return [session_of(year)]
    current = _current_session(context)
    oldest = max(FIRST_SESSION, min(current, session_of(first_year(context))))
    return list(range(current, oldest - 1, -2))


def _horizon(context: Context) -> datetime:
    """The time up to which the feed is complete."""
    return (context.now - _FEED_LAG).replace(microsecond=0)


def _as_cursor(moment: datetime) -> str:
    return moment.astimezone(NEW_YORK).isoformat()


def members(context: Context) -> Iterator[Event]:
    """Members have no update feed, but a session's take only one request."""
    events = (event for session in _sessions(context) for event in list_members(context, session))
    return _not_all_empty(context, "members", events)


def _not_all_empty(context: Context, what: str, events: Iterator[Event]) -> Iterator[Event]:
    """A session that is not yet published is empty, but the one before it is not."""
    is_empty = True
    for event in events:
        is_empty = is_empty and not isinstance(event, Reply | Missed)
        yield event
    if is_empty:
        years = " or ".join(map(str, _sessions(context)))
        raise FetchError(f"Open Legislation lists no {what} of {years}. Check the year, or run it again later.")


def lists(context: Context) -> Iterator[Event]:
    """Reads each session that has not yet been read to its end."""
    if context.scope.bills or context.scope.since:
        return
    unread = [session for session in _sessions(context) if not context.stored.cursor(str(session))]
    events = _list_sessions(context, unread)
    yield from _not_all_empty(context, "bills", events) if unread == _sessions(context) else events


def _list_sessions(context: Context, sessions: list[int]) -> Iterator[Event]:
    new_members = NewMembers(context)
    for session in sessions:
        try:
            yield from _list_session(context, session, new_members)
        except FetchError as error:
            yield Missed(f"the bills of {session}", error, scope=str(session))


def _list_session(context: Context, session: int, new_members: NewMembers) -> Iterator[Event]:
    stored, scope, began = context.stored, str(session), _as_cursor(_horizon(context))
    # The feed starts from before the first attempt, since details may be fetched after one that broke off.
    if not stored.stamps(_FIRST_LISTED + scope):
        yield Stamp(_FIRST_LISTED + scope, began)
    unlisted = stored.staged_keys("bill", NY, scope)
    listing = client.listing(context, client.bill_list(session))
    for response, entries in listing.pages():
        yield from new_members.read(session, response, entries)
        on_page = list(_details_of(entries))
        unlisted -= {due.bill.identifier for due in on_page}
        # Staging makes the detail of a changed entry due by itself.
        yield Reply(response.document(), tuple(on_page) if context.scope.full else (), scope)
    # A session that is not yet published is empty, and is asked for again on the next run.
    if listing.total:
        # Only its own reply can show that a bill has been deleted.
        yield from (Due(BillKey(NY, scope, identifier)) for identifier in sorted(unlisted))
        yield Count("bill", NY, scope, listing.total)
        yield Checkpoint(scope, began)


def _details_of(entries: list[Json]) -> Iterator[Due]:
    for entry in entries:
        # A malformed entry is quarantined when its page is staged.
        with suppress(*MALFORMED):
            day = latest_day(entry)
            yield Due(key_of(entry), day.toordinal() if day else 0)


def updates(context: Context) -> Iterator[Event]:
    """Marks every bill that changed as due, whatever its session: the feed has one cursor for them all."""
    if context.scope.bills or not (start := context.scope.since or _feed_start(context)):
        return
    end, reached = _horizon(context), start
    if start < end:
        # Above any bill of a list, whose priority is the day of its latest action.
        priority = context.now.toordinal() + 1
        for response, changes in client.listing(context, client.update_feed(start, end)).pages():
            # An empty feed may be the vendor's slip, and a longer stretch takes no more requests.
            reached = end
            for change in changes:
                try:
                    yield Due(key_of(change["id"]), priority)
                except MALFORMED as error:
                    # It will be no better next time, so it must not hold the cursor.
                    yield Missed(response.url, error, scope=response.url)
    yield Checkpoint(NY, _as_cursor(min(reached, end)))


def _feed_start(context: Context) -> datetime | None:
    """None before any session is listed, and with --full, which lists again and leaves this cursor alone."""
    if cursor := context.cursor_time(NY):
        return cursor
    return min(map(datetime.fromisoformat, context.stored.stamps(_FIRST_LISTED).values()), default=None)


def details(context: Context) -> Iterator[Event]:
    """One request for each bill that is due brings its sponsors, its votes and the text of every version."""
    queue = [_typed_bill(context, typed) for typed in context.scope.bills] or context.stored.due()
    new_members = NewMembers(context)
    while queue:
        yield Progress(len(queue))
        batch, queue = queue[:_DETAILS_AT_A_TIME], queue[_DETAILS_AT_A_TIME:]
        received, missed = _fetch_details(context, batch)
        if not received and queue:
            # An outage, unless the far end of the queue answers: bills that always fail gather at its head.
            received, _ = _fetch_details(context, [queue.pop()])
            if not received:
                yield missed[0]
                return
        for bill, detail in received.items():
            yield from new_members.read(int(bill.session), detail.response, detail.body)
            yield Reply(detail.response.document(), _marks_for(context, bill, detail))
        yield from missed


def _typed_bill(context: Context, typed: str) -> BillKey:
    """`S1234`, `S 1234B` or `S1234-2021`."""
    dated = _WITH_SESSION.fullmatch(typed.strip())
    number, year = dated.groups() if dated else (typed, _sessions(context)[0])
    try:
        return bill_key(year, normalise_identifier(NY, str(number)))
    except BadInput:
        raise UsageError(f"--bill: {typed!r} is not a New York bill number. Use S1234 or A100-2021.") from None


def _fetch_details(context: Context, bills: list[BillKey]) -> tuple[dict[BillKey, Received], list[Missed]]:
    received, missed = {}, []
    for bill, answer in zip(bills, context.fetch_all([client.bill_detail(bill) for bill in bills]), strict=True):
        try:
            received[bill] = client.receive(answer, may_be_gone=True)
        except (FetchError, QuotaSpent) as error:
            missed.append(Missed(str(bill), error))
    return received, missed


def _marks_for(context: Context, bill: BillKey, detail: Received) -> tuple[Mark, ...]:
    if detail.is_gone:
        return Gone(bill), Fetched(bill)
    with suppress(*MALFORMED):
        # A blank bill stays due, and so is asked for on every run until its session is over.
        if is_blank(detail.body["result"]) and int(bill.session) >= _current_session(context):
            return ()
    return (Fetched(bill),)
