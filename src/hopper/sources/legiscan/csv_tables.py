"""A CSV dataset, packed or unpacked, as published or as a spreadsheet saved it again."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from posixpath import dirname
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.documents import Document
from hopper.files.spreadsheets import FAULT, find_header, is_day_first, read_date, read_rows, read_whole, sound
from hopper.sourcekit.formats import MALFORMED, Broken, Format, Json, Piece, Raw, Skipped, describe, each
from hopper.sources.legiscan.bills import BARE_CSV_BILL, CSV_BILL, raw_bill
from hopper.sources.legiscan.companions import with_companions
from hopper.sources.legiscan.dating import Dated, dataset_dated
from hopper.sources.legiscan.fields import BILL_ID, STATES
from hopper.sources.legiscan.naming import SESSION_MARK, has_session_mark, mark_in
from hopper.sources.legiscan.people import CSV_PERSON, raw_person
from hopper.sources.legiscan.votes_and_texts import CSV_ROLL_CALL, raw_roll_call

#: Each table's file name, and the columns that it must have. The first is the id that its rows are found by.
_TABLES = {
    "bills": (BILL_ID, "bill_number", "status", "title", "url"),
    "history": (BILL_ID, "date", "chamber", "sequence", "action"),
    "sponsors": (BILL_ID, "people_id", "position"),
    "documents": (BILL_ID, "document_id", "document_type", "document_desc"),
    "rollcalls": ("roll_call_id", BILL_ID, "date", "chamber", "yea", "nay"),
    "votes": ("roll_call_id", "people_id", "vote"),
    "people": ("people_id", "name", "role_id", "district"),
}
_NUMBERS = frozenset({
    BILL_ID, "session_id", "status", "committee_id", "sequence", "people_id", "position", "document_id",
    "document_size", "roll_call_id", "yea", "nay", "nv", "absent", "total", "vote", "party_id", "role_id",
    "followthemoney_eid", "votesmart_id", "knowwho_pid",
})  # fmt: skip
_DATES = frozenset({"date", "status_date", "last_action_date"})
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,.'\s]\d{3})+")
_WITH_EXPONENT = re.compile(r"(\d)[.,](\d+)E\+0?(\d)", re.IGNORECASE)
#: For a sponsor whose position is not given, who must not pass for the lead.
_LAST_PLACE = 9999
_NO_DATE = "0000-00-00"
#: What a sponsor's row takes from the people table.
_OF_A_SPONSOR = ("name", "role_id", "district", "committee_id")

#: By `document_type`: the field that holds its id in the JSON.
_IDS = {"text": "doc_id", "amendment": "amendment_id", "supplement": "supplement_id"}

_Grouped = dict[int, list[Json]]


def _rows(table: str, document: Document) -> Iterator[Json]:
    """With numbers and dates as the JSON has them. A bad cell sets the row's `FAULT`."""

    @cache
    def day_first() -> bool | None:
        return is_day_first(row[name] for row in read_rows(document, _TABLES[table]) for name in _DATES & row.keys())

    readers: dict[str, Callable[[str], Any]] = dict.fromkeys(_NUMBERS, cache(_whole))
    readers |= dict.fromkeys(_DATES, lambda cell: cell if cell == _NO_DATE else str(read_date(cell, day_first())))
    for cells in read_rows(document, _TABLES[table], readers):
        row: Json = cells
        for name in readers.keys() & row.keys():
            try:
                row[name] = readers[name](row[name])
            except MALFORMED as error:
                row.setdefault(FAULT, f"its {name}: {describe(error)}")
        if not isinstance(row.get(_TABLES[table][0]), int):
            row.setdefault(FAULT, f"its {_TABLES[table][0]} is empty")
        if FAULT in row:
            row[FAULT] = f"in {table}.csv, {row[FAULT]}"
        yield row


def _whole(cell: str) -> int:
    """Every number here is an id or a count, so `1,000` is no fraction. An id that was rounded is refused."""
    if _IN_THOUSANDS.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    if parts := _WITH_EXPONENT.fullmatch(cell):
        lost = int(parts[3]) - len(parts[2])
        if lost > 0 and int(parts[3]) > 3:
            raise BadInput(f"a spreadsheet may have rounded it to {cell}; save that column as text")
        if lost == 0:
            return int(parts[1] + parts[2])
    return read_whole(cell)


def _beside(document: Document, table: str) -> Document | None:
    found = document.neighbour(f"{table}.csv")
    return found if found and dirname(found.name) == dirname(document.name) else None


def _grouped(bills: Document, table: str) -> _Grouped:
    """A table that cannot be read to its end stops the dataset: any bill might be missing rows."""
    grouped: _Grouped = defaultdict(list)
    if document := _beside(bills, table):
        try:
            for row in _rows(table, document):
                grouped[row.pop(_TABLES[table][0], 0)].append(row)
        except BadInput as error:
            raise BadInput(f"in its table {table}.csv, {error}") from None
    return grouped


