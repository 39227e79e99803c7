"""A web page's bill as lines of text, without the site around it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree, html

from hopper.core.errors import BadInput
from hopper.files.text.conventions import ENACTING_CLAUSE, Conventions
from hopper.files.text.limits import check_count
from hopper.files.text.redline import Matter, Span, one_spaced, redlined

_NO_TEXT = frozenset({"script", "style", "title", "noscript", "template", "select", "button", "textarea", "svg"})
_SITE_TAGS = frozenset({"nav", "footer", "aside"})
_SITE_NAME = re.compile(
    r"(?i)(?:^|[\s_-])(?:nav(?:bar|igation|skip)?|(?:sub)?menus?|breadcrumbs?|sidebar|footer|contentinfo|banner"
    r"|no-?print|cookies?|line[_-]?(?:no|num|number))(?:$|[\s_-])"
)
_SITE_LINE = re.compile(r"(?i)page was last updated|last (?:updated|modified)\b.{0,6}\d|©|all rights reserved")
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "blockquote", "hr"})
_LINES = frozenset({"div", "tr", "br", "pre", "section", "article", "header", "main", "caption", "center"})
_TITLE = re.compile(r"\s*(?:(?:A BILL|AN ACT|A bill|An [Aa]ct|W(?:HEREAS|hereas))\b|AN? [A-Z ]*RESOLUTION\b)")
_TAG_STYLES = {
    **dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through"),
    **dict.fromkeys(("u", "ins"), "text-decoration:underline"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
}
#: For pages whose style sheet is another file.
_CLASS_STYLES = {
    re.compile(r"(?i)strike|stricken|struck|delet|remov"): "text-decoration:line-through",
    re.compile(r"(?i)insert|added|underline|new[_-]?(?:text|lang|matter)"): "text-decoration:underline",
}
#: A single space is not matched, which spares a piece for every word.
_SPACING = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_CSS_RULE = re.compile(r"([^{}]*)\{([^{}]*)\}")


class _Look(NamedTuple):
    struck: bool = False
    underlined: bool = False
    italic: bool = False
    bold: bool = False
    linked: bool = False
    preformatted: bool = False


@dataclass(slots=True)
class _Line:
    spans: list[Span] = field(default_factory=list)
    linked: int = 0

    @property
    def words(self) -> str:
        return one_spaced("".join(span.text for span in self.spans))

    @property
    def is_the_sites(self) -> bool:
        return self.linked > len(self.words) / 2 or bool(_SITE_LINE.search(self.words))


def page_text(markup: str, conventions: Conventions) -> str:
    check_count(markup.count("<") - markup.count("</"), "tags")
    try:
        root = html.document_fromstring(markup.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    except etree.ParserError:
        raise BadInput("the page is empty") from None
    reader = _Reader(root, conventions)
    reader.read(root)
    return "\n".join(redlined(line.spans) for line in _bill_lines(reader.lines))


def _bill_lines(lines: list[_Line]) -> list[_Line]:
    """Inside the bill a line of links is a citation. Before its title and after its end, it is the site's."""
    title = next(
        (index for index, line in enumerate(lines) if _TITLE.match(line.words) or ENACTING_CLAUSE.search(line.words)),
        None,
    )
    if title is None:
        return [line for line in lines if not line.is_the_sites]
    start = max((index + 1 for index in range(title) if lines[index].is_the_sites), default=0)
    end = next((index + 1 for index in range(len(lines) - 1, title, -1) if _is_the_bills(lines[index])), title + 1)
    return lines[start:end]


def _is_the_bills(line: _Line) -> bool:
    ends_a_sentence = line.linked > 0 and line.words.endswith(".")
    return bool(line.words) and (ends_a_sentence or not line.is_the_sites)


class _Reader:
    def __init__(self, root: html.HtmlElement, conventions: Conventions) -> None:
        self.lines = [_Line()]
        self._conventions = conventions
        self._class_styles: dict[str, str] = defaultdict(str)
        for sheet in root.iter("style"):
            for selectors, style in _CSS_RULE.findall(sheet.text or ""):
                for name in re.findall(r"\.([\w-]+)\s*(?:,|$)", selectors):
                    self._class_styles[name] += f";{style}"

    def read(self, root: html.HtmlElement) -> None:
        """Without recursion, as unclosed tags nest thousands deep."""
        looks = [_Look()]
        walk = etree.iterwalk(root, ("start", "end", "comment", "pi"))
        for event, element in walk:
            if event == "start":
                style = self._style(element)
                looks.append(_look(element, style, looks[-1]))
                if _is_left_out(element, style):
                    walk.skip_subtree()
                else:
                    self._break_at(element)
                    self._add(element.text, looks[-1])
                continue
            if event == "end":
                looks.pop()
                if element.tag != "br":
                    self._break_at(element)
            self._add(element.tail, looks[-1])

    def _style(self, element: html.HtmlElement) -> str:
        parts = [_TAG_STYLES.get(str(element.tag), "")]
        for name in element.get("class", "").split():
            guessed = (style for pattern, style in _CLASS_STYLES.items() if pattern.search(name))
            parts.append(self._class_styles.get(name) or next(guessed, ""))
        return "".join(";".join([*parts, element.get("style", "")]).lower().split())

    def _break_at(self, element: html.HtmlElement) -> None:
        cell = element.getparent()
        if element.tag in ("td", "th") or (element.tag == "center" and cell is not None and cell.tag == "td"):
            self.lines[-1].spans.append(Span(" "))
        elif element.tag in _PARAGRAPHS:
            self.lines += [_Line(), _Line()]
        elif element.tag == "br" or (element.tag in _LINES and self.lines[-1].words):
            self.lines.append(_Line())

    def _add(self, text: str | None, look: _Look) -> None:
        if not text:
            return
        matter: Matter = self._conventions.matter_of(
            struck=look.struck, underlined=look.underlined, italic=look.italic, bold=look.bold
        )
        check_count(len(self.lines) + look.preformatted * text.count("\n"), "lines")
        for index, part in enumerate(text.split("\n") if look.preformatted else [_SPACING.sub(" ", text)]):
            if index:
                self.lines.append(_Line())
            self.lines[-1].spans.append(Span(part, matter))
            self.lines[-1].linked += len(part.strip()) if look.linked else 0


def _look(element: html.HtmlElement, style: str, outer: _Look) -> _Look:
    linked = outer.linked or (element.tag == "a" and "href" in element.attrib)
    return _Look(
        struck=outer.struck or "line-through" in style,
        # A link's own underline says nothing about the law.
        underlined=outer.underlined or (not linked and bool(re.search(r"decoration[\w-]*:[^;]*underline", style))),
        italic=outer.italic or "font-style:italic" in style,
        bold=outer.bold or "font-weight:bold" in style,
        linked=linked,
        preformatted=outer.preformatted or element.tag == "pre" or "white-space:pre" in style,
    )


def _is_left_out(element: html.HtmlElement, style: str) -> bool:
    if element.tag in _NO_TEXT:
        return True
    names = " ".join(element.get(name, "") for name in ("id", "class", "role"))
    is_hidden = "display:none" in style or "hidden" in element.attrib
    if not (is_hidden or element.tag in _SITE_TAGS or _SITE_NAME.search(names)):
        return False
    # An unclosed `nav`, a closed tab or a wrapper named `has-sidebar` can hold the whole bill.
    return element.tag not in ("html", "body") and not ENACTING_CLAUSE.search(one_spaced(element.text_content()))
