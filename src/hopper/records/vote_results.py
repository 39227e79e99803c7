"""Whether a vendor's word that a vote passed can be believed.

Few legislatures publish a result with the roll. The vendors then guess, from the counts or from a few words. So they
call a veto overridden by 161 to 142, and an amendment lost that was adopted by 43 to 0.
"""

import re

from hopper.records.roll_calls import RollCall

_WON = "(?:adopted|agreed to|passed|prevailed|reported|returned|(?:re)?advanced)"
_SUCCESS = re.compile(rf"(?<!not )\b{_WON}\b", re.IGNORECASE)
_FAILURE = re.compile(rf"\b(?:failed|lost|defeated|veto sustained|not {_WON})\b", re.IGNORECASE)
#: What takes up to two thirds in most legislatures: an override, and an amendment to the constitution.
_OVERRIDE = re.compile(r"\boverrid|\bnotwithstanding the\b", re.IGNORECASE)
_CONSTITUTIONAL = re.compile(r"[A-Z]*CA[A-Z]* ")


def believed_result(call: RollCall, identifier: str) -> bool | None:
    """None where the question or the tally casts doubt on it. A guess is never replaced by one of our own."""
    if call.result or call.passed is None:
        return call.passed
    says_failure = bool(_FAILURE.search(call.motion))
    says_success = bool(_SUCCESS.search(call.motion))
    has_two_thirds = call.yes >= 2 * call.no
    if call.passed:
        needs_more = _OVERRIDE.search(call.motion) or _CONSTITUTIONAL.match(identifier)
        is_doubtful = call.yes < call.no or (says_failure and not says_success) or (needs_more and not has_two_thirds)
    else:
        # This covers a voice vote too, whose tally is 0 to 0.
        is_doubtful = not says_failure and (has_two_thirds or (says_success and call.yes > call.no))
    return None if is_doubtful else call.passed
