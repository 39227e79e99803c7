"""CSV as people really save it: any common encoding, delimiter, header spelling and date spelling."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import partial
from itertools import islice

from dateutil import parser as dates

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.files.blanks import NULLS, is_blank
from hopper.files.decoding import check_values
from hopper.files.documents import MAX_RECORD_BYTES, MAX_VALUES, MEGABYTE, Document

csv.field_size_limit(MAX_RECORD_BYTES)

#: Set on a row whose cells do not line up with the header; its value says how.
FAULT = "_fault"
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 10
_SLASHED = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{2}|\d{4})\b")
_SERIAL_DAY_ZERO = date(1899, 12, 30)
_NUMBER = re.compile(r"\d+([.,]\d{1,2})?([eE]\+?\d{1,2})?")
_BOOLEANS = dict.fromkeys(("true", "t", "yes", "1"), True) | dict.fromkeys(("false", "f", "no", "0"), False)


def is_workbook(document: Document) -> bool:
    """Excel's and OpenDocument's are zip files, and Excel's older ones are compound files."""
    return document.first_bytes.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def find_header(document: Document, required: Collection[str]) -> tuple[str, int] | None:
    """The delimiter, and the number of lines above the header that has all the required columns."""
    if document.head.startswith(("<", "{", "[")):
        return None
    for number, line in enumerate(islice(io.StringIO(document.opening, newline=""), _ROWS_ABOVE_HEADER)):
        for delimiter in _DELIMITERS:
            if line.count(delimiter) >= len(required) - 1:
                columns = {column_name(cell.strip().strip('"')) for cell in line.split(delimiter)}
                if columns.issuperset(required):
                    return delimiter, number
    return None


def read_rows(
    document: Document, required: Collection[str], typed: Collection[str] = (), nulls: frozenset[str] = NULLS
) -> Iterator[dict[str, str]]:
    """Streams rows by lower-case column name. Cells are trimmed, and empty ones left out.

    A cell that holds one of the `nulls` is empty. So is `unknown`, in the `typed` columns: dates, numbers and ids.
    """
    if not (found := find_header(document, required)):
        raise BadInput(f"no header row has the columns {', '.join(sorted(required))}")
    delimiter, lines_above = found
    with document.decoding() as encoding, io.TextIOWrapper(document.open(), encoding, newline="") as text:
        last_line = ""
        whole_lines = iter(partial(text.readline, MAX_RECORD_BYTES), "")
        lines = (last_line := _checked(line, delimiter) for line in islice(whole_lines, lines_above, None))
        reader = csv.reader(lines, delimiter=delimiter, strict=True)
        try:
            header = [column_name(cell) for cell in next(reader)]
            width = max(index for index, name in enumerate(header) if name) + 1
            for cells in reader:
                row = {
                    name: said.replace("\r\n", "\n")
                    for name, cell in zip(header, cells, strict=False)
                    if name and (said := cell.strip()) and said not in nulls and not (name in typed and is_blank(said))
                }
                if not row or all(column_name(cell) == name for name, cell in row.items()):
                    continue
                if len(cells) < width or any(cell.strip() for cell in cells[len(header) :]):
                    line = reader.line_num + lines_above
                    if len(cells) < width and not last_line.endswith(("\n", "\r")):
                        raise BadInput(f"the CSV is cut off in line {line}")
                    row[FAULT] = f"line {line} has {len(cells)} cells, but the header has {width}"
                yield row
        except csv.Error as error:
            line = reader.line_num + lines_above
            raise BadInput(f"the CSV is broken or cut off at line {line} ({error})") from None


def _checked(line: str, delimiter: str) -> str:
    if len(line) >= MAX_RECORD_BYTES:
        raise BadInput(f"a line is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB for one record")
    if len(line) > MAX_VALUES:
        check_values(line.count(delimiter))
    return line


def sound(row: dict[str, str]) -> dict[str, str]:
    if FAULT in row:
        raise BadInput(row[FAULT])
    return row


def is_day_first(column: Iterable[str]) -> bool | None:
    """Whether `3/4/2026` is in April, judged by the whole column. None if the column cannot tell."""
    doubtful = False
    for cell in column:
        if match := _SLASHED.match(cell):
            first, second = int(match[1]), int(match[2])
            if "." in match[0] or first > 12 or second > 12:
                return second <= 12
            doubtful |= first != second
    return None if doubtful else False


def read_date(cell: str, day_first: bool | None, latest: date | None = None) -> date:
    """A date in any spelling. A two-digit year is read as no later than `latest` (a year from now)."""
    try:
        if re.match(r"\d{4}-\d\d-\d\d", cell):
            return date.fromisoformat(cell[:10])
        if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
            return _SERIAL_DAY_ZERO + timedelta(days=int(cell[:5]))
        slashed = _SLASHED.match(cell)
        if slashed and day_first is None and int(slashed[1]) != int(slashed[2]):
            raise BadInput(f"{cell!r} could be day first or month first; save the dates as YYYY-MM-DD")
        # A part that is missing would be taken from the default, so two defaults must agree.
        day, other = (
            dates.parse(cell, dayfirst=bool(slashed and day_first), default=default, ignoretz=True).date()
            for default in (datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03"))
        )
        if day != other:
            raise ValueError
    except (ValueError, OverflowError):
        raise BadInput(f"{cell!r} is not a date") from None
    if str(day.year) not in cell and day > (latest or clock.today() + timedelta(days=366)):
        return day.replace(year=day.year - 100)
    return day


def read_boolean(cell: str) -> bool:
    try:
        return _BOOLEANS[cell.lower()]
    except KeyError:
        raise BadInput(f"{cell!r} is neither True nor False") from None


def read_key(cell: str) -> str:
    """A district or an id. A spreadsheet or a data frame may save 12 as `12.0` or `1.2E+01`."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"\d[.,]\d\d?[eE]\+\d\d|\d[eE]\+0[0-3]", cell):
        return str(read_whole(cell))
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", cell)


def read_whole(cell: str) -> int:
    """A whole number, perhaps saved as `12,00` or `1.2E+01`. `1,000` and `1.000` could be either, and are refused."""
    if _NUMBER.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    raise BadInput(f"{cell!r} is not a whole number")
