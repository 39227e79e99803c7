"""What a vendor's complete lists leave out. One list is weak evidence, so a removal waits for a second."""

from collections.abc import Collection
from datetime import datetime, timedelta

from msgspec.structs import asdict

from hopper import sql
from hopper.core import clock
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted, examples
from hopper.db.connection import Connection, value
from hopper.records import BillKey
from hopper.sourcekit.formats import Roster
from hopper.sourcekit.steps import Unlisted

_AN_ELECTION_AGO = timedelta(days=730)
_SQL = sql.statements("absences")


def retire(db: Connection, source: str, bills: Collection[BillKey], outcome: Outcome) -> None:
    retired = sum(bool(db.execute(_SQL["retire"], [clock.now(), source, *bill]).rowcount) for bill in bills)
    outcome.count(source, "removed_bill", "updated", times=retired)


def note_unlisted(db: Connection, source: str, unlisted: Unlisted, outcome: Outcome) -> None:
    asked = {"source": source, "list": unlisted.list, "as_of": unlisted.as_of}
    known = {BillKey(*bill): since for *bill, since in db.execute(_SQL["unlisted"], asked)}
    gone = [bill for bill in unlisted.bills if known.get(bill, unlisted.as_of) < unlisted.as_of]
    if unlisted.is_short:
        gone = []
    waiting = sorted(set(unlisted.bills).difference(gone))
    with db.cursor() as cursor:
        settled = known.keys() - set(waiting)
        cursor.executemany(_SQL["forget_unlisted"], [asked | bill._asdict() for bill in settled])
        cursor.executemany(_SQL["note_unlisted"], [asked | bill._asdict() for bill in waiting if bill not in known])
    retire(db, source, gone, outcome)
    if gone:
        outcome.warn(f"{unlisted.list} again lacks {_named(gone)}, now taken as deleted.")
    if waiting and not unlisted.is_short:
        outcome.warn(f"{unlisted.list} lacks {_named(waiting)}. Nothing is hidden unless a later list agrees.")


def _named(bills: list[BillKey]) -> str:
    return f"{counted(len(bills), 'bill')} ({examples([bill.identifier for bill in bills])})"


def newly_left_out(db: Connection, source: str, roster: Roster) -> int:
    """How many of those on the newest staged list this one lacks, unless it is older or an election lies between."""
    asked = _reading(source, roster) | {"outdated": clock.midnight(clock.today()) - _AN_ELECTION_AGO}
    return int(value(db, _SQL["newly_left_out"], asked) or 0)


def note_roster(db: Connection, source: str, roster: Roster, copied_at: datetime) -> None:
    reading = _reading(source, roster) | {"copied_at": copied_at}
    db.execute(_SQL["note_roster"], reading)
    db.execute(_SQL["keep_two_rosters"], reading)


def _reading(source: str, roster: Roster) -> dict[str, object]:
    return asdict(roster) | {"source": source, "keys": sorted(set(roster.keys))}
