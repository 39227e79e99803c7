"""One bill from all its records. Pure: the same records in any order give the same bill."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from hopper.kinds.bills.parts import PARTS
from hopper.kinds.declarations import Merged
from hopper.kinds.staged import Staged, best_first
from hopper.records import Bill, Status

#: Fields that have no table, but whose record is named in `part_sources` all the same.
_CREDITED = ("title", "summary")


def merge_bill(records: list[Staged[Bill]]) -> Merged:
    ranked = best_first(records)
    owner = ranked[0]
    merged = Merged(owner.record, ranked, {}, {})
    for name in _CREDITED:
        if staged := next((staged for staged in ranked if getattr(staged.record, name)), None):
            merged.parts[name] = staged
    for part in PARTS:
        if speaking := [staged for staged in ranked if getattr(staged.record, part.name, None)]:
            merged.parts[part.name], merged.values[part.name] = part.merge(part.name, speaking)
    if len(ranked) > 1:
        merged.bill = replace(owner.record, **_fields(merged))
    return merged


def newest_histories(records: list[Staged[Bill]]) -> dict[str, Staged[Bill]]:
    """Each source's best record, of those with actions if it has any."""
    ranked = sorted(records, key=lambda staged: not staged.record.actions)
    return {staged.source: staged for staged in reversed(ranked)}


def _fields(merged: Merged) -> dict[str, Any]:
    """A field comes from the best record that has it, unless it has a rule of its own. Flags are the owner's."""
    ranked, owner = merged.records, merged.owner

    def first(field: str, allowed: Callable[[Staged[Bill]], bool] = lambda _: True) -> Any:
        return next((value for s in ranked if allowed(s) and (value := getattr(s.record, field))), None)

    # A stated status is as old as its record's actions, but nothing undoes a law.
    is_law = any(s.record.stated_status == Status.ENACTED and not s.record.status_is_hint for s in ranked)
    newest = newest_histories([staged for staged in ranked if staged.record.actions])
    history = merged.parts.get("actions", owner).record
    fields = {
        name: value
        for name in Bill.__struct_fields__
        if (value := merged.values.get(name) or first(name)) and not isinstance(value, bool)
    }
    return fields | {
        # A substitution can be undone, so each source's newest history speaks for it.
        "substituted_by": first("substituted_by", lambda staged: newest.get(staged.source, staged) is staged),
        # A thin format may not tell a resolution from a bill.
        "measure": first("measure", lambda s: s.source == owner.source and s.record.measure != "bill") or "bill",
        "source_key": first("source_key", lambda staged: staged.source == owner.source),
        "last_action_date": max(filter(None, (staged.record.last_action_date for staged in ranked)), default=None),
        "stated_status": Status.ENACTED if is_law else history.stated_status,
        "stated_veto": history.stated_veto,
    }
