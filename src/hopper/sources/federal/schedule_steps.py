"""The steps that read the chambers' schedules."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import partial

import msgspec

from hopper.core import clock
from hopper.core.errors import BadInput, FetchError, UsageError
from hopper.core.settings import Settings
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Context, Event, Missed, Progress, Reply, Request, Stamp, Step
from hopper.sources.federal.congress_api import count_of, pages, request
from hopper.sources.federal.schedules import UNLISTED, capitol_time, senate_meetings, senate_start
from hopper.sources.federal.scope import (
    OVERLAP,
    congresses,
    cursor_of,
    for_each,
    missed,
    sitting_congress,
    utc_text,
    window_checkpoint,
)

SETTING = "FEDERAL_MEETINGS"
_SENATE_FEED = "general/committee_schedules/hearings.xml"
#: Holds the meetings of the feed as it was last read.
_LAST_FEED = "senate schedule"
_EVENTS = "meeting/"
#: Each meeting costs a request, so a first run reads those changed lately, which include all that are coming.
_FIRST_WINDOW = timedelta(days=60)
_AT_A_TIME = 16


def _read_senate(context: Context) -> Iterator[Event]:
    """The feed has no archive, and no known mark for a cancellation: a meeting just leaves it."""
    if context.scope.bills or sitting_congress(context.now) not in congresses(context):
        return
    try:
        response = context.fetch(Request("senate", _SENATE_FEED, expect="xml"))
    except FetchError as error:
        if error.status not in (401, 403):
            raise
        refusal = (
            f"The Senate's site refuses this network (HTTP {error.status}). Set {SETTING}=congress to stop asking."
        )
        yield Missed("the Senate's schedule", FetchError(refusal, error.status))
        return
    yield Reply(response.document())
    # Staging it has reported the fault.
    with suppress(*MALFORMED):
        if not (rows := senate_meetings(response.document())):
            return
        listed = {row["identifier"]: row for row in rows if row.get("identifier")}
        last = context.stored.stamps(_LAST_FEED, even_if_full=True).get(_LAST_FEED, "{}")
        stamp = Stamp(_LAST_FEED, msgspec.json.encode(listed).decode())
        left = (row for id_, row in msgspec.json.decode(last).items() if id_ not in listed)
        if gone := [row | {"unlisted": True} for row in left if _is_ahead(row, context.now)]:
            yield Reply.joined(
                f"{response.url}#unlisted-at-{utc_text(context.now)}", {UNLISTED: gone}, response.fetched_at, stamp
            )
        elif stamp.stamp != last:
            yield stamp


def _is_ahead(row: Json, now: datetime) -> bool:
    with suppress(*MALFORMED):
        day, start = senate_start(row)
        return datetime.combine(day, start or time.min) > capitol_time(now).replace(tzinfo=None)
    return False


def _read_events(context: Context) -> Iterator[Event]:
    if not context.scope.bills:
        yield from for_each(congresses(context), partial(_read_congress, context))


def _read_congress(context: Context, congress: int) -> Iterator[Event]:
    scope, cursor = context.scope, cursor_of(context, congress)
    is_whole = scope.full or scope.congress or scope.session_year
    start = scope.since or (cursor and cursor - OVERLAP) or (clock.EPOCH if is_whole else context.now - _FIRST_WINDOW)
    if start >= context.now:
        return
    window = {"fromDateTime": utc_text(start), "toDateTime": utc_text(context.now)}
    listed: dict[int, Json] = {}
    total = 0
    for _, page in pages(context, f"committee-meeting/{congress}", **window):
        total = max(total, count_of(page["pagination"]))
        listed |= {int(entry["eventId"]): entry for entry in page["committeeMeetings"]}
    held = context.stored.stamps(_EVENTS)
    stamps = {id_: Stamp(f"{_EVENTS}{id_}", str(entry.get("updateDate"))) for id_, entry in listed.items()}
    due = sorted((id_ for id_, stamp in stamps.items() if held.get(stamp.key) != stamp.stamp), reverse=True)
    yield Progress(len(due))
    for first in range(0, len(due), _AT_A_TIME):
        batch = due[first : first + _AT_A_TIME]
        paths = [f"committee-meeting/{congress}/{str(listed[id_]['chamber']).lower()}/{id_}" for id_ in batch]
        for id_, answer in zip(batch, context.fetch_all(list(map(request, paths))), strict=True):
            if isinstance(answer, Exception):
                yield missed(f"meeting {id_}", answer, congress)
            else:
                yield Reply(answer.document(), (stamps[id_],), str(congress))
    if len(listed) < total:
        raise BadInput(f"Congress.gov counts {total:,} meetings, but lists {len(listed):,}")
    yield window_checkpoint(congress, start, context.now, bool(total))


def _is_wanted(schedule: str, settings: Settings) -> bool:
    named = (settings.variable(SETTING) or schedule).lower()
    if named not in ("senate", "congress", "off"):
        raise UsageError(f"{SETTING} is {named!r}. Set it to senate, congress or off, or leave it unset for both.")
    return named == schedule


_step = partial(Step, stage="bills", confirms_sessions=False)
STEPS = (
    _step("senate-meetings", _read_senate, by_default=partial(_is_wanted, "senate")),
    _step("congress-meetings", _read_events, needs="congress", by_default=partial(_is_wanted, "congress")),
)
