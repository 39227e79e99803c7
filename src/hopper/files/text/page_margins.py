"""Takes away what a printed page has in its margins: line numbers, running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile

from hopper.files.text.limits import check_count
from hopper.files.text.redline import one_spaced, without_redline

#: In the left margin, perhaps after the page's number (`2-14`, `2.14`), or in the right.
_LEFT_NUMBER, _RIGHT_NUMBER = re.compile(r"\s*(?:\d{1,4}[-.])?(\d{1,6})(?!\S)"), re.compile(r"(?<!\S)(\d{1,6})\s*$")
_LINE_NUMBERS = (_LEFT_NUMBER.match, lambda text: _RIGHT_NUMBER.search(text, len(text.rstrip()) - 6))
_LEAST_NUMBERED_SHARE = 0.3
_LEAST_NUMBERED_LINES = 4
_HEAD_LINES = 5
_LONGEST_HEAD = 10_000
#: Odd and even pages may have different heads.
_LEAST_REPEATED_SHARE = 0.4
#: Bills repeat their own sentences, so a line that reads like one must be on nearly every page.
_LEAST_REPEATED_SHARE_OF_PROSE = 0.8
_PAGE_NUMBER = re.compile(r"(?i)page \d+(?: of \d+)?|[-–—] ?\d+ ?[-–—]|\[\[page [^\]]*\]\]")
_RULE_OR_LEGEND = re.compile(
    r"[-_=–—]{3,}(?:XX-+)?|(?i:indicates (?:new matter|matter stricken)|key: \w+ = .*|coding: words .*)"
)
_PROSE = re.compile(r"^[a-z(§]|\$|(?:\b[a-z]+\b.*){4}|[.:;,-]$")


@dataclass(slots=True)
class _Line:
    text: str
    number: int | None = None

    @property
    def words(self) -> str:
        return one_spaced(without_redline(self.text))

    @property
    def pattern(self) -> str:
        return re.sub(r"\d+", "0", self.words[:_LONGEST_HEAD].casefold())


_Page = list[_Line]


def body_lines(text: str) -> list[str]:
    """Form feeds part the pages. The lines keep their indentation."""
    check_count(sum(map(text.count, "\n\f")) or text.count("\r"), "lines")
    pages = [[_Line(line) for line in page.splitlines()] for page in text.split("\f")]
    if _take_line_numbers([line for page in pages for line in page if line.text.strip()]) and len(pages) == 1:
        pages = list(_pages_by_numbering(pages[0]))
    return [
        line.text
        for page in _without_running_heads([page for page in pages if _edge(page)])
        for line in page
        if not (_RULE_OR_LEGEND.fullmatch(words := line.words) or _PAGE_NUMBER.fullmatch(words))
    ]


def _take_line_numbers(lines: list[_Line]) -> bool:
    """A number counts only as part of a run, so a line may start with "18 years"."""
    for find in _LINE_NUMBERS:
        found = [(line, match) for line in lines if (match := find(line.text))]
        bare = [(line, match) for line, match in found if match[0].strip() == line.text.strip()]
        # Some extractors put each page's numbers in a block of their own, and then no other line has one.
        if _steps(bare) > 0.9 * _steps(found) - _LEAST_NUMBERED_LINES and _steps(bare) > _steps(found) / 2:
            found = bare
        if _steps(found) + 1 < max(_LEAST_NUMBERED_LINES, _LEAST_NUMBERED_SHARE * len(lines)):
            continue
        numbers = [int(match[1]) for _, match in found]
        for index, ((line, match), number) in enumerate(zip(found, numbers, strict=True)):
            before, after = numbers[max(0, index - 3) : index], numbers[index + 1 : index + 4]
            if number == 1 or number - 1 in before or number + 1 in after:
                line.text = line.text[: match.start()] + " " * len(match[0]) + line.text[match.end() :]
                line.number = number if line.text.strip() else None
        return True
    return False


def _steps(found: list[tuple[_Line, re.Match[str]]]) -> int:
    return sum(int(second[1]) == int(first[1]) + 1 for (_, first), (_, second) in pairwise(found))


def _pages_by_numbering(lines: _Page) -> Iterator[_Page]:
    """Where form feeds are lost, a page ends at the last line before the numbers start again."""
    numbered = [(index, line.number) for index, line in enumerate(lines) if line.number]
    starts = [index + 1 for (index, number), (_, following) in pairwise(numbered) if following < number]
    return (lines[start:end] for start, end in pairwise([0, *starts, len(lines)]))


def _edge(lines: _Page) -> _Page:
    """The first few lines that say something."""
    return [line for line in lines[: 20 * _HEAD_LINES] if line.text.strip()][:_HEAD_LINES]


def _without_running_heads(pages: list[_Page]) -> Iterator[_Page]:
    tops, feet = [_edge(page) for page in pages], [_edge(page[::-1]) for page in pages]
    heads = {id(line) for line in chain(_heads(tops), _heads(feet))}
    for page in pages:
        kept = [index for index, line in enumerate(page) if line.text.strip() and id(line) not in heads]
        yield page[kept[0] : kept[-1] + 1] if kept else []


def _heads(edges: list[_Page]) -> Iterator[_Line]:
    """`edges` has the same edge of every page, from the outside in."""
    seen = Counter((depth, line.pattern) for edge in edges for depth, line in enumerate(edge))
    for before, edge in pairwise([[], *edges]):
        unnumbered = list(takewhile(lambda line: line.number is None, edge))
        is_margin = len(unnumbered) <= 2 and len(unnumbered) < len(edge)
        for depth, line in enumerate(unnumbered):
            words, times = line.words, seen[depth, line.pattern]
            if _PROSE.search(words):
                is_head = times >= max(3, _LEAST_REPEATED_SHARE_OF_PROSE * (len(edges) - 1))
            else:
                # A chapter's head is kept where it first stands, as it is the chapter's title too.
                heads_a_chapter = words.isupper() and depth < len(before) and before[depth].words == words
                is_head = is_margin or heads_a_chapter or times >= max(2, _LEAST_REPEATED_SHARE * len(edges))
            if not (is_head or _PAGE_NUMBER.fullmatch(words)):
                break
            yield line
