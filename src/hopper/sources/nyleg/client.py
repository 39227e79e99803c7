"""Open Legislation's routes, its paging and its clock. It only fetches."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from hopper.core.errors import BadInput, FetchError
from hopper.records import BillKey
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Answer, Context, Request, Response
from hopper.sources.nyleg.conventions import key_of, listed, print_number
from hopper.sources.nyleg.replies import NO_SUCH_BILL, error_in

API = "api"
NEW_YORK = ZoneInfo("America/New_York")
PAGE_SIZE = 1000
PASSES = 3
_NOT_FOUND = 404
_TRY_AGAIN = "Run it again later; it goes on from where it stopped."


def _request(path: str, **params: str) -> Request:
    return Request(API, path, params, allow=(_NOT_FOUND,))


def member_list(session: int) -> Request:
    return _request(f"members/{session}", full="true")


def bill_list(session: int) -> Request:
    return _request(f"bills/{session}")


def bill_detail(bill: BillKey) -> Request:
    return _request(f"bills/{bill.session}/{print_number(bill)}")


def update_feed(start: datetime, end: datetime) -> Request:
    """The feed knows only New York's wall clock: an offset would be dropped, not converted."""
    first, last = start.astimezone(NEW_YORK), end.astimezone(NEW_YORK)
    if first.replace(fold=0).utcoffset() != first.replace(fold=1).utcoffset():
        # In the hour that November repeats, a later change can bear an earlier time.
        first -= timedelta(hours=1)
    return _request(f"bills/updates/{first:%Y-%m-%dT%H:%M:%S}/{last:%Y-%m-%dT%H:%M:%S}", type="processed")


class Received(NamedTuple):
    response: Response
    body: Json

    @property
    def is_gone(self) -> bool:
        return self.response.status == _NOT_FOUND


def receive(answer: Answer, may_be_gone: bool = False) -> Received:
    """Raises the answer's fault. No 404 means that a bill is gone but one that says so in JSON."""
    if isinstance(answer, Exception):
        raise answer
    try:
        body = answer.json()
    except BadInput:
        body = None
    if not isinstance(body, dict):
        raise FetchError(
            f"{answer.url}: HTTP {answer.status} with no reply from the API, as during an outage. {_TRY_AGAIN}",
            answer.status,
            transient=True,
        )
    is_gone = may_be_gone and (answer.status, body.get("errorCode")) == (_NOT_FOUND, NO_SUCH_BILL)
    if not is_gone and (error_in(body) or answer.status == _NOT_FOUND):
        raise FetchError(f"{answer.url}: {error_in(body) or 'HTTP 404'}. {_TRY_AGAIN}", answer.status)
    return Received(answer, body)


@dataclass
class Listing:
    """A list, page by page. Rows shift between pages, so it is read again until it adds up to its total."""

    context: Context
    request: Request
    total: int = 0
    _seen: set[object] = field(default_factory=set)

    def pages(self) -> Iterator[tuple[Response, list[Any]]]:
        """Each page that has rows not seen before, with those rows."""
        for attempt in range(PASSES):
            yield from self._one_pass(self.request.attempt + attempt)
            if len(self._seen) >= self.total:
                return
        raise FetchError(
            f"Open Legislation counts {self.total:,} rows in {self.request.url}, but gave {len(self._seen):,} "
            f"in {PASSES} passes. {_TRY_AGAIN}",
            transient=True,
        )

    def _one_pass(self, attempt: int) -> Iterator[tuple[Response, list[Any]]]:
        in_this_pass: set[object] = set()
        # Offsets count from 1.
        offset = 1
        while offset == 1 or offset <= self.total:
            params = {**self.request.params, "limit": PAGE_SIZE, "offset": offset}
            [answer] = self.context.fetch_all([replace(self.request, params=params, attempt=attempt)])
            response, body = receive(answer)
            items = listed(body, "result")
            # The highest counts: a row that vanishes in mid-walk makes the next page skip another.
            self.total = max(int(body["total"]), self.total if offset > 1 or not items else 0)
            rows = {_identity(item, offset + place): item for place, item in enumerate(items)}
            if rows.keys() <= in_this_pass:
                return
            in_this_pass |= rows.keys()
            if new := [item for identity, item in rows.items() if identity not in self._seen]:
                self._seen |= rows.keys()
                yield response, new
            offset += len(items)


def _identity(row: Any, position: int) -> object:
    try:
        return ("member", int(row["memberId"])) if "memberId" in row else key_of(row.get("id", row))
    except MALFORMED:
        # It is quarantined when its page is staged, and must not make the list look short.
        return position
