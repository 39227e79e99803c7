"""Whether one answer holds together. These checks need no model, so stored answers can be put to them too."""

import re
from collections.abc import Sequence

# Of the scale itself, whatever a rubric calls its bands.
LEAST_CLEAR_LEAN, LEAST_STRONG_LEAN = 20, 60

_FEWEST_OWN_WORDS = 3
_STEM_LETTERS = 5
_WORD = re.compile(r"[^\W\d_]{3,}")
_FILLER = (
    "the this that and for with from which its also other purposes would will may bill act resolution joint "
    "legislation measure law title titled entitled short cited known called named summary"
)


def fault_of(basis: str, score: int | None, leans: Sequence[str], quotes_needed: int = 0) -> str | None:
    """Why the answer's lean cannot be published. `leans` are its factors'. No reason gives the side away."""
    if basis == "title":
        return "there is only a title to go by"
    if score is not None and len(leans) < quotes_needed:
        return "too few of its quotes are in the bill"
    return None if _agrees(score, leans) else "the score does not agree with its factors"


def _agrees(score: int | None, leans: Sequence[str]) -> bool:
    left, right = leans.count("liberal"), leans.count("conservative")
    if score is None:
        return not (left or right)
    if abs(score) < LEAST_CLEAR_LEAN and bool(left) == bool(right):
        return True
    return score * (right - left) > 0


def lean_of(score: int | None, leans: Sequence[str]) -> int | None:
    """A bill is centrist only if something in it leans. Models also write 0 for a bill that has no lean."""
    return score if set(leans) - {"neither"} else None


def repeats_title(summary: str, title: str) -> bool:
    said = _stems(summary) - _stems(_FILLER)
    own = said - _stems(title)
    return len(own) < _FEWEST_OWN_WORDS and 2 * len(own) <= len(said)


def _stems(text: str) -> set[str]:
    """Rough, but enough to take "To amend" and "This bill amends" for the same words."""
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in _WORD.findall(text.casefold())}
