"""Reads the bills that someone pasted, or saved from a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from hopper.core.errors import BadInput, UsageError
from hopper.files.decoding import read_text
from hopper.files.documents import MEGABYTE, Document
from hopper.files.spreadsheets import FAULT, find_header, is_workbook, read_key, read_rows
from hopper.queries.typed_names import TypedName, take_name

MOST_BYTES = MEGABYTE
MOST_LINES = 2000
_BILL_COLUMNS = ("bill", "bill_number", "bill_no", "bill_no.", "bill_#", "identifier", "number", "measure", "bills")
_OTHER_COLUMNS = {
    "state": ("state", "jurisdiction", "legislature", "state_abbr"),
    "session": ("session", "congress", "year"),
    "note": ("note", "notes", "comment", "comments"),
    "prefix": ("bill_type", "type", "prefix"),
}
_BULLET = re.compile(r"^(?:[-*•·–]|\d{1,4}[.)])\s+")
_BETWEEN_NAMES = re.compile(r"[ ,;/&\r\n]*(?:(?:and|or) +)?")
_MORE_NUMBERS = re.compile(r"(?:(?:[,;] *(?:and )?| and | & )\d{1,6})+\.?")
#: As a column that is formatted for numbers shows it.
_GROUPED_YEAR = re.compile(r"^([12])[\s,.']([09]\d\d)$")


@dataclass(frozen=True)
class Line:
    typed: str
    name: TypedName | None = None
    note: str = ""
    #: Why it has no name.
    problem: str = "It holds no bill number. Write one as HB 12, or as AL HB 12."

    def __str__(self) -> str:
        """As it would be pasted again."""
        return ": ".join(filter(None, (str(self.name), self.note))) if self.name else self.typed


def read_file(document: Document) -> list[Line]:
    """A table with a heading over its bills, or else lines as they would be pasted."""
    if document.size > MOST_BYTES:
        raise UsageError(f"{document.name} is over {MOST_BYTES // MEGABYTE} MB. Keep only its bills and notes.")
    if is_workbook(document):
        raise UsageError(f"{document.name} is a workbook. Save it as CSV, or paste its cells.")
    try:
        headers = {name: found[1] for name in _BILL_COLUMNS if (found := find_header(document, {name}))}
        if not headers:
            return read_lines(read_text(document).splitlines())
        # A title such as "Bills" may stand above the real header.
        column = max(headers, key=lambda name: headers[name])
        return _bounded(line for row in read_rows(document, {column}) for line in _of_row(row, column))
    except BadInput as error:
        raise UsageError(f"{document.name} cannot be read: {error}.") from None


def read_lines(lines: Iterable[str]) -> list[Line]:
    return _bounded(line for text in lines if text.strip(' \t\xa0,;"') for line in _of_line(text.strip()))


def _bounded(lines: Iterable[Line]) -> list[Line]:
    found = []
    for line in lines:
        found.append(line)
        if len(found) > MOST_LINES:
            raise UsageError(f"That is over {MOST_LINES:,} bills. Add them in parts, or follow a search.")
    return found


def _of_row(row: dict[str, str], column: str) -> list[Line]:
    cells = {what: next(filter(None, map(row.get, names)), "") for what, names in _OTHER_COLUMNS.items()}
    if FAULT in row or column not in row:
        problem = f"Its {row[FAULT]}." if FAULT in row else f"Its cell under {column!r} is empty."
        return [Line(", ".join(cell for name, cell in row.items() if name != FAULT), problem=problem)]
    number = read_key(row[column])
    lines = _of_line(f"{cells['prefix']} {number}".strip() if number.isdecimal() else number)
    # A list's own CSV guards a note that looks like a formula.
    note = re.sub(r"^'(?=[=+@-])", "", cells["note"])
    session = read_key(_GROUPED_YEAR.sub(r"\1\2", cells["session"]))
    return [
        replace(line, name=line.name.within(cells["state"], session), note=note or line.note) if line.name else line
        for line in lines
    ]


def _of_line(typed: str) -> list[Line]:
    """One or more names, and then a note for them all. A name without a state is of the state before it."""
    if typed.startswith('"') or re.search('[,;\t]"', typed):
        delimiter = max(",;\t", key=typed.count)
        typed = "\t".join(next(csv.reader([typed], delimiter=delimiter)))
    visible = "".join(each for each in typed if unicodedata.category(each) != "Cf").replace("\xa0", " ")
    names, rest = _names(_BULLET.sub("", visible).replace("**", ""))
    note = rest.lstrip(" \t,;:.|#–—-").rstrip(" \t,;")
    if len(names) == 1:
        return [Line(typed.removesuffix(rest).strip(), names[0], note)]
    return [Line(str(name), name, note) for name in names] or [Line(typed)]


def _names(rest: str) -> tuple[list[TypedName], str]:
    """The names, and what follows them. After the first, a word and a number are likelier the start of a note."""
    names: list[TypedName] = []
    while taken := take_name(_BETWEEN_NAMES.sub("", rest, count=1), usual_prefixes_only=bool(names)):
        name, rest = taken
        names.append(name if name.state or not names else name.within(names[-1].state, names[-1].session))
    if names and _MORE_NUMBERS.fullmatch(rest):
        return names + [replace(names[-1], number=number) for number in re.findall(r"\d+", rest)], ""
    return names, rest
