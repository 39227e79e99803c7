"""What a part of a bill has gained, for its event. A row that is only reworded or redated is no gain."""

from collections.abc import Callable, Collection
from datetime import timedelta
from typing import Any

from hopper.db.sync import Row


def _unpaired(old: Collection[Row], new: Collection[Row], *likenesses: Callable[[Row], object]) -> list[Row]:
    """The new rows that are left when each old one has taken its like, by the closest likeness first."""
    left, unmatched = sorted(new, key=lambda row: row[0]), list(old)
    for likeness in likenesses:
        waiting: dict[object, list[Row]] = {}
        for row in unmatched:
            waiting.setdefault(likeness(row), []).append(row)
        left = [row for row in left if not ((alike := waiting.get(likeness(row))) and alike.pop())]
        unmatched = [row for alike in waiting.values() for row in alike]
    return left


def new_actions(old: Collection[Row], new: Collection[Row], was: dict[str, Any], same_source: bool) -> dict[str, Any]:
    """`since` is the first day on which an action carries the bill further. Vendors differ in how much they list."""
    since = was["last_action_date"]
    gained = _unpaired(old, new, lambda row: row[1:3], lambda row: row[2], lambda row: (row[1], same_source and row[4]))
    if since and not same_source:
        gained = [row for row in gained if row[1] and row[1] >= since]
        since += timedelta(days=1)
    return {"new": [{"date": row[1], "description": row[2]} for row in gained], "since": since}


def new_documents(
    old: Collection[Row], new: Collection[Row], _was: dict[str, Any], same_source: bool
) -> dict[str, Any]:
    """Vendors link one paper under different names and addresses, so another's list can only be longer."""
    likenesses: list[Callable[[Row], object]] = [
        lambda row: row[1:],
        lambda row: row[1:3],
        lambda row: (row[1], row[4] or row),
    ]
    gained = _unpaired(old, new, *likenesses, *([] if same_source else [lambda row: row[1]]))
    return {"new": [{"kind": row[1], "title": row[2], "date": row[3]} for row in gained if same_source or row[3]]}
