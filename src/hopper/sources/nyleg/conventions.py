"""How Open Legislation names sessions, bills and houses, and how it wraps its collections."""

import re
from typing import Any

from hopper.core.errors import BadInput
from hopper.records import BillKey, Chamber
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.formats import Json

NY = "ny"
FIRST_SESSION = 2009
_CHAMBERS: dict[str, Chamber] = {"SENATE": "upper", "ASSEMBLY": "lower"}
# A letter after the number names an amendment, which is no part of the bill's identity.
_PRINT_NUMBER = re.compile(r"([A-Z]) ?0*([1-9]\d{0,5})-?[A-Z]?")


def session_of(year: int | str) -> int:
    """A session lasts two years, and is named by the odd first one."""
    return (int(year) - 1) | 1


def describe_session(_jurisdiction: str, name: str) -> SessionTraits:
    start = session_of(name)
    return SessionTraits(f"{start}-{start + 1}", start, start + 1)


def bill_key(year: int | str, printed: str) -> BillKey:
    if not (parts := _PRINT_NUMBER.fullmatch(printed.strip().upper())):
        raise BadInput(f"{printed[:60]!r} is not a New York bill number")
    return BillKey(NY, str(session_of(year)), " ".join(parts.groups()))


def key_of(fields: Json) -> BillKey:
    """Of a bill, or of any of the vendor's references to one."""
    return bill_key(fields["session"], fields["basePrintNo"])


def print_number(bill: BillKey) -> str:
    return bill.identifier.replace(" ", "")


def chamber_of(name: str) -> Chamber:
    if name not in _CHAMBERS:
        raise BadInput(f"{name!r} is neither SENATE nor ASSEMBLY")
    return _CHAMBERS[name]


def listed(fields: Json, name: str) -> list[Any]:
    """A list, which comes as `{"items": [...], "size": n}`."""
    items: list[Any] = _unwrapped(fields, name, list)
    return items


def mapped(fields: Json, name: str) -> Json:
    """A map, which comes as `{"items": {...}, "size": n}`."""
    items: Json = _unwrapped(fields, name, dict)
    return items


def _unwrapped(fields: Json, name: str, kind: type) -> Any:
    items = (fields[name]["items"] if fields.get(name) else None) or kind()
    if not isinstance(items, kind):
        raise BadInput(f"the field {name!r} holds the wrong kind of collection")
    return items
