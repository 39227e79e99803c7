"""How far along a bill's way each type of action lies."""

from hopper.records import ActionType

_WAY = (
    ActionType.OTHER,
    ActionType.INTRODUCED,
    ActionType.REFERRED,
    ActionType.AMENDED,
    ActionType.REPORTED,
    ActionType.PASSED,
    ActionType.FAILED,
    ActionType.WITHDRAWN,
    ActionType.SENT_TO_EXECUTIVE,
    ActionType.VETOED,
    ActionType.VETO_OVERRIDDEN,
    ActionType.SIGNED,
    ActionType.ENACTED,
)
STAGE = {type_: stage for stage, type_ in enumerate(_WAY)}
