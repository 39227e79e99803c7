"""Finds where a value stands in a page."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, NamedTuple

from lxml import etree

from hopper.core.errors import BadInput
from hopper.records.identifiers import normalise_identifier
from hopper.repair import value_patterns
from hopper.sources.defined.pages import UNSEEN, Page, text_of

Element = etree._Element
_MOST_SPOTS = 8
_LONGEST_LABEL = 60


class Spot(NamedTuple):
    """The smallest element that holds a value, and where in its text."""

    element: Element
    text: str
    start: int
    end: int
    attribute: str | None = None

    @property
    def before(self) -> str:
        return self.text[: self.start].rpartition("\n")[2]

    @property
    def after(self) -> str:
        return self.text[self.end :].partition("\n")[0]

    @property
    def fills(self) -> bool:
        return not (self.text[: self.start].strip() or self.text[self.end :].strip(" ."))

    @property
    def stands_alone(self) -> bool:
        """False for a few words out of a sentence."""
        return not (self.before.rstrip()[-1:].isalpha() or self.after.lstrip()[:1].isalnum())


class Piece(NamedTuple):
    """One text node."""

    text: str
    parent: Element
    #: The node that it follows, unless it opens its parent.
    follows: Element | None = None

    @property
    def label(self) -> str:
        """As XPath's normalize-space() gives it. Empty where it cannot be part of the site's template."""
        text = re.sub(r"[ \t\r\n]+", " ", self.text).strip(" ")
        is_label = len(text) <= _LONGEST_LABEL and re.search(r"[^\W\d]{2}", text) and not re.search(r"\d", text)
        return text if is_label else ""


class Route(NamedTuple):
    cost: float
    xpath: str

    def then(self, other: "Route") -> "Route":
        return Route(self.cost + other.cost, self.xpath + other.xpath)


class PageText:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.pieces: list[Piece] = []
        #: For each element, the range of the pieces inside it.
        self.spans: dict[Element, range] = {}
        self.routes: dict[Element, list[Route]] = {}
        self._texts: dict[Element, str] = {}
        if isinstance(page.root, Element):
            self._read(page.root)
        else:
            nowhere = etree.Element("json")
            self.pieces = [Piece(text_of(leaf), nowhere) for _, leaf in leaves(page.root)]
        lines = ["".join(f" {word}" for word in value_patterns.words(piece.text)) for piece in self.pieces]
        self._words = "".join(lines) + " "
        self._ends = list(accumulate(map(len, lines)))

    def _read(self, root: Element) -> None:
        starts = []
        walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
        for event, element in walk:
            if event == "start":
                starts.append(len(self.pieces))
                if element.tag in UNSEEN:
                    walk.skip_subtree()
                elif element.text and element.text.strip():
                    self.pieces.append(Piece(element.text, element))
                continue
            if event == "end":
                self.spans[element] = range(starts.pop(), len(self.pieces))
            if element.tail and element.tail.strip() and (parent := element.getparent()) is not None:
                self.pieces.append(Piece(element.tail, parent, element))

    def text(self, element: Element) -> str:
        if element not in self._texts:
            self._texts[element] = text_of(element)
        return self._texts[element]

    def holds(self, value: str) -> bool:
        wanted = value_patterns.words(value)
        return bool(wanted) and f" {' '.join(wanted)} " in self._words

    def elements_with(self, value: str) -> Iterator[Element]:
        """The smallest element round each place where these words stand in a row."""
        wanted, at = f" {' '.join(value_patterns.words(value))} ", -1
        while wanted.strip() and (at := self._words.find(wanted, at + 1)) >= 0:
            first, last = (bisect_right(self._ends, end) for end in (at, at + len(wanted) - 2))
            element = self.pieces[first].parent
            yield next((e for e in (element, *element.iterancestors()) if last in self.spans.get(e, ())), element)

    def spots(self, value: str) -> list[Spot]:
        """Those that are set apart from the text round them come first."""
        elements = dict.fromkeys(islice(self.elements_with(value), 10 * _MOST_SPOTS))
        found = [Spot(e, self.text(e), *span) for e in elements for span in spans_of(value, self.text(e))]
        return sorted(found, key=lambda spot: not spot.stands_alone)[:_MOST_SPOTS]

    def attribute_spots(self, value: str) -> list[Spot]:
        wanted = value_patterns.spelling(value)
        return [
            Spot(element, text, 0, len(text), str(name))
            for element in self.spans
            for name, text in element.items()
            if name not in ("class", "style") and len(text) >= len(wanted) and value_patterns.spelling(text) == wanted
        ][:_MOST_SPOTS]

    def number_spots(self, jurisdiction: str, identifier: str) -> list[Spot]:
        digits = max(re.findall(r"\d+", identifier), key=len, default="")
        elements = dict.fromkeys(piece.parent for piece in self.pieces if digits in piece.text)
        # The prefix and the number may be in elements of their own.
        elements |= dict.fromkeys(e.getparent() for e in list(elements) if self.text(e).isdigit())  # type: ignore[misc]
        return [
            Spot(element, self.text(element), *span)
            for element in elements
            for span, number in bill_numbers(self.text(element), jurisdiction)
            if number == identifier
        ][:_MOST_SPOTS]

    def date_spots(self, day: date | None) -> list[Spot]:
        return [
            Spot(element, self.text(element), *found.span())
            for element in dict.fromkeys(self.days.get(day, ()))
            for found in re.finditer(value_patterns.DATE, self.text(element))
            if value_patterns.day_of(found[0]) == day
        ]

    @cached_property
    def days(self) -> dict[date | None, list[Element]]:
        days = defaultdict(list)
        for piece in self.pieces:
            for printed in (
                re.findall(value_patterns.DATE, " ".join(piece.text.split())) if _has_digit(piece.text) else ()
            ):
                days[value_patterns.day_of(printed)].append(piece.parent)
        days.pop(None, None)
        return dict(days)

    @cached_property
    def links(self) -> dict[str, list[Element]]:
        links = defaultdict(list)
        for element in self.spans:
            if element.tag == "a" and (target := element.get("href")):
                try:
                    links[path_of(self.page.resolve(target.strip()))].append(element)
                except ValueError:
                    continue
        return dict(links)


_has_digit = re.compile(r"\d").search


def path_of(url: str) -> str:
    """Sources differ over `https`, `www` and the host's name."""
    return re.sub(r"^\w+://[^/]*", "", url).replace("%20", " ").lower()


def spans_of(value: str, text: str) -> Iterator[tuple[int, int]]:
    """With the punctuation that opens and closes the value, if the text has it too."""
    wanted = re.findall(r"[^\W\d_]+|\d+", value)
    opening, closing = (len(re.findall(edge, value.strip())[0]) for edge in (r"^[\W_]*", r"[\W_]*$"))
    middle = r"[\W_]*".join(map(re.escape, wanted))
    pattern = rf"(?<![^\W_])[^\w\s]{{0,{opening}}}{middle}(?![^\W_])(?: ?[^\w\s]){{0,{closing}}}"
    return (found.span() for found in re.finditer(pattern, text, re.IGNORECASE))


def bill_numbers(text: str, jurisdiction: str) -> Iterator[tuple[tuple[int, int], str]]:
    for found in re.finditer(value_patterns.BILL_NUMBER, text):
        if number := bill_number(found[0], jurisdiction):
            yield found.span(), number


def bill_number(printed: str, jurisdiction: str) -> str | None:
    try:
        return normalise_identifier(jurisdiction, printed)
    except BadInput:
        return None


def leaves(value: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Any]]:
    """Each plain value in a JSON document, with the keys and indexes that lead to it."""
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, step))
    elif value is not None:
        yield path, value
