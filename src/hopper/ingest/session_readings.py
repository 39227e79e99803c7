"""How much of each session a run has read, and as of when. A reading of all of it confirms every bill."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime

from hopper import sql
from hopper.core import clock
from hopper.db.connection import Connection
from hopper.ingest.staging import Candidate
from hopper.records import BillKey
from hopper.sourcekit.formats import Shape

#: Vendors disagree on a few bills, so a reading of this share of a session is a reading of all of it.
WHOLE = 0.98
_SQL = sql.statements("readings")


@dataclass
class _Reading:
    #: By identifier: the date of the bill's newest copy.
    dates: dict[str, datetime] = field(default_factory=dict)
    is_scrape: bool = False
    is_final: bool = True

    @property
    def as_of(self) -> datetime:
        """A dataset was made after the last change in it, but a scrape may have stopped part of the way."""
        dates = sorted(self.dates.values(), reverse=True)
        return min(dates[int(len(dates) * WHOLE) if self.is_scrape else 0], clock.now())


class SessionReadings:
    def __init__(self) -> None:
        self._readings: dict[tuple[str, str, str], _Reading] = defaultdict(_Reading)

    def see(self, bill: Candidate) -> None:
        raw, as_of = bill.raw, bill.age.as_of
        if bill.from_file and raw.inner_date and not raw.stamp:
            # A file that holds a day's actions was made after that day.
            as_of = clock.end_of(as_of.date())
        self.note(bill.source, bill.shape, raw.bill, as_of, raw.is_after_adjournment)

    def note(self, source: str, shape: Shape, bill: BillKey, as_of: datetime, is_final: bool = False) -> None:
        reading = self._readings[source, bill.jurisdiction, bill.session]
        reading.is_scrape |= shape.is_stamped_when_read
        reading.is_final &= is_final
        reading.dates[bill.identifier] = max(as_of, reading.dates.get(bill.identifier, as_of))

    def save(self, db: Connection) -> None:
        rows = [
            (*session, series, bills, as_of, reading.is_final)
            for session, reading in self._readings.items()
            if (as_of := reading.as_of) > clock.EPOCH
            for series, bills in Counter(identifier.partition(" ")[0] for identifier in reading.dates).items()
        ]
        db.cursor().executemany(_SQL["note"], rows)
        self._readings.clear()


def note_poll(db: Connection, source: str, jurisdictions: Collection[str], first_year: int) -> None:
    asked = {"source": source, "states": list(jurisdictions), "first_year": first_year, "now": clock.now()}
    db.execute(_SQL["note_poll"], asked)
