"""Makes a source, with its formats and steps, of a registry entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.files.documents import Document
from hopper.sourcekit.formats import Format, Piece
from hopper.sourcekit.site_definition import SITE, Definition
from hopper.sourcekit.site_layouts import Layout
from hopper.sourcekit.site_sessions import describe
from hopper.sourcekit.steps import Source, Step
from hopper.sources.defined.bills import BILL
from hopper.sources.defined.crawl import read_pages
from hopper.sources.defined.reading import Recall, page_format
from hopper.sources.defined.texts import read_texts, text_format
from hopper.sources.defined.wayback import read_captures
from hopper.sources.extracted import pdf_format


@dataclass(frozen=True, kw_only=True)
class DefinedSource(Source):
    definition: Definition

    @property
    def scopes(self) -> tuple[str, ...]:
        return *super().scopes, "captured_from", "captured_to"

    def reading_with(self, layouts: Sequence[Layout], named: bool, recall: Recall) -> "DefinedSource":
        return replace(self, formats=_formats(self.name, self.definition, layouts, named, recall))


def _formats(
    name: str, definition: Definition, layouts: Sequence[Layout], named: bool, recall: Recall | None = None
) -> tuple[Format, ...]:
    page = page_format(name, definition, layouts, named, recall)
    return text_format(name), page, pdf_format(definition.jurisdiction, named)


def defined_source(name: str, definition: Definition) -> DefinedSource:
    """It reads with the entry's own layouts. The intake gives it those that are live in the database."""
    steps = [Step("pages", partial(read_pages, definition), "bills", SITE)]
    if any("versions" in fields for fields in definition.layouts.values()):
        steps.append(Step("texts", partial(read_texts, name), "bills", SITE, by_default=False, with_all=True))
    steps.append(Step("wayback", partial(read_captures, definition), "bills", by_default=False))
    return DefinedSource(
        name,
        f"{JURISDICTIONS[definition.jurisdiction]} ({name})",
        _formats(name, definition, definition.written_layouts, False),
        tuple(steps),
        (definition.jurisdiction,),
        describe,
        definition=definition,
    )


def stand_in(name: str) -> Source:
    """For a source whose entry is gone. What it staged needs no entry to be promoted."""

    def refuse(_document: Document) -> Iterator[Piece]:
        # A replayed page that nothing recognised would have its dead letter closed.
        raise BadInput(f"the registry no longer defines {name}")

    page = Format("page", lambda document: document.hints.get("source") == name, refuse, (BILL,), True)
    return Source(name, name, (text_format(name), page), (), (), describe)
