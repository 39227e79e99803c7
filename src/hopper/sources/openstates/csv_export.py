"""A session's CSV zip, packed or unpacked, as published or as a spreadsheet saved it again."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import PurePosixPath
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.documents import Document
from hopper.files.spreadsheets import FAULT, find_header, is_day_first, read_boolean, read_date, read_rows, read_whole
from hopper.records import BillKey
from hopper.sourcekit.formats import MALFORMED, Broken, Format, Json, Piece, Raw, Shape, Skipped, describe, each
from hopper.sources.openstates import tables
from hopper.sources.openstates.bills import raw_bill, with_votes_and_texts
from hopper.sources.openstates.export_readme import Readme, readme_beside
from hopper.sources.openstates.fields import NOT_COVERED, state_of
from hopper.sources.openstates.table_join import joining
from hopper.sources.openstates.tables import ACTIONS, BILLS, CHILDREN, ORGANIZATIONS, VOTES, Table

_COMPANIONS = (*CHILDREN, ORGANIZATIONS)
#: The dates that reach the canonical tables.
_DATE_COLUMNS = {ACTIONS: "date", VOTES: "start_date"}
_VENDOR_DATE = re.compile(r"\d{4}(-\d\d)?$|\d{4}-\d\d-\d\d")
_SCIENTIFIC = re.compile(r"\d[.,]?\d*E\+\d+")


def _required(table: Table) -> list[str]:
    return [*table.columns, *filter(None, [table.link])]


def _file_name(document: Document) -> str:
    return PurePosixPath(document.name.replace("!", "/")).name


def _prefix(document: Document, table: Table) -> str | None:
    """What the files of one export start with, such as `AL_2026rs_`, if this one is named as that table."""
    name, ending = _file_name(document), f"{table.csv_name}.csv"
    return name[: -len(ending)] if name.lower().endswith(ending) else None


def _beside(document: Document, prefix: str | None, table: Table) -> Document | None:
    """By its whole name: a table with no rows has no file, and another session's must not stand in."""
    name = f"{prefix}{table.csv_name}.csv"
    found = document.neighbour(name) if prefix is not None else None
    return found if found and _file_name(found).lower() == name.lower() else None


def _is_bills_table(document: Document) -> bool:
    return find_header(document, ("title", "session_identifier")) is not None


def _split(document: Document) -> Iterator[Piece]:
    prefix = _prefix(document, BILLS)
    files = {table: found for table in _COMPANIONS if (found := _beside(document, prefix, table))}
    shape = BILL if ACTIONS in files else BARE_BILL
    with joining(_companion_rows(ORGANIZATIONS, files)) as join:
        join.add(BILLS, _typed_rows(BILLS, document))
        for table in CHILDREN:
            join.add(table, _companion_rows(table, files))
        readme, sessions = readme_beside(document), set[tuple[str, str]]()
        name_bill = partial(_name_bill, shape, readme)
        for piece in with_votes_and_texts(join.bills(), name_bill, partial(tables.roll_calls, ROLL_CALL)):
            if isinstance(piece, Raw):
                sessions.add((piece.jurisdiction, piece.session))
            yield piece
        for parent_id, rows in join.orphans():
            if not parent_id and FAULT not in rows:
                yield from each("roll_call", rows.pop(VOTES.field, ()), partial(_name_vote, sessions, readme))
            yield from _account_for_orphans(parent_id, rows)


def _name_vote(sessions: set[tuple[str, str]], readme: Readme, vote: Json) -> Piece:
    """A vote on no bill is of the session that the export's bills are."""
    if len(sessions) != 1:
        return Skipped("a vote on no bill, in an export whose bills are not of one session", "roll_call")
    [(state, session)] = sessions
    return tables.vote_on_no_bill(ROLL_CALL, vote, state, session, readme.stamp_of(BillKey(state, session, "")))


