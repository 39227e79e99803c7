"""The dates and numbers that a line states in its own words."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache

from hopper.records.timeline.words import LONGEST_READ

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"(?<![\d/-])(?:(?P<iso>\d{4}-\d\d-\d\d)"
    r"|(?P<month>\d\d?)(?:/|-(?=\d\d?-\d{4}))(?P<day>\d\d?)(?:[/-](?P<year>\d{4}|\d\d))?(?![\d/]| ?(?:vote|maj|req))"
    rf"|\b(?P<name>{'|'.join(_MONTHS)})[a-z]*\.? (?P<of>\d\d?)(?:st|nd|rd|th)?\b(?:,? (?P<in>\d{{4}}))?)",
    re.IGNORECASE,
)
# A date after these words is another day than the act's.
_ANOTHER_DAY = re.compile(r"\b(?:eff\b|effective|expires|due\b|projected|deadline|published in|return to)", re.I)
_TAKES_EFFECT = re.compile(r"\b(?:eff\b|effective)", re.IGNORECASE)
_AT_ONCE = re.compile(r"effective immediately\W*$", re.IGNORECASE)
_OF_SOME_PARTS = re.compile(r"\b(?:sec(?:tions?)?\b|some\b|certain|provisions|appropriations|parts?\b|except)", re.I)
_OF_THE_REST = re.compile(r"\brem(?:ainder)?\b", re.IGNORECASE)
#: No clerk enters an act further from its day than this. A date that is, is a slip of the pen.
_FURTHEST = timedelta(days=300)


def _dates(text: str, near: date | None) -> Iterator[date]:
    """One with no year is the nearest such day to `near`."""
    for found in _DATE.finditer(text):
        try:
            if found["iso"]:
                yield date.fromisoformat(found["iso"])
                continue
            month = _MONTHS.index(found["name"].lower()) + 1 if found["name"] else int(found["month"])
            day, year = int(found["day"] or found["of"]), found["year"] or found["in"]
            if year:
                yield date(int(year) if len(year) == 4 else (1900 if year >= "70" else 2000) + int(year), month, day)
            elif near:
                years = near.year + round((near.month - month) / 12)
                yield date(years, month, day)
        except ValueError:
            continue


@lru_cache(maxsize=4096)
def day_of_act(description: str, entered: date | None) -> date | None:
    """The day that the line gives for its act, or else the one on which it was entered."""
    stated = next(_dates(_ANOTHER_DAY.split(description[:LONGEST_READ], 1)[0], entered), None)
    return stated if stated and (not entered or abs(stated - entered) <= _FURTHEST) else entered


def effective_date(lines: Iterable[tuple[str, date | None]], enacted: date | None) -> date | None:
    """When the law as a whole takes effect. None where its parts differ and no line says which day is the rule.

    Each line comes with the day that it means if it names none.
    """
    whole: set[date] = set()
    rest: set[date] = set()
    for description, meant in lines:
        before, *after = _TAKES_EFFECT.split(description[:LONGEST_READ], 1)
        if not after:
            continue
        if remainder := _OF_THE_REST.search(description):
            rest.update(_dates(description[remainder.end() :], None))
        elif meant:
            whole.add(meant)
        elif enacted and _AT_ONCE.search(description):
            whole.add(enacted)
        elif not _OF_SOME_PARTS.search(after[0]) and not _OF_SOME_PARTS.search(before[-20:]):
            whole.update(_dates(_ANOTHER_DAY.split(after[0], 1)[0], None))
    days = rest or whole
    return days.pop() if len(days) == 1 else None


def law_number(patterns: dict[str, str], lines: list[str]) -> str | None:
    for pattern, cited in patterns.items():
        for line in reversed(lines):
            if found := re.search(pattern, line[:LONGEST_READ], re.IGNORECASE):
                return cited.format(*(group.upper() for group in found.groups("")))
    return None


def sole_date(text: str) -> date | None:
    days = set(_dates(text[:LONGEST_READ], None))
    return days.pop() if len(days) == 1 else None
