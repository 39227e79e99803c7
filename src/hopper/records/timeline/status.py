"""A bill's status: where its course and the executive leave it, and what the vendor's own word may add."""

import re
from collections.abc import Iterable

from hopper.legislatures import Legislature
from hopper.records import ActionType, Bill, Status
from hopper.records.timeline.chambers import Course

_LADDER = (
    Status.INTRODUCED,
    Status.REFERRED,
    Status.REPORTED,
    Status.PASSED,
    Status.PASSED_BOTH,
    Status.SENT_TO_EXECUTIVE,
    Status.ADOPTED,
    Status.VETOED,
    Status.ENACTED,
)
_RUNG = {status: rung for rung, status in enumerate(_LADDER)}
_IN_COMMITTEE = (Status.INTRODUCED, Status.REFERRED, Status.REPORTED)
_AMENDS_THE_CONSTITUTION = re.compile(
    r"propos\w+ (?:an? )?amendments? to .{0,60}constitution|^(?:\w+ ){0,3}constitution(?:al amendment|;)", re.I
)


def makes_law(facts: Legislature, bill: Bill) -> bool:
    """Whether its way leads to the executive. An amendment to a constitution goes to the voters or the states."""
    if bill.measure not in facts.procedure.laws:
        return False
    if bill.measure != "bill":
        return not _AMENDS_THE_CONSTITUTION.search(bill.title[:300])
    pattern = facts.procedure.amendment_titles
    return not (pattern and re.search(pattern, bill.title[:300], re.IGNORECASE))


def status_of(
    bill: Bill, course: Course, decided: Status | None, is_for_law: bool, is_plain_to_its_end: bool
) -> Status:
    """`decided` is what came of it with the executive. A history is plain to its end if a rule knows its last line."""
    stated = bill.stated_status
    if decided is Status.VETOED:
        return decided
    if decided is Status.ENACTED or stated is Status.ENACTED:
        # Some states sign or chapter their resolutions, which makes them no laws.
        return Status.ENACTED if is_for_law else Status.ADOPTED
    is_through = course.has_passed_all and not (course.texts_differ or course.ending)
    is_sent_on = course.is_presented and course.reached not in _IN_COMMITTEE
    if course.is_filed or (not is_for_law and (is_through or is_sent_on)):
        return Status.ADOPTED
    reached, ending = Status.SENT_TO_EXECUTIVE if course.is_presented and is_for_law else course.reached, course.ending
    if stated is Status.ADOPTED and reached is Status.PASSED and is_plain_to_its_end:
        # A vendor may call a resolution adopted once its own chamber has done so.
        stated = None
    if stated in _RUNG and _RUNG[stated] > _RUNG[reached]:
        # The history stops short. A bill that got past the legislature outlived any ending in it.
        reached, ending = stated, ending if _RUNG[stated] <= _RUNG[Status.PASSED_BOTH] else None
    elif stated in (Status.FAILED, Status.WITHDRAWN):
        ending = ending if ending is Status.WITHDRAWN else stated
    if reached is Status.PASSED_BOTH and not (is_for_law or course.texts_differ or ending):
        return Status.ADOPTED
    return reached if _RUNG[reached] > _RUNG[Status.PASSED_BOTH] else ending or reached


def with_inferred(status: Status, inferred: Iterable[ActionType]) -> Status:
    """A model's types can take a live bill as far as out of committee. They neither pass, end nor revive one."""
    if status not in _IN_COMMITTEE:
        return status
    reached = (Status(type_) for type_ in inferred if type_ in (ActionType.REFERRED, ActionType.REPORTED))
    return max((status, *reached), key=_RUNG.__getitem__)
