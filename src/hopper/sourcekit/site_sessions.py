"""Sessions as a legislature's own site names them."""

import re

from hopper.core.errors import BadInput
from hopper.records.sessions import SessionTraits, describe_session, known_sessions

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def rhythm(jurisdiction: str) -> tuple[SessionTraits | None, int]:
    """The latest known regular session, and the years from one to the next."""
    regular = {s.start_year: s for s in known_sessions(jurisdiction).values() if not s.special}
    years = sorted(regular)
    return regular[years[-1]] if years else None, years[-1] - years[-2] if len(years) > 1 else 1


def regular_session(jurisdiction: str, year: int) -> SessionTraits:
    """The last to have begun by that year."""
    latest, apart = rhythm(jurisdiction)
    start = year - (year - latest.start_year) % apart if latest else year
    end = start + (latest.end_year - latest.start_year if latest else 0)
    return SessionTraits(f"{start}-{end}" if end > start else str(start), start, end)


def describe(jurisdiction: str, name: str) -> SessionTraits:
    """Raises `BadInput` for a name that cannot be placed in time."""
    if known := known_sessions(jurisdiction).get(name):
        return known
    if not (year := _YEAR.search(name)):
        raise BadInput(f"the session {name!r} holds no year; give its name and id under `sessions`")
    # In `2025 General Assembly (94th), First Special Session` the last number is the one that counts.
    ordinals = [str(number) for number, word in enumerate(_ORDINALS, 1) if word in name.lower()]
    traits = describe_session(jurisdiction, " ".join([name, *ordinals]), int(year[0]))
    if traits.special:
        return SessionTraits(name, traits.start_year, traits.end_year, True, traits.ordinal)
    return regular_session(jurisdiction, traits.start_year)
