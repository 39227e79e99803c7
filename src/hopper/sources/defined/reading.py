"""The format of a registry source: a page, an archived page or a reply, read by the live layouts."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from hopper.core import clock
from hopper.core.charsets import as_text
from hopper.core.errors import BadInput, Unmatched
from hopper.files.documents import MAX_RECORD_BYTES, Document
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import Broken, Format, Json, Piece, Raw
from hopper.sourcekit.site_definition import Definition
from hopper.sourcekit.site_layouts import Layout, compiled
from hopper.sourcekit.site_sessions import describe
from hopper.sources.defined.bills import BILL, day_of
from hopper.sources.defined.block_pages import block_page_in
from hopper.sources.defined.extraction import Extraction, extract, nodes
from hopper.sources.defined.pages import Page, is_single_file, read_page, unwrapped

_SNAPSHOT = re.compile(r"/web/(\d{14})id_/(.+)")
#: Gives the staged payload of the same bill.
Recall = Callable[[Raw], Json | None]


def original_of(name: str) -> tuple[str, datetime | None]:
    """A page's own address, and for a Wayback snapshot the time of its capture."""
    if snapshot := _SNAPSHOT.search(name):
        return snapshot[2], datetime.strptime(snapshot[1], "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    return name, None


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:8]


def page_format(
    source: str, definition: Definition, layouts: Sequence[Layout], named: bool = False, recall: Recall | None = None
) -> Format:
    """Where the source is `named` as the only one, any page is taken for its own."""

    def recognises(document: Document) -> bool:
        if not (document.head.startswith(("<", "{", "[")) or is_single_file(document.first_bytes)):
            return False
        if named or document.hints.get("source") == source:
            return True
        if not definition.recognise or document.size > MAX_RECORD_BYTES:
            return False
        return bool(compiled("pattern", definition.recognise).search(as_text(unwrapped(document.read()))))

    # The check of the bytes goes by the formats' names, so other selectors read the same bytes again.
    name = f"page {fingerprint(layouts, definition.records, definition.sessions, definition.jurisdiction)}"
    return Format(
        name,
        recognises,
        lambda document: _split(definition, layouts, document, recall),
        (BILL,),
        not definition.records,
    )


def is_current(name: str) -> bool:
    """A saved file or a capture may be older than the staged copy, and rightly hold less."""
    return "://" in name and not _SNAPSHOT.search(name)


def extractions(
    definition: Definition, layouts: Sequence[Layout], page: Page, recall: Recall | None = None
) -> list[Extraction]:
    """One for each bill on the page."""
    if not (records := nodes(page, page.root, definition.records) if definition.records else [page.root]):
        raise BadInput("`records` matches nothing")
    return [_extraction(definition, layouts, Page(record, page.url), recall) for record in records]


def _extraction(definition: Definition, layouts: Sequence[Layout], page: Page, recall: Recall | None) -> Extraction:
    found = extract(page, layouts)
    if recall and not found.failed:
        with suppress(BadInput):
            if staged := recall(raw_bill(definition, found.values)):
                return extract(with_last_read(page, staged), layouts)
    return found


def with_last_read(page: Page, staged: Json) -> Page:
    """Another page about the same bill may hold more."""
    is_its_own = staged.get("origin", {}).get("url", page.url) == page.url
    return replace(page, last_read=staged) if is_its_own else page


def unread(found: Sequence[Extraction]) -> Extraction | None:
    """Why a page needs other selectors, if it does. One odd record among many is no redesign."""
    return found[0] if all(one.failed for one in found) else next((one for one in found if one.has_losses), None)


def block_page_instead(definition: Definition, body: bytes) -> str | None:
    """The words of a block page, unless the entry can read a bill from it."""
    if not (sign := block_page_in(body, unreadable=True)):
        return None
    with suppress(BadInput):
        if any(not one.failed for one in extractions(definition, definition.written_layouts, read_page(body))):
            return None
    return sign


def _split(
    definition: Definition, layouts: Sequence[Layout], document: Document, recall: Recall | None
) -> Iterator[Piece]:
    url, captured_at = original_of(document.name)
    page = read_page(body := document.read(), url)
    try:
        found = extractions(definition, layouts, page, recall if is_current(document.name) else None)
        if all(one.failed for one in found):
            raise Unmatched(found[0].layout, found[0].failed)
    except BadInput:
        if blocked_by := block_page_in(body, unreadable=True):
            raise BadInput(f"it is a block page ({blocked_by!r}), not a bill") from None
        raise
    for one in (one for one in found if not one.has_losses):
        try:
            if one.failed:
                raise Unmatched(one.layout, one.failed)
            yield raw_bill(definition, _payload(definition, layouts, page, one), captured_at)
        except BadInput as error:
            if not definition.records:
                raise
            yield Broken(str(error), one.values, "bill")
    if lost := unread(found):
        raise Unmatched(lost.layout, lost.failed)


def _payload(definition: Definition, layouts: Sequence[Layout], page: Page, found: Extraction) -> Json:
    payload: Json = dict(found.values)
    if any(layout.name == found.layout and "cosponsors" in layout.fields for layout in layouts):
        payload.setdefault("cosponsors", [])
    if "://" in page.url and not definition.records:
        payload["origin"] = {"url": page.url}
        if page.is_html:
            payload.setdefault("url", page.url)
    return payload


def raw_bill(definition: Definition, payload: Json, stamp: datetime | None = None) -> Raw:
    jurisdiction, printed = definition.jurisdiction, payload["session"]
    session = next((name for name, id_ in definition.sessions.items() if str(id_) == printed), printed)
    texts = [payload.get("last_action_date"), *(row.get("date") for row in payload.get("actions", ()))]
    past = [day for day in map(day_of, texts) if day and day <= clock.today()]
    return Raw(
        shape=BILL.name,
        payload=payload,
        jurisdiction=jurisdiction,
        session=session,
        identifier=normalise_identifier(jurisdiction, re.sub(r"(?<=[A-Za-z.])-(?=\d)", " ", payload["identifier"])),
        session_year=describe(jurisdiction, session).start_year,
        stamp=stamp,
        inner_date=clock.midnight(max(past)) if past else None,
    )