def _split(document: Document) -> Iterator[Piece]:
    bills = list(_rows("bills", document))
    tables = {table: _grouped(document, table) for table in _TABLES if table != "bills"}
    days = (row.get("date") for rows in tables["history"].values() for row in rows)
    files = [document, *filter(None, (_beside(document, table) for table in tables))]
    dated = dataset_dated(files, [*days, *(bill.get("last_action_date") for bill in bills)])
    shape = CSV_BILL if _beside(document, "history") and _beside(document, "sponsors") else BARE_CSV_BILL

    if mark := mark_in(dirname(document.name.replace("!", "/")).removesuffix("/csv").rpartition("/")[2]):
        bills = [bill if has_session_mark(bill) else bill | {SESSION_MARK: mark} for bill in bills]

    bills = with_companions(bills, tables["history"])

    first = None
    for piece in each("bill", bills, lambda bill: raw_bill(shape, _whole_bill(bill, tables), dated)):
        first = first or (piece if isinstance(piece, Raw) else None)
        yield piece
    people = [{"people_id": id_} | row for id_, rows in tables.pop("people").items() for row in rows]
    yield from each("member", people, partial(_person, first, dated))
    calls = [{"roll_call_id": id_} | row for id_, rows in tables.pop("rollcalls").items() for row in rows]
    yield from each("roll_call", calls, partial(_roll_call, tables["votes"], dated))

    ids = {bill.get(BILL_ID) for bill in bills}, {call["roll_call_id"] for call in calls}
    for table, left in tables.items():
        for id_ in left.keys() - ids[table == "votes"]:
            cause = f"rows of {table}.csv have the {_TABLES[table][0]} {id_ or 'left empty'}, which the dataset lacks"
            yield Broken(cause, left[id_], "roll_call" if table == "votes" else "bill")


def _whole_bill(bill: Json, tables: dict[str, _Grouped]) -> Json:
    sound(bill)
    history, sponsors, documents = (
        list(map(sound, tables[table].get(bill[BILL_ID], ()))) for table in ("history", "sponsors", "documents")
    )
    return {"title": ""} | bill | {
        "history": sorted(({"action": ""} | row for row in history), key=lambda row: row["sequence"]),
        "sponsors": [_sponsor(row, tables["people"]) for row in sponsors],
        **{f"{type_}s": [_document(row) for row in documents if row.get("document_type") == type_] for type_ in _IDS},
    }  # fmt: skip


def _document(row: Json) -> Json:
    """Only a text's description is one of the vendor's types."""
    type_ = row["document_type"]
    renamed = {_IDS[type_]: row["document_id"], "type" if type_ == "text" else "description": row.get("document_desc")}
    return renamed | {"mime": row.get("document_mime"), "url": row.get("url"), "state_link": row.get("state_link")}


def _sponsor(row: Json, people: _Grouped) -> Json:
    person = next(iter(people.get(row["people_id"], ())), {})
    own = {"people_id": row["people_id"], "sponsor_order": row.get("position", _LAST_PLACE)}
    return own | {name: person[name] for name in _OF_A_SPONSOR if name in person}


def _person(bill: Raw | None, dated: Dated, person: Json) -> Piece:
    """Only the bills say which legislature and session the dataset is of."""
    if not bill:
        raise BadInput("no bill of its dataset could be read, and only they name the state")
    of_state = {"state_id": STATES.index(bill.jurisdiction) + 1}
    return raw_person(CSV_PERSON, sound(person) | of_state, bill.session_year, dated)


def _roll_call(votes: _Grouped, dated: Dated, call: Json) -> Piece:
    sound(call)
    cast: Iterator[Json] = map(sound, votes.get(call["roll_call_id"], ()))
    renamed = {"desc" if name == "description" else name: cell for name, cell in call.items()}
    whole = (
        {"date": None} | renamed | {"votes": [{"people_id": row["people_id"], "vote_id": row["vote"]} for row in cast]}
    )
    return raw_roll_call(CSV_ROLL_CALL, whole, dated)


def _table_of(document: Document) -> str | None:
    return next((table for table, columns in _TABLES.items() if find_header(document, columns)), None)


def _split_companion(document: Document) -> Iterator[Piece]:
    table = _table_of(document)
    if not ((bills := _beside(document, "bills")) and _table_of(bills) == "bills"):
        raise BadInput("it is a table of a LegiScan dataset, and bills.csv is not beside it")
    if not ((read := _beside(document, str(table))) and read.name == document.name):
        raise BadInput(f"it is a table of a LegiScan dataset, which is found only under its own name, {table}.csv")
    yield Skipped("a table that is read when its dataset's bills.csv is imported")


FORMATS = (
    Format(
        "csv",
        lambda document: find_header(document, _TABLES["bills"]) is not None,
        _split,
        (CSV_BILL, BARE_CSV_BILL, CSV_PERSON, CSV_ROLL_CALL),
        reads_neighbours=True,
    ),
    Format("csv-companion", lambda document: bool(_table_of(document)), _split_companion, reads_neighbours=True),
)
