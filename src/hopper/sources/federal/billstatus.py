"""GovInfo's BILLSTATUS XML: version 3, and the older schemas that survive beside it."""

from collections.abc import Iterator
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_xml, repeated, xml_to_json
from hopper.files.documents import Document
from hopper.records import Bill
from hopper.sourcekit.formats import Format, Json, Piece, Shape
from hopper.sources.federal.bills import ORDERED, STAMPS, build_bill, raw_bill


def _recognises(document: Document) -> bool:
    return document.head.startswith("<") and "<billStatus" in document.head[:2000]


def _split(document: Document) -> Iterator[Piece]:
    if not (bills := read_xml(document).findall("bill")):
        raise BadInput("the XML has no bill element")
    for fields in map(xml_to_json, bills):
        yield raw_bill(SHAPE.name, fields, fields)


def _at(fields: Json, *paths: str) -> list[Json]:
    """Everything at these paths. Paths are direct, since amendments and related bills repeat the names."""
    found: list[Json] = []
    for path in paths:
        value: Any = fields
        for name in path.split("/"):
            value = value.get(name) if isinstance(value, dict) else None
        found += repeated(value)
    return found


def _parse(fields: Json) -> Bill:
    return build_bill(
        fields,
        actions=_at(fields, "actions/item"),
        sponsors=_at(fields, "sponsors/item"),
        cosponsors=_at(fields, "cosponsors/item"),
        summaries=_at(fields, "summaries/summary", "summaries/billSummaries/item"),
        subjects=_at(
            fields,
            "policyArea",
            "subjects/policyArea",
            "subjects/legislativeSubjects/item",
            "primarySubject",
            "subjects/billSubjects/legislativeSubjects/item",
            "subjects/billSubjects/otherSubjects/item",
        ),
        related=_at(fields, "relatedBills/item"),
        laws=_at(fields, "laws/item"),
        committees=_at(fields, "committees/item", "committees/billCommittees/item"),
        titles=_at(fields, "titles/item"),
        versions=_at(fields, "textVersions/item"),
        amendments=_at(fields, "amendments/amendment"),
        cost_estimates=_at(fields, "cboCostEstimates/item"),
        reports=_at(fields, "committeeReports/committeeReport"),
    )


SHAPE = Shape("billstatus", Bill, _parse, volatile=STAMPS, ordered=ORDERED)
BILLSTATUS = Format("billstatus", _recognises, _split, (SHAPE,), holds_one_record=True)
