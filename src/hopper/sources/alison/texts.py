"""Texts, from each version's PDF. The API's `fullText` is the newest version alone, and has lost what is struck."""

from collections.abc import Iterator
from urllib.parse import urljoin

from hopper.core.errors import BadInput
from hopper.files.documents import Document
from hopper.files.text.extraction import from_document
from hopper.records import BillKey
from hopper.sourcekit.formats import Json, Piece
from hopper.sourcekit.texts import Link, Version, Wanted, extracted_shape, linked_format
from hopper.sources.alison.conventions import AL, words

TEXT = extracted_shape("linked-text", 1)
_VERSIONS = ("Introduced", "Engrossed", "Enrolled", "Reenrolled")


def versions_of(bill: BillKey, fields: Json, site: str) -> Iterator[Wanted]:
    for stage, name in enumerate(_VERSIONS):
        if link := words(fields, f"{name.lower()}FileUrl"):
            yield Wanted(Version(bill, name, stage=stage), (Link(urljoin(site, link), "pdf"),))


def _split(version: Version, document: Document) -> Iterator[Piece]:
    try:
        yield version.raw(TEXT, from_document(document.read(), AL))
    except BadInput as error:
        yield version.unreadable(TEXT, str(error))


FORMAT = linked_format("alison", TEXT, _split)
