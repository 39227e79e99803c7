"""The map that says which column of which export holds what."""

import re
from pathlib import Path
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from hopper.core.errors import BadInput, UsageError
from hopper.files.decoding import read_text
from hopper.files.documents import Document
from hopper.files.spreadsheets import column_name, find_header
from hopper.files.validation import Misfit, Place, blame, line_of, parse_own_yaml, unknown_field

LEGISLATOR_SCORES = (
    "ideology_score", "prism_score", "effectiveness_score", "bipartisanship_score", "donor_alignment_score",
)  # fmt: skip
#: The schemes of the ids by which other sources know a person.
ID_SCHEMES = {
    "bioguide_id": "bioguide",
    "openstates_id": "openstates",
    "nyleg_member_id": "nyleg_member",
    "legiscan_id": "legiscan",
}
_BILL_KEY = ("jurisdiction", "session", "identifier")
_LISTS = ("sponsors", "cosponsors", "subjects")


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    #: Several are joined with a space.
    column: tuple[str, ...] = ()
    #: For an empty cell; with no column, for every row.
    default: str | None = None
    #: Its one group is the part of the cell to keep.
    pattern: str | None = None
    values: dict[str, str] = {}
    separator: str | None = None
    #: The old scores that mean -100 and 100.
    scale: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.column and self.default is None:
            raise Misfit("it needs a `column` or a `default`")
        try:
            groups = re.compile(self.pattern).groups if self.pattern is not None else 1
        except re.error as error:
            raise Misfit(f"it is no regular expression ({error})", "pattern") from None
        if groups != 1:
            raise Misfit("it needs one group in brackets, around the part to keep", "pattern")
        are_numbers = all(re.fullmatch(r"-?\d+(\.\d+)?", end) for end in self.scale)
        if self.scale and not (are_numbers and len(self.scale) == len(set(map(float, self.scale))) == 2):
            raise Misfit("give the two old scores that mean -100 and 100, as [-1, 1]", "scale")


class Export(Struct, frozen=True, forbid_unknown_fields=True):
    file: str
    fields: dict[str, Field]
    #: Whether 3/4/2025 is in April, where the file itself cannot tell.
    day_first: bool | None = None

    REQUIRED: ClassVar[tuple[str, ...]]
    OPTIONAL: ClassVar[tuple[str, ...]]

    def __post_init__(self) -> None:
        known = (*self.REQUIRED, *self.OPTIONAL)
        for name, field in self.fields.items():
            if name not in known:
                raise Misfit(unknown_field(name, known), "fields", name)
            if field.scale and (name != "prism_score" or not isinstance(self, Bills)):
                raise Misfit("only a bill's prism_score has a scale", "fields", name, "scale")
            if field.separator is not None and (name not in _LISTS or not field.separator):
                raise Misfit(f"only {', '.join(_LISTS)} have one, and it is not empty", "fields", name, "separator")
        if missing := [name for name in self.REQUIRED if name not in self.fields]:
            raise Misfit(f"it lacks the field `{missing[0]}`", "fields")

    @property
    def columns(self) -> set[str]:
        return {column_name(column) for field in self.fields.values() for column in field.column}


class People(Export, frozen=True):
    REQUIRED = ("slug", "name", "state", "chamber", "district")
    OPTIONAL = (
        "level", "given_name", "family_name", "party", "image", "bio", "active", "term_start", "term_end",
        *ID_SCHEMES, *LEGISLATOR_SCORES,
    )  # fmt: skip


class Bills(Export, frozen=True):
    REQUIRED = (*_BILL_KEY, "title")
    OPTIONAL = (
        "id", "summary", "status", "introduced_date", "last_action_date", "url", *_LISTS,
        "prism_score", "prism_summary", "prism_rating_category",
    )  # fmt: skip


class Texts(Export, frozen=True):
    REQUIRED = ("text",)
    OPTIONAL = ("bill_id", *_BILL_KEY, "version", "date", "url")


class ColumnMap(Struct, frozen=True, forbid_unknown_fields=True):
    people: People | None = None
    bills: Bills | None = None
    texts: Texts | None = None

    def __post_init__(self) -> None:
        if not self.exports:
            raise Misfit("it names no export; give `people`, `bills` or `texts`")
        if self.texts and "bill_id" in self.texts.fields:
            if not (self.bills and "id" in self.bills.fields):
                raise Misfit("it needs `id` among the fields of `bills`", "texts", "fields", "bill_id")
        elif self.texts and not self.texts.fields.keys() >= set(_BILL_KEY):
            raise Misfit(f"name each text's bill by `bill_id`, or by {', '.join(_BILL_KEY)}", "texts", "fields")

    @property
    def exports(self) -> dict[str, Export]:
        """In the order to read them."""
        return {name: export for name in self.__struct_fields__ if (export := getattr(self, name))}


def load_map(path: Path) -> tuple[ColumnMap, dict[str, Document]]:
    """The map, and each export's file. All is checked against the files' headers before any row is read."""
    try:
        text = read_text(Document.at(path))
        given = _spelt_out(parse_own_yaml(text) or {})
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}. Check the path.") from None
    except (BadInput, RecursionError) as error:
        raise UsageError(f"{path}: {error}. Correct the map.") from None
    try:
        if fault := blame(given, ColumnMap):
            raise Misfit(fault[1], *fault[0])
        column_map = msgspec.convert(given, ColumnMap, strict=False)
        return column_map, {name: _file_of(name, export, path.parent) for name, export in column_map.exports.items()}
    except Misfit as misfit:
        where = ", ".join(filter(None, [f"line {line_of(text, misfit.place)}", ".".join(map(str, misfit.place))]))
        raise UsageError(f"{path}, {where}: {misfit}. See docs/old-database.md.") from None


def _spelt_out(given: Any, place: Place = ()) -> Any:
    """A field may be just its column's name, and YAML reads `2025` as a number where a cell is text."""
    if place[1:2] == ("fields",):
        if len(place) == 3 and not isinstance(given, dict | None):
            given = {"column": given}
        elif place[3:] == ("column",) and not isinstance(given, list):
            given = [given]
        elif isinstance(given, int | float):
            return str(given).lower()
    if isinstance(given, dict):
        return {str(key): _spelt_out(inner, (*place, key)) for key, inner in given.items()}
    if isinstance(given, list):
        return [_spelt_out(inner, (*place, index)) for index, inner in enumerate(given)]
    return given


def _file_of(name: str, export: Export, folder: Path) -> Document:
    path = (folder / Path(export.file).expanduser()).resolve()
    try:
        if (document := Document.at(path)).is_empty:
            raise Misfit(f"{path} is empty", name, "file")
    except OSError as error:
        raise Misfit(f"{path} cannot be read ({error.strerror})", name, "file") from None
    if export.columns and find_header(document, export.columns):
        return document
    if any(find_header(document, [column]) for column in export.columns):
        for field_name, field in export.fields.items():
            for column in field.column:
                if not find_header(document, [column_name(column)]):
                    raise Misfit(f"{path.name} has no column {column!r}", name, "fields", field_name)
    raise Misfit(f"{path.name} is no CSV with a header row that has these columns", name, "file")
