"""A format: one of a vendor's files or replies, whose records each have a shape. It is pure, and so can be replayed."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from hopper.core.errors import BadInput
from hopper.files.blanks import without_blanks
from hopper.files.documents import MAX_NESTING, Document
from hopper.files.text.limits import as_far_as_can_fail
from hopper.records import BillKey, Chamber, Record
from hopper.sourcekit.row_sets import RowSet

Json = dict[str, Any]

#: What reading a payload of the wrong shape raises. It spoils that record, and no other.
MALFORMED = (BadInput, LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)

_NESTED = frozenset({dict, list})
_sorted_json = msgspec.json.Encoder(order="sorted").encode
#: The jurisdiction of a text or roll call that names its bill by the vendor's id alone, given as its `identifier`.
#: Promote places it once the bill is staged: see `Source.bill_id_field`.
UNPLACED = ""


class Raw(Struct, frozen=True, kw_only=True):
    """One record as the vendor published it."""

    shape: str
    #: Plain JSON values only: no dates.
    payload: Json
    jurisdiction: str
    #: A member's or committee's id; for a text or roll call, what tells it from the bill's others.
    key: str = ""
    #: For bills, texts and roll calls: the source's name for the session, and the normalised number.
    session: str = ""
    identifier: str = ""
    #: For members, set it only where the vendor lists a person anew in each session.
    session_year: int | None = None
    chamber: Chamber | None = None
    #: The vendor's stamp, or its bundle's build date.
    stamp: datetime | None = None
    #: For a record with no stamp: the latest past date inside it. A file is dated by this.
    inner_date: datetime | None = None
    #: Stands in for the modification time of a file that has lost its own.
    copied_at: datetime | None = None
    #: For a bill: the vendor says that its session had adjourned for good.
    is_after_adjournment: bool = False

    @property
    def bill(self) -> BillKey:
        return BillKey(self.jurisdiction, self.session, self.identifier)


class Roster(Struct, frozen=True, kw_only=True):
    """Everyone who sits in a legislature. It counts only if its document was read without a fault."""

    jurisdiction: str
    keys: tuple[str, ...]
    #: The vendor's date or the fetch's. A file's own time is neither, so an undated file has the epoch.
    as_of: datetime
    #: A list of the committees that have members is weighed in the same way.
    kind: Literal["member", "committee"] = "member"


class Count(Struct, frozen=True):
    """How many records the vendor says that it has."""

    kind: str
    jurisdiction: str
    session: str
    total: int


class Skipped(Struct, frozen=True):
    """Something read and left out on purpose. Equal reasons are counted together."""

    reason: str
    kind: str | None = None


class Broken(Struct, frozen=True):
    """A record that could not even be named. It is quarantined, and its neighbours go on."""

    error: str
    payload: Any
    kind: str | None = None


class NotPromotable(Exception):
    """Raised by a parser, with the reason, for a record that is staged but gives no row."""


class Blank(NotPromotable):
    """A record that came with nothing in it. An earlier copy, if there is one, stands in for it."""


Piece = Raw | Roster | Count | Skipped | Broken | RowSet


@dataclass(frozen=True)
class Shape:
    """One kind of record in a format. Its name is stored as `format` in staging, and never changes."""

    name: str
    record_type: type[Record]
    parse: Callable[[Json], Record]
    #: Fields, at any depth, that move without the content changing. The parser must not read them.
    volatile: frozenset[str] = frozenset()
    #: Lists whose order means something. The parser must not depend on the order of any other.
    ordered: frozenset[str] = frozenset()
    #: A list entry is stored as `list_json`, and a change to it makes the bill's detail due.
    is_list_entry: bool = False
    #: Drops what is volatile but cannot be told by its name. The parser must give the same record without it.
    prune: Callable[[Json], Json] | None = None
    #: A warning for each code that the parser does not know, and reads as if it were blank.
    unknown_codes: Callable[[Json], Iterable[str]] = lambda _payload: ()
    #: True where the stamp is the time of a scrape, and not of the record's last change.
    is_stamped_when_read: bool = False
    #: False where the operator is the author, and so means it when a newer copy leaves a part empty.
    keeps_emptied_parts: bool = True
    #: The field that holds a bill's text as printed. Making paragraphs of it is slow, and waits for promote.
    printed_text: str = ""

    @property
    def kind(self) -> str:
        return self.record_type.KIND

    def record(self, payload: Json) -> Record:
        """Parses, then checks every field's type: a wrong one would spoil a whole batch in the database."""
        try:
            return self._checked(payload)
        except MALFORMED:
            # A field that says `n/a` or `unknown` is not given. The parser decides whether it may be missing.
            with suppress(*MALFORMED):
                if (known := without_blanks(payload)) != payload:
                    return self._checked(known)
            raise

    def check(self, payload: Json) -> Record:
        """Raises wherever `record` would, but may cut a printed text short."""
        if type(text := payload.get(self.printed_text)) is str:
            payload = payload | {self.printed_text: as_far_as_can_fail(text)}
        return self.record(payload)

    def _checked(self, payload: Json) -> Record:
        parsed = msgspec.msgpack.encode(self.parse(payload))
        try:
            checked: Record = msgspec.msgpack.decode(parsed, type=self.record_type)
        except msgspec.ValidationError as error:
            raise BadInput(f"a field holds the wrong kind of value ({error})") from None
        return checked

    def fingerprint(self, payload: Json) -> bytes:
        """Many times cheaper than the content hash. Where two are equal, so are the content hashes."""
        lasting = {name: value for name, value in payload.items() if name not in self.volatile}
        return hashlib.sha256(msgspec.json.encode([self.name, lasting])).digest()[:16]

    def content_hash(self, payload: Json) -> bytes:
        return hashlib.sha256(_sorted_json(self._content(payload, False, 0))).digest()

    def _content(self, value: Json | list[Any], keep_order: bool, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise BadInput(f"it is nested more than {MAX_NESTING} levels deep")
        if isinstance(value, list):
            items = [self._content(item, False, depth + 1) if type(item) in _NESTED else item for item in value]
            return items if keep_order or len(items) < 2 else sorted(items, key=_sorted_json)
        volatile, content = self.volatile, value.copy()
        for name, child in value.items():
            if name in volatile:
                del content[name]
            elif type(child) is not str and type(child) in _NESTED:
                # An ordered list may sit inside a wrapper, such as {"actions": {"items": [...]}}.
                content[name] = self._content(child, keep_order or name in self.ordered, depth + 1)
        return content


@dataclass(frozen=True)
class Format:
    name: str
    #: Decides by content, nearly always from `Document.head`.
    recognises: Callable[[Document], bool]
    #: Raises `BadInput` where the document as a whole cannot be read.
    split: Callable[[Document], Iterator[Piece]]
    shapes: tuple[Shape, ...] = ()
    #: True where a file is one record, so that a broken one is one loss and not an unknown number.
    holds_one_record: bool = False
    #: True where `split` reads `Document.neighbour`, so that equal bytes do not mean equal records.
    reads_neighbours: bool = False
    #: True where a document may name private people. Only what `split` lets through is kept, and never its bytes.
    names_people: bool = False


def describe(error: Exception) -> str:
    """The cause of a malformed record, in an operator's words."""
    if isinstance(error, BadInput):
        return str(error)
    if isinstance(error, KeyError):
        return f"the field {error.args[0]!r} is missing"
    if isinstance(error, RecursionError):
        return f"it is nested more than {MAX_NESTING} levels deep"
    return f"a field has an unexpected value ({error})"


def each(kind: str, payloads: Any, name: Callable[[Any], Piece]) -> Iterator[Piece]:
    """Names each payload, so that one without its key fields does not stop the rest."""
    for payload in payloads:
        try:
            yield name(payload)
        except MALFORMED as error:
            yield Broken(describe(error), payload, kind)
