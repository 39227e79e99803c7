"""What a bill is called, and the papers that its sources link to."""

import datetime as dt
from typing import Literal

from msgspec import Struct

#: The most telling first. `part` is the short title of one division of the bill.
TitleKind = Literal["short", "part", "official", "other"]
DocumentKind = Literal["version", "amendment", "fiscal_note", "report", "analysis", "other"]


class Title(Struct, frozen=True, array_like=True):
    title: str
    kind: TitleKind


class BillDocument(Struct, frozen=True, array_like=True):
    kind: DocumentKind
    title: str
    date: dt.date | None
    url: str | None
