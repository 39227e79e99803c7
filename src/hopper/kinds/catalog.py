"""Every kind of record."""

from hopper.kinds import committees, texts
from hopper.kinds.declarations import Kind
from hopper.kinds.meetings import notices
from hopper.kinds.roll_calls import writing as roll_calls
from hopper.records import Bill, Member

#: By name, in the order in which they are written.
KINDS = {
    kind.name: kind
    for kind in (
        Kind(Member, "jurisdiction"),
        committees.KIND,
        Kind(Bill, "session"),
        texts.KIND,
        roll_calls.KIND,
        notices.KIND,
    )
}


def owned_by(*owners: str) -> list[Kind]:
    """Those that are written after the members or the bills."""
    return [kind for kind in KINDS.values() if kind.write and kind.owner in owners]
