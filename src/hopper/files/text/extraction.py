"""From a legislature's document to the text that Hopper stores."""

import re

from hopper.core.charsets import as_text
from hopper.core.errors import BadInput
from hopper.files.text.conventions import ENACTING_CLAUSE, Conventions
from hopper.files.text.limits import is_markup
from hopper.files.text.page_margins import body_lines
from hopper.files.text.redline import literal, stored
from hopper.files.text.web_page import page_text
from hopper.files.text.word import word_text
from hopper.files.text.wrapping import unwrapped

_FEWEST_WORDS = 5
_ERROR_PAGE = re.compile(
    r"(?i)not (?:be )?found|no longer available|access denied|enable javascript|captcha"
    r"|unavailable|error (?:has )?occurred"
)
_LONGEST_ERROR_PAGE = 1500
_OTHER_FORMATS = {b"PK\3\4": "a Word or zip file", b"\xd0\xcf\x11\xe0": "a Word file", b"{\\rtf": "an RTF file"}


def from_document(body: bytes, state: str = "") -> str:
    """PDF, HTML or plain text, told by content. Raises `BadInput`, with the reason, for one that gives no text."""
    text = _from_any(body, Conventions.of(state))
    if len(re.findall(r"[A-Za-z]{2,}", text[:10_000])) < _FEWEST_WORDS:
        raise BadInput("it holds no readable text")
    if len(text) < _LONGEST_ERROR_PAGE and (said := _ERROR_PAGE.search(text)) and not ENACTING_CLAUSE.search(text):
        raise BadInput(f"it is the site's error page ({said[0]!r}), not a bill")
    return text


def is_plain_or_html(body: bytes) -> bool:
    return not (b"%PDF-" in body[:1024] or body.startswith(tuple(_OTHER_FORMATS)))


def from_users_file(body: bytes) -> str:
    """The same, or a Word document. It came from no site, so it is never taken for an error page."""
    if body.startswith(b"PK\3\4"):
        return Conventions().apply(word_text(body))
    if body.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput("it is in Word's old format (.doc), or has a password")
    return _from_any(body, Conventions())


def _from_any(body: bytes, conventions: Conventions) -> str:
    if b"%PDF-" in body[:1024]:
        from hopper.files.text.pdf import pdf_pages  # PDFium is slow to load, and few commands need it.

        return _from_pages("\f".join(pdf_pages(body, conventions)), conventions)
    name = next((name for start, name in _OTHER_FORMATS.items() if body.startswith(start)), None)
    if name or "\0" in (content := as_text(body))[:1024]:
        raise BadInput(f"it is {name or 'a binary file'}; Hopper reads PDF, HTML and plain text")
    return from_text(content, conventions)


def from_text(content: str, conventions: Conventions) -> str:
    return from_html(content, conventions) if is_markup(content) else from_plain(content, conventions)


def from_html(markup: str, conventions: Conventions) -> str:
    return _from_pages(page_text(markup, conventions), conventions)


def from_plain(text: str, conventions: Conventions, hyphenates: bool = False) -> str:
    return _from_pages(literal(text), conventions, hyphenates)


def _from_pages(text: str, conventions: Conventions, hyphenates: bool = False) -> str:
    return conventions.apply(stored(unwrapped(body_lines(text), hyphenates)))
