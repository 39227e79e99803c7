"""Which stored roll call each merged one is, so that an id outlasts a correction, a new source and an exclusion."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from hopper.kinds.roll_calls.merge import Account, MergedCall


class Marks(NamedTuple):
    """What a roll call is recognised by."""

    filed_under: str
    vote_date: date | None
    chamber: str | None
    number: int | None
    yes_count: int
    no_count: int
    motion: str


#: The surest first. A correction, or another source's wording, leaves one of them as it was.
_SIGNS = (
    ("filed_under", "vote_date", "chamber", "number"),
    ("filed_under", "vote_date", "chamber", "yes_count", "no_count", "motion"),
    ("filed_under", "vote_date", "chamber", "yes_count", "no_count"),
    ("filed_under", "chamber", "number", "motion"),
    ("filed_under", "vote_date", "motion"),
)
#: These tell a vote from another with the same tally.
_SURE_SIGNS = _SIGNS[:2]


def _marks(account: Account) -> Marks:
    call = account.call
    return Marks(account.staged.belongs_to, call.date, call.chamber, call.number, call.yes, call.no, call.motion)


def _sign(marks: Marks, names: tuple[str, ...]) -> tuple[Any, ...] | None:
    return None if "number" in names and marks.number is None else tuple(getattr(marks, name) for name in names)


def _by_sign(merged: Iterable[MergedCall], names: tuple[str, ...]) -> dict[Any, list[MergedCall]]:
    found = defaultdict(list)
    for one in merged:
        for sign in {_sign(_marks(account), names) for account in one.accounts} - {None}:
            found[sign].append(one)
    return found


def heirs(stored: dict[int, Marks], merged: list[MergedCall]) -> dict[MergedCall, int]:
    """Where two stored roll calls have become one, the first in `stored` keeps its id."""
    ids: dict[MergedCall, int] = {}
    left = dict(stored)
    for signs in (_SURE_SIGNS, *((names,) for names in _SIGNS[len(_SURE_SIGNS) :])):
        indexes = {names: _by_sign((one for one in merged if one not in ids), names) for names in signs if left}
        for id_, marks in list(left.items()):
            fitting = (one for names, index in indexes.items() for one in index.get(_sign(marks, names), ()))
            if heir := next((one for one in fitting if one not in ids and _may_be(marks, one)), None):
                ids[heir] = id_
                del left[id_]
    return ids


def _may_be(marks: Marks, merged: MergedCall) -> bool:
    return None in (marks.number, merged.call.number) or marks.number == merged.call.number


def absorbers(gone: dict[int, Marks], merged: list[MergedCall]) -> dict[int, MergedCall]:
    """Of stored roll calls that have no heir, those that turned out to be another."""
    indexes = {names: _by_sign(merged, names) for names in _SURE_SIGNS if gone}
    return {
        id_: one
        for id_, marks in gone.items()
        for names, index in indexes.items()
        for one in index.get(_sign(marks, names), ())
        if len(one.accounts) > 1
    }
