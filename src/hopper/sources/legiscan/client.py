"""The API: errors that come as HTTP 200, and the shares of a month's queries."""

import calendar
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from hopper.core import clock
from hopper.core.errors import FetchError, QuotaSpent, ServiceDown
from hopper.core.redaction import one_line
from hopper.files.decoding import read_json
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Event, Mark, Missed, Reply, Request, Response, Stamp

SERVICE = "api"
#: The share of the quota that bills and texts leave. Master lists may take half of it; the rest is for datasets.
_RESERVE = 0.1
_REFUSED_IN = "quota refused in"
_QUOTA_SPENT = re.compile(r"maximum query count", re.IGNORECASE)
_OTHER_LIMIT = re.compile(r"exceeded|\blimit\b|too many", re.IGNORECASE)
_BAD_KEY = re.compile(r"(?<!access.)\bkey\b", re.IGNORECASE)
_LONGEST_ERROR = 4096
_FAULTS_IN_AN_OUTAGE = 5
_KEPT_BACK = "What is left of LegiScan's quota is kept for the weekly datasets, until next month."


class _Declined(FetchError):
    """LegiScan answered one request with an error, as for an id that it does not know."""


class _RefusedByVendor(QuotaSpent):
    pass


def error_in(reply: Json) -> str | None:
    if reply.get("status") != "ERROR":
        return None
    return one_line((reply.get("alert") or {}).get("message") or "it gave no reason", 200)


@dataclass
class Client:
    context: Context
    _faults_in_a_row: int = 0

    def ask(self, op: str, **params: str | int) -> tuple[Response, Json]:
        response = self.context.fetch(Request(SERVICE, "", {"op": op, **params}))
        return response, _checked(op, response.json())

    def record(self, op: str, id_: int | str, what: str, done: Mark, declined: Mark) -> Iterator[Event]:
        """One bill or text. `declined` is the mark for one that the vendor does not have."""
        try:
            response, _ = self.ask(op, id=id_)
        except FetchError as error:
            self._faults_in_a_row += 1
            yield Missed.unless_down(what, error)
            if isinstance(error, _Declined):
                yield declined
        else:
            self._faults_in_a_row = 0
            yield Reply(response.document(), (done,))

    @property
    def is_in_outage(self) -> bool:
        """Each failed request costs a query too."""
        return self._faults_in_a_row >= _FAULTS_IN_AN_OUTAGE

    def download(self, op: str, **params: str | int) -> Response:
        # Were a ZIP expected, the HTTP layer would repeat a refused request, and each try costs a query.
        response = self.context.fetch(Request(SERVICE, "", {"op": op, **params}, expect="any", download=True))
        document = response.document()
        if document.first_bytes.startswith(b"PK"):
            return response
        if document.head.startswith("{") and document.size < _LONGEST_ERROR:
            _checked(op, read_json(document))
        raise FetchError(f"{response.url}: the reply is no ZIP. Run it again later.", transient=True)

    @property
    def quota(self) -> float:
        return self.context.entry.services[SERVICE].quotas.get("month", math.inf)

    def check_room_for_a_list(self) -> None:
        if self._used() >= self.quota * (1 - _RESERVE / 2):
            raise QuotaSpent(_KEPT_BACK)

    @property
    def daily_share(self) -> float:
        today = clock.today()
        return self.quota * (1 - _RESERVE) / calendar.monthrange(today.year, today.month)[1]

    def has_room(self, days_ahead: float = 0) -> bool:
        """Whether a bill or text may be fetched. The queries are released day by day, so that they last the month."""
        return self._used() < min(self.daily_share * (clock.today().day + days_ahead), self.quota * (1 - _RESERVE))

    def check_room_for_a_named_bill(self) -> None:
        if self._used() >= self.quota * (1 - _RESERVE):
            raise QuotaSpent(_KEPT_BACK)

    def _used(self) -> int:
        return self.context.stored.quota_used(SERVICE, "month")


def _checked(op: str, reply: Any) -> Json:
    if not isinstance(reply, dict):
        raise FetchError(f"LegiScan's reply to {op} is not the object that it should be. Run it again later.")
    if not (error := error_in(reply)):
        return reply
    if _QUOTA_SPENT.search(error):
        raise _RefusedByVendor(f"LegiScan says that the quota is spent ({error}). Nothing is asked until next month.")
    if _OTHER_LIMIT.search(error):
        raise FetchError(f"LegiScan refused {op} for now ({error}). Run it again later.", transient=True)
    if _BAD_KEY.search(error):
        raise ServiceDown(f"LegiScan refused the key ({error}). Check LEGISCAN_API_KEY.")
    raise _Declined(f"LegiScan refused {op} ({error}). It is asked again on the next run.")


def with_client(step: Callable[[Client], Iterator[Event]]) -> Callable[[Context], Iterator[Event]]:
    """Refused calls count too, so once the vendor has refused one, no step asks again that month."""

    def run(context: Context) -> Iterator[Event]:
        client = Client(context)
        # With the quota in it, so that a larger key takes effect at once.
        month = f"{clock.today():%Y-%m} of {client.quota}"
        if context.stored.stamps(_REFUSED_IN, even_if_full=True).get(_REFUSED_IN) == month:
            raise QuotaSpent(
                "LegiScan has said that this month's quota is spent. "
                "Run it again next month, or for a larger key, raise its quotas in the registry."
            )
        try:
            yield from step(client)
        except _RefusedByVendor:
            yield Stamp(_REFUSED_IN, month)
            raise

    return run
