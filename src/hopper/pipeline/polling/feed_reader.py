"""Reads one feed, and queues the bills that its new items name."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from hopper import sql
from hopper.core import clock
from hopper.core.errors import BadInput, FetchError, QuotaSpent
from hopper.core.outcome import Outcome
from hopper.core.redaction import redact
from hopper.core.settings import Settings
from hopper.db import dead_letters, ledger
from hopper.db.connection import Connection, column, rows
from hopper.db.dead_letters import Failure
from hopper.ingest.http.fetcher import Fetcher
from hopper.pipeline.polling import feed_queue, tiers
from hopper.pipeline.polling.feed_items import Item, read_items
from hopper.sourcekit.registry import Entry, Feed, Tier
from hopper.sourcekit.steps import Request, Response, fetch_one

_SQL = sql.statements("polling")
_KIND = "feed_item"
_NOT_MODIFIED = 304
_ACCEPT = "application/rss+xml, application/atom+xml, application/xml, text/xml"
_FIRST_BACKOFF = timedelta(minutes=5)
_MOST_DOUBLINGS = 6
#: An item that has left its feed is remembered this long, since a stale cache can bring it back.
_REMEMBERED_FOR = timedelta(days=90)


@dataclass(frozen=True)
class _LastRead:
    tried_at: datetime = clock.EPOCH
    failures: int = 0
    url: str | None = None
    sha256: bytes | None = None
    etag: str | None = None
    last_modified: str | None = None


class FeedReader:
    def __init__(self, db: Connection, settings: Settings, source: str, entry: Entry, name: str) -> None:
        self.feed: Feed = entry.feeds[name]
        self._db, self._settings, self._source, self._entry = db, settings, source, entry
        self._key, self._step = f"{source}.{name}", f"watch {name}"
        self._url = redact(f"{entry.services[self.feed.service].base_url.rstrip('/')}/{self.feed.path.lstrip('/')}")
        self._subject = dead_letters.fetch_subject(source, self._step, "", "the feed")
        [stored] = rows(db, _SQL["last_feed_read"], [self._key]) or [{}]
        self._last = _LastRead(**stored)
        #: Another address is another feed, whose items are no news.
        self._is_baseline = self._last.url != self._url

    def is_due(self, tier: Tier) -> bool:
        wait = self._entry.poll_interval(tier)
        if self._last.failures:
            wait = max(wait, _FIRST_BACKOFF * 2 ** min(self._last.failures - 1, _MOST_DOUBLINGS))
        return clock.now() >= self._last.tried_at + wait

    def read(self) -> Outcome | None:
        """None where nothing has changed: a feed is read too often to put each read in the ledger."""
        try:
            response = self._fetch()
            sha256 = hashlib.sha256(response.body).digest()
            unchanged = response.status == _NOT_MODIFIED or (sha256 == self._last.sha256 and not self._is_baseline)
            items = [] if unchanged else read_items(self.feed, response.body)
        except BadInput as error:
            return self._fail(f"{self._url}: {error}. If the feed has moved, correct it in the registry.")
        except (FetchError, QuotaSpent) as error:
            return self._fail(str(error))
        if unchanged and not self._last.failures:
            self._remember(response, sha256)
            return None
        with ledger.recording(self._db, self._source, self._step) as outcome, self._db.transaction():
            if items:
                self._take(items, outcome)
            self._remember(response, sha256)
            dead_letters.resolve(self._db, [self._subject])
        return outcome

    def _fetch(self) -> Response:
        validators = {"If-None-Match": self._last.etag, "If-Modified-Since": self._last.last_modified}
        conditions = {name: given for name, given in validators.items() if given and not self._is_baseline}
        request = Request(
            self.feed.service,
            self.feed.path,
            expect="xml",
            allow=(_NOT_MODIFIED,) if conditions else (),
            headers={"Accept": _ACCEPT, **conditions},
        )
        with Fetcher(self._settings, self._source, self._entry) as fetch:
            return fetch_one(fetch, request)

    def _take(self, items: list[Item], outcome: Outcome) -> None:
        shown = {item.fingerprint: item for item in items}
        now = clock.now()
        chosen = {"feed": self._key, "shown": list(shown), "now": now, "before": now - _REMEMBERED_FOR}
        unseen = set(column(self._db, _SQL["see_items"], chosen))
        self._db.execute(_SQL["forget_items"], chosen)
        outcome.count(self._source, _KIND, "unchanged", times=len(items) - len(unseen))
        if self._is_baseline:
            outcome.count(self._source, _KIND, "skipped", "already there at the feed's first read", len(unseen))
            return
        news = [item for fingerprint, item in shown.items() if fingerprint in unseen and item.bills]
        outcome.count(self._source, _KIND, "inserted", times=len(news))
        outcome.count(self._source, _KIND, "skipped", "no bill is named", len(unseen) - len(news))
        if not news:
            return
        feed_queue.add(self._db, self.feed.jurisdiction, [bill for item in news for bill in item.bills])
        # With nothing old left in it, the feed has probably dropped items between two reads.
        tiers.wake(self._db, self.feed.jurisdiction, poll_now=len(unseen) == len(shown))

    def _remember(self, response: Response, sha256: bytes) -> None:
        if response.status == _NOT_MODIFIED:
            self._db.execute(_SQL["feed_tried"], [self._key, clock.now(), 0])
        else:
            validators = (response.headers.get(name) for name in ("etag", "last-modified"))
            self._db.execute(_SQL["feed_read"], [self._key, clock.now(), self._url, sha256, *validators])

    def _fail(self, message: str) -> Outcome:
        with ledger.recording(self._db, self._source, self._step) as outcome, self._db.transaction():
            outcome.fail(message)
            dead_letters.add(self._db, [Failure(self._source, self._step, "fetch", self._url, self._subject, message)])
            self._db.execute(_SQL["feed_tried"], [self._key, clock.now(), self._last.failures + 1])
        return outcome
