"""The `billstatus` step: GovInfo's bulk zips, then the files that its sitemaps show as changed. It needs no key."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from hopper.core import clock
from hopper.core.errors import FetchError, UsageError
from hopper.core.jurisdictions import FEDERAL
from hopper.files.decoding import iso_stamp
from hopper.sourcekit.formats import MALFORMED, Count
from hopper.sourcekit.steps import Context, Event, Reply, Stamp
from hopper.sources.federal.bills import TYPES, type_and_number
from hopper.sources.federal.bulk_folder import FIRST_CONGRESS, Folder
from hopper.sources.federal.scope import (
    asked_bills,
    checkpoint,
    congresses,
    convened,
    cursor_of,
    for_each,
    is_new,
    missed,
)

STEP = "billstatus"
# A stale sitemap looks like a quiet week. Only the zip can tell them apart.
_TRUST_SITEMAPS_FOR = timedelta(days=7)


def read_billstatus(context: Context) -> Iterator[Event]:
    if not (wanted := congresses(context, FIRST_CONGRESS)):
        if not context.has_key("congress"):
            raise UsageError(
                f"BILLSTATUS starts with Congress {FIRST_CONGRESS}. {context.entry.missing_key('congress')}"
            )
    elif context.scope.bills:
        yield from _read_asked_bills(context)
    else:
        yield from for_each(wanted, partial(_read_congress, context))


def _read_asked_bills(context: Context) -> Iterator[Event]:
    for bill in asked_bills(context):
        type_, number = type_and_number(bill)
        try:
            yield Reply(context.fetch(Folder(context, int(bill.session), type_).file(number)).document())
        except FetchError as error:
            # The API has a new bill hours before GovInfo does.
            if not (error.status == 404 and context.has_key("congress")):
                yield missed(str(bill), error)


def _read_congress(context: Context, congress: int) -> Iterator[Event]:
    """The cursor is the time of the newest publication seen. The other steps start their windows from it."""
    again_from = context.scope.since or _rewound_to(context, congress)
    totals, newest = [], clock.EPOCH
    for type_ in TYPES:
        folder = Folder(context, congress, type_)
        try:
            listed = folder.sitemap()
            overdue = not folder.zip_read_at or context.now - folder.zip_read_at > _TRUST_SITEMAPS_FOR
            wanted = folder.changed(listed, again_from)
            if since := context.scope.since:
                wanted, overdue = {number: time for number, time in wanted.items() if time >= since}, False
            yield from folder.read(wanted, with_zip=overdue or not listed)
        except (FetchError, *MALFORMED) as error:
            yield missed(f"BILLSTATUS {congress} {type_}", error, congress)
        else:
            totals.append(len(listed or folder.staged))
            newest = max([newest, *folder.staged.values()])
    if len(totals) < len(TYPES):
        return
    if not sum(totals) and not is_new(congress, context.now):
        raise FetchError(f"GovInfo has no BILLSTATUS file of Congress {congress}. Check the registry's base_url.")
    yield Count("bill", FEDERAL, str(congress), sum(totals))
    reached = checkpoint(congress, min(newest if sum(totals) else convened(congress), context.now))
    yield reached
    # The runner holds a checkpoint back after a miss, so ask where the cursor really stands.
    if context.scope.full or context.stored.cursor(reached.scope) == reached.cursor:
        yield Stamp(_left_at(congress), reached.cursor)


def _left_at(congress: int) -> str:
    return f"{STEP}/{congress}/cursor"


def _rewound_to(context: Context, congress: int) -> datetime | None:
    """The stamps decide what is fetched, unless someone has moved the cursor back or deleted it."""
    left_at = iso_stamp(context.stored.stamps(_left_at(congress)).get(_left_at(congress)))
    cursor = cursor_of(context, congress) or clock.EPOCH
    return cursor if left_at and cursor < left_at else None
