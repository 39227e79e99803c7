"""Fetches the photos that are due. A link that fails is counted and noted, and fails no run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from hopper import sql
from hopper.core import clock, progress
from hopper.core.errors import BadInput, FetchError, HopperError
from hopper.core.outcome import Fate, Outcome
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, column, connect, holding_lock, rows
from hopper.ingest.http.fetcher import Fetcher
from hopper.pipeline.photos.portrait import portrait
from hopper.sourcekit.registry import Entry, load_registry
from hopper.sourcekit.steps import Answer, Request, Response

SOURCE = "photos"
#: Congress alone has 12,000, and the site should not wait for them.
FORMER_MEMBERS_A_RUN = 1000
_BATCH = 32
_AGAIN_IF_SITTING, _AGAIN_IF_MISSING, _AGAIN_IF_FORMER = timedelta(days=30), timedelta(days=7), timedelta(days=180)
_NO_PHOTO, _NO_ANSWER, _DEAD_LINK = "no photo is published", "the site did not answer", "the link is dead or refused"
_SQL = sql.statements("photos")


@dataclass
class _Person:
    slug: str
    image: str | None
    bioguide_id: str | None
    active: bool
    addresses: list[str] | None
    next_check_at: datetime | None
    url: str | None
    etag: str | None
    last_modified: str | None
    error: str | None = None
    #: The service and address of each place still to try, the best first.
    untried: list[tuple[str, str]] = field(default_factory=list)
    reason: str = _NO_PHOTO


def fetch_photos(settings: Settings, states: Sequence[str] = ()) -> Outcome:
    entry, folder = load_registry(settings)[SOURCE], settings.hopper_home / "images" / "profiles"
    with (
        connect(settings) as db,
        holding_lock(db, SOURCE),
        ledger.recording(db, "all", SOURCE, " ".join(states)) as outcome,
        Fetcher(settings, SOURCE, entry) as fetch,
    ):
        try:
            _Run(db, folder, outcome).work(entry, fetch, states)
        except OSError as error:
            raise HopperError(f"Cannot write in {folder} ({error.strerror}). Make room, then run it again.") from None
    return outcome


@dataclass
class _Run:
    db: Connection
    folder: Path
    outcome: Outcome

    def work(self, entry: Entry, fetch: Fetcher, states: Sequence[str]) -> None:
        for slug in column(self.db, _SQL["forget_the_gone"]):
            self._file(slug).unlink(missing_ok=True)
        people = [_Person(**row) for row in rows(self.db, _SQL["people"], [list(states) or None])]
        due = [person for person in people if self._is_due(person, entry)]
        allowed = sum(person.active for person in due) + FORMER_MEMBERS_A_RUN
        self._count("skipped", "left for the next run", len(due[allowed:]))
        due = due[:allowed]
        for start in range(0, len(due), _BATCH):
            progress.report(SOURCE, start, len(due))
            batch = due[start : start + _BATCH]
            while batch:
                answers = fetch([_next_request(person) for person in batch])
                batch = [one for one, answer in zip(batch, answers, strict=True) if not self._settle(one, answer)]
        if failed := sum(times for tally, times in self.outcome.tallies.items() if tally.reason == _NO_ANSWER):
            self.outcome.warn(f"The sites of {failed:,} photos did not answer. The next run tries them again.")

    def _file(self, slug: str) -> Path:
        return self.folder / f"{slug}.jpg"

    def _count(self, fate: Fate, reason: str = "", times: int = 1) -> None:
        self.outcome.count(SOURCE, "photo", fate, reason, times)

    def _is_due(self, person: _Person, entry: Entry) -> bool:
        if person.bioguide_id:
            base = entry.services["congress"].base_url.rstrip("/")
            person.untried.append(("congress", f"{base}/450x550/{person.bioguide_id}.jpg"))
        if person.image:
            person.untried.append(("links", person.image))
        if not (addresses := [address for _, address in person.untried]):
            # It was the photo of someone whom they were taken for.
            if person.url:
                self.db.execute("DELETE FROM photos WHERE people_slug = %s", [person.slug])
                self._file(person.slug).unlink(missing_ok=True)
            self._count("skipped", _NO_PHOTO)
            return False
        if lost := bool(person.url and not self._file(person.slug).exists()):
            person.url = None
        moved, person.addresses = person.addresses != addresses, addresses
        if lost or moved or not person.next_check_at or person.next_check_at <= clock.now():
            return True
        self._count(*(("unchanged", "") if person.url else ("skipped", "none was found at the last try")))
        return False

    def _settle(self, person: _Person, answer: Answer) -> bool:
        """False if there is another address to try. A photo that was had before is kept when all fail."""
        _, address = person.untried.pop(0)
        try:
            if not isinstance(answer, Response):
                raise answer
            self._count("unchanged" if answer.status == 304 else self._keep(person, address, answer))
        except HopperError as error:
            person.error = one_line(f"{address}: {error}")
            if isinstance(error, BadInput):
                person.reason = str(error)
            elif not isinstance(error, FetchError) or error.transient:
                # The best photo may still be there, so a lesser one must not replace it.
                person.reason = _NO_ANSWER
                person.untried = [] if person.url == address else person.untried
            elif person.reason != _NO_ANSWER and (person.image or error.status != 404):
                person.reason = _DEAD_LINK
            if person.untried:
                return False
            self._count("skipped", person.reason)
        else:
            person.error = None
        person.next_check_at = clock.now() + _wait(person)
        self.db.execute(_SQL["save"], vars(person))
        return True

    def _keep(self, person: _Person, address: str, response: Response) -> Fate:
        photo, file = portrait(response.body), self._file(person.slug)
        person.url, person.etag = address, response.headers.get("etag")
        person.last_modified = response.headers.get("last-modified")
        before = file.read_bytes() if file.exists() else None
        if before == photo:
            return "unchanged"
        self.folder.mkdir(parents=True, exist_ok=True)
        # The web server must never read half a file.
        (unfinished := self.folder / ".part").write_bytes(photo)
        unfinished.replace(file)
        return "updated" if before else "inserted"


def _next_request(person: _Person) -> Request:
    service, address = person.untried[0]
    known = {"If-None-Match": person.etag, "If-Modified-Since": person.last_modified} if address == person.url else {}
    headers = {name: given for name, given in known.items() if given and given.isascii()}
    return Request(service, address, expect="any", allow=(304,) if headers else (), headers=headers)


def _wait(person: _Person) -> timedelta:
    if person.reason == _NO_ANSWER:
        return timedelta()
    if not person.active:
        return _AGAIN_IF_FORMER
    return _AGAIN_IF_MISSING if person.error else _AGAIN_IF_SITTING
