"""Bills that a model read from documents. They are staged under a source of their own, below every other."""

from collections.abc import Iterator
from datetime import datetime

import msgspec
from msgspec.structs import replace

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import STATES
from hopper.files.decoding import read_json
from hopper.files.documents import Document
from hopper.records import Bill
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape
from hopper.sourcekit.site_sessions import describe
from hopper.sourcekit.steps import Source
from hopper.sources.defined.bills import BILL

NAME = "extracted"
_KEY = "extracted_by_model"


class Unstructured(BadInput):
    """A registry source's document that only a model could read. The intake queues it."""

    def __init__(self, jurisdiction: str) -> None:
        super().__init__("it is a PDF")
        self.jurisdiction = jurisdiction


def pdf_format(jurisdiction: str, named: bool) -> Format:
    """For a site whose bill pages are PDFs. Only a source that is `named` as the only one can claim one."""

    def split(_document: Document) -> Iterator[Piece]:
        raise Unstructured(jurisdiction)

    return Format("pdf", lambda document: named and document.first_bytes.lstrip().startswith(b"%PDF-"), split)


def _parse(fields: Json) -> Bill:
    bill = BILL.parse(fields)
    assert isinstance(bill, Bill)
    # A model may have missed some.
    return replace(bill, sponsors_are_partial=True, actions_are_partial=True)


SHAPE = Shape("model", Bill, _parse, ordered=BILL.ordered)


def reading(location: str, jurisdiction: str, values: Json, provenance: Json, queued_at: datetime) -> Document:
    content = {_KEY: provenance, "jurisdiction": jurisdiction, "queued_at": queued_at, "values": values}
    return Document.of(f"a model's reading of {location}", msgspec.json.encode(content))


def _split(document: Document) -> Iterator[Piece]:
    content = read_json(document)
    values, jurisdiction = content["values"], content["jurisdiction"]
    yield Raw(
        shape=SHAPE.name,
        payload=values | {_KEY: content[_KEY]},
        jurisdiction=jurisdiction,
        session=values["session"],
        identifier=values["identifier"],
        session_year=describe(jurisdiction, values["session"]).start_year,
        stamp=datetime.fromisoformat(content["queued_at"]),
    )


SOURCE = Source(
    NAME,
    "Extracted by a model",
    (Format("model", lambda document: document.head.startswith(f'{{"{_KEY}"'), _split, (SHAPE,), True),),
    (),
    tuple(STATES),
    describe,
)
