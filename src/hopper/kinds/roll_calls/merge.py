"""One roll call from all its records."""

import dataclasses
from collections import Counter

from msgspec.structs import replace

from hopper.kinds.staged import Staged, best_first
from hopper.records import RollCall


def merge_roll_calls(records: list[Staged[RollCall]]) -> dict[str, Staged[RollCall]]:
    """By key. Sources word a motion differently, so a roll call is known by its day, chamber and result.

    One format may hold several that agree in all of those; they are numbered in the order of their motions.
    """
    seen: Counter[tuple[str, str]] = Counter()
    rivals: dict[str, list[Staged[RollCall]]] = {}
    for staged in sorted(records, key=lambda staged: (staged.record.motion, staged.record_key)):
        call = staged.record
        result = f"{call.date or ''} {call.chamber or ''} {call.yes}-{call.no}"
        seen[staged.origin, result] += 1
        rivals.setdefault(f"{result} {seen[staged.origin, result]}", []).append(staged)
    return {key: _best_roll_call(best_first(group)) for key, group in rivals.items()}


def _best_roll_call(ranked: list[Staged[RollCall]]) -> Staged[RollCall]:
    if len(ranked) == 1:
        return ranked[0]
    best = max(ranked, key=_richness)
    results = (staged.record.passed for staged in (best, *ranked) if staged.record.passed is not None)
    return dataclasses.replace(best, record=replace(best.record, passed=next(results, None)))


def _richness(staged: Staged[RollCall]) -> tuple[bool, bool, bool]:
    call = staged.record
    return bool(call.votes), call.is_complete, any(vote.key for vote in call.votes)
