"""Texts, from each version's PDF. The API's `fullText` is the newest version alone, and has lost what is struck."""

from collections.abc import Iterator
from urllib.parse import urljoin

from hopper.records import BillKey
from hopper.sourcekit.formats import Json
from hopper.sourcekit.texts import Link, Version, Wanted, extracted_shape, linked_format
from hopper.sources.alison.conventions import words

TEXT = extracted_shape("linked-text", 1)
_VERSIONS = ("Introduced", "Engrossed", "Enrolled", "Reenrolled")


def versions_of(bill: BillKey, fields: Json, site: str) -> Iterator[Wanted]:
    for stage, name in enumerate(_VERSIONS):
        if link := words(fields, f"{name.lower()}FileUrl"):
            yield Wanted(Version(bill, name, stage=stage), (Link(urljoin(site, link), "pdf"),))


FORMAT = linked_format("alison", TEXT)
