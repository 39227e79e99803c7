"""Whether a vendor's word that a vote passed can be believed.

Few legislatures publish a result with the roll. The vendors then guess, from the counts or from a few words. So they
call a veto overridden by 161 to 142, and an amendment lost that was adopted by 43 to 0.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hopper.records.roll_calls import RollCall

_WON = "(?:adopted|agreed to|passed|prevailed|reported|returned|(?:re)?advanced)"
_SUCCESS = re.compile(rf"(?<!not )\b{_WON}\b", re.IGNORECASE)
_FAILURE = re.compile(rf"\b(?:failed|lost|defeated|veto sustained|not {_WON})\b", re.IGNORECASE)
#: What takes up to two thirds in most legislatures: an override, and an amendment to the constitution.
_OVERRIDE = re.compile(r"\boverrid|\bnotwithstanding the\b", re.IGNORECASE)
_CONSTITUTIONAL = re.compile(r"[A-Z]*CA[A-Z]* ")


class Line(NamedTuple):
    """One of a bill's actions on the day of the vote."""

    chamber: str | None
    description: str
    milestone: str


def tells_of_loss(description: str) -> bool:
    return bool(_FAILURE.search(description))


def is_guessed_to_pass(call: RollCall) -> bool:
    return bool(call.passed and not call.result)


def _history_says_lost(call: RollCall, lines: Iterable[Line]) -> bool:
    """More yeas than nays can lose, where most of all members are needed, or two thirds."""
    # Zeros may pad a count, as in Illinois's `Lost 056-037-006`.
    tally = re.compile(rf"\W+(?:[a-z]+\W+)?0*{call.yes}\W+(?:[a-z]+\W+)?0*{call.no}\b", re.IGNORECASE)
    failed = passed = False
    for line in lines:
        losses = list(_FAILURE.finditer(line.description))
        # The tally outranks the line's chamber, which some vendors give as that of the bill's origin.
        if any(tally.match(line.description, loss.end()) for loss in losses):
            return True
        if line.chamber == call.chamber:
            failed |= line.milestone == "FAILED" and bool(losses)
            passed |= line.milestone == "PASSED"
    return failed and not passed and call.yes < 2 * call.no


def believed_result(call: RollCall, identifier: str, lines: Iterable[Line] = ()) -> bool | None:
    """None where the question, the tally or the day's history casts doubt on it. No guess of ours replaces it."""
    if call.result or call.passed is None:
        return call.passed
    says_failure = bool(_FAILURE.search(call.motion))
    says_success = bool(_SUCCESS.search(call.motion))
    has_two_thirds = call.yes >= 2 * call.no
    if call.passed:
        needs_more = _OVERRIDE.search(call.motion) or _CONSTITUTIONAL.match(identifier)
        is_doubtful = call.yes < call.no or (says_failure and not says_success) or (needs_more and not has_two_thirds)
        is_doubtful = is_doubtful or (not says_success and _history_says_lost(call, lines))
    else:
        # This covers a voice vote too, whose tally is 0 to 0.
        is_doubtful = not says_failure and (has_two_thirds or (says_success and call.yes > call.no))
    return None if is_doubtful else call.passed
