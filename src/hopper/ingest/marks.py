"""What a step leaves for its next run: cursors, stamps, the bills that are due, and counts."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from hopper import sql
from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, column, value
from hopper.db.staging_tables import EARLIER
from hopper.ingest import absences, limits
from hopper.records import BillKey
from hopper.sourcekit.formats import Count, Roster, Shape
from hopper.sourcekit.registry import Period
from hopper.sourcekit.row_sets import Table
from hopper.sourcekit.steps import Checkpoint, Due, Fetched, Gone, Mark, Scope, Stamp, Unlisted

_OF_BILL = "source = %s AND jurisdiction = %s AND session = %s AND identifier = %s"

_LONGEST_KEY = 2000
_STATEMENTS: dict[type, str] = {
    Checkpoint: """
        INSERT INTO poller_watermarks (source, step, scope, cursor, last_run_at) VALUES (%s, %s, %s, %s, %s)
        ON CONFLICT (source, step, scope) DO UPDATE SET cursor = excluded.cursor, last_run_at = excluded.last_run_at
    """,
    Stamp: """
        INSERT INTO vendor_stamps VALUES (%s, %s, %s)
        ON CONFLICT (source, key) DO UPDATE SET stamp = excluded.stamp WHERE vendor_stamps.stamp <> excluded.stamp
    """,
    Due: sql.statements("staging")["note_due"],
    # A bill that fell due again while its detail was on the way stays due.
    Fetched: f"DELETE FROM details_due WHERE {_OF_BILL} AND queued_at <= %s",
    Count: """
        INSERT INTO vendor_counts VALUES (%s, %s, %s, %s, %s)
        ON CONFLICT (source, kind, jurisdiction, session) DO UPDATE SET total = excluded.total
    """,
}


class Noted(NamedTuple):
    source: str
    mark: Mark
    #: When it was fetched. For a file it is None, but for a roster the file's time.
    fetched_at: datetime | None


def check_mark(mark: Mark) -> None:
    """A mark quotes the vendor. One that PostgreSQL refuses would take its whole batch with it."""
    match mark:
        case Checkpoint(key, text) | Stamp(key, text):
            keys: Sequence[str] = (key,)
        case Due(bill) | Fetched(bill) | Gone(bill):
            keys, text = bill, ""
        case Count():
            keys, text = (mark.jurisdiction, mark.session), ""
            if not 0 <= int(mark.total) < 2**31:
                raise BadInput("its count of records is impossible")
        case Roster():
            keys, text = mark.keys, ""
        case Unlisted():
            keys, text = (mark.list,), ""
    if not all(isinstance(part, str) and "\0" not in part for part in (*keys, text)):
        raise BadInput("an id or a change marker in it is not text")
    if any(len(key) > _LONGEST_KEY for key in keys):
        raise BadInput("an id in it is too long")


class StoredState:
    """A step's `SourceState`, and the writer of its marks."""

    def __init__(self, db: Connection, step: str, source: str | None = None, scope: Scope | None = None) -> None:
        self._db = db
        self._step = step
        self._source = source
        self._scope = scope or Scope()
        self._due_read_at: datetime | None = None
        #: Called before each read, to commit what the step has yielded.
        self.settle: Callable[[], None] = lambda: None
        #: Narrows `due` further than the scope can say in SQL.
        self.wants: Callable[[BillKey, bool], bool] = lambda _bill, _from_file: True

    def cursor(self, scope: str, step: str | None = None) -> str | None:
        self.settle()
        if self._scope.full:
            return None
        cursor: str | None = value(
            self._db,
            "SELECT cursor FROM poller_watermarks WHERE source = %s AND step = %s AND scope = %s",
            [self._source, step or self._step, scope],
        )
        return cursor or None

    def stamps(self, prefix: str, even_if_full: bool = False) -> dict[str, str]:
        self.settle()
        if self._scope.full and not even_if_full:
            return {}
        query = "SELECT key, stamp FROM vendor_stamps WHERE source = %s AND starts_with(key, %s)"
        return dict(self._db.execute(query, [self._source, prefix]))

    def quota_used(self, service: str, period: Period) -> int:
        return limits.quota_used(self._db, f"{self._source}.{service}", period)

    def due(self) -> list[BillKey]:
        self.settle()
        self._due_read_at = value(self._db, "SELECT clock_timestamp()")
        queued = self._db.execute(
            "SELECT jurisdiction, session, identifier, from_file FROM details_due WHERE source = %s "
            "ORDER BY priority DESC, jurisdiction, session, identifier",
            [self._source],
        )
        return [BillKey(*bill) for *bill, from_file in queued if self.wants(BillKey(*bill), from_file)]

    def staged_keys(self, kind: str, jurisdiction: str, session: str | None = None) -> set[str]:
        self.settle()
        key, of_session = ("source_member_id", "session_year::text") if kind == "member" else ("identifier", "session")
        query = (
            f"SELECT {key} FROM {kind}_staging WHERE source = %s AND jurisdiction = %s "
            f"AND retired_at IS NULL AND {of_session} IS NOT DISTINCT FROM coalesce(%s, {of_session})"
        )
        return set(column(self._db, query, [self._source, jurisdiction, session]))

    def staged_sessions(self) -> list[tuple[str, str]]:
        self.settle()
        query = """
            SELECT DISTINCT jurisdiction, session FROM bill_staging s WHERE source = %s AND NOT EXISTS (
                SELECT FROM exclusion_lists e WHERE e.source = s.source AND s.jurisdiction = ANY(e.states))
            ORDER BY 1, 2
        """
        states = self._scope.states
        return [found for found in self._db.execute(query, [self._source]) if not states or found[0] in states]

    def bill_fields(self, jurisdiction: str, session: str, name: str) -> list[tuple[BillKey, Any]]:
        self.settle()
        query = sql.statements("staging")["bill_fields"]
        found = self._db.execute(query, [name, self._source, jurisdiction, session, EARLIER])
        fields = ((BillKey(jurisdiction, session, identifier), field) for identifier, field in found)
        return [(bill, field) for bill, field in fields if self.wants(bill, False)]

    def read_dates(self, jurisdiction: str, session: str, shape: Shape) -> list[datetime]:
        self.settle()
        query = sql.statements("staging")["read_dates"].format(table=f"{shape.kind}_staging")
        return column(self._db, query, [self._source, jurisdiction, session, shape.name, EARLIER])

    def staged_formats(self, table: Table, period: int) -> set[str]:
        return set(column(self._db, sql.statements("row_sets")["formats"], [table.name, period]))

    def staged_values(self, table: Table, period: int, column: str, **allowed: Sequence[str]) -> list[str]:
        conditions = "".join(f" AND {name} = ANY(%s)" for name in allowed)
        query = f"SELECT DISTINCT {column} FROM {table.name} WHERE {table.period} = %s{conditions} ORDER BY 1"
        return [found for (found,) in self._db.execute(query, [period, *map(list, allowed.values())]) if found]

    def member_fec_ids(self, cycle: int) -> list[str]:
        return column(self._db, sql.statements("row_sets")["member_fec_ids"], [cycle])

    def write(self, marks: list[Noted], outcome: Outcome) -> None:
        for kind, run in groupby(marks, key=lambda noted: type(noted.mark)):
            if kind in _STATEMENTS:
                self._db.cursor().executemany(_STATEMENTS[kind], list(map(self._values, run)))
                continue
            for source, mark, fetched_at in run:
                match mark:
                    case Gone():
                        absences.retire(self._db, source, [mark.bill], outcome)
                    case Unlisted():
                        absences.note_unlisted(self._db, source, mark, outcome)
                    case Roster():
                        absences.note_roster(self._db, source, mark, fetched_at or clock.EPOCH)

    def _values(self, noted: Noted) -> tuple[Any, ...]:
        match mark := noted.mark:
            case Checkpoint():
                return noted.source, self._step, mark.scope, mark.cursor, clock.now()
            case Stamp():
                return noted.source, mark.key, mark.stamp
            case Due():
                return noted.source, *mark.bill, mark.priority, noted.fetched_at is None
            case Fetched():
                return noted.source, *mark.bill, self._due_read_at or "infinity"
            case Count():
                return noted.source, mark.kind, mark.jurisdiction, mark.session, int(mark.total)
        raise TypeError(mark)
