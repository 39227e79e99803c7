"""Legislative sessions: the known ones, and what can be told about a new one.

The legislatures' files list them, as worked out from the session lists of Open States (public domain), whose names
they use. Dates that contradict a session's years are left out.
"""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from hopper.core.phrases import ordinal
from hopper.legislatures import legislature

_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-_]?((?:19|20)\d\d)(?!\d)|[-_](\d\d)(?!\d))?")
_SPECIAL = re.compile(r"special|spcl|extra|called|(?<![a-z])(?:ss|s|x|e|es|ex)\d*(?![a-z])", re.IGNORECASE)
#: The number that a special session's name gives it, as in `2022S3`, `2020Special31` and `20241E`.
_OWN_NUMBER = re.compile(r"(?i)(?:special(?: session )?|[se])(\d+)$|^\d{4}(\d)[se]$")
_FIRST_YEAR = 1789
_LEADING_NUMBER = re.compile(r"\d{1,3}(?!\d)")


@dataclass(frozen=True)
class SessionTraits:
    """What tells a session from the others of its legislature, whatever a source calls it."""

    name: str
    start_year: int
    end_year: int
    special: bool = False
    #: Its place among the sessions of its kind that start in its year.
    ordinal: int = 1
    convenes: date | None = None
    adjourns: date | None = None
    #: True where the name is only a stand-in, which gives way to any other source's.
    provisional: bool = False

    def is_like(self, other: "SessionTraits") -> bool:
        return (self.start_year, self.special, self.ordinal) == (
            other.start_year,
            other.special,
            other.ordinal,
        )


@cache
def known_sessions(jurisdiction: str) -> dict[str, SessionTraits]:
    """By name, oldest first."""
    return {
        name: SessionTraits(
            name, s.year, s.until or s.year, bool(s.special), s.special or s.place, s.convenes, s.adjourns
        )
        for name, s in legislature(jurisdiction).sessions.known.items()
    }


def describe_session(jurisdiction: str, name: str, year_hint: int) -> SessionTraits:
    """A session by its Open States name. `year_hint` serves where the name is new and holds no year."""
    known = known_sessions(jurisdiction)
    if name in known:
        return known[name]
    years = _YEARS.search(name)
    rest = _YEARS.sub(" ", name)
    regular = [session for session in known.values() if not session.special]
    facts = legislature(jurisdiction).sessions
    unmarked = facts.special_names and re.fullmatch(facts.special_names, name)
    start = int(years[1]) if years else year_hint
    number = _LEADING_NUMBER.match(name[: unmarked.start(1)] if unmarked else name)
    if facts.numbering and number and not years:
        # The name tells the legislature, and the hint at most which of its years.
        first = facts.numbering.first_year_of(int(number[0]))
        start = year_hint if first <= year_hint < first + facts.numbering.years else first
    if _SPECIAL.search(rest) or unmarked:
        last_digit = re.findall(r"\d", rest)[-1:]
        return SessionTraits(name, start, start, True, _own_number(name) or int(last_digit[0] if last_digit else 1))
    first_letter = facts.first_special_letter
    if first_letter and re.fullmatch(f" [{first_letter}-Z]", rest):
        return SessionTraits(name, start, start, True, ord(rest[1]) - ord(first_letter) + 1)
    if years and (years[2] or years[3]):
        return SessionTraits(name, start, max(start, int(years[2] or years[1][:2] + years[3])))
    span = regular[-1].end_year - regular[-1].start_year if regular else 0
    if facts.numbering and not regular:
        span = facts.numbering.years - 1
    elif span and not years:
        # A bill's dates may fall in any year of the session; legislatures keep their rhythm.
        start -= (start - regular[-1].start_year) % (span + 1)
    return SessionTraits(name, start, start + span)


@cache
def session_title(jurisdiction: str, name: str) -> str:
    """What the legislature calls the session that `sessions` calls so: `89th Legislature, 2nd Called Session`."""
    facts = legislature(jurisdiction).sessions
    known = facts.known.get(name)
    if known and known.title:
        return known.title
    traits = describe_session(jurisdiction, name, 0)
    if (year := traits.start_year) < _FIRST_YEAR:
        return f"Session {name}"
    pattern = facts.special if traits.special else (not year % 2 and facts.regular_in_even_years) or facts.regular
    numbering = facts.numbering
    number = numbering.number_in(year) if numbering else 0
    first, last = year, traits.end_year
    if numbering and traits.special:
        first, last = numbering.first_year_of(number), numbering.first_year_of(number + 1) - 1
    return pattern.format(
        year=year,
        years=f"{first}-{last}" if last > first else year,
        number=ordinal(number),
        cardinal=number,
        half=ordinal(2 if "2nd-regular" in name or (numbering and year > numbering.first_year_of(number)) else 1),
        nth=ordinal((known and known.nth) or traits.ordinal),
        letter=name[-1] if name[-1].isalpha() else chr(ord("A") + traits.ordinal - 1),
    )


def _own_number(name: str) -> int | None:
    found = _OWN_NUMBER.search(name)
    return int(found[1] or found[2]) if found else None


def find_known(jurisdiction: str, own: SessionTraits) -> SessionTraits | None:
    """The known session that a source describes so.

    A special session's number may be its place in its year, or its place in a series that runs over several
    years, as Utah's and Nevada's do. And the table lacks some, so a place counts only where there is no gap.
    """
    known = known_sessions(jurisdiction)
    if own.name in known and (known[own.name].start_year, known[own.name].special) == (own.start_year, own.special):
        return known[own.name]
    kind = [session for session in known.values() if session.special == own.special]
    of_year = [session for session in kind if session.start_year == own.start_year]
    if own.special and of_year:
        if numbered := [session for session in of_year if _own_number(session.name) == own.ordinal]:
            return numbered[0]
        before = [_own_number(session.name) or 0 for session in kind[: kind.index(of_year[0])]]
        if (_own_number(of_year[0].name) or 1) not in (1, *(number + 1 for number in before[-1:])):
            return None
    return next((session for session in of_year if session.ordinal == own.ordinal), None)
