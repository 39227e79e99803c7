"""A text as hashed runs of words. Whatever changes a hash must raise `METHOD`, which has every text indexed again."""

import re
import unicodedata
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hopper.files.text.redline import as_amended

METHOD = 1
SHINGLE_WORDS = 4
#: One shingle in so many is a fingerprint. Its hash decides, so every text that holds it agrees.
SAMPLING = 8
FINGERPRINT = np.dtype("<u4")

Positions = NDArray[np.intp]
Fingerprints = NDArray[np.uint32]

# A word is known by its first eight letters, which fit one integer, and which stem the longest words.
_STEM = 8
_STEM_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_STEM + 1)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_ENUMERATOR = 4
_ENACTING_CLAUSE = re.compile(rb"be it (?:further )?(?:enacted|resolved)(?: by [^:\n]{0,160}[:\n])?")
_HEADING_CHARACTERS = 8000


def _folded(byte: int) -> int:
    letter = unicodedata.normalize("NFD", chr(byte))[0].lower()
    return ord(letter) if letter.isascii() else ord(" ")


_FOLD = bytes(map(_folded, range(256)))


def plain(stored: str) -> str:
    """What a stored text would enact. Passages are located in this."""
    text = as_amended(stored) if "[-" in stored or "{+" in stored else stored
    return unicodedata.normalize("NFKC", text)


class Shingled:
    """Case, accents, punctuation, numbers, enumerators such as `(iv)` and the enacting clause are left out."""

    def __init__(self, text: str) -> None:
        self.text = text
        # One byte for each character, so that a word's place in the bytes is its place in the text.
        folded = bytearray(b" " + text.encode("latin-1", "replace").translate(_FOLD) + b" " * _STEM)
        if clause := _ENACTING_CLAUSE.search(folded, 0, _HEADING_CHARACTERS):
            folded[clause.start() : clause.end()] = b" " * len(clause[0])
        characters = np.frombuffer(folded, np.uint8)
        is_letter = (characters >= ord("a")) & (characters <= ord("z"))
        edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
        starts, ends = edges[::2], edges[1::2]
        in_parentheses = (characters[starts] == ord("(")) & (characters[ends + 1] == ord(")"))
        kept = ends - starts > np.where(in_parentheses, _LONGEST_ENUMERATOR, 1)
        self.starts: Positions = starts[kept]
        self.ends: Positions = ends[kept]
        eight_bytes_from = np.ndarray(len(folded) - _STEM, "<u8", folded, 1, (1,))
        self.words = eight_bytes_from[self.starts] & _STEM_MASKS[np.minimum(self.ends - self.starts, _STEM)]
        self.shingles = np.zeros(max(len(self.words) - SHINGLE_WORDS + 1, 0), np.uint64)
        for offset in range(SHINGLE_WORDS):
            self.shingles ^= self.words[offset : offset + len(self.shingles)]
            self.shingles *= _ODD
            self.shingles ^= self.shingles >> np.uint64(32)
        self.shingles *= _ODD

    @cached_property
    def sampled(self) -> Positions:
        """Where each fingerprint first stands, in the text's order."""
        chosen = np.flatnonzero(self.shingles < np.uint64(2**64 // SAMPLING))
        _, first = np.unique(self.shingles[chosen], return_index=True)
        return chosen[np.sort(first)]

    @property
    def fingerprints(self) -> Fingerprints:
        return (self.shingles[self.sampled] >> np.uint64(24)).astype(FINGERPRINT)

    @cached_property
    def order(self) -> Positions:
        """The shingles' positions, by hash and then by position."""
        return np.argsort(self.shingles, kind="stable")

    @cached_property
    def sorted(self) -> NDArray[np.uint64]:
        return self.shingles[self.order]

    @cached_property
    def distinct(self) -> Positions:
        """Where each different shingle first stands."""
        is_first = np.ones(len(self.shingles), bool)
        is_first[1:] = self.sorted[1:] != self.sorted[:-1]
        return self.order[is_first]

    def span(self, first_word: int, end_word: int) -> tuple[int, int]:
        return int(self.starts[first_word]), int(self.ends[end_word - 1])
