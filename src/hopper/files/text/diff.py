"""The changes between two versions, by word.

Sentences are aligned first, and words only in the gaps between the equal ones, so the time follows the
size of the change more than the size of the bill.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Postfix, Prefix

from hopper.files.text.redline import as_amended

CONTEXT_WORDS = 8
# A word, with its inner hyphens and points, or a sign. Dot leaders are layout, like spaces.
_TOKEN = re.compile(r"(\$?\w+(?:(?:-\s?|[.,'’/–])\w+)*|``|''|‘‘|’’|--|[^\s.]|(?<!\.)\.(?!\.))")
_SAME_SIGNS = {**dict.fromkeys(("``", "''", "‘‘", "’’", *"“”‘’`'"), '"'), "--": "—"}
_SAME_LETTERS = str.maketrans("’‘`–", "'''-")
# A hyphen between letters may be the printer's in one version, and the drafter's in the other.
_BREAK = re.compile(r"(?<=[^\W\d])-\s?(?=[^\W\d])|\s")
_SENTENCE_ENDS = ".;:"
#: Fewer equal words than this may be the same by chance, and anchor nothing.
_SHORTEST_ANCHOR = 12
#: Aligning words takes memory by the square: 50 MB at this many.
_LONGEST_GAP = 20_000
#: Up to this many equal words between two larger changes are shown as part of one change.
_LONGEST_BRIDGE = 4


@dataclass(frozen=True)
class Change:
    """`before` and `after` are the unchanged words around it, with the spaces that part them from it."""

    before: str
    removed: str
    added: str
    after: str


@dataclass(frozen=True)
class Diff:
    changes: list[Change]
    words_removed: int
    words_added: int


class _Gap(NamedTuple):
    """A stretch of the old text's words, and the stretch of the new text's that stands in its place."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int

    @property
    def size(self) -> int:
        return max(self.old_end - self.old_start, self.new_end - self.new_start)


class _Words:
    def __init__(self, text: str, codes: dict[str, int]) -> None:
        """Words that count as equal get one number in `codes`."""
        self._pieces = _TOKEN.split(as_amended(text))
        tokens = self._pieces[1::2]
        code_of = {token: codes.setdefault(_spelling(token), len(codes)) for token in dict.fromkeys(tokens)}
        self.codes = [code_of[token] for token in tokens]

    def sentences(self, numbers: dict[tuple[int, ...], int]) -> tuple[list[int], list[int]]:
        """A number for each sentence, and the places at which they start, with the text's end last."""
        ends = (place + 1 for place, code in enumerate(self.codes[:-1]) if code < len(_SENTENCE_ENDS))
        starts = [0, *ends, len(self.codes)]
        each = (tuple(self.codes[start:end]) for start, end in pairwise(starts))
        return [numbers.setdefault(sentence, len(numbers)) for sentence in each], starts

    def text(self, start: int, end: int) -> str:
        return "".join(self._pieces[2 * start + 1 : 2 * end])

    def space_before(self, place: int) -> str:
        return " " if self._pieces[2 * place] and 0 < place < len(self.codes) else ""

    def count(self, start: int, end: int) -> int:
        return sum(token[-1].isalnum() for token in self._pieces[2 * start + 1 : 2 * end : 2])


def _spelling(token: str) -> str:
    """One printer sets a heading in capitals, and the next in small capitals."""
    token = token.casefold()
    return token if token.isalnum() else _BREAK.sub("", _SAME_SIGNS.get(token, token).translate(_SAME_LETTERS))


