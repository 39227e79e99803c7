"""A bill's other titles, and its links to versions and documents."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hopper.records.documents import BillDocument, DocumentKind, Title, TitleKind
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.documents import day_or_none, kind_of
from hopper.sourcekit.formats import Json
from hopper.sources.openstates.fields import listed, one_spaced
from hopper.sources.openstates.versions import date_of, is_the_bill, link_rank, named, stage_of

_LONGEST_NUMBER = 12
_SUBSTITUTES = re.compile(r"^(?:(?:[HSC]CS|[HS]S)(?:#\d)? )+")
#: The vendor's own classes, which few scrapers set.
_KINDS: dict[str | None, DocumentKind] = {
    "fiscal-note": "fiscal_note",
    "committee-report": "report",
    "digest": "analysis",
    "amendment": "amendment",
}


def titles(fields: Json, state: str, identifier: str) -> Iterator[Title]:
    for title, note in sorted(
        (one_spaced(row.get("title")), row.get("note") or "") for row in listed(fields, "other_titles")
    ):
        # Missouri's scraper gives the bill's number as its official title, after the initials of its substitutes.
        number = _SUBSTITUTES.sub("", title)
        if title and not (0 < len(number) < _LONGEST_NUMBER and normalise_identifier(state, number) == identifier):
            yield Title(title, _title_kind(note.lower(), title))


def _title_kind(note: str, title: str) -> TitleKind:
    if "short" in note:
        return "short"
    return "official" if "long" in note or "official" in note or title[:6].lower() == "an act" else "other"


def documents(fields: Json, identifier: str) -> Iterator[BillDocument]:
    versions = []
    for place, (name, row) in enumerate(named(listed(fields, "versions"))):
        kind, stage = _reading(name, row.get("classification") == "amendment", identifier[:1])
        versions.append((stage, place, BillDocument(kind, name, day_or_none(date_of(name, row)), _link(row))))
    if len(versions) > 1:
        all_dated = all(version.date for *_, version in versions)
        versions.sort(key=lambda placed: (placed[2].date if all_dated else 0, *placed[:2]))
    yield from (version for *_, version in versions)
    papers = [
        (str(row.get("date") or ""), one_spaced(row.get("note")), _link(row) or "", str(row.get("classification")))
        for row in listed(fields, "documents")
    ]
    for day, name, url, class_ in sorted(papers):
        yield BillDocument(_KINDS.get(class_) or kind_of(name), name or "Document", day_or_none(day), url or None)


@lru_cache(maxsize=4096)
def _reading(name: str, is_amendment: bool, origin: str) -> tuple[DocumentKind, int]:
    if is_the_bill(name, {"classification": "amendment"} if is_amendment else {}):
        return "version", stage_of(name, origin)
    return "amendment" if is_amendment else kind_of(name), 0


def _link(row: Json) -> str | None:
    links = [link for link in listed(row, "links") if link.get("url")]
    return min(links, key=link_rank)["url"].strip() if links else None