def _name_bill(shape: Shape, readme: Readme, bill: Json) -> Piece:
    payload = tables.bill_payload(bill)
    if not state_of(bill["jurisdiction"]):
        return Skipped(NOT_COVERED, "bill")
    if "id" not in bill:
        raise BadInput("its id is empty")
    if _SCIENTIFIC.fullmatch(session := bill["session_identifier"]):
        raise BadInput(f"a spreadsheet turned its session into the number {session}; save that column as text")
    key = tables.naming(bill).key
    return raw_bill(shape.name, payload, key, readme.stamp_of(key))


def _account_for_orphans(parent_id: str, rows: Json) -> Iterator[Piece]:
    if rows:
        kinds = " and ".join(field for field in rows if field != FAULT)
        cause = f"rows of {kinds} belong to {parent_id or 'an empty id'}, which is not in the export"
        yield Broken(rows.get(FAULT, cause), rows, "bill")


def _companion_rows(table: Table, files: dict[Table, Document]) -> Iterator[Json]:
    """A table that cannot be read to its end stops the export: any bill might be missing rows."""
    if document := files.get(table):
        try:
            yield from _typed_rows(table, document)
        except BadInput as error:
            raise BadInput(f"in its table {_file_name(document)}, {error}") from None


def _typed_rows(table: Table, document: Document) -> Iterator[Json]:
    """Rows with lists, numbers and dates as the vendor's JSON has them. A bad cell sets the row's `FAULT`."""
    readers: dict[str, Callable[[str], Any]] = {"primary": read_boolean, "order": read_whole, "value": read_whole}
    readers |= dict.fromkeys(table.list_columns, _read_list)
    if column := _DATE_COLUMNS.get(table):
        readers[column] = _date_reader(document, column)
    misaligned = None
    for cells in read_rows(document, _required(table), readers):
        row: Json = dict(cells)
        try:
            if misaligned := row.get(FAULT):
                raise BadInput(misaligned)
            for name in readers.keys() & row.keys():
                row[name] = readers[name](row[name])
        except MALFORMED as error:
            row[FAULT] = f"in {_file_name(document)}, {describe(error)}"
        yield row
    if misaligned and table.parent:
        raise BadInput(f"the CSV is cut off ({misaligned})")


@lru_cache(maxsize=4096)
def _parsed_list(cell: str) -> tuple[str, ...]:
    try:
        return tuple(ast.literal_eval(cell))
    except (SyntaxError, ValueError, TypeError, MemoryError):
        raise BadInput(f"{cell!r} is not a list such as ['bill']") from None


def _read_list(cell: str) -> list[str]:
    return list(_parsed_list(cell)) if cell.startswith("[") else [cell]


def _date_reader(document: Document, column: str) -> Callable[[str], str]:
    @cache
    def day_first() -> bool | None:
        return is_day_first(row.get(column, "") for row in read_rows(document, ("bill_id", column)))

    return lambda cell: cell if _VENDOR_DATE.match(cell) else read_date(cell, day_first()).isoformat()


def _tables_like(document: Document) -> list[Table]:
    return [table for table in _COMPANIONS if find_header(document, _required(table))]


def _is_companion(document: Document) -> bool:
    return bool(_tables_like(document))


def _split_companion(document: Document) -> Iterator[Piece]:
    alike = _tables_like(document)
    prefixes = [prefix for table in alike if (prefix := _prefix(document, table)) is not None]
    if not prefixes:
        raise BadInput(
            f"it is a table of an Open States export, which is found only under its own name "
            f"(<ST>_<session>_{alike[0].csv_name}.csv), beside the bills table"
        )
    if not ((bills := _beside(document, prefixes[0], BILLS)) and _is_bills_table(bills)):
        raise BadInput(f"it is a table of an Open States export, and {prefixes[0]}bills.csv is not beside it")
    yield Skipped("a table that is read when its export's bills table is imported")


BILL = tables.bill_shape("csv")
#: A bills table on its own is staged apart, so that it never replaces a whole export.
BARE_BILL = tables.bill_shape("csv-without-actions")
ROLL_CALL = tables.roll_call_shape("csv-vote")
FORMATS = (
    Format("csv", _is_bills_table, _split, (BILL, BARE_BILL, ROLL_CALL), reads_neighbours=True),
    Format("csv-companion", _is_companion, _split_companion, reads_neighbours=True),
)
