"""A bill's links to its texts, amendments and supplements."""

from collections.abc import Iterator
from datetime import date

from hopper.records.documents import BillDocument, DocumentKind
from hopper.sourcekit.documents import day_or_none, kind_of
from hopper.sourcekit.formats import Json
from hopper.sources.legiscan.fields import plain

#: Types that the vendor lists among the texts, and that are no version of the bill.
BESIDE_THE_BILL: dict[str, DocumentKind] = {
    "Fiscal Note": "fiscal_note",
    "Analysis": "analysis",
    "Veto Message": "other",
    "Veto Response": "other",
}


def documents(bill: Json) -> Iterator[BillDocument]:
    """The vendor's ids rise with time, and many states date nothing."""
    for row in _by_id(bill, "texts", "doc_id"):
        name = plain(row.get("type")) or "Text"
        yield BillDocument(
            BESIDE_THE_BILL.get(name, "version"), name, _day(row), _link(row) or _vendors_page(bill, row)
        )
    for row in _by_id(bill, "amendments", "amendment_id"):
        name = plain(row.get("description")) or plain(row.get("title")) or "Amendment"
        # Kentucky's notes on an amendment are listed as amendments.
        kind = kind_of(name) if kind_of(name) in ("fiscal_note", "analysis") else "amendment"
        adopted = " (adopted)" * (kind == "amendment" and str(row.get("adopted")) == "1")
        yield BillDocument(kind, name + adopted, _day(row), _link(row))
    for row in _by_id(bill, "supplements", "supplement_id"):
        type_ = plain(row.get("type"))
        name = plain(row.get("description")) or plain(row.get("title")) or type_ or "Supplement"
        yield BillDocument(kind_of(type_) if kind_of(name) == "other" else kind_of(name), name, _day(row), _link(row))


def _by_id(bill: Json, name: str, id_field: str) -> list[Json]:
    return sorted(bill.get(name) or (), key=lambda row: (str(row.get(id_field)).zfill(12), _link(row) or ""))


def _day(row: Json) -> date | None:
    return day_or_none(row.get("date"))


def _link(row: Json) -> str | None:
    return row.get("state_link") or row.get("url") or None


def _vendors_page(bill: Json, text: Json) -> str | None:
    """A CSV dataset that an earlier release staged has each text's id, but not its links."""
    head, is_bill, tail = (bill.get("url") or "").partition("/bill/")
    return f"{head}/text/{tail.partition('/')[0]}/id/{text['doc_id']}" if is_bill and text.get("doc_id") else None
