"""A bill's titles and documents, from all its records."""

from collections.abc import Iterator
from typing import get_args

from hopper.db.sync import Row
from hopper.kinds.declarations import BillInSession
from hopper.kinds.staged import Staged
from hopper.records import Bill
from hopper.records.documents import BillDocument, DocumentKind, Title, TitleKind

_TITLE_ORDER = {kind: place for place, kind in enumerate(get_args(TitleKind))}


def title_rows(titles: tuple[Title, ...], _bill: BillInSession) -> Iterator[Row]:
    """Each wording once, as its most telling kind."""
    firsts: dict[str, Title] = {}
    for title in sorted(titles, key=lambda title: _TITLE_ORDER[title.kind]):
        if title.title:
            firsts.setdefault(title.title.casefold().rstrip("."), title)
    return ((position, title.title, title.kind) for position, title in enumerate(firsts.values(), 1))


def from_the_fullest_of_each_kind(
    _name: str, records: list[Staged[Bill]]
) -> tuple[Staged[Bill], tuple[BillDocument, ...]]:
    """Vendors link one paper under different names and addresses, so two lists of a kind cannot be joined."""
    if len(records) == 1:
        return records[0], records[0].record.documents
    chosen: list[BillDocument] = []
    credited = records[-1]
    for kind in reversed(get_args(DocumentKind)):
        lists = [(staged, [paper for paper in staged.record.documents if paper.kind == kind]) for staged in records]
        staged, papers = max(lists, key=lambda listed: sum(bool(paper.url) for paper in listed[1]) + len(listed[1]))
        chosen[:0], credited = papers, staged if papers else credited
    return credited, tuple(chosen)


def document_rows(documents: tuple[BillDocument, ...], _bill: BillInSession) -> Iterator[Row]:
    return ((position, paper.kind, paper.title, paper.date, paper.url) for position, paper in enumerate(documents, 1))
