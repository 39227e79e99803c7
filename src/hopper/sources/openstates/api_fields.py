"""The fields that the API always sends and Hopper reads. The parser is lenient, as saved replies are often trimmed."""

from collections.abc import Iterator, Mapping
from typing import Any

from hopper.core.errors import BadInput

#: Each field, with those of its own object or rows. A bill that lacks its key or title is quarantined instead.
_Fields = Mapping[str, "_Fields"]


def _plain(names: str) -> dict[str, _Fields]:
    return {name: {} for name in names.split()}


_IN_CHAMBER = {"organization": _plain("classification")}
_OF_A_BILL: _Fields = {
    **_plain("classification subject"),
    "from_organization": _plain("classification"),
    "abstracts": _plain("abstract"),
    "actions": _plain("description date classification order") | _IN_CHAMBER,
    "sponsorships": _plain("name entity_type primary classification"),
    "related_bills": _plain("identifier legislative_session relation_type"),
    "versions": _plain("note") | {"links": _plain("url media_type")},
    "votes": _plain("motion_text start_date result counts") | _IN_CHAMBER | {"votes": _plain("option voter_name")},
}


def check_fields(bills: list[Any]) -> None:
    """Raises `BadInput` for a fetched page on which one of them is nowhere, since it would be read as empty."""
    if lacking := list(_lacking(_OF_A_BILL, bills)):
        raise BadInput(
            f"Open States' API seems to have changed, as its bills lack {', '.join(lacking)}. "
            "What is stored is kept. If this lasts, upgrade Hopper"
        )


def _lacking(fields: _Fields, values: list[Any]) -> Iterator[str]:
    rows = [row for value in values for row in (value if isinstance(value, list) else [value]) if isinstance(row, dict)]
    for name, inner in fields.items() if rows else ():
        if not (found := [row[name] for row in rows if name in row]):
            yield name
        yield from (f"{name}.{deeper}" for deeper in _lacking(inner, found))
