"""What programs and people write in place of an empty cell."""

import re
from typing import Any

#: Of databases, R, pandas and spreadsheets. The case matters: Nan and Null are names.
NULLS = frozenset({
    "\\N", "NULL", "null", "NA", "<NA>", "NaN", "nan", "NaT", "N/A", "n/a",
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
})  # fmt: skip
_WORDS = frozenset(null.lower() for null in NULLS) | {
    "", "-", "--", "–", "—", "?", ".", "n.a.", "none", "nil", "unknown", "not known", "not available", "missing", "tbd",
    "inf", "-inf", "infinity", "-infinity",
}  # fmt: skip
#: Python's own JSON writer gives these for a missing number, though JSON has no such words.
_STRING_OR_NAN = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*+"?)|NaN|-?Infinity')


def is_blank(value: object) -> bool:
    """For the place of a date, a number or an id, where such a word can mean nothing else."""
    return value is None or (isinstance(value, str) and value.strip().lower() in _WORDS)


def without_blanks(value: Any) -> Any:
    """A JSON value without the fields that say "unknown". Empty and null ones stay: they may be required."""
    if isinstance(value, dict):
        return {name: without_blanks(inner) for name, inner in value.items() if not (inner and is_blank(inner))}
    return [without_blanks(inner) for inner in value] if isinstance(value, list) else value


def nan_as_null(json: str) -> str:
    return _STRING_OR_NAN.sub(lambda found: found[1] or "null", json)


def keyword(cell: str | None) -> str:
    """A word of a fixed vocabulary, without the case, the space or the full stop that a typist may give it."""
    return (cell or "").lower().strip(" \t\xa0.,;:")
