"""Reads one session's changes from API v3, or from its CSV zip where that saves requests."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from hopper.core.errors import BadInput, FetchError
from hopper.files.decoding import iso_stamp
from hopper.sourcekit.formats import MALFORMED, Count, Json
from hopper.sourcekit.steps import Checkpoint, Context, Event, Missed, Reply, Request, Stamp
from hopper.sources.openstates.api_fields import check_fields
from hopper.sources.openstates.staged_scrape import Scrape

PER_PAGE = 20
_INCLUDES = (
    "sponsorships", "abstracts", "other_titles", "other_identifiers", "actions", "sources", "documents", "versions",
    "votes", "related_bills",
)  # fmt: skip
#: A zip costs no quota, but it is the whole session: up to 100 MB.
_PAGES_WORTH_A_ZIP = 3
#: An export is dated when it is uploaded, some time after its bills were read.
_EXPORT_LAG = timedelta(hours=2)
_PASSES_OVER_A_TIE = 5
_TICK = timedelta(microseconds=1)
#: A stamp further ahead of the clock is a slip, and must not take the cursor past the changes to come.
_CLOCK_SKEW = timedelta(days=1)
#: For each session, the last walk that reached its end, and whether that settled it.
WALKED = "walked "
_SETTLED = "settled"


@dataclass(frozen=True)
class Export:
    url: str
    uploaded_at: datetime

    @property
    def complete_until(self) -> datetime:
        return self.uploaded_at - _EXPORT_LAG


@dataclass(frozen=True)
class Session:
    state: str
    name: str
    export: Export | None
    #: When the vendor last changed any bill of the state.
    changed_at: datetime | None

    @property
    def scope(self) -> str:
        return f"{self.state}/{self.name}"

    def request(self, attempt: int = 0, **filters: str | int | Sequence[str]) -> Request:
        filters |= {"jurisdiction": self.state, "session": self.name, "per_page": PER_PAGE}
        filters.setdefault("include", _INCLUDES)
        return Request("api", "bills", filters, attempt=attempt)


def _id_of(bill: Json) -> str:
    return str(bill.get("id") or bill) if isinstance(bill, dict) else str(bill)


class Walk:
    """Every change before `cursor` has been read. More may yet arrive with that very stamp.

    The API pages by offset, so a bill that changes during a walk shifts the rest and hides one. A walk
    therefore asks for page 1 again and again, from the last stamp seen. It turns the page only inside
    a tie: more than a page of bills with one stamp. It leaves a tie once it has seen as many of its
    bills as there are, not counting those that have changed since they were seen. A bill with no
    usable stamp counts as one of the tie.

    The cursor moves only to a stamp that was seen. What spares a session from being asked on every run is
    kept apart from it, in `walked`.
    """

    def __init__(self, context: Context, session: Session, cursor: datetime | None, walked: str) -> None:
        self._context = context
        self.session = session
        self.cursor = cursor
        self._walked = walked
        self.done = self._is_up_to_date()
        self._export = session.export
        self._may_pass_scrape = not (context.scope.full or context.scope.since)
        self._page = 1
        self._tied: set[str] = set()
        self._passes = 0
        #: A bill that leaves a tie under way gets a later stamp than this.
        self._newest_change = session.changed_at

    def _is_up_to_date(self) -> bool:
        if not self.session.changed_at:
            return False
        if self.cursor and self.cursor > self.session.changed_at:
            return True
        return self._walked in (f"{self._position()} {verdict}" for verdict in (_SETTLED, self._context.now.date()))

    def _position(self) -> str:
        times = (self.session.changed_at, self.cursor)
        return " ".join(time.astimezone(UTC).isoformat() if time else "none" for time in times)

    def _ending(self, found_any: bool) -> Stamp:
        """Whether the next run must ask again, though the state's time of change be the same."""
        position, today, changed_at = self._position(), str(self._context.now.date()), self.session.changed_at
        if not found_any:
            # It may be the vendor's slip, however often it comes.
            verdict = today if self._walked.endswith(today) else f"unsure {today}"
        elif self._walked.startswith(position) or (self.cursor and changed_at and self.cursor < changed_at):
            verdict = _SETTLED
        else:
            # One more bill with the last stamp would not move the state's time.
            verdict = "unsure"
        return Stamp(WALKED + self.session.scope, f"{position} {verdict}")

    def _updated_at(self, bill: Json) -> datetime | None:
        with suppress(*MALFORMED):
            if (stamp := iso_stamp(bill["updated_at"])) and stamp <= self._context.now + _CLOCK_SKEW:
                return stamp
        return None

    def _checkpoint(self, cursor: datetime) -> Checkpoint:
        self.cursor, self._page, self._tied, self._passes = cursor, 1, set(), 0
        return Checkpoint(self.session.scope, cursor.astimezone(UTC).isoformat())

    @property
    def _export_is_ahead(self) -> bool:
        return self._export is not None and not (self.cursor and self.cursor >= self._export.complete_until)

    def read_export(self) -> Iterator[Event]:
        """Jumps ahead to the export, if that is ahead. One that cannot be fetched leaves the work to the API."""
        export, self._export = self._export if self._export_is_ahead else None, None
        if not export:
            return
        request = Request("data", export.url, expect="zip", download=True, stamp=export.uploaded_at.isoformat())
        try:
            response = self._context.fetch(request)
        except FetchError as error:
            yield Missed(f"{self.session.scope} export", error, scope=export.url)
            return
        yield Reply(response.document(), (self._checkpoint(export.complete_until),), self.session.scope)
        self.done = self._is_up_to_date()

    def read_page(self) -> Iterator[Event]:
        session = self.session
        since = {"updated_since": self.cursor.astimezone(UTC).isoformat()} if self.cursor else {}
        response = self._context.fetch(session.request(self._passes, sort="updated_asc", page=self._page, **since))
        page = response.json()
        pages_left = page["pagination"]["max_page"] - self._page
        bills, total = page["results"], page["pagination"]["total_items"]
        check_fields(bills)
        yield Reply(response.document(), scope=session.scope)
        if len(bills) < (due := min(PER_PAGE, total - (self._page - 1) * PER_PAGE)):
            raise BadInput(f"the API counts {due} bills on a page, but sent {len(bills)}")
        if total and not since:
            yield Count("bill", session.state, session.name, total)
        yield from self._advance(bills, is_last=pages_left <= 0)
        if pages_left >= _PAGES_WORTH_A_ZIP:
            yield from self.read_export() if self._export_is_ahead else self._pass_what_was_scraped()

    def _pass_what_was_scraped(self) -> Iterator[Event]:
        """Jumps ahead to the scrapers' output, as the mirror brings it, if that holds the whole session."""
        context, session, may_pass = self._context, self.session, self._may_pass_scrape
        self._may_pass_scrape = False
        if not (may_pass and (scrape := Scrape.of(context.stored, session.state, session.name, context.now))):
            return
        if self.cursor and self.cursor >= scrape.latest_action:
            return
        total = context.fetch(session.request(include=())).json()["pagination"]["total_items"]
        yield Count("bill", session.state, session.name, total)
        if (until := scrape.complete_until(total)) and not (self.cursor and self.cursor >= until):
            yield self._checkpoint(until)

    def _advance(self, bills: list[Json], is_last: bool) -> Iterator[Event]:
        latest = max(filter(None, map(self._updated_at, bills)), default=self.cursor)
        tied = [_id_of(bill) for bill in bills if self._updated_at(bill) in (None, self.cursor)]
        self._tied.update(tied)
        if bills and latest == self.cursor and not is_last:
            self._page += 1
            return
        self._tied -= set(map(_id_of, bills)).difference(tied)
        if self.cursor and self._page > 1 and not is_last:
            self._forget_those_that_left_the_tie()
        if len(self._tied) < (self._page - 1) * PER_PAGE + len(tied):
            self._pass_over_the_tie_again()
        elif is_last:
            self.done = True
            if latest:
                yield self._checkpoint(latest)
            yield self._ending(found_any=bool(bills))
        elif latest:
            yield self._checkpoint(latest)
        else:
            raise BadInput("the API sent an empty page before its last")

    def _forget_those_that_left_the_tie(self) -> None:
        """They are now the newest bills of all. If too many have changed to tell, any may have left."""
        assert self.cursor
        since = (self.cursor + _TICK).astimezone(UTC).isoformat()
        request = self.session.request(self._passes, sort="updated_desc", updated_since=since, include=())
        newest = self._context.fetch(request).json()["results"]
        self._tied -= set(map(_id_of, newest))
        stamps = list(filter(None, map(self._updated_at, newest)))
        if len(newest) == PER_PAGE and not (stamps and self._newest_change and min(stamps) <= self._newest_change):
            self._tied.clear()
        self._newest_change = max(stamps, default=self._newest_change)

    def _pass_over_the_tie_again(self) -> None:
        """Some bills did not come: the order inside a tie is not fixed, and one that leaves it shifts the rest."""
        self._page, self._passes = 1, self._passes + 1
        if self._passes == _PASSES_OVER_A_TIE:
            raise BadInput(f"the API keeps leaving out some of the bills that were updated at {self.cursor}")
