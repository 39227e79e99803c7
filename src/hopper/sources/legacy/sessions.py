"""An old database's names for sessions, which are often just a year."""

import re

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, congress_of, first_year_of
from hopper.records.sessions import SessionTraits, describe_session, find_known, known_sessions

_YEAR = r"(?<!\d)(?:19|20)\d\d(?!\d)"
_REGULAR = re.compile(rf"(?i)({_YEAR})(?: ?[-–_/] ?\d{{2,4}})?(?: regular)?(?: session)?")
_CONGRESS = re.compile(r"(?i)(\d{1,3})(?:st|nd|rd|th)?(?: congress)?")


def describe(jurisdiction: str, name: str) -> SessionTraits:
    """Raises `BadInput` for a name that cannot be placed."""
    known, regular = known_sessions(jurisdiction), _REGULAR.fullmatch(name)
    if jurisdiction == FEDERAL:
        if numbered := _CONGRESS.fullmatch(name):
            return _congress(int(numbered[1]))
        if regular:
            return _congress(congress_of(int(regular[1])))
    elif found := next((traits for shared, traits in known.items() if shared.lower() == name.lower()), None):
        return found
    elif regular:
        year = int(regular[1])
        covering = [s for s in known.values() if not s.special and s.start_year <= year <= s.end_year]
        if len(covering) == 1:
            return covering[0]
    if jurisdiction == FEDERAL or not re.search(_YEAR, name):
        raise BadInput(f"the session {name!r} is not known; in the map, translate it under `values`")
    own = describe_session(jurisdiction, name, 0)
    return find_known(jurisdiction, own) or SessionTraits(
        name, own.start_year, own.end_year, own.special, own.ordinal, provisional=True
    )


def _congress(number: int) -> SessionTraits:
    return SessionTraits(str(number), first_year_of(number), first_year_of(number) + 1, provisional=True)
