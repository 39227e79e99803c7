"""Cuts passages out of a bill's text, so that struck and added matter stay marked."""

import re

_MARKS = {"[-": "-]", "{+": "+}"}
# A figure is one word, so that $200,000 is not found in $200,000,000.
_WORD = re.compile(r"\d[\d,.]*\d|[^\W_]+")
_SHORTEST_QUOTE_WORDS = 3


def _open_mark(text: str, position: int) -> str:
    opened = (
        mark for mark, closing in _MARKS.items() if text.rfind(mark, 0, position) > text.rfind(closing, 0, position)
    )
    return next(opened, "")


def excerpt(text: str, start: int, end: int) -> str:
    return _open_mark(text, start) + text[start:end].strip() + _MARKS.get(_open_mark(text, end), "")


def end_of_part(text: str, start: int, size: int) -> int:
    """Where a part of at most that size ends: after a sentence if one ends in its second half, else after a word."""
    limit = start + size
    if limit >= len(text):
        return len(text)
    breaks = (text.rfind(gap, start + size // 2, limit) + 1 for gap in (". ", " "))
    return next(filter(None, breaks), limit)


def find_quote(text: str, quote: str) -> str | None:
    """The text's own wording of a quote. Case, spacing and punctuation may differ; no word may."""
    wanted = [word.casefold() for word in _WORD.findall(quote)]
    if len(wanted) < _SHORTEST_QUOTE_WORDS:
        return None
    matches = list(_WORD.finditer(text))
    words = [match[0].casefold() for match in matches]
    for first, word in enumerate(words):
        if word == wanted[0] and words[first : first + len(wanted)] == wanted:
            return excerpt(text, matches[first].start(), matches[first + len(wanted) - 1].end())
    return None
