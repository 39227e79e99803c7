"""The vendor's codes and odd values."""

import html
import re
from collections.abc import Iterable, Iterator
from datetime import date
from html.entities import html5
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.blanks import is_blank, keyword
from hopper.files.decoding import iso_date
from hopper.legislatures import legislature
from hopper.records import Chamber

BILL_ID = "bill_id"
#: In the order of `state_id`, from 1.
STATES = (
    "al", "ak", "az", "ar", "ca", "co", "ct", "de", "fl", "ga", "hi", "id", "il", "in", "ia", "ks", "ky", "la",
    "me", "md", "ma", "mi", "mn", "ms", "mo", "mt", "ne", "nv", "nh", "nj", "nm", "ny", "nc", "nd", "oh", "ok",
    "or", "pa", "ri", "sc", "sd", "tn", "tx", "ut", "vt", "va", "wa", "wv", "wi", "wy", "dc", "us",
)  # fmt: skip
STATE_OF_ID = dict(enumerate(STATES, 1))

#: JSON has the letter, and CSV the word.
_CHAMBERS: dict[str, Chamber] = {
    **dict.fromkeys(("h", "house", "a", "assembly"), "lower"),
    **dict.fromkeys(("s", "senate"), "upper"),
    **dict.fromkeys(("l", "legislature", "c", "council"), "legislature"),
}
_NO_CHAMBER = ("", "j", "joint", "joint conference")
# Only whole references: `html.unescape` alone would also rewrite the `&not` of `debts&notes`.
_REFERENCE = re.compile(r"&(?:amp;)*(#?\w+;)")


def state_of(state_id: int | str) -> str:
    if int(state_id) not in STATE_OF_ID:
        raise BadInput(f"{state_id} is not one of LegiScan's state ids")
    return STATE_OF_ID[int(state_id)]


def chamber_of(body: str | None, state: str = "") -> Chamber | None:
    chamber = _CHAMBERS.get(keyword(body))
    return "legislature" if chamber and legislature(state).is_unicameral else chamber


def unknown_chambers(rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    for body in sorted({row.get("chamber") or "" for row in rows}):
        if keyword(body) not in _CHAMBERS and keyword(body) not in _NO_CHAMBER:
            yield f"{body[:40]!r} is no chamber, so its row is kept without one. Check it against the source."


def day_of(text: str | None) -> date | None:
    return None if text == "0000-00-00" else iso_date(text)


def plain(text: str | None) -> str:
    """On one line, and without the HTML escapes of the CSV form."""
    return " ".join(_REFERENCE.sub(_character, text or "").split())


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name}") if name.startswith("#") else html5.get(name, f"&{name}")


def given(value: object) -> str | None:
    """A missing id is 0, "0", empty, or a word such as `n/a`."""
    return None if value in (0, "0") or is_blank(value) else str(value)
