"""The paragraphs of a Word document (.docx), with tracked changes accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from hopper.core.errors import BadInput
from hopper.files.text.limits import check_count
from hopper.files.text.redline import Matter, Span, redlined, stored

# Word for the web numbers the part.
_BODY = re.compile(r"word/document\d*\.xml")
_LARGEST_BODY = 64 * 2**20
_SPACES = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
#: Deleted and moved words stay in the file, and a text box is there twice.
_UNSEEN = {"del", "moveFrom", "Fallback"}
_OFF = ("0", "false", "off", "none")


def word_text(body: bytes) -> str:
    """Headers, footers, footnotes and comments are in other parts of the file, and are left out."""
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as bundle:
            parts = [part for part in bundle.infolist() if _BODY.fullmatch(part.filename)]
            if not parts:
                raise BadInput("it is a zip file, but no Word document")
            if parts[0].file_size > _LARGEST_BODY:
                raise BadInput(f"it unpacks to over {_LARGEST_BODY >> 20} MB")
            markup = bundle.read(parts[0])
            check_count(markup.count(b"<") - markup.count(b"</"), "tags")
            root = etree.fromstring(markup, etree.XMLParser(resolve_entities=False))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, etree.XMLSyntaxError):
        raise BadInput("the Word file is broken or cut off") from None
    return stored(redlined(_spans(paragraph)) for paragraph in root.iter("{*}p"))


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _spans(paragraph: etree._Element) -> Iterator[Span]:
    for run in paragraph.iter("{*}r"):
        is_own = next(run.iterancestors("{*}p")) is paragraph
        if not is_own or _has(run, "vanish") or any(_name(around) in _UNSEEN for around in run.iterancestors()):
            continue
        text = "".join((part.text or "") if _name(part) == "t" else _SPACES.get(_name(part), "") for part in run)
        is_struck = _has(run, "strike") or _has(run, "dstrike")
        yield Span(text, Matter.STRUCK if is_struck else Matter.ADDED if _has(run, "u") else Matter.PLAIN)


def _has(run: etree._Element, style: str) -> bool:
    found = run.find(f"{{*}}rPr/{{*}}{style}")
    return found is not None and not any(key.endswith("}val") and said in _OFF for key, said in found.items())
