"""One line of each bulk file, as a staged row. These run millions of times, so each does as little as it can."""

import re
from datetime import date
from functools import lru_cache

from hopper.core.errors import BadInput
from hopper.sourcekit.row_sets import Row, is_key
from hopper.sources.fec.tables import A_PERSON, ORGANISATIONS, PEOPLE, is_sub_id

_remembered = lru_cache(maxsize=1 << 16)
_AMOUNT = re.compile(r"-?(?:\d{1,12}(?:\.\d{0,2})?|\.\d{1,2})", re.ASCII)
_ID = re.compile(r"[A-Z][0-9A-Z]{8}")
#: A data frame takes `01052020` for a number, and saves it as `1052020` or `1052020.0`.
_DAY = re.compile(r"(\d\d?)/?(\d\d|(?<=/)\d)/?(\d{4})(?:\.0)?")
#: The FEC quotes nothing, but a program that saves the file again quotes a name that holds a nickname.
_QUOTED = re.compile(r'"((?:[^"]*"")+[^"]*)"')
#: A committee's money to, for or against a candidate. Whoever was paid, the row is the committee's.
_ABOUT_A_CANDIDATE = frozenset({"24K", "24Z", "24P", "24E", "24A", "24C", "24F", "24N"})
_BETWEEN_COMMITTEES = frozenset({"18G", "18K", "24G"})
_BAD_SUB_ID = "its SUB_ID is not a whole number"


@_remembered
def _amount(cell: str) -> str:
    if not _AMOUNT.fullmatch(amount := cell.strip()):
        raise BadInput("its amount is not a sum of money")
    return amount


@_remembered
def _day(cell: str) -> str:
    """Filers leave dates out or mistype them, and the money counts all the same."""
    try:
        month, day, year = map(int, found.groups()) if (found := _DAY.fullmatch(cell.strip())) else (0, 0, 0)
        return date(year, month, day).isoformat()
    except ValueError:
        return ""


@_remembered
def _id(cell: str) -> str:
    """Empty where a filer has typed something else in its place."""
    return found if _ID.fullmatch(found := cell.strip().upper()) else ""


def _needed_id(cell: str) -> str:
    if not (found := _id(cell)):
        raise BadInput("it does not start with an FEC id")
    return found


def master(cells: list[str]) -> Row:
    return (_needed_id(cells[0]), *map(_plain, cells[1:]))


def _plain(cell: str) -> str:
    if cell[:1] == '"' and (quoted := _QUOTED.fullmatch(cell)):
        return quoted[1].replace('""', '"')
    return cell


def linkage(cells: list[str]) -> Row:
    candidate, _, _, committee, _, designation, linkage_id = cells
    if not (_id(committee) and is_key(linkage_id)):
        raise BadInput("its committee or its LINKAGE_ID is missing")
    return linkage_id, _needed_id(candidate), _id(committee), designation


def contribution(cells: list[str]) -> Row:
    if not is_sub_id(cells[21]):
        raise BadInput(_BAD_SUB_ID)
    return (
        cells[21],
        _day(cells[13]),
        "t" if cells[19] == "X" else "f",
        "t" if cells[20] and "EARMARK" in cells[20].upper() else "f",
        _amount(cells[14]),
        _id(cells[0]) or _needed_id(cells[0]),
        _id(cells[15]),
        _id(cells[16]),
        cells[5],
        cells[3],
        cells[4],
    )


def other_transaction(cells: list[str]) -> Row | str:
    """Most of this file is individuals' shares of joint fundraising, which name a committee in OTHER_ID too."""
    transaction_type, entity = cells[5], cells[6]
    is_committee = entity in ORGANISATIONS or (transaction_type in _BETWEEN_COMMITTEES and entity not in PEOPLE)
    if transaction_type not in _ABOUT_A_CANDIDATE and not (is_committee and cells[15]):
        return A_PERSON
    cells.insert(16, "")
    return contribution(cells)


def disbursement(cells: list[str]) -> Row | str:
    if cells[20] not in ORGANISATIONS:
        return A_PERSON
    if not is_sub_id(cells[21]):
        raise BadInput(_BAD_SUB_ID)
    memo = "t" if cells[18] == "X" else "f"
    return cells[21], _day(cells[12]), memo, _amount(cells[13]), _needed_id(cells[0]), cells[20], cells[16], cells[4]
