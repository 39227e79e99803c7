"""The `votes` step: the House Clerk's and the Senate's roll calls. It needs no key.

Each vote has a stamp that says when it was cast and last read. Nothing else is remembered, so a vote without one is
asked for on every run, and none can be skipped.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from hopper.core.errors import BadInput, FetchError, ServiceDown, UsageError
from hopper.core.settings import Settings
from hopper.files.documents import Document
from hopper.records import Chamber
from hopper.sourcekit.formats import MALFORMED, Raw, Skipped
from hopper.sourcekit.steps import Answer, Context, Event, Missed, Progress, Reply, Request, Response, Stamp, Step
from hopper.sources.federal import house_votes, senate_votes
from hopper.sources.federal.scope import congresses
from hopper.sources.federal.vote_fields import VoteId

SETTING = "FEDERAL_VOTES"
#: The first of which both chambers have every vote as XML.
FIRST_CONGRESS = 102
#: A vote is read again each time that it passes one of these ages.
_AGES = [timedelta(days=2**doublings) for doublings in range(7)]
#: So many of a chamber's latest votes are read again on every run.
_LATEST = 2
_LARGEST_BATCH = 16
#: How long the Senate may take to publish a vote that it lists, and a session to hold its first vote.
_FILE_LAG, _FIRST_VOTE_LAG = timedelta(days=1), timedelta(days=45)


class _Read(NamedTuple):
    cast_at: datetime
    read_at: datetime
    #: The digest of its entry in the Senate's menu.
    entry: str

    def __str__(self) -> str:
        return f"{self.cast_at.isoformat()} {self.read_at.isoformat()} {self.entry}"

    @classmethod
    def of(cls, stamp: str) -> "_Read":
        cast_at, read_at, entry = stamp.split(" ")
        return cls(datetime.fromisoformat(cast_at), datetime.fromisoformat(read_at), entry)


class _Session:
    """One chamber's votes of one year."""

    service: str
    title: str
    chamber: Chamber
    raw_of: Callable[[Document], Raw]

    def __init__(self, context: Context, congress: int, session: int) -> None:
        self.context, self.first = context, VoteId(congress, self.chamber, session, 1)
        self.prefix = f"votes/{self.service}/{self.first.year}/"
        self.stamps = {
            key.removeprefix(self.prefix): stamp for key, stamp in context.stored.stamps(self.prefix).items()
        }
        self.held = {int(name): _Read.of(stamp) for name, stamp in self.stamps.items() if name.isdecimal()}
        self.is_whole = True

    def request(self, number: int) -> Request:
        raise NotImplementedError

    def news(self, again: set[int]) -> Iterator[Event]:
        """Reads the votes that are not held, and those in `again`."""
        raise NotImplementedError

    def read(self, is_latest: bool) -> Iterator[Event]:
        now, since = self.context.now, self.context.scope.since
        again = {
            number
            for number, (cast_at, read_at, _) in self.held.items()
            if any(read_at < cast_at + age <= now for age in _AGES) or (since and cast_at.date() >= since.date())
        }
        if "ended" in self.stamps and not is_latest:
            yield from self.read_votes(again)
            return
        yield from self.news(again.union(sorted(self.held)[-_LATEST:] if is_latest else ()))
        if not self.held and self.is_whole and now > self._opening(0) + _FIRST_VOTE_LAG:
            cause = (
                f"The {self.title} has no vote of {self.first.year}. Check the registry's base_url for {self.service}."
            )
            yield self.missed(f"{self.title} votes of {self.first.year}", FetchError(cause))
        if self.is_whole and now > self._opening(1) + _FIRST_VOTE_LAG:
            yield Stamp(f"{self.prefix}ended", "")

    def has_begun(self) -> bool:
        return self.context.now >= self._opening(0)

    def _opening(self, years_later: int) -> datetime:
        return datetime(self.first.year + years_later, 1, 3, tzinfo=UTC)

    def read_votes(self, numbers: Iterable[int]) -> Iterator[Event]:
        waiting = sorted(numbers)
        for start in range(0, len(waiting), _LARGEST_BATCH):
            yield Progress(len(waiting) - start)
            for number, answer in self.fetch(islice(waiting, start, start + _LARGEST_BATCH)):
                yield from self.take(number, answer) if answer else self.not_there(number)

    def not_there(self, number: int) -> Iterator[Event]:
        id_ = self.first._replace(number=number)
        yield self.missed(
            str(id_), FetchError(f"{id_} is missing from the {self.title}'s site. It will be asked for again.")
        )

    def fetch(self, numbers: Iterable[int], attempt: int = 0) -> Iterator[tuple[int, Answer | None]]:
        """None stands for the chamber's word that it has no such file."""
        requests = {number: replace(self.request(number), attempt=attempt) for number in numbers}
        for number, answer in zip(requests, self.context.fetch_all(list(requests.values())), strict=True):
            if _ends_the_chamber(answer):
                assert isinstance(answer, Exception)
                raise answer
            yield number, None if self.is_absent(answer) else answer

    def is_absent(self, answer: Answer) -> bool:
        raise NotImplementedError

    def entry(self, number: int) -> str:
        return self.held[number].entry if number in self.held else ""

    def take(self, number: int, answer: Answer) -> Iterator[Event]:
        id_ = self.first._replace(number=number)
        try:
            if not isinstance(answer, Response):
                raise answer
            raw = self.raw_of(document := answer.document())
            if (raw.session, raw.key) != (str(id_.congress), id_.key):
                raise BadInput(f"the file is that of another vote ({raw.key}, Congress {raw.session})")
        except (FetchError, *MALFORMED) as error:
            yield self.missed(str(id_), error)
        else:
            self.held[number] = _Read(raw.inner_date or self.context.now, self.context.now, self.entry(number))
            yield Reply(document, (Stamp(f"{self.prefix}{number}", str(self.held[number])),))

    def missed(self, what: str, error: Exception) -> Missed:
        self.is_whole = False
        return Missed(what, error)


