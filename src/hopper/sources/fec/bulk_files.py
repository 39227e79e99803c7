"""The FEC's bulk files: split at pipes, with no header and no quoting. Each is a whole cycle."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hopper.core import progress
from hopper.core.errors import BadInput
from hopper.files.documents import MEGABYTE, Document
from hopper.sourcekit.formats import Format, Piece, Skipped
from hopper.sourcekit.row_sets import BadRow, Row, RowSet, Table, Unusable
from hopper.sources.fec import bulk_rows
from hopper.sources.fec.bulk_cycles import MOST_MASTER_ROWS_LOST, Claim, claim, doubting_dates
from hopper.sources.fec.tables import CANDIDATES, COMMITTEES, CONTRIBUTIONS, DISBURSEMENTS, LINKAGES

_COMMITTEE, _CANDIDATE = r"C\d{8}", r"[HSP][0-9A-Z]{8}"
_LINES_TO_JUDGE_BY = 30
_HEADERS = ("CMTE_ID", "CAND_ID")
#: Ids, dates and amounts. In a line that does not line up, any other cell could be a name.
_HARMLESS = re.compile(r"[A-Z]\d[0-9A-Z]{7}|-?[\d./]+|\d\d[A-Z]")
_SUB_ID = re.compile(r"\d{19}")


@dataclass(frozen=True)
class Layout:
    #: The FEC's name for the download, and for the text file inside.
    name: str
    member: str
    table: Table
    first_cell: str
    widths: tuple[int, ...]
    #: Gives a row, or the reason to skip the line.
    row_of: Callable[[list[str]], Row | str]


CN = Layout("cn", "cn.txt", CANDIDATES, _CANDIDATE, (15,), bulk_rows.master)
CM = Layout("cm", "cm.txt", COMMITTEES, _COMMITTEE, (15,), bulk_rows.master)
CCL = Layout("ccl", "ccl.txt", LINKAGES, f"{_COMMITTEE}|{_CANDIDATE}", (7,), bulk_rows.linkage)
PAS2 = Layout("pas2", "itpas2.txt", CONTRIBUTIONS, _COMMITTEE, (22,), bulk_rows.contribution)
OTH = Layout("oth", "itoth.txt", CONTRIBUTIONS, _COMMITTEE, (21,), bulk_rows.other_transaction)
# Each line ends in a pipe, which a program that saves the file again may drop.
OPPEXP = Layout("oppexp", "oppexp.txt", DISBURSEMENTS, _COMMITTEE, (26, 25), bulk_rows.disbursement)
_LAYOUTS = (CN, CM, CCL, PAS2, OTH, OPPEXP)


def _file_name(document: Document) -> str:
    return re.split(r"[/!]", document.name.rstrip("!"))[-1].lower()


def _first_lines(document: Document) -> list[str]:
    if document.head.startswith(("<", "{", "[")):
        return []
    return document.head.splitlines()[:_LINES_TO_JUDGE_BY]


def _layout_of(document: Document) -> Layout | None:
    """The one that most of the first lines fit, so that a bad line among them decides nothing."""
    votes = Counter(
        layout
        for line in _first_lines(document)
        if len(cells := line.split("|")) > 1
        for layout in _LAYOUTS
        if len(cells) in layout.widths and re.fullmatch(layout.first_cell, cells[0])
    )
    return votes.most_common(1)[0][0] if votes else None


def _why_unused(document: Document) -> str | None:
    name, lines = _file_name(document), _first_lines(document)
    # Individuals' gifts have the columns of `oth`, which they must not replace.
    if re.fullmatch(r"(itcont|indiv\d\d).*\.txt", name):
        return "individual donors are never stored"
    if document.is_empty and any(name == layout.member for layout in _LAYOUTS):
        return "it holds no records"
    if len(lines) == 1 and lines[0].startswith(_HEADERS):
        return "it holds only the FEC's column names"
    if lines and re.match(rf"{_CANDIDATE}\|", lines[0]) and lines[0].count("|") == 29:
        return "the FEC's totals by candidate are not used"
    return None


def _is_from_spreadsheet(document: Document) -> bool:
    row = re.compile(rf'"?(?:{_COMMITTEE}|[HSP]\d[0-9A-Z]{{7}})"?([,;\t]|(?<=")\|)(?:.*?\1){{5}}')
    return any(row.match(line) for line in _first_lines(document)[:2])


def _cycle_of(document: Document, layout: Layout) -> Claim:
    if layout is CCL:
        years = Counter(cells[2] for line in _first_lines(document) if len(cells := line.split("|")) == 7)
        if re.fullmatch(r"(19|20)\d[02468]", year := years.most_common(1)[0][0]):
            return Claim(int(year), is_certain=True)
    return claim(document, layout.name)


def _read(document: Document, layout: Layout, row_set: RowSet, private: bool) -> Iterator[list[Row]]:
    row_of, widths, skipped = layout.row_of, layout.widths, row_set.skipped
    done, before_last, last = 0, "", ""
    # A padded code would be an unknown one, and its row left out.
    is_padded = document.head.count("| ") > document.head.count("|") / 2
    with io.TextIOWrapper(document.open(), document.encoding, "replace") as stream:
        while text := stream.read(MEGABYTE):
            text += stream.readline(MEGABYTE)
            lines = (text.replace("| ", "|") if is_padded else text).removesuffix("\n").split("\n")
            before_last, last = [before_last, last, *lines[-2:]][-2:]
            if not text.endswith("\n") and _is_cut_off(before_last, last, layout):
                raise Unusable(f"it is cut off in line {done + len(lines):,}")
            rows: list[Row] = []
            for number, line in enumerate(lines, done + 1):
                try:
                    if len(cells := line.rstrip().split("|")) not in widths:
                        raise BadInput(f"it has {len(cells)} fields instead of {widths[0]}")
                    row = row_of(cells)
                except BadInput as error:
                    if line.strip("| \t\x1a") and not line.lstrip("\ufeff").startswith(_HEADERS):
                        row_set.reject(_bad_row(number, line, str(error), private))
                else:
                    if isinstance(row, str):
                        skipped[row] += 1
                    else:
                        rows.append(row)
            done += len(lines)
            progress.report(f"{layout.name} {row_set.period}", done)
            yield rows


def _is_cut_off(before_last: str, last: str, layout: Layout) -> bool:
    """Some editors end a file without a line break, so that alone says nothing."""
    cells, above = last.rstrip().split("|"), before_last.rstrip().split("|")
    if len(cells) < min(layout.widths):
        return bool(last.strip(" \t\x1a"))
    return layout.table is CONTRIBUTIONS and above[-1].isdigit() and len(cells[-1]) < len(above[-1])


def _bad_row(number: int, line: str, error: str, private: bool) -> BadRow:
    cells = line.rstrip().split("|")
    if not private:
        return BadRow(f"line {number}", error, cells, cells[0][:100])
    sub_id = next((cell for cell in reversed(cells) if _SUB_ID.fullmatch(cell)), None)
    # Five or nine digits could be somebody's ZIP code.
    kept = [cell if _HARMLESS.fullmatch(cell) and not re.fullmatch(r"\d{5}|\d{9}", cell) else "" for cell in cells]
    return BadRow(f"line {number}", error, kept, sub_id)


def _split(document: Document, private: bool) -> Iterator[Piece]:
    if layout := _layout_of(document):
        cycle, is_certain = _cycle_of(document, layout)
        row_set = RowSet(layout.table, layout.name, cycle)
        row_set.chunks = _read(document, layout, row_set, private)
        if not is_certain:
            row_set.remedy = f"Give its own --cycle. If it is of {cycle}, name it {layout.name}{cycle % 100:02}.txt."
            if layout.table in (CONTRIBUTIONS, DISBURSEMENTS):
                row_set.chunks = doubting_dates(row_set, row_set.chunks)
            else:
                row_set.most_lost = MOST_MASTER_ROWS_LOST
        yield row_set


def _holds(tables: tuple[Table, ...], document: Document) -> bool:
    layout = _layout_of(document)
    return layout is not None and layout.table in tables


def _refuse_spreadsheet(_document: Document) -> Iterator[Piece]:
    raise Unusable(
        "it looks like an FEC file that a spreadsheet has saved, which rounds ids and drops leading zeros",
        "Import the FEC's own zip or text file.",
    )


FORMATS = (
    Format(
        "unused file",
        lambda document: bool(_why_unused(document)),
        lambda document: iter([Skipped(_why_unused(document) or "")]),
        names_people=True,
    ),
    Format("masters", partial(_holds, (CANDIDATES, COMMITTEES, LINKAGES)), partial(_split, private=False)),
    Format(
        "transactions",
        partial(_holds, (CONTRIBUTIONS, DISBURSEMENTS)),
        partial(_split, private=True),
        names_people=True,
    ),
    Format("spreadsheet", _is_from_spreadsheet, _refuse_spreadsheet, names_people=True),
)
