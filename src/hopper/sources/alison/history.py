"""A bill's history rows as actions: their order within a day, and the wording that means something else here."""

import re
from datetime import date

from hopper.files.decoding import iso_date
from hopper.records import Action, ActionType, Chamber, Measure
from hopper.sourcekit.formats import Json
from hopper.sources.alison.conventions import CHAMBERS, words

_PASSAGE = r"third time and pass"
#: One chamber's work, in order. A row that matches none of these is floor business.
_FLOOR_BUSINESS = "(?!)"
_IN_A_CHAMBER = (
    r"^(?:pre-?)?filed",
    r"first time|^received in|^introduced",
    r"^pending committee|^re-?referred",
    r"^reported",
    r"second time",
    r"^third reading",
    _FLOOR_BUSINESS,
    _PASSAGE,
    r"^engrossed",
)
#: What follows both chambers' work, whichever chamber's row it is.
_AFTERWARDS = (
    r"concur|conference|accede",
    r"^ready to enroll",
    r"^(?:re-?)?enrolled",
    r"^signature requested",
    r"^(?:delivered|sent) to",
    r"^signed|veto",
    r"^enacted",
    r"^(?:currently )?indefinitely postponed",
)


def _says(pattern: str, row: Json) -> bool:
    return bool(re.search(pattern, words(row, "matter"), re.IGNORECASE))


def carried(row: Json) -> bool | None:
    """2023 says "Pass" of a lost vote too, so the totals come first. More yeas prove nothing: some need 3/5."""
    yeas, nays = row.get("yeas") or 0, row.get("nays") or 0
    if (nays and yeas <= nays) or _says(r"\b(?:lost|failed)\b", row):
        return False
    return True if _says(r"\badopted\b", row) else None


def is_budget_isolation(row: Json) -> bool:
    """Until the budgets pass, a bill needs a vote to be taken up at all. It is recorded as the third reading."""
    return _says(r"^third reading in|\bBIR\b", row)


def _types(row: Json, measure: Measure) -> tuple[ActionType, ...]:
    """Empty leaves it to the general wording rules."""
    if is_budget_isolation(row):
        return (ActionType.OTHER,)
    if carried(row) is False:
        return (ActionType.FAILED if _says(_PASSAGE, row) else ActionType.OTHER,)
    if row.get("yeas") and _says(_PASSAGE, row) and not _says("reconsider|table", row):
        return (ActionType.PASSED,)
    if _says(r"^joint rule 11", row):
        # Under this rule a chamber adopts a resolution of praise or sympathy without a vote.
        return (ActionType.PASSED,)
    if _says(r"motion to adopt\W+adopted", row):
        return (ActionType.AMENDED if measure == "bill" else ActionType.PASSED,)
    return ()


def _place(row: Json, origin: Chamber | None) -> tuple[date, int, int, int]:
    day, recorded = iso_date(row["calendarDate"]) or date.max, int(row.get("id") or 0)
    for step, pattern in enumerate(_AFTERWARDS):
        if _says(pattern, row):
            return day, 2, step, recorded
    steps = (step for step, pattern in enumerate(_IN_A_CHAMBER) if _says(pattern, row))
    in_second_chamber = CHAMBERS.get(row.get("body") or "", origin) != origin
    return day, int(in_second_chamber), next(steps, _IN_A_CHAMBER.index(_FLOOR_BUSINESS)), recorded


def _description(row: Json) -> str:
    """Some rows name their committee only in its own field, and a few say nothing else."""
    matter, committee = words(row, "matter"), words(row, "committee")
    if committee.casefold() in matter.casefold():
        return matter
    return f"{matter} ({committee})".lstrip()


def actions_of(history: list[Json], origin: Chamber | None, measure: Measure) -> tuple[Action, ...]:
    """The vendor's ids are not in order within a day, so they only break ties."""
    return tuple(
        Action(iso_date(row["calendarDate"]), description, CHAMBERS.get(row.get("body") or ""), _types(row, measure))
        for row in sorted(history, key=lambda row: (*_place(row, origin), _description(row)))
        if (description := _description(row))
    )
