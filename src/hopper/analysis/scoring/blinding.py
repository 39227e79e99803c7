"""Removes who is behind a bill, so that the model judges the policy alone."""

import re
from collections.abc import Iterable

from hopper.analysis.scoring.passages import excerpt

MASK = "(name removed)"
# Room for the names of a whole chamber.
_LONGEST_FRONT_MATTER = 20_000
_OPENING = re.compile(
    r"""(?ix: \b be \s+ it \s+ (?:enacted|resolved|ordained) | \b (?:do\s+enact|enacts?) \s+ as \s+ follows )"""
    r"""|^\W*?(?:Whereas|WHEREAS|Resolved|RESOLVED|(?:Section|SECTION|Sec\.|SEC\.)\s+1\.\s)""",
    re.MULTILINE,
)
_OFFICE = (
    r"(?i:Mr\.|Mrs\.|Ms\.|Miss|Sens?\.|Reps?\.|Senators?|Representatives?|Delegates?|Speaker"
    r"|(?:Assembly|Congress) ?(?:man|woman|members?))"
)
# Case matters: a wrapped line of the law itself may begin "sponsored by".
_CREDIT_LINE = re.compile(
    rf"""^[ \t]*(?:\{{\+)?(?:
        (?:Introduced|INTRODUCED|Sponsored|SPONSORED|Co-?sponsored) \s (?i:by)
      | (?:[A-Z][\w-]*\s)? (?=[A-Z]) (?i:(?:co-?)?(?:sponsor|author|patron)(?:s|\(s\))? | by) :
      | Additional \s sponsors?:
      | B[yY] \s {_OFFICE} \s
      | .{{0,300}} (?:introduced|submitted) \s the \s following \s (?:bill|(?:\w+\s)?resolution)
    ).{{0,500}}$""",
    re.MULTILINE | re.VERBOSE,
)
# A bare (D) or (R) is more often a subparagraph.
_PARTY_AND_PLACE = re.compile(r" ?[\[(][DRI][-–](?:[A-Z][\w. ]{1,20}|\d+\w*)(?:-\w+)?[\])]")


def without_front_matter(text: str) -> str:
    """Sponsors are printed above the enacting clause or the preamble, and the law begins there."""
    if opening := _OPENING.search(text, 0, _LONGEST_FRONT_MATTER):
        text = excerpt(text, opening.start(), len(text))
    return _CREDIT_LINE.sub("", text)


def without_names(text: str, full_names: Iterable[str], surnames: Iterable[str]) -> str:
    """On one line. A surname goes only after an office, because Banks, Green and Young are words too."""
    text = _PARTY_AND_PLACE.sub("", " ".join(text.split()))
    patterns = [_either_case(name) for name in full_names if " " in name]
    if last := "|".join(map(_either_case, surnames)):
        patterns.append(rf"{_OFFICE} (?:[A-Z][\w.'-]* ){{0,2}}(?:{last})")
    if not patterns:
        return text
    return re.sub(rf"\b(?:{'|'.join(patterns)})(?!\w)(?: \((?:[DRI]|Democrat|Republican)\))?", MASK, text)


def _either_case(name: str) -> str:
    return f"{re.escape(name)}|{re.escape(name.upper())}"
