"""The words of GPO's bill XML and of USLM, set out as the printed bill has them."""

import html

from lxml import etree

from hopper.core.errors import BadInput
from hopper.files.text.redline import Matter, Span, redlined, stored

#: Front and end matter differs in every version. Of the front, only the official title is kept.
_BODIES = frozenset({"preamble", "legis-body", "resolution-body", "engrossed-amendment-body", "main"})
_LEFT_OUT = frozenset(
    {"sidenote", "page", "docTitle", "enactingFormula", "resolvingClause", "action", "signatures", "attestation"}
)
_INLINE = frozenset(
    """
    act-name added-phrase amendingAction b bold cosponsor committee-name date deleted-phrase del enum-in-header
    external-xref fraction header-in-text headingText i inline ins internal-xref italic pagebreak proviso quote
    quotedText ref short-title shortTitle span sponsor sub subscript sup superscript term
    """.split()  # noqa: SIM905
)
#: These go on with the paragraph that their parent began.
_RUN_IN = frozenset(
    {"enum", "header", "text", "entry", "num", "heading", "content", "chapeau", "designator", "label", "td", "th"}
)
_NAMED_LEVELS = frozenset({"division", "subdivision", "title", "subtitle", "chapter", "subchapter", "part", "subpart"})
_MATTER = {
    **dict.fromkeys(("deleted", "deleted-phrase", "del"), Matter.STRUCK),
    **dict.fromkeys(("added", "added-phrase", "ins"), Matter.ADDED),
    "not-changed": Matter.PLAIN,
}


def xml_text(root: "etree._Element") -> str:
    bodies = [child for child in root.iterchildren(etree.Element) if _name(child) in _BODIES]
    if not bodies:
        raise BadInput("the XML has no body of text")
    setter = _Setter()
    for element in (*root.iterfind("form/official-title"), *bodies):
        setter.set(element, Matter.PLAIN)
    return stored(redlined(spans) for spans in setter.paragraphs)


def _name(element: "etree._Element | None") -> str:
    return "" if element is None else str(element.tag).rpartition("}")[2]


class _Setter:
    """Bill XML leaves labels, quotation marks and dashes to the style sheet. USLM spells them out."""

    def __init__(self) -> None:
        self.paragraphs: list[list[Span]] = [[]]

    def set(self, element: "etree._Element", outer: Matter, capitals: bool = False) -> None:
        name, level = _name(element), _name(element.getparent())
        if name in _LEFT_OUT:
            return
        matter = _MATTER.get(element.get("changed") or name, outer)
        is_section_heading = name in ("header", "heading") and level == "section"
        capitals |= is_section_heading
        opening, closing = _printed_around(element, name, level)
        if name in _RUN_IN:
            self._add("" if self._ends_with(("—", "“")) else " ", matter)
        elif name == "after-quoted-block":
            self._close("”", matter)
        elif name not in _INLINE and not self._ends_with(("“",)):
            self.paragraphs.append([])
        self._add(opening, matter)
        self._add(element.text, matter, capitals)
        for child in element:
            if isinstance(child, etree._Entity):
                self._add(html.unescape(child.text), matter)
            else:
                self.set(child, matter, capitals)
            self._add(child.tail, matter, capitals)
        if closing and not (closing[0] == "." and self._ends_with((".",))):
            self._close(closing, matter)
        if is_section_heading:
            self.paragraphs.append([])

    def _add(self, text: str | None, matter: Matter, capitals: bool = False) -> None:
        if text and (text.strip() or not self._ends_with(("—", "“"))):
            text = text.replace("\n", " ")
            self.paragraphs[-1].append(Span(text.upper() if capitals else text, matter))

    def _close(self, sign: str, matter: Matter) -> None:
        """A closing sign stands hard against the last word."""
        spans = self.paragraphs[-1]
        while spans and not spans[-1].text.strip():
            spans.pop()
        spans[-1:] = [*(span._replace(text=span.text.rstrip()) for span in spans[-1:]), Span(sign, matter)]

    def _ends_with(self, signs: tuple[str, ...]) -> bool:
        texts = (text for span in reversed(self.paragraphs[-1]) if (text := span.text.rstrip()))
        return next(texts, "").endswith(signs)


def _printed_around(element: "etree._Element", name: str, level: str) -> tuple[str, str]:
    is_empty = not (len(element) or (element.text or "").strip())
    match name:
        case "quote":
            return "“", "”"
        case "quoted-block":
            return "“", ""
        case "enum" if level == "section" and not is_empty:
            return "SECTION " if (element.text or "").strip() == "1." else "SEC. ", ""
        case "enum" if level in _NAMED_LEVELS:
            return f"{level.upper()} ", "—"
        case "header" if not is_empty and not (level in _NAMED_LEVELS or level.startswith("appropriations")):
            return "", "." if level == "section" else ".—"
    return "", ""
