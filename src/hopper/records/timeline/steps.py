"""An action, with what it comes to in its bill's history."""

from dataclasses import dataclass
from datetime import date

from hopper.records import Action, ActionType, Chamber
from hopper.records.timeline.reading import Reading


@dataclass(slots=True)
class Step:
    action: Action
    reading: Reading
    #: The vendor's label or the wording's type, with no regard to the rest of the history.
    type: ActionType
    #: The milestone that it is, or OTHER: a line that repeats or only attests an act is no second one.
    counts_as: ActionType
    #: The chamber that acted, which is not always the one that the vendor files the line under.
    chamber: Chamber | None
    #: The day of the act, which a line entered later may state.
    day: date | None
