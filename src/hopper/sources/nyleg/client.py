"""Open Legislation's routes, its paging and its clock. It only fetches."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from hopper.core.errors import BadInput, FetchError
from hopper.records import BillKey
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.paging import CountedList, Page
from hopper.sourcekit.steps import Answer, Context, Request, Response
from hopper.sources.nyleg.conventions import key_of, listed, print_number
from hopper.sources.nyleg.replies import NO_SUCH_BILL, error_in

API = "api"
NEW_YORK = ZoneInfo("America/New_York")
PAGE_SIZE = 1000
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


def listing(context: Context, request: Request) -> CountedList:
    def read_page(offset: int, attempt: int) -> Page:
        # Its offsets count from 1.
        params = {**request.params, "limit": PAGE_SIZE, "offset": offset + 1}
        response, body = receive(context.fetch(replace(request, params=params, attempt=request.attempt + attempt)))
        rows = [(_identity(row, place), row) for place, row in enumerate(listed(body, "result"), offset)]
        return Page(rows, int(body["total"]), response)

    return CountedList("Open Legislation", f"in {request.url}", read_page)


def _identity(row: Any, position: int) -> object:
    try:
        return ("member", int(row["memberId"])) if "memberId" in row else key_of(row.get("id", row))
    except MALFORMED:
        # It is quarantined when its page is staged, and must not make the list look short.
        return position
