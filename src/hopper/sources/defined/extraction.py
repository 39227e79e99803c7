"""Applies layouts to a page: the values found, or which required fields failed. Pure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jmespath.exceptions import JMESPathError
from lxml import etree

from hopper.core.errors import BadInput
from hopper.files.decoding import spaced
from hopper.sourcekit.site_layouts import LIST_FIELDS, ROW_FIELDS, Layout, Selector, compiled
from hopper.sources.defined.dates import printed_date
from hopper.sources.defined.losses import loss_in
from hopper.sources.defined.pages import Page, text_of

#: Texts as the page prints them, with single spaces; a `url` is made absolute. A row leaves out its empty parts.
Value = str | list[str] | list[dict[str, str]]

_BILL_NUMBER = re.compile(r"[A-Za-z][A-Za-z. ]{0,11}-? ?\d[\w-]{0,11}( [A-Z])?")
_YEAR_OR_NUMBER = re.compile(r"(?=.*\d).{1,80}")
#: A prefiled bill's first steps may be undated.
_ROWS_THAT_NEED_A_DATE = 3


@dataclass(frozen=True)
class Extraction:
    #: The layout that fits, or else the one that came nearest.
    layout: str
    #: A field that found nothing is left out.
    values: dict[str, Value]
    #: Each field that failed, and why. With any, the values must not be staged.
    failed: dict[str, str]
    #: Whether it fails only for lacking what the page gave last time.
    has_losses: bool = False

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        parts = sum(len(set[str]().union(*self.values.get(field, ()))) for field in ROW_FIELDS)
        return bool(self.failed) and not self.has_losses, len(self.failed), -len(self.values), -parts


def extract(page: Page, layouts: Sequence[Layout]) -> Extraction:
    """By the layout with the fewest failed fields, then the most values, then the earliest."""
    if not layouts:
        raise BadInput("no layout is live")
    return min((apply(page, layout) for layout in layouts), key=lambda found: found.rank)


def apply(page: Page, layout: Layout) -> Extraction:
    """An optional field may find nothing, but fails like any other if it finds what cannot be right."""
    values, failed = {}, {}
    for field, selector in layout.fields.items():
        try:
            if value := read_field(page, field, selector):
                values[field] = value
            elif selector.required:
                failed[field] = "nothing matches"
        except BadInput as error:
            failed[field] = str(error)
    if failed:
        return Extraction(layout.name, values, failed)
    losses = {field: why for field, one in layout.fields.items() if (why := loss_in(page, field, one, values))}
    return Extraction(layout.name, values, losses, bool(losses))


def read_field(page: Page, field: str, selector: Selector) -> Value:
    """Empty where nothing matches. Raises `BadInput` for a value that the field cannot hold."""
    if field in ROW_FIELDS:
        rows = [row for node in nodes(page, page.root, selector) for row in _rows(page, node, selector)]
        rows = [
            {part: _checked(page, part, text) for part, text in row.items() if text}
            for row in rows
            if row.get(ROW_FIELDS[field][0])
        ]
        needs_dates = field == "actions" and "date" in selector.parts and selector.parts["date"].required
        if needs_dates and len(rows) >= _ROWS_THAT_NEED_A_DATE and not any("date" in row for row in rows):
            raise BadInput("no row has a date")
        return rows
    found = texts(page, page.root, selector)
    if field in LIST_FIELDS:
        return list(dict.fromkeys(found))
    return _checked(page, field, found[0]) if found else ""


def nodes(page: Page, within: Any, selector: Selector) -> list[Any]:
    """Elements, strings or JSON values."""
    if selector.value is not None:
        return [selector.value]
    if selector.address:
        return [page.url]
    is_html = isinstance(within, etree._Element)
    try:
        if selector.css or selector.xpath:
            find = compiled("css", selector.css) if selector.css else compiled("xpath", selector.xpath or "")
            found = find(within) if is_html else []
        elif selector.path:
            found = [] if is_html else compiled("path", selector.path).search(within)
        else:
            found = [within]
    except (etree.XPathError, JMESPathError, re.error, TypeError) as error:
        raise BadInput(f"the selector cannot be applied ({error})") from None
    return found if isinstance(found, list) else [] if found is None else [found]


def texts(page: Page, within: Any, selector: Selector) -> list[str]:
    found = [_text(node, selector) for node in nodes(page, within, selector)]
    if selector.pattern:
        pattern = compiled("pattern", selector.pattern)
        found = [match[1 if pattern.groups else 0] or "" for text in found for match in pattern.finditer(text)]
    if selector.split:
        found = [piece or "" for text in found for piece in compiled("split", selector.split).split(text)]
    return [tidy for text in found if (tidy := spaced(text))]


def _rows(page: Page, node: Any, selector: Selector) -> list[dict[str, str]]:
    row = {part: next(iter(texts(page, node, inner)), "") for part, inner in selector.parts.items()}
    if not selector.pattern:
        return [row]
    pattern = compiled("pattern", selector.pattern)
    matches = list(pattern.finditer(_text(node, selector)))
    if not pattern.groupindex:
        return [row] if matches else []
    return [row | {part: spaced(text) for part, text in match.groupdict().items() if text} for match in matches]


def _text(node: Any, selector: Selector) -> str:
    if selector.attribute:
        return node.get(selector.attribute, "") if isinstance(node, etree._Element) else ""
    return text_of(node)


def _checked(page: Page, name: str, text: str) -> str:
    if name.endswith("date"):
        printed_date(text)
    elif name == "identifier" and not _BILL_NUMBER.fullmatch(text):
        raise BadInput(f"{text[:60]!r} is not a bill number")
    elif name == "session" and not _YEAR_OR_NUMBER.fullmatch(text):
        raise BadInput(f"{text[:60]!r} is not a session")
    elif name == "url":
        try:
            return page.resolve(text)
        except ValueError:
            raise BadInput(f"{text[:60]!r} is not a link") from None
    return text
