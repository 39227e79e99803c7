"""What Open States' action labels mean. Its scrapers set them by text rules that differ by state."""

from collections.abc import Iterable
from functools import lru_cache

from hopper.records import ActionType

_MILESTONES = {
    "introduction": ActionType.INTRODUCED,
    "referral": ActionType.REFERRED,
    "referral-committee": ActionType.REFERRED,
    "reported-out-of-committee": ActionType.REPORTED,
    "committee-passage": ActionType.REPORTED,
    "committee-passage-favorable": ActionType.REPORTED,
    "committee-passage-unfavorable": ActionType.REPORTED,
    "amendment-passage": ActionType.AMENDED,
    "passage": ActionType.PASSED,
    "failure": ActionType.FAILED,
    "committee-failure": ActionType.FAILED,
    "withdrawal": ActionType.WITHDRAWN,
    "executive-receipt": ActionType.SENT_TO_EXECUTIVE,
    "executive-signature": ActionType.SIGNED,
    "executive-veto": ActionType.VETOED,
    "veto-override-passage": ActionType.VETO_OVERRIDDEN,
    "became-law": ActionType.ENACTED,
}

#: Not the vendor's: for a vote that is known to be on something other than the bill.
ON_A_MOTION = "motion"
# These say that the action befell something other than the whole bill, so they are a definite OTHER.
# Each cancels the broader label that scrapers often set beside it.
_SIDE_MATTERS = {
    ON_A_MOTION: "passage",
    "amendment-failure": "failure",
    "amendment-withdrawal": "withdrawal",
    "amendment-deferral": "deferral",
    "executive-veto-line-item": "executive-veto",
    "veto-override-failure": "failure",
}

# Every other label says nothing, because it is set on milestones and on routine steps alike:
# `reading-2` on "Second reading, failed to pass", `filing` on bills and on their amendments.


def types_of(labels: Iterable[str]) -> tuple[ActionType, ...]:
    """The types that these labels vouch for, earliest stage first. Empty leaves the action to its wording."""
    return _types_of(frozenset(labels))


@lru_cache(maxsize=1024)
def _types_of(given: frozenset[str]) -> tuple[ActionType, ...]:
    cancelled = {_SIDE_MATTERS[label] for label in given if label in _SIDE_MATTERS}
    types = {_MILESTONES[label] for label in given - cancelled if label in _MILESTONES}
    if cancelled and not types:
        return (ActionType.OTHER,)
    return tuple(type_ for type_ in ActionType if type_ in types)
