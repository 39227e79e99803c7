"""How values are worded, on pages and in messages alike."""

from datetime import date, datetime
from functools import lru_cache

from hopper.core.jurisdictions import FEDERAL
from hopper.legislatures import legislature

STATUSES = {
    "INTRODUCED": "Introduced",
    "REFERRED": "In committee",
    "REPORTED": "Out of committee",
    "PASSED": "Passed one chamber",
    "PASSED_BOTH": "Passed both chambers",
    "ADOPTED": "Adopted",
    "SENT_TO_EXECUTIVE": "Sent for signature",
    "VETOED": "Vetoed",
    "ENACTED": "Enacted",
    "FAILED": "Failed",
    "WITHDRAWN": "Withdrawn",
    "EXPIRED": "Expired",
    "OUTCOME_UNKNOWN": "Outcome unknown",
}
#: GPO's commonest codes for a version. Any other is shown as it is.
_FEDERAL_VERSIONS = {
    "enr": "Enrolled",
    "law": "Law",
    **{
        f"{stage}{chamber[0].lower()}": wording.format(chamber)
        for chamber in ("House", "Senate")
        for stage, wording in {
            "i": "Introduced in the {}",
            "r": "Reported in the {}",
            "e": "Engrossed in the {}",
            "ea": "Engrossed {} amendment",
            "rd": "Received in the {}",
            "rf": "Referred in the {}",
            "pc": "On the {} calendar",
            "cp": "Considered and passed by the {}",
            "at": "Agreed to by the {}",
        }.items()
    },
}


@lru_cache(maxsize=8192)
def day(when: date | None) -> str:
    return f"{when:%b} {when.day}, {when.year}" if when else ""


def clock_time(when: datetime | None) -> str:
    """In its own zone: `1:30 PM MST`."""
    return f"{when:%I:%M %p %Z}".lstrip("0") if when else ""


def status(code: str) -> str:
    return STATUSES.get(code) or code.replace("_", " ").capitalize()


def chamber_name(chamber: str | None, code: str) -> str:
    names = (facts.name for key, facts in legislature(code).chambers.items() if key == chamber)
    return next(names, (chamber or "").capitalize())


def version_name(version: str, code: str) -> str:
    return (code == FEDERAL and _FEDERAL_VERSIONS.get(version)) or version or "Original"


def match_place(place: str) -> str:
    """Where a search matched."""
    return {"other_title": "Also titled", "categories": "In a model's categories"}.get(place) or f"In its {place}"
