"""The bills that feeds have named. They stay here until they are fetched, or polling has caught up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection, rows
from hopper.pipeline.polling.feed_items import NamedBill

_SQL = sql.statements("polling")
#: Open States answers for this many bills in one request.
_BATCH = 20
#: A brief outage first; after that, the vendor has most likely not yet seen the bill.
_RETRY_AFTER = (timedelta(minutes=5), timedelta(hours=1), timedelta(hours=6), timedelta(days=1))
_QUOTA_WAIT = timedelta(minutes=15)
#: Vendors read a legislature's site within about this time.
_VENDOR_LAG = timedelta(days=1)


@dataclass(frozen=True)
class Batch:
    """It is retried whole, so that its failures make one dead letter, which its success resolves."""

    id: int
    jurisdiction: str
    congress: int | None
    bills: list[str]
    queued_at: datetime
    failures: int

    @property
    def may_be_ahead_of_vendor(self) -> bool:
        return clock.now() < self.queued_at + _VENDOR_LAG


def add(db: Connection, jurisdiction: str, bills: Iterable[NamedBill]) -> None:
    untried = set(db.execute(_SQL["untried_bills"], [jurisdiction]))
    by_congress: dict[int | None, list[str]] = defaultdict(list)
    for bill in dict.fromkeys(bills):
        if bill not in untried:
            by_congress[bill.congress].append(bill.identifier)
    for congress, identifiers in by_congress.items():
        for start in range(0, len(identifiers), _BATCH):
            batch = {"jurisdiction": jurisdiction, "congress": congress, "bills": identifiers[start : start + _BATCH]}
            db.execute(_SQL["queue_bills"], batch | {"now": clock.now()})


def due(db: Connection, at_once: bool) -> list[Batch]:
    """Jurisdictions take turns, so that one's flood does not hold up another's news."""
    db.execute(_SQL["drop_polled_bills"], [2 * _VENDOR_LAG])
    return [Batch(**row) for row in rows(db, _SQL["due_bills"], {"at_once": at_once, "now": clock.now()})]


def done(db: Connection, batch: Batch) -> None:
    db.execute("DELETE FROM feed_fetches WHERE id = %s", [batch.id])


def postpone(db: Connection, batch: Batch, failed: bool) -> None:
    wait = _RETRY_AFTER[min(batch.failures, len(_RETRY_AFTER) - 1)] if failed else _QUOTA_WAIT
    db.execute(
        "UPDATE feed_fetches SET failures = %s, next_try_at = %s WHERE id = %s",
        [batch.failures + failed, clock.now() + wait, batch.id],
    )
