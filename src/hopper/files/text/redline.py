"""How a stored text shows `[-struck-]` and `{+added+}` matter. A passage never runs past the end of its line."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import groupby
from typing import NamedTuple

STRUCK_MATTER = re.compile(r"\[-.*?-\]")
_SIGN = re.compile(r"\[-|-\]|\{\+|\+\}")
_INK = re.compile(r"\S(?:.*\S)?")
_SEAM = re.compile(r"-\](\s*)\[-|\+\}(\s*)\{\+")
_CONTROL = re.compile("[\0-\b\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_SLICE_CHARACTERS = 1_000_000


class Matter(Enum):
    PLAIN = "", ""
    STRUCK = "[-", "-]"
    ADDED = "{+", "+}"

    def around(self, text: str) -> str:
        opening, closing = self.value
        return _INK.sub(rf"{opening}\g<0>{closing}", text) if opening else text


class Span(NamedTuple):
    text: str
    matter: Matter = Matter.PLAIN


def _has_sign(text: str) -> bool:
    """Most text has none, and this says so many times faster than a pattern."""
    return ("]" in text and "-]" in text) or ("[" in text and "[-" in text) or "+" in text


def literal(text: str) -> str:
    """A document's own characters, made safe: none is invisible, and none can pass for a passage's brackets."""
    text = _CONTROL.sub("", text).replace("\xa0", " ")
    return _SIGN.sub(lambda sign: " ".join(sign[0]), text) if _has_sign(text) else text


def redlined(spans: Iterable[Span]) -> str:
    runs = groupby((span for span in spans if span.text), key=lambda span: span.matter)
    return "".join(matter.around(literal("".join(span.text for span in run))) for matter, run in runs)


def without_seams(paragraph: str) -> str:
    """Joins neighbouring passages that are the same matter."""
    return _SEAM.sub(r"\1\2", paragraph) if _has_sign(paragraph) else paragraph


def without_redline(text: str) -> str:
    return _SIGN.sub("", text) if _has_sign(text) else text


def as_amended(text: str) -> str:
    """What the text would enact: struck matter is gone, and added matter is plain."""
    return without_redline(STRUCK_MATTER.sub("", text))


def slices(text: str) -> Iterator[str]:
    """Cut between words. A list of all the words of a long text would take twelve times its memory."""
    return (found[0] for found in re.finditer(rf"(?s).{{1,{_SLICE_CHARACTERS}}}\S*", text))


def one_spaced(text: str) -> str:
    if "  " not in text and text.isprintable():
        return text.strip()
    if len(text) <= _SLICE_CHARACTERS:
        return " ".join(text.split())
    return " ".join(filter(None, (" ".join(part.split()) for part in slices(text))))


def stored(paragraphs: Iterable[str]) -> str:
    """One paragraph to a line, with single spaces."""
    return "\n".join(filter(None, (without_seams(one_spaced(paragraph)) for paragraph in paragraphs)))
