"""The two declarations from which promotion follows: a kind of record, and a part of a bill."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sqlalchemy import Table

from hopper.db.connection import Connection
from hopper.db.sync import Children, Row
from hopper.db.tables import METADATA
from hopper.kinds.people.linking import SessionLinker
from hopper.kinds.referrals.names import Committees
from hopper.kinds.sessions import Session
from hopper.kinds.staged import Staged
from hopper.records import Bill, Record
from hopper.records.timeline import Timeline
from hopper.sourcekit.steps import Source


@dataclass
class Writing:
    """Where a kind's records are being written."""

    db: Connection
    jurisdiction: str
    #: The sources whose exclusion lists hold it.
    excluded: Collection[str]
    committees: Committees
    #: It knows the session. None for a kind that belongs to a jurisdiction.
    linker: SessionLinker | None = None
    #: By identifier: the visible bills of the batch.
    bill_ids: Mapping[str, int] = field(default_factory=dict)


class Event(NamedTuple):
    """A row of `bill_events`, of which a bill may get several of one kind."""

    bill_id: int
    kind: str
    detail: dict[str, Any]
    #: The day that it tells of. Of a bill that is new or corrected, only what is still to come is recorded.
    day: date


@dataclass
class Changes:
    #: The staging ids of the records that made a new row, and of those that changed one.
    new: set[int] = field(default_factory=set)
    changed: set[int] = field(default_factory=set)
    #: The bills that get an event for it.
    bills: set[int] = field(default_factory=set)
    #: By bill id: that event's detail.
    details: dict[int, dict[str, Any]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    #: By staging id: why a record gave no row.
    skipped: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    """A record with a key of its own. Its migration calls `create_kind` with the same name and owner."""

    record: type[Record]
    #: What belongs to a bill waits for it. What belongs to a session does not, though its identifier may name one.
    owner: Literal["bill", "session", "jurisdiction"]
    #: Given all the live records of some identifiers, or of a jurisdiction, makes the tables hold just their rows.
    #: None for bills and members, which the others hang on, and which have engines of their own.
    write: Callable[[Writing, Mapping[str, list[Staged[Any]]]], Changes] | None = None
    #: Given the records of some identifiers, names any others whose records must be written along with them.
    related: Callable[[Writing, Mapping[str, list[Staged[Any]]]], Iterable[str]] = lambda _writing, _records: ()

    @property
    def name(self) -> str:
        return self.record.KIND


@dataclass
class Merged:
    """One bill, from all its records."""

    bill: Bill
    #: Every record, the best first.
    records: list[Staged[Bill]]
    #: By name: each part that some record has, and the record that it came from.
    values: dict[str, Any]
    parts: dict[str, Staged[Bill]]

    @property
    def owner(self) -> Staged[Bill]:
        return self.records[0]


@dataclass
class BillInSession:
    """All that a part's rows may be made from."""

    merged: Merged
    session: Session
    identifier: str
    timeline: Timeline
    linker: SessionLinker
    committees: Committees
    sources: Mapping[str, Source]
    introduced: date | None
    last_day: date | None

    @property
    def made_up_key(self) -> str:
        return f"{self.session.jurisdiction}/{self.session.name}/{self.identifier}"


#: Given the part's name and the records that have it, the best first, gives the record to credit and the value.
MergeRule = Callable[[str, list[Staged[Bill]]], tuple[Staged[Bill], Any]]


def from_the_best(name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], Any]:
    return records[0], getattr(records[0].record, name)


def from_all(name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], Any]:
    return records[0], tuple(dict.fromkeys(item for staged in records for item in getattr(staged.record, name)))


class About(NamedTuple):
    """A column, as the API's reference describes it."""

    meaning: str
    example: Any
    may_be_null: bool = False


@dataclass(frozen=True)
class Part:
    """A piece of a bill that has a table of its own. If that is public, the part is in a whole bill's API reply."""

    #: The record's field, the key in `part_sources`, the reply's field, and the kind of event that a change leaves.
    name: str
    #: Its first column is the bill's id.
    table: Table
    #: From the part's merged value, or () where no record has it. A row has the table's other columns, in order.
    rows: Callable[[Any, BillInSession], Iterable[Row]]
    merge: MergeRule = from_the_best
    #: What its rows are called, where losing many of a session's should hold the promotion.
    held_if_losing: str | None = None
    #: What the reply's field holds, and what each column does.
    meaning: str | None = None
    columns: Mapping[str, About] = field(default_factory=dict, compare=False)
    #: For what depends on other bills too. It is called once the rows are written, with the former rows of each bill
    #: whose rows changed, or that came or went.
    afterwards: Callable[[Writing, Mapping[int, set[Row]]], Iterable[Event] | None] | None = None
    #: The columns that `rows` leaves to it.
    set_afterwards: tuple[str, ...] = ()
    #: What its event says that it gained. It is given the old rows, the new, the bill as it was, and whether the part
    #: still comes from the same source.
    gains: Callable[[Collection[Row], Collection[Row], dict[str, Any], bool], dict[str, Any]] | None = None

    @property
    def is_public(self) -> bool:
        return self.table.metadata is METADATA

    @cached_property
    def children(self) -> Children:
        written = (column.name for column in self.table.columns if column.name not in self.set_afterwards)
        return Children(self.table.name, tuple(written))
