"""Tells a vendor's deletions from a list that came short."""

from collections.abc import Mapping, Set
from typing import TypeVar

from hopper.records import BillKey
from hopper.sourcekit.steps import Context, Unlisted

K = TypeVar("K")
_MOST_GONE = 0.2


def unlisted(context: Context, name: str, listed: Set[K], staged: Mapping[K, BillKey]) -> Unlisted:
    """A killed or rationed run stages only some of a session, so the share is of the longer of the two."""
    bills = tuple(sorted(bill for key, bill in staged.items() if key not in listed))
    allowed = max(1, _MOST_GONE * max(len(staged), len(listed))) if listed else 0
    return Unlisted(name, bills, context.now, is_short=len(bills) > allowed and not context.scope.full)