class _House(_Session):
    service, title, chamber = "house", "House", "lower"
    raw_of = staticmethod(house_votes.raw_of)

    def request(self, number: int) -> Request:
        return Request(self.service, f"evs/{self.first.year}/roll{number:03}.xml", expect="xml", allow=(404,))

    def is_absent(self, answer: Answer) -> bool:
        return isinstance(answer, Response) and (answer.status == 404 or house_votes.is_no_roll(answer.document()))

    def news(self, again: set[int]) -> Iterator[Event]:
        """The Clerk has no list, so this counts upward. It looks past a missing roll, which may be a passing fault."""
        last = max(self.held, default=0)
        yield from self.read_votes(again | set(range(1, last)).difference(self.held))
        size = 2
        while True:
            answers = dict(self.fetch(range(last + 1, last + 1 + size)))
            found = max((number for number in answers if answers[number]), default=last)
            doubted = [number for number in answers if not answers[number] and number <= max(found, last + 1)]
            answers |= self.fetch(doubted, attempt=1)
            found = max((number for number in answers if answers[number]), default=last)
            for number in range(last + 1, found + 1):
                yield from self.take(number, answer) if (answer := answers[number]) else self.not_there(number)
            # Faults alone say nothing of where the rolls end.
            if self.held.keys().isdisjoint(answers):
                return
            size = min(2 * size, _LARGEST_BATCH) if found == last + size else 2
            last = found


class _Senate(_Session):
    service, title, chamber = "senate", "Senate", "upper"
    raw_of = staticmethod(senate_votes.raw_of)
    menu: dict[int, str] | None = None

    def request(self, number: int) -> Request:
        congress, _, session, _ = self.first
        return self._request(f"roll_call_votes/vote{congress}{session}/vote_{congress}_{session}_{number:05}.xml")

    def _request(self, path: str) -> Request:
        return Request(self.service, f"legislative/LIS/{path}", expect="xml", awaited=True)

    def is_absent(self, answer: Answer) -> bool:
        """It redirects to a web page."""
        return isinstance(answer, FetchError) and answer.status in (200, 404)

    def entry(self, number: int) -> str:
        return (self.menu or {}).get(number) or super().entry(number)

    def news(self, again: set[int]) -> Iterator[Event]:
        congress, _, session, _ = self.first
        try:
            listing = self.context.fetch(self._request(f"roll_call_lists/vote_menu_{congress}_{session}.xml"))
            self.menu = senate_votes.read_menu(listing.document(), congress, session)
        except (FetchError, *MALFORMED) as error:
            if _ends_the_chamber(error):
                raise
            if self.held or not (isinstance(error, FetchError) and self.is_absent(error)):
                yield self.missed(f"The Senate's menu of {self.first.year}", error)
            return
        # The numbers have no gaps, even where the menu has.
        listed = range(1, min(max(self.menu, default=0), len(self.menu) + 100) + 1)
        changed = {n for n in (*listed, *self.menu) if n not in self.held or self.held[n].entry != self.entry(n)}
        yield from self.read_votes(changed | again)

    def not_there(self, number: int) -> Iterator[Event]:
        now, name = self.context.now, f"{number}-listed"
        listed_at = datetime.fromisoformat(self.stamps[name]) if name in self.stamps else now
        if number in self.held or now - listed_at > _FILE_LAG or number < max(self.menu or [0]) - _LARGEST_BATCH:
            yield from super().not_there(number)
        else:
            self.is_whole = False
            yield Stamp(f"{self.prefix}{name}", listed_at.isoformat())
            yield Skipped("on the Senate's menu, but not published yet; the next run asks again", "roll_call")


_CHAMBERS = {chamber.service: chamber for chamber in (_House, _Senate)}


def _ends_the_chamber(answer: object) -> bool:
    return isinstance(answer, ServiceDown) or (isinstance(answer, FetchError) and answer.status in (401, 403))


def _chambers(settings: Settings) -> list[type[_Session]]:
    names = re.findall(r"\w+", (settings.variable(SETTING) or "house,senate").lower())
    if names != ["off"] and not (names and set(names) <= _CHAMBERS.keys()):
        raise UsageError(f"{SETTING} is {settings.variable(SETTING)!r}. Set it to house, senate or off, or unset it.")
    return [chamber for name, chamber in _CHAMBERS.items() if name in names]


def _read_votes(context: Context) -> Iterator[Event]:
    # A feed's news of one bill does not say which votes were on it.
    if context.scope.bills:
        return
    for chamber in _chambers(context.settings) or _CHAMBERS.values():
        try:
            is_latest = True
            for congress in congresses(context, FIRST_CONGRESS):
                for session in (chamber(context, congress, number) for number in (2, 1)):
                    if session.has_begun():
                        yield from session.read(is_latest)
                        is_latest &= not session.held
        except FetchError as error:
            yield Missed(f"{chamber.title} votes", _as_gap(chamber, error))


def _as_gap(chamber: type[_Session], error: FetchError) -> FetchError:
    if error.status not in (401, 403):
        return error
    other = next(name for name in _CHAMBERS if name != chamber.service)
    return FetchError(
        f"The {chamber.title}'s site refuses this network (HTTP {error.status}), so its latest votes are missing. "
        f"Import them from another machine or a mirror, and set {SETTING}={other} to stop asking.",
        error.status,
    )


STEP = Step(
    "votes",
    _read_votes,
    "bills",
    by_default=lambda settings: bool(_chambers(settings)),
    button=True,
    confirms_sessions=False,
)
