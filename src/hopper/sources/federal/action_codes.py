"""What Congress's actions mean: by the Library of Congress's codes. The clerks' set sentences come before them."""

from hopper.files.decoding import iso_date
from hopper.records import Action, ActionType, Chamber
from hopper.sourcekit.formats import Json

_CODES: dict[str, tuple[ActionType, Chamber | None]] = {
    "1000": (ActionType.INTRODUCED, "lower"),
    "Intro-H": (ActionType.INTRODUCED, "lower"),
    "10000": (ActionType.INTRODUCED, "upper"),
    "2000": (ActionType.REFERRED, "lower"),
    "H11100": (ActionType.REFERRED, "lower"),
    "11000": (ActionType.REFERRED, "upper"),
    "5000": (ActionType.REPORTED, "lower"),
    "H12100": (ActionType.REPORTED, "lower"),
    "H12200": (ActionType.REPORTED, "lower"),
    "14000": (ActionType.REPORTED, "upper"),
    # A discharge takes the bill out of committee, as a report does.
    "5500": (ActionType.REPORTED, "lower"),
    "H12300": (ActionType.REPORTED, "lower"),
    "14500": (ActionType.REPORTED, "upper"),
    "8000": (ActionType.PASSED, "lower"),
    "17000": (ActionType.PASSED, "upper"),
    "9000": (ActionType.FAILED, "lower"),
    "18000": (ActionType.FAILED, "upper"),
    "28000": (ActionType.SENT_TO_EXECUTIVE, None),
    "36000": (ActionType.ENACTED, None),
    "41000": (ActionType.ENACTED, None),
}

# Floor rows tell of motions, amendments and rules for other bills, all "agreed to" or "failed". So only the
# uncoded rows of these kinds are left to the general wording rules.
_PLAINLY_WORDED = (None, "IntroReferral", "Committee")


def action_from(fields: Json) -> Action:
    day, text, code = iso_date(fields.get("actionDate")), fields.get("text") or "", fields.get("actionCode")
    system = (fields.get("sourceSystem") or {}).get("name") or ""
    chamber: Chamber | None = "lower" if "House" in system else "upper" if "Senate" in system else None
    if meaning := _CODES.get(code or ""):
        return Action(day, text, meaning[1], (meaning[0],))
    if not code and fields.get("type") in _PLAINLY_WORDED:
        return Action(day, text, chamber)
    return Action(day, text, chamber, (ActionType.OTHER,))
