"""A watchlist's feeds. Feed readers and calendars cannot sign in, so the list's own token is their key."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from hopper.core import clock
from hopper.queries.calendar_file import MEDIA_TYPE, calendar_file
from hopper.queries.watchlists import hearings, lists, messages, news
from hopper.queries.watchlists.lists import Watchlist
from hopper.web.atom import AtomEntry, atom_feed
from hopper.web.database import Db
from hopper.web.errors import found

router = APIRouter(prefix="/watchlist", include_in_schema=False)
_PRIVATE = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}
_LATEST = 100
#: A calendar drops an entry that leaves its feed.
_PAST_KEPT, _AHEAD = timedelta(days=30), timedelta(days=366)


def _opened(db: Db, token: str = "") -> Watchlist:
    return found(lists.with_token(db, token))


Opened = Annotated[Watchlist, Depends(_opened, scope="function")]


@router.get("/news.atom")
def news_feed(request: Request, db: Db, watchlist: Opened) -> Response:
    site = str(request.base_url).rstrip("/")
    entries = [
        AtomEntry(
            f"urn:hopper:news:{piece['id']}:{piece['seen_at'].timestamp():.0f}",
            messages.heading_of(piece),
            piece["seen_at"],
            site + messages.path_of(piece),
            " · ".join(piece["lines"]),
        )
        for piece in news.news_of(db, watchlist, limit=_LATEST)
    ]
    reply = atom_feed(f"urn:hopper:watchlist:{watchlist.id}", f"Hopper: {watchlist.name}", entries)
    reply.headers.update(_PRIVATE)
    return reply


@router.get("/hearings.ics")
def calendar(request: Request, db: Db, watchlist: Opened) -> Response:
    site, today = str(request.base_url).rstrip("/"), clock.today()
    meetings, notes = hearings.between(db, watchlist, today - _PAST_KEPT, today + _AHEAD)
    body = calendar_file(
        f"Hearings: {watchlist.name}",
        meetings,
        clock.now(),
        notes,
        lambda each: site + messages.meeting_address(each.id),
    )
    return Response(body, headers=_PRIVATE, media_type=MEDIA_TYPE)
