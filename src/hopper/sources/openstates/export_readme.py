"""The README in a CSV or JSON zip, which is all that dates the export."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from hopper.core.jurisdictions import postal_code
from hopper.files.decoding import iso_stamp
from hopper.files.documents import Document
from hopper.records import BillKey
from hopper.sourcekit.formats import Format, Piece, Skipped

_FORMAT_LINE = re.compile(r"^(?:CSV|JSON) Format Version:", re.MULTILINE)
_LINE = re.compile(r"^(State|Session|Generated At): *(.*?)\s*$", re.MULTILINE)


class Readme(NamedTuple):
    state: str = ""
    session: str = ""
    generated_at: datetime | None = None

    def stamp_of(self, bill: BillKey) -> datetime | None:
        """Zips unpacked into one folder overwrite each other's README, so it may be another session's."""
        return self.generated_at if (self.state, self.session) == (bill.jurisdiction, bill.session) else None


def readme_beside(document: Document) -> Readme:
    readme = document.neighbour("README")
    if not (readme and _recognises(readme)):
        return Readme()
    said = dict(_LINE.findall(readme.head))
    generated_at = iso_stamp(said.get("Generated At", "").removesuffix("UTC").strip())
    return Readme(postal_code(said.get("State", "")) or "", said.get("Session", ""), generated_at)


def _recognises(document: Document) -> bool:
    head = document.head
    return head.startswith("Open States Data Export") or ("Generated At:" in head and bool(_FORMAT_LINE.search(head)))


def _split(_document: Document) -> Iterator[Piece]:
    yield Skipped("an export's README, read with its bills")


FORMAT = Format("export-readme", _recognises, _split)
