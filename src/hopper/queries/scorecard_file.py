"""Reads a scorecard's spreadsheet: a line for each vote, with the preferred side and a weight."""

import re
from dataclasses import dataclass
from datetime import date
from itertools import islice, product
from typing import Literal
from unicodedata import normalize

from hopper.core.errors import BadInput
from hopper.files.blanks import NULLS, is_blank, keyword
from hopper.files.documents import Document
from hopper.files.spreadsheets import (
    FAULT,
    find_header,
    is_day_first,
    is_workbook,
    read_date,
    read_rows,
    read_whole,
    sound,
)

Side = Literal["yes", "no"]
MOST_LINES = 2_000
#: Each field's headings, as `column_name` spells them. The first that a file has is read.
_HEADINGS = {
    "side": ("side", "preferred", "preferred_side", "preferred_vote", "preferred_position", "position", "vote"),
    "id": ("id", "vote_id", "roll_call_id"),
    "bill": ("bill", "bill_number", "identifier", "measure"),
    "number": ("number", "roll_call", "roll_call_number", "roll", "roll_number", "vote_number", "vote"),
    "state": ("state", "jurisdiction"),
    "session": ("session", "congress"),
    "year": ("year",),
    "chamber": ("chamber",),
    "date": ("date", "vote_date"),
    "motion": ("motion", "question"),
    "weight": ("weight",),
}
_SIDES: dict[str, Side] = {
    word: side
    for side in ("yes", "no")
    for word in {"yes": "yes y yea aye for support true", "no": "no n nay against oppose false"}[side].split()
}
#: `1,000` and `1.000` could each be one or a thousand.
_WEIGHT = re.compile(r"(?![1-9]\d{0,2}[.,]\d{3}$)(\d{1,9}([.,]\d*)?|[.,]\d+)(e[+-]?0?\d)?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    #: Its cells, to quote in a message.
    quoted: str
    side: Side
    weight: float
    id: int | None
    number: int | None
    year: int | None
    day: date | None
    bill: str
    state: str
    session: str
    chamber: str
    motion: str


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    unread_columns: list[str]


def read_sheet(document: Document) -> Sheet:
    if is_workbook(document):
        raise BadInput("it is a workbook or an archive. Save the sheet as CSV")
    pairs = product(_HEADINGS["side"], _HEADINGS["bill"] + _HEADINGS["number"] + _HEADINGS["id"])
    if not (required := next((pair for pair in pairs if pair[0] != pair[1] and find_header(document, pair)), None)):
        raise BadInput("it needs a header row with the column `side`, and one of `bill`, `number` and `id`")
    rows = list(islice(read_rows(document, required, nulls=frozenset()), MOST_LINES + 1))
    if not 0 < len(rows) <= MOST_LINES:
        raise BadInput(f"it has over {MOST_LINES:,} lines. Split it" if rows else "it lists no vote under its header")
    unread = list(dict.fromkeys(name for row in rows for name in row if name != FAULT))
    columns = {}
    for field, headings in _HEADINGS.items():
        if heading := next((each for each in headings if each in unread), None):
            columns[field] = heading
            unread.remove(heading)
    day_first = is_day_first(row.get(columns.get("date", ""), "") for row in rows)
    return Sheet([_line(sound(row), columns, day_first) for row in rows], unread)


def _line(row: dict[str, str], columns: dict[str, str], day_first: bool | None) -> Line:
    quoted = '"{}"'.format(", ".join(cell for name, cell in row.items() if name in columns.values()))
    # Only an empty weight is 1: a formula's error there is no weight.
    cells = {
        field: " ".join(normalize("NFKC", row[name]).removesuffix(".").split())
        for field, name in columns.items()
        if name in row and (field == "weight" or not (is_blank(row[name]) or row[name] in NULLS))
    }
    if "bill" not in cells and re.match("[A-Za-z]", cells.get("number", "")) and not _roll_number(cells["number"]):
        cells["bill"] = cells.pop("number")
    try:
        if not cells.keys() & {"id", "bill", "number"}:
            raise BadInput("it names no vote. Give it a bill, a number or an id")
        if keyword(cells.get("side")) not in _SIDES:
            raise BadInput("its side must be yes or no")
        if not _WEIGHT.fullmatch(weight := cells.get("weight", "1")):
            raise BadInput(f"{weight!r} is no clear weight. Write one as 2 or 0.5")
        id_, number, year = (
            read_whole(_roll_number(cells[field]) or cells[field]) if field in cells else None
            for field in ("id", "number", "year")
        )
        if (id_ or 0) >= 2**53 or (number or 0) > 999_999 or not (year is None or 1789 <= year <= 2200):
            raise BadInput("its id, number or year is out of range")
        day = read_date(cells["date"], day_first) if "date" in cells else None
    except BadInput as error:
        raise BadInput(f"the line {quoted}: {error}") from None
    texts = {field: cells.get(field, "") for field in ("bill", "state", "session", "chamber", "motion")}
    texts["session"] = re.sub(r"^(\d+)[.,]00?$", r"\1", texts["session"])
    return Line(
        quoted, _SIDES[keyword(cells["side"])], float(weight.replace(",", ".")), id_, number, year, day, **texts
    )


def _roll_number(cell: str) -> str | None:
    """The digits of `Roll Call 420` or `#420`."""
    found = re.fullmatch(r"(?:roll(?: ?call)?|rc|vote)? ?(?:no\.?|#)? ?(\d+)", cell, re.IGNORECASE)
    return found[1] if found else None
