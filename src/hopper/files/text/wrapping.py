"""Makes paragraphs of hard-wrapped lines, and words of the halves that a line's end left."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from hopper.files.text.redline import slices, without_redline, without_seams

#: No page is this wide, so such lines are paragraphs already.
_WIDEST_PAGE = 140
_CLOSES = re.compile(r"(?:[.:;—]|--|[;,] (?i:and|or))[\"'’”)\]]*$")
_OPENS = re.compile(r"[\"“‘`\[]*(?:\(\w{1,5}(?:-\w)?\)|\w{1,2}(?:-\w)?\. |§|(?i:sec(?:tion|\.) +\d+\.|whereas|be it))")
_SECTION_HEADING = re.compile(r"SEC(?:TION|\.) +\d+\w?\. +\S")
_BROKEN_WORD = re.compile(r"\b(\w+)-\n(\w+)")
_WORD = re.compile(r"\w+(?:-\w+)*")


def unwrapped(lines: list[str], hyphenates: bool = False) -> list[str]:
    """`hyphenates` is for a printer that is known to break words; otherwise the text itself shows it."""
    paragraphs = [without_seams("\n".join(group)) for group in _paragraphs(lines)]
    if not any("-\n" in paragraph for paragraph in paragraphs):
        return paragraphs
    whole = "\n\n".join(paragraphs).lower()
    vocabulary = Counter(chain.from_iterable(map(_WORD.findall, slices(whole))))
    broken = [(start, end) for start, end in _BROKEN_WORD.findall(whole) if (start + end).isalpha()]
    hyphenates = hyphenates or sum(start + end in vocabulary for start, end in broken) > len(broken) / 4

    def mended(halves: re.Match[str]) -> str:
        start, end = halves.groups()
        solid, compound = vocabulary[f"{start}{end}".lower()], vocabulary[f"{start}-{end}".lower()]
        if not (start + end).isalpha() or (start[-1].islower() and end[0].isupper()):
            return f"{start}-{end}"
        if solid == compound and end.lower() == "and":
            return f"{start}- {end}"
        return start + end if solid > compound or (solid == compound and hyphenates) else f"{start}-{end}"

    return [_BROKEN_WORD.sub(mended, paragraph) if "-\n" in paragraph else paragraph for paragraph in paragraphs]


def _paragraphs(lines: list[str]) -> Iterator[list[str]]:
    lengths = sorted(length for line in lines if (length := len(without_redline(line).strip())))
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    group: list[str] = []
    before, after_blank = "", False
    for line in lines:
        if not line.strip():
            after_blank = True
            continue
        plain = without_redline(line).rstrip()
        if group and (width > _WIDEST_PAGE or _starts_paragraph(plain, before, after_blank, width)):
            yield group
            group = []
        group.append(line.strip())
        before, after_blank = plain, False
    if group:
        yield group


def _starts_paragraph(line: str, before: str, after_blank: bool, width: int) -> bool:
    words, words_before = line.lstrip(), before.lstrip()
    if _CLOSES.search(words_before[-12:]):
        is_indented = len(line) - len(words) > len(before) - len(words_before)
        had_room = len(words_before) + len(words.partition(" ")[0]) < 0.8 * width
        follows_colon = words_before.endswith(":") and words[:1].isupper()
        return after_blank or is_indented or had_room or follows_colon or bool(_OPENS.match(words))
    if words_before.endswith("-") or (words[:1].islower() and not _OPENS.match(words)):
        return False
    return after_blank or len(words_before) < 0.6 * width or bool(_SECTION_HEADING.match(words))
