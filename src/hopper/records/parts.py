"""A part that a newer copy of a record leaves empty keeps its last value, since vendors drop parts by accident."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hopper.records import Bill, RollCall

R = TypeVar("R", bound=Struct)

LEAD = "lead sponsor"
#: Fields in which nothing is a statement too.
_MAY_BE_WITHDRAWN = frozenset(
    {
        "stated_status",
        "stated_veto",
        "substituted_by",
        "held_by",
        "sitting",
        "seats",
        "tie_breaker",
        "tie_breaker_option",
    }
)
_EMPTY: tuple[object, ...] = (None, "", (), {})


def parts_of(record: Struct | None) -> set[str]:
    if record is None:
        return set()
    if isinstance(record, RollCall) and record.is_vacated:
        return set(record.__struct_fields__)
    parts = {name for name in record.__struct_fields__ if getattr(record, name) not in _EMPTY} - _MAY_BE_WITHDRAWN
    if isinstance(record, Bill) and any(sponsor.role in ("primary", None) for sponsor in record.sponsors):
        parts.add(LEAD)
    return parts


def filled(newer: R, older: R) -> R:
    lacking = parts_of(older) - parts_of(newer)
    values = {name: getattr(older, name) for name in lacking - {LEAD}}
    if LEAD in lacking and isinstance(newer, Bill) and isinstance(older, Bill):
        # Someone who is now listed in another role has been given it on purpose.
        listed = {sponsor.key or sponsor.name for sponsor in newer.sponsors}
        leads = (s for s in older.sponsors if s.role == "primary" and (s.key or s.name) not in listed)
        values.setdefault("sponsors", (*leads, *newer.sponsors))
    return replace(newer, **values)
