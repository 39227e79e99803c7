"""The numbers of bills and laws in a search."""

import re
from typing import NamedTuple

from hopper.queries.typed_names import TypedName, take_state, whole_name

_BETWEEN_NAMES = re.compile(r"(?<=[\d)])\s*(?:,? or |,? and |[,;])\s*(?=[a-z])", re.IGNORECASE)
_LAW = re.compile(
    r"""(?:(?P<public>pub(?:lic|\.)?\s?l(?:aw|\.)?|p\.?\s?l\.?)|(?P<private>priv(?:ate|\.)?\s?l(?:aw|\.)?)
        |(?P<public_act>public\sact|p\.?a\.?)|(?P<chapter>ch(?:apter|ap)?\.?)|(?P<act>act)|(?P<law>law))?
    \s?(?:no[.:]?\s?)?0*(?P<first>\d{1,5})(?:[-–]0*(?P<second>\d{1,5}))?
    (?:,?\s(?:(?:statutes|laws|acts)\s)?(?:of\s)?(?P<year>\d{4}))?""",
    re.IGNORECASE | re.VERBOSE,
)
_LAW_KINDS = {
    "public": "Public Law", "private": "Private Law", "public_act": "Public Act", "chapter": "Chapter", "act": "Act",
    "law": "Law",
}  # fmt: skip


class Law(NamedTuple):
    #: For `law_number` to match.
    pattern: str
    state: str
    year: int | None


def bill_names(typed: str) -> list[TypedName]:
    """`Texas SB 2`, or `SB 53 or SB 79, California`: a state or a session that is given once holds for all."""
    if name := whole_name(typed):
        return [name]
    pieces = _BETWEEN_NAMES.split(typed)
    if len(pieces) > 1 and not whole_name(pieces[-1]):
        pieces[-2:] = [" ".join(pieces[-2:])]
    names = [name for piece in pieces if (name := whole_name(piece))]
    if len(names) < len(pieces):
        return []
    states, sessions = ({getattr(name, part) for name in names} - {""} for part in ("state", "session"))
    state, session = (each.pop() if len(each) == 1 else "" for each in (states, sessions))
    return [name.within(state, session) for name in names]


def name_among_words(typed: str) -> tuple[TypedName, str] | None:
    """`Texas SB 2 school vouchers`: the name with which it begins or ends, and the other words."""
    words = typed.split()
    for size in range(len(words) - 1, 0, -1):
        for part, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            if (name := whole_name(" ".join(part))) and name.has_usual_prefix:
                return name, " ".join(rest)
    return None


def law_named(typed: str, is_in_a_state: bool) -> Law | None:
    """Without a state, `Chapter 11` and `Act 10` are only words: many states have one each year."""
    state, rest = take_state(typed)
    if not (found := _LAW.fullmatch(typed) or _LAW.fullmatch(rest)):
        return None
    state = "" if found.string == typed else state
    kind = next((name for group, name in _LAW_KINDS.items() if found[group]), "")
    if not (found["second"] or kind.startswith("P") or (kind and (state or is_in_a_state))):
        return None
    number = "-".join(f"0*{part}" for part in (found["first"], found["second"]) if part)
    return Law(rf"{kind or '(?<!Private Law)'} {number}(?![\d-])", state, int(found["year"]) if found["year"] else None)
