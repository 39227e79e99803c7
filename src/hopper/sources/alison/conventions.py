"""How ALISON names sessions, bills, chambers and members."""

import re
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import spaced
from hopper.records import BillKey, Chamber
from hopper.records.identifiers import normalise_identifier
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.formats import Json

AL = "al"
SITE = "https://alison.legislature.state.al.us"
CHAMBERS: dict[str, Chamber] = {"House": "lower", "Senate": "upper"}
_SESSION = re.compile(r"(\d{4})(?:RS|SS(\d+))")
_VACANCY = re.compile(r"\bvacan(?:t|cy)\b|zzz", re.IGNORECASE)


def describe_session(_jurisdiction: str, name: str) -> SessionTraits:
    """`2026RS` is Open States' `2026rs`, and `2026SS1` its `2026s1`."""
    if not (parts := _SESSION.fullmatch(name)):
        raise BadInput(f"{name!r} is not a session such as 2026RS or 2026SS1")
    year, special = int(parts[1]), parts[2]
    return SessionTraits(f"{year}s{special}" if special else f"{year}rs", year, year, bool(special), int(special or 1))


def year_of(session: str) -> int:
    return describe_session(AL, session).start_year


def key_of(bill: Json) -> BillKey:
    return BillKey(AL, bill["sessionAbbreviation"].upper(), normalise_identifier(AL, bill["instrumentNbr"]))


def member_key(member_id: Any) -> str:
    return f"alison_member:{int(member_id)}"


def is_vacancy(name: str) -> bool:
    """An empty seat is listed as a member, named `Vacant` or with a `zzz` that sorts it last."""
    return bool(_VACANCY.search(name))


def words(fields: Json, name: str) -> str:
    return spaced(fields.get(name))