def compare(old_text: str, new_text: str) -> Diff:
    """Compares what each version would enact, so struck matter counts as absent."""
    codes = {sign: code for code, sign in enumerate(_SENTENCE_ENDS)}
    old, new = _Words(old_text, codes), _Words(new_text, codes)
    edits = (edit for gap in _between_equal_sentences(old, new) for edit in _edits(old.codes, new.codes, gap))
    gaps = [gap for bridged in _bridged(edits) if (gap := _trimmed(old.codes, new.codes, bridged)).size]
    floors, ceilings = [0, *(gap.new_end for gap in gaps)], [*(gap.new_start for gap in gaps), len(new.codes)][1:]
    return Diff(
        [_change(old, new, *placed) for placed in zip(gaps, floors, ceilings, strict=False)],
        sum(old.count(gap.old_start, gap.old_end) for gap in gaps),
        sum(new.count(gap.new_start, gap.new_end) for gap in gaps),
    )


def _between_equal_sentences(old: _Words, new: _Words) -> Iterator[_Gap]:
    numbers: dict[tuple[int, ...], int] = {}
    (old_sentences, old_starts), (new_sentences, new_starts) = old.sentences(numbers), new.sentences(numbers)
    old_place = new_place = 0
    # Unlike Indel, it needs little memory for long lists.
    for block in Levenshtein.editops(old_sentences, new_sentences).as_matching_blocks():
        start, end = old_starts[block.a], old_starts[block.a + block.size]
        if end - start >= _SHORTEST_ANCHOR:
            yield _Gap(old_place, start, new_place, new_starts[block.b])
            old_place, new_place = end, new_starts[block.b + block.size]
    yield _Gap(old_place, len(old.codes), new_place, len(new.codes))


def _edits(old: list[int], new: list[int], gap: _Gap) -> Iterator[_Gap]:
    """A very long gap is a rewrite, and is aligned in slices."""
    old_start, old_end, new_start, new_end = gap = _trimmed(old, new, gap)
    slices = max(1, ceil(((old_end - old_start) * (new_end - new_start)) ** 0.5 / _LONGEST_GAP))
    old_step, new_step = ceil((old_end - old_start) / slices), ceil((new_end - new_start) / slices)
    for index in range(slices):
        a, b = min(old_start + index * old_step, old_end), min(new_start + index * new_step, new_end)
        for edit in Indel.opcodes(old[a : min(a + old_step, old_end)], new[b : min(b + new_step, new_end)]):
            if edit.tag != "equal":
                yield _Gap(a + edit.src_start, a + edit.src_end, b + edit.dest_start, b + edit.dest_end)


def _bridged(edits: Iterator[_Gap]) -> list[_Gap]:
    """A rewritten passage shares a "the" here and an "of" there with the old one, which is no help to a reader."""
    gaps: list[_Gap] = []
    for gap in edits:
        while gaps and gap.old_start - gaps[-1].old_end <= min(_LONGEST_BRIDGE, gap.size, gaps[-1].size):
            first = gaps.pop()
            gap = _Gap(first.old_start, gap.old_end, first.new_start, gap.new_end)
        gaps.append(gap)
    return gaps


def _trimmed(old: list[int], new: list[int], gap: _Gap) -> _Gap:
    removed, added = old[gap.old_start : gap.old_end], new[gap.new_start : gap.new_end]
    head = Prefix.similarity(removed, added)
    tail = Postfix.similarity(removed[head:], added[head:])
    return _Gap(gap.old_start + head, gap.old_end - tail, gap.new_start + head, gap.new_end - tail)


def _change(old: _Words, new: _Words, gap: _Gap, floor: int, ceiling: int) -> Change:
    """Its context stops at the changes on either side, which end at `floor` and start at `ceiling`."""
    side, start, end = (new, *gap[2:]) if gap.new_end > gap.new_start else (old, *gap[:2])
    before = new.text(max(floor, gap.new_start - CONTEXT_WORDS), gap.new_start)
    after = new.text(gap.new_end, min(ceiling, gap.new_end + CONTEXT_WORDS))
    return Change(
        " ".join(before.split()) + side.space_before(start),
        old.text(gap.old_start, gap.old_end),
        new.text(gap.new_start, gap.new_end),
        side.space_before(end) + " ".join(after.split()),
    )
