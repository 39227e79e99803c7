"""A bill's address: one that people can guess, and that is the same in every database."""

import re
from functools import lru_cache

_PLAIN_IDENTIFIER = re.compile(r"[A-Z]+ [0-9][0-9A-Z-]*|[HS]JR [A-Z]{1,2}")


@lru_cache(maxsize=1024)
def session_slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "session"


def bill_address(bill_id: int, jurisdiction: str, session: str, identifier: str) -> str:
    """`/bills/us/117/hr3076/`. An odd number, which could run into another's address, leaves the bill its id."""
    if not _PLAIN_IDENTIFIER.fullmatch(identifier):
        return f"/bills/{bill_id}/"
    return f"/bills/{jurisdiction}/{session_slug(session)}/{identifier.replace(' ', '').lower()}/"
