"""One row of an export, read through its map."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import TypeVar

from hopper.core.errors import BadInput
from hopper.files.blanks import NULLS, is_blank
from hopper.files.documents import Document
from hopper.files.spreadsheets import column_name, is_day_first, read_date, read_key, read_rows
from hopper.sources.legacy.column_map import Export

T = TypeVar("T")

_DATES = ("introduced_date", "last_action_date", "date", "term_start", "term_end")
_KEYS = ("id", "session", "identifier", "district")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")


class Cells:
    def __init__(self, export: Export, row: dict[str, str], day_first: bool | None) -> None:
        self.row = row
        self._export = export
        self._day_first = day_first

    def get(self, name: str) -> str | None:
        if not (field := self._export.fields.get(name)):
            return None
        cells = (self.row.get(column_name(column)) for column in field.column)
        is_key = name in _KEYS or name.endswith("_id")
        text = " ".join(read_key(cell) if is_key else cell for cell in cells if cell)
        if text and field.pattern:
            if not ((found := re.search(field.pattern, text)) or is_blank(text)):
                raise BadInput(f"{name}: {text[:80]!r} does not fit the map's pattern")
            text = found[1] if found else ""
        for old, new in field.values.items() if text else ():
            if old.lower() == text.lower():
                return new or None
        return field.default if not text or text in NULLS or (is_key and is_blank(text)) else text

    def need(self, name: str) -> str:
        if not (text := self.get(name)):
            raise BadInput(f"its {name} is empty")
        return text

    def read(self, name: str, reader: Callable[[str], T]) -> T | None:
        if not (text := self.get(name)) or is_blank(text):
            return None
        try:
            return reader(text)
        except BadInput as error:
            raise BadInput(f"{name}: {error}") from None

    def day(self, name: str) -> date | None:
        return self.read(name, lambda text: read_date(text, self._day_first))

    def number(self, name: str) -> float | None:
        return self.read(name, _number)

    def items(self, name: str) -> list[str]:
        """A JSON array, a PostgreSQL array, or text with the field's separator."""
        if not (text := self.get(name)):
            return []
        if text[0] + text[-1] == "[]":
            found = json.loads(text)
            if not all(isinstance(item, str) for item in found):
                raise BadInput(f"{name}: the array holds something other than text")
        elif text[0] + text[-1] == "{}":
            found = next(csv.reader([text[1:-1].replace("\n", " ")], escapechar="\\"), [])
        else:
            found = text.split(self._export.fields[name].separator or ";")
        return list(dict.fromkeys(filter(None, map(str.strip, found))))


def _number(text: str) -> float:
    if not _NUMBER.fullmatch(text := text.replace("−", "-")):
        raise BadInput(f"{text[:80]!r} is not a number")
    return float(text.replace(",", "."))


def rows_of(export: Export, document: Document) -> Iterator[Cells]:
    day_first = export.day_first
    columns = {column_name(column) for name in _DATES if name in export.fields for column in export.fields[name].column}
    if columns and day_first is None:
        day_first = is_day_first(_cells_in(export, document, columns))
    translated = {old.lower() for field in export.fields.values() for old in field.values}
    nulls = frozenset(null for null in NULLS if null.lower() not in translated)
    return (Cells(export, row, day_first) for row in read_rows(document, export.columns, nulls=nulls))


def _cells_in(export: Export, document: Document, columns: set[str]) -> Iterator[str]:
    try:
        yield from (row[column] for row in read_rows(document, export.columns) for column in columns if column in row)
    except BadInput:
        return  # The reading proper meets it too, after it has kept the rows before it.
