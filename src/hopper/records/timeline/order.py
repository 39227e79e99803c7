"""True order, from lists that run forwards, backwards (Nebraska) or partly each way (Alabama)."""

from datetime import date
from itertools import pairwise

from hopper.records import ActionType
from hopper.records.timeline.stages import STAGE
from hopper.records.timeline.steps import Step


def oldest_first(steps: list[Step]) -> list[Step]:
    """Sorts by date. Within a day the list's own direction decides, as vendors give no time."""
    if len(steps) < 2:
        return steps
    dates = [step.day for step in steps if step.day]
    if dates and dates[0] < dates[-1] and dates == sorted(dates):
        return steps
    forwards = steps[::-1] if _runs_backwards(steps, dates) else steps
    days = _days(forwards)
    return [forwards[position] for position in sorted(range(len(forwards)), key=days.__getitem__)]


def _runs_backwards(steps: list[Step], dates: list[date]) -> bool:
    moves = [1 if later > earlier else -1 for earlier, later in pairwise(dates) if later != earlier]
    if moves:
        # A tie goes by the end of the list, since a row out of place is usually the filing, put first.
        return (sum(moves) or moves[-1]) < 0
    milestones = [step.type for step in steps if step.type is not ActionType.OTHER]
    return milestones[-1:] == [ActionType.INTRODUCED] and STAGE[milestones[0]] > STAGE[ActionType.REFERRED]


def _days(steps: list[Step]) -> list[date]:
    """Each action's date. An undated one borrows that of the action before it, or else of the first dated."""
    day = next((step.day for step in steps if step.day), date.min)
    return [day := step.day or day for step in steps]
