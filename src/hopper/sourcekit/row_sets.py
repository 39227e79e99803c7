"""A row set: all the rows of one scope, for vendors that amend by replacing and leave no trace of what went.

A complete one takes the place of the last of its scope. Its rows go to a typed table in bulk, and not one by one
through JSON staging.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from hopper.core.errors import BadInput

#: One cell for each of the table's columns, as text that PostgreSQL reads. An empty one is null.
Row = Sequence[str]
#: Beyond this, it is the file that is broken.
MAX_BAD_ROWS = 1000
_FEW_ROWS = 5
_LONGEST_KEY = 200


class Unusable(BadInput):
    """Nothing of this document can be staged, and its next step is not the usual one."""

    def __init__(self, cause: str, remedy: str = "Nothing was replaced: import a good copy.") -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True)
class Table:
    name: str
    #: What one row is called in the counts.
    kind: str
    #: The column that holds the cycle or the fiscal year.
    period: str
    #: The first is the key.
    columns: tuple[str, ...]
    #: By period. Each part makes itself.
    partitioned: bool = False


class BadRow(NamedTuple):
    #: Such as `line 12`.
    where: str
    error: str
    #: Without anything that could name a person.
    payload: Any
    #: Where it can be told, the staged row of this key stays.
    key: str | None = None


@dataclass
class RowSet:
    table: Table
    #: Which of the vendor's files or routes. Its name is stored, and never changes.
    format: str
    period: int
    #: Which share of the period, such as one committee. Empty is all of it.
    part: str = ""
    #: Read once, a chunk at a time. Reading fills `skipped` and `bad`, and raises `BadInput` if rows may be missing.
    chunks: Iterable[list[Row]] = ()
    skipped: Counter[str] = field(default_factory=Counter)
    bad: list[BadRow] = field(default_factory=list)
    #: Why it seems to be of another period, which reading may find. It is then refused.
    doubt: str = ""
    #: Where its rows cannot show a wrong period: the share of the staged rows that it may remove.
    most_lost: float = 1
    #: What to do if either stops it.
    remedy: str = ""

    def __post_init__(self) -> None:
        if not 1900 < self.period <= 2200:
            raise BadInput(f"{self.period} is not a {self.table.period.replace('_', ' ')}")
        if not (isinstance(self.part, str) and is_key(self.part or "all")):
            raise BadInput("the name of its scope is too long, or is not plain text")

    @property
    def name(self) -> str:
        return f"{self.table.name} {self.format} {self.period} {self.part}".strip()

    def reject(self, row: BadRow) -> None:
        self.bad.append(row)
        if len(self.bad) > MAX_BAD_ROWS:
            raise self._unusable(f"over {MAX_BAD_ROWS:,} rows")

    def check_sound(self, good_rows: int) -> None:
        """Call once it has been read. A copy that is mostly spoilt must not empty its scope."""
        if len(self.bad) > good_rows + self.skipped.total():
            raise self._unusable("most of its rows")

    def check_period(self, staged: int, lost: int) -> None:
        """Call before it is committed. `staged` is how many rows its scope had, and `lost` how many it lacks."""
        if self.doubt:
            raise Unusable(self.doubt, f"Nothing was replaced. {self.remedy}")
        if lost > max(self.most_lost * staged, _FEW_ROWS):
            cause = f"it lacks {lost:,} of the {staged:,} {self.table.kind}s staged for {self.period}"
            raise Unusable(f"{cause}, so it is short or of another time", f"Nothing was replaced. {self.remedy}")

    def _unusable(self, how_many: str) -> Unusable:
        return Unusable(f"{how_many} cannot be read, the first being {self.bad[0].where}: {self.bad[0].error}")

    def of_records(
        self, records: Iterable[Any], row_of: Callable[[Any], Row | str], key: str, shown: Sequence[str]
    ) -> "RowSet":
        """Fills it from JSON. `row_of` gives a row, or the reason to skip it; a dead letter keeps only `shown`."""

        def rows() -> Iterator[Row]:
            for number, record in enumerate(records, 1):
                try:
                    if not (isinstance(row := row_of(record), str) or is_key(row[0])):
                        raise BadInput(f"its {key} is missing, too long or holds a control character")
                except (BadInput, LookupError, TypeError, ValueError, AttributeError) as error:
                    fields = record if isinstance(record, dict) else {}
                    cause = str(error) if isinstance(error, BadInput) else "a field is missing, or of the wrong kind"
                    payload = {name: text(fields.get(name)) for name in shown}
                    self.reject(BadRow(f"row {number}", cause, payload, text(fields.get(key)) or None))
                else:
                    if isinstance(row, str):
                        self.skipped[row] += 1
                    else:
                        yield row

        self.chunks = [list(rows())]
        return self


def is_key(cell: str) -> bool:
    return 0 < len(cell) <= _LONGEST_KEY and cell.isprintable()


def text(value: Any) -> str:
    return "" if value is None else str(value).replace("\0", "")


def day(value: Any) -> str:
    """Filers leave dates out or mistype them, and the money counts all the same."""
    try:
        return date.fromisoformat(text(value)[:10]).isoformat()
    except ValueError:
        return ""


def cents(value: Any, digits: int = 12) -> str:
    """An amount from JSON that was read with `Decimal`, so that no float has touched it. `digits` fit its column."""
    try:
        amount = Decimal(text(value))
        if abs(amount) <= 10**digits - 1:
            return f"{amount:.2f}"
    except ArithmeticError:
        pass
    raise BadInput("its amount is not a sum of money")
