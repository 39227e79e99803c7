"""What is known of wordings beyond the rules: an operator's decisions, and a model's mappings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hopper.records import Action, ActionType
from hopper.records.timeline.masking import wording_of
from hopper.records.timeline.wording import type_from_wording

#: All that a model may say alone. Similar words hide opposite outcomes, so it never names an outcome.
INFERABLE = frozenset(
    {ActionType.INTRODUCED, ActionType.REFERRED, ActionType.REPORTED, ActionType.AMENDED, ActionType.OTHER}
)


@dataclass(frozen=True)
class Glossary:
    """For one legislature, by wording."""

    decided: Mapping[str, ActionType] = field(default_factory=dict)
    mapped: Mapping[str, ActionType] = field(default_factory=dict)

    def decided_type(self, action: Action) -> ActionType | None:
        return self.decided.get(wording_of(action.description)) if self.decided else None

    def inferred_type(self, action: Action) -> ActionType | None:
        """Only where the vendor and the rules say nothing."""
        if not self.mapped or action.types or type_from_wording(action.description):
            return None
        type_ = self.mapped.get(wording_of(action.description))
        return type_ if type_ in INFERABLE else None
