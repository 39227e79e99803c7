"""A PDF's pages as lines of text, read from where the characters stand and not from the order they were drawn in."""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from hopper.core.errors import BadInput
from hopper.files.text.conventions import Conventions
from hopper.files.text.redline import Span, redlined

MAX_PAGES = 5000
#: A scan may carry a stamp or a page number as real text.
_MOST_CHARACTERS_ON_A_SCAN = 40
_THICKEST_RULE = 3
#: PDFium's code for a hyphen at the end of a line.
_LINE_END_HYPHENS = "\x02\ufffe\xad"
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# PDFium is not thread-safe.
_PDFIUM = Lock()


class _Face(NamedTuple):
    shown: bool
    italic: bool
    bold: bool


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    height: float
    face: _Face
    after_space: bool


class _Rule(NamedTuple):
    left: float
    right: float
    level: float


def pdf_pages(body: bytes, conventions: Conventions) -> list[str]:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(body)) as document:
            if len(document) > MAX_PAGES:
                raise BadInput(f"the PDF has {len(document):,} pages, over the limit of {MAX_PAGES:,}")
            pages, scans = [], 0
            for page in document:
                with closing(page):
                    pages.append(text := _page_text(page, conventions))
                    scans += _is_scan(page, text)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise BadInput("the PDF needs a password" if locked else "the PDF is corrupt or cut off") from None
    # A signed last page is often a picture.
    if scans > len(pages) / 2:
        raise BadInput(f"the PDF is a scan: {scans:,} of its {len(pages):,} pages are pictures without text")
    return pages


def _is_scan(page: Any, text: str) -> bool:
    is_bare = len("".join(text.split())) <= _MOST_CHARACTERS_ON_A_SCAN
    return is_bare and any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _page_text(page: Any, conventions: Conventions) -> str:
    with closing(page.get_textpage()) as characters:
        glyphs = list(_glyphs(characters, page.get_bbox()))
        if page.get_rotation() and len(glyphs) < characters.count_chars() / 4:
            # The page is drawn sideways. PDFium's own reading order is the best there is.
            return redlined([Span(characters.get_text_bounded().replace("\x02", "-\n"))])
    if not glyphs:
        return ""
    rules = list(_rules(page))
    column = median(glyph.right - glyph.left for glyph in glyphs) or 1
    return "\n".join(redlined(_spans(row, rules, column, conventions)) for row in _rows(glyphs))


def _glyphs(characters: Any, page_box: tuple[float, float, float, float]) -> Iterator[_Glyph]:
    """Those that a reader sees. Printers leave white job tickets, and lines that ran off the page."""
    left, bottom, right, top = page_box
    handle, box, x, y = characters.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    faces: dict[int, _Face] = {}
    after_space = False
    for index in range(characters.count_chars()):
        text = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if text.isspace():
            after_space = True
            continue
        run = ctypes.cast(raw.FPDFText_GetTextObject(handle, index), ctypes.c_void_p).value or 0
        face = faces.get(run) or faces.setdefault(run, _face(handle, index))
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        if face.shown and left <= x.value <= right and bottom <= y.value <= top:
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            text = "-" if text in _LINE_END_HYPHENS else text
            yield _Glyph(text, x.value, box.right, y.value, box.top - box.bottom, face, after_space)
        after_space = False


def _face(handle: Any, index: int) -> _Face:
    colour = [ctypes.c_uint() for _ in "rgba"]
    raw.FPDFText_GetFillColor(handle, index, *colour)
    name, matrix = ctypes.create_string_buffer(256), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), ctypes.c_int())
    raw.FPDFText_GetMatrix(handle, index, matrix)
    is_white = min(part.value for part in colour[:3]) > 250
    # Idaho's typesetter turns the page over, and turns the text back with a negative size.
    rightwards = -matrix.a if raw.FPDFText_GetFontSize(handle, index) < 0 else matrix.a
    is_level = abs(matrix.b) <= 0.1 * rightwards
    font = name.value.lower()
    return _Face(is_level and not is_white, b"ital" in font or b"obliq" in font, b"bold" in font)


def _rules(page: Any) -> Iterator[_Rule]:
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        bounds, form = path.get_bounds(), path.container
        while form:
            bounds, form = form.get_matrix().on_rect(*bounds), form.container
        left, bottom, right, top = bounds
        if top - bottom <= _THICKEST_RULE and right - left > top - bottom:
            yield _Rule(left, right, (top + bottom) / 2)


def _rows(glyphs: list[_Glyph]) -> list[list[_Glyph]]:
    rows: list[list[_Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.baseline):
        if not rows or rows[-1][0].baseline - glyph.baseline > 0.45 * glyph.height:
            rows.append([])
        rows[-1].append(glyph)
    return [sorted(row, key=lambda glyph: glyph.left) for row in rows]


def _spans(row: list[_Glyph], rules: list[_Rule], column: float, conventions: Conventions) -> Iterator[Span]:
    """`column` is a character's width, so that an indent becomes spaces."""
    height, baseline = median(glyph.height for glyph in row), median(glyph.baseline for glyph in row)
    near = [rule for rule in rules if -0.3 < (rule.level - baseline) / height < 0.55]
    through = [rule for rule in near if rule.level - baseline > 0.1 * height]
    # A rule that runs on past the words is a table's border.
    under = [rule for rule in near if rule not in through and rule.right < row[-1].right + height]
    edge = 0.0
    for glyph in row:
        gap, middle = glyph.left - edge, (glyph.left + glyph.right) / 2
        if gap > height:
            yield Span(" " * round(gap / column))
        elif glyph.after_space or gap > 0.25 * height:
            yield Span(" ")
        matter = conventions.matter_of(
            struck=any(rule.left < middle < rule.right for rule in through),
            underlined=any(rule.left < middle < rule.right for rule in under),
            italic=glyph.face.italic,
            bold=glyph.face.bold,
        )
        yield Span(unicodedata.normalize("NFKC", glyph.text) if _LIGATURE.match(glyph.text) else glyph.text, matter)
        edge = glyph.right
