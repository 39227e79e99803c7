"""A page or reply, parsed so that selectors can be applied to it."""

import email
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from lxml import etree, html

from hopper.core.charsets import as_text
from hopper.core.errors import BadInput
from hopper.files.decoding import check_values, read_json
from hopper.files.documents import Document

UNSEEN = frozenset({"script", "style", "template", "noscript"})
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main"}
    | {"nav", "ol", "p", "pre", "section", "summary", "table", "title", "tr", "ul"}
)
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True)
class Page:
    #: An lxml element, or a JSON value.
    root: Any
    #: Where it came from. Links are resolved against it.
    url: str = ""
    #: What was staged from it last time. A layout that loses any of that does not fit.
    last_read: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_html(self) -> bool:
        return isinstance(self.root, html.HtmlElement)

    def resolve(self, link: str) -> str:
        base = self.url if "://" in self.url else ""
        if self.is_html:
            base = urljoin(base, next(iter(self.root.xpath("/html/head/base/@href")), ""))
        return urljoin(base, link).replace(" ", "%20")


def read_page(body: bytes, url: str = "") -> Page:
    """HTML or JSON, by its content. Raises `BadInput`."""
    document = Document.of(url, body := unwrapped(body))
    if document.head.startswith(("{", "[")):
        return Page(read_json(document), url)
    check_values(body.count(b"<") - body.count(b"</"))
    try:
        parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
        return Page(html.document_fromstring(as_text(body).replace("\0", "").encode(), parser), url)
    except etree.ParserError:
        raise BadInput("the page is empty") from None


def is_single_file(body: bytes) -> bool:
    """MHTML, which a browser saves as "Webpage, single file"."""
    return body.startswith((b"From:", b"MIME-Version:")) and b"multipart/related" in body[:4096]


def unwrapped(body: bytes) -> bytes:
    parts = email.message_from_bytes(body).walk() if is_single_file(body) else ()
    page = next((part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"), None)
    return page if isinstance(page, bytes) else body


def text_of(node: Any) -> str:
    """What a reader sees, line by line, with single spaces. Only `<pre>` keeps its own spacing."""
    if not isinstance(node, etree._Element):
        if node is None or isinstance(node, dict | list | bool):
            return ""
        return str(int(node) if isinstance(node, float) and node.is_integer() else node).replace("\xa0", " ").strip()
    if not isinstance(node.tag, str) or node.tag in UNSEEN:
        return (node.text or "").strip()
    pieces: list[str] = []
    preformatted = sum(1 for _ in node.iterancestors("pre"))

    def add(text: str | None) -> None:
        if text and preformatted:
            pieces.append(text.replace("\r\n", "\n").replace("\xa0", " "))
        elif text:
            text = _SPACES.sub(" ", text)
            if text := text.lstrip() if not pieces or pieces[-1][-1] in " \n" else text:
                pieces.append(text)

    # Without recursion, as unclosed tags nest thousands deep.
    walk = etree.iterwalk(node, ("start", "end", "comment", "pi"))
    for event, element in walk:
        if event in ("start", "end"):
            if element.tag in _BLOCKS:
                pieces.append("\n")
            elif element.tag in ("td", "th"):
                add(" ")
            if element.tag == "pre":
                preformatted += 1 if event == "start" else -1
        if event != "start":
            add(None if element is node else element.tail)
        elif element.tag in UNSEEN:
            walk.skip_subtree()
        else:
            add(element.text)
    return "\n".join(line.rstrip() for line in "".join(pieces).split("\n") if line.strip())
