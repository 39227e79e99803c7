"""The `details` step: each due bill from the Congress.gov API, with all the pages of its lists."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hopper.core.errors import BadInput, FetchError, QuotaSpent, ServiceDown
from hopper.records import BillKey
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Answer, Context, Event, Fetched, Gone, Progress, Reply, Request, Response
from hopper.sources.federal.api_bills import WHOLE_BILL
from hopper.sources.federal.bills import type_and_number
from hopper.sources.federal.congress_api import PAGE_SIZE, count_of, has_more, page_request, request
from hopper.sources.federal.scope import missed

#: The lists that Hopper uses: each one's field in the bill and in its own reply, and its route.
_ROUTES = {
    "actions": "actions",
    "cosponsors": "cosponsors",
    "summaries": "summaries",
    "subjects": "subjects",
    "relatedBills": "relatedbills",
    "textVersions": "text",
}
#: Only these are known to have exactly as many rows as they count.
_COUNTED = ("actions", "cosponsors")
_LARGEST_BATCH = 32


@dataclass
class _Assembly:
    """One bill, as its replies come in."""

    bill: BillKey
    #: The pages still to fetch, as a list's name and an offset. The bill itself has no name.
    wanted: list[tuple[str, int]] = field(default_factory=lambda: [("", 0)])
    #: Stays None for a bill that the vendor has deleted.
    detail: Response | None = None
    fields: Json = field(default_factory=dict)
    lists: dict[str, list[Json]] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    error: Exception | None = None

    def request(self, name: str, offset: int) -> Request:
        path = "bill/{}/{}/{}".format(self.bill.session, *type_and_number(self.bill))
        return page_request(f"{path}/{_ROUTES[name]}", offset) if name else request(path, allow=(404,))

    def take(self, name: str, offset: int, answer: Answer) -> None:
        self.wanted.remove((name, offset))
        if isinstance(answer, Exception):
            self.error = answer
            return
        try:
            if name:
                self._take_page(name, offset, answer.json())
            else:
                self._take_detail(answer)
        except (FetchError, *MALFORMED) as error:
            self.error = error

    def _take_detail(self, response: Response) -> None:
        if response.status == 404:
            if not _is_vendors_own(response):
                raise FetchError(f"{response.url}: HTTP 404, but not from the API. Check the registry's base_url.", 404)
            return
        self.detail, self.fields = response, response.json()["bill"]
        self.counts = {name: count_of(self.fields.get(name) or {}) for name in _ROUTES}
        self.wanted = [(name, 0) for name, count in self.counts.items() if count]

    def _take_page(self, name: str, offset: int, page: Json) -> None:
        rows = (page[name].get("legislativeSubjects") or []) if name == "subjects" else page[name]
        held = self.lists.setdefault(name, [])
        # A law's text rides along on every page. Equal actions are real, and are all kept.
        held += [row for row in rows if name == "actions" or row not in held]
        if has_more(page, offset):
            self.wanted.append((name, offset + PAGE_SIZE))
        elif name in _COUNTED and len(held) < self.counts[name]:
            raise BadInput(f"Congress.gov counts {self.counts[name]:,} {name}, but lists {len(held):,}")


def _is_vendors_own(response: Response) -> bool:
    """A proxy, the gateway and a wrong base URL answer 404 too, and must retire no bill."""
    try:
        body = response.json()
        return isinstance(body["error"], str) and "request" in body
    except MALFORMED:
        return False


def read_details(context: Context) -> Iterator[Event]:
    due = context.stored.due()
    yield Progress(len(due))
    # A quota that ends inside a batch wastes its half-read bills, so small ones go first.
    start, size = 0, 1
    while batch := due[start : start + size]:
        yield from _read_batch(context, batch)
        start, size = start + size, min(2 * size, _LARGEST_BATCH)


def _read_batch(context: Context, bills: list[BillKey]) -> Iterator[Event]:
    assemblies = [_Assembly(bill) for bill in bills]
    while asked := [(one, *page) for one in assemblies if not one.error for page in one.wanted]:
        answers = context.fetch_all([one.request(name, offset) for one, name, offset in asked])
        for (one, name, offset), answer in zip(asked, answers, strict=True):
            one.take(name, offset, answer)
    # An error that ends the step comes last, so that every whole bill is kept.
    for one in sorted(assemblies, key=lambda one: isinstance(one.error, QuotaSpent | ServiceDown)):
        if one.error:
            yield missed(str(one.bill), one.error)
        elif one.detail:
            whole = {WHOLE_BILL: one.fields | {name: one.lists.get(name, []) for name in _ROUTES}}
            yield Reply.joined(one.detail.url, whole, one.detail.fetched_at, Fetched(one.bill))
        else:
            yield from (Gone(one.bill), Fetched(one.bill))
            if context.scope.bills:
                yield missed(str(one.bill), FetchError(f"Congress.gov has no bill {one.bill}. Check --bill."))
