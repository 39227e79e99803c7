"""The `rosters` step: the files of unitedstates/congress-legislators. It needs no key."""

from collections.abc import Iterator

from hopper.core.errors import FetchError
from hopper.core.jurisdictions import FEDERAL
from hopper.sourcekit.steps import Context, Event, Progress, Reply, Request, Response, Stamp
from hopper.sources.federal.scope import missed

_FILES = (
    "legislators-current.json",
    "legislators-historical.json",
    "legislators-social-media.json",
    "committees-current.json",
    "committee-membership-current.json",
)
#: The CSV has no term dates, but it links the sponsors who have left.
_STAND_INS = {"legislators-historical.json": "legislators-historical.csv"}
_STAMPS = "rosters/"
_NOT_MODIFIED = 304


def read_rosters(context: Context) -> Iterator[Event]:
    if context.scope.bills and context.stored.staged_keys("member", FEDERAL):
        return
    etags = context.stored.stamps(_STAMPS)
    yield Progress(len(_FILES))
    for name in _FILES:
        try:
            response = _fetch(context, name, etags.get(_STAMPS + name))
        except FetchError as error:
            yield missed(name, error)
            continue
        if response.status != _NOT_MODIFIED:
            yield Reply(response.document(), (Stamp(_STAMPS + name, response.headers.get("etag", "")),))


def _fetch(context: Context, name: str, etag: str | None) -> Response:
    headers = {"If-None-Match": etag} if etag else {}
    allow = (_NOT_MODIFIED, 404) if name in _STAND_INS else (_NOT_MODIFIED,)
    response = context.fetch(Request("legislators", name, headers=headers, allow=allow))
    if response.status != 404:
        return response
    return context.fetch(Request("legislators", _STAND_INS[name], expect="any", headers=headers, allow=allow[:1]))
