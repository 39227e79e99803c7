"""The gate that keeps a short roster from emptying a legislature."""

from collections import Counter
from typing import Any

from hopper import sql
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.kinds.people.profiles import Profile
from hopper.kinds.staged import Staged
from hopper.promote.job import MAX_REMOVED_SHARE, Job
from hopper.promote.staged_records import EXCLUDED
from hopper.records import Member

#: Jurisdiction, state, chamber and district.
Seat = tuple[Any, ...]


def held_jurisdictions(job: Job, targets: set[str], profiles: list[Profile], records: list[Staged[Member]]) -> set[str]:
    """Where too many sitting members would vanish. An ended term, a move, a successor or an exclusion is no removal."""
    if job.options.force:
        return set()
    by_key = {key: profile for profile in profiles for key in profile.person.keys}
    excluded = {staged.record.keys[0] for staged in records if staged.record and staged.skipped == EXCLUDED}
    sitting, emptied, filled = Counter[str](), Counter[Seat](), Counter[Seat]()
    sat: set[tuple[str, str]] = set()
    for code, keys, *seat in job.db.execute(sql.statements("members")["sitting_keys"], [list(targets)]):
        sitting[code] += 1
        sat.update((code, key) for key in keys)
        if same := [by_key[key] for key in keys if key in by_key]:
            emptied[code, *seat] += all(_is_dropped(profile, code) for profile in same)
        else:
            emptied[code, *seat] += excluded.isdisjoint(keys)
    for profile in profiles:
        for code, row in profile.legislators.items():
            if row["active"] and not any((code, key) in sat for key in profile.person.keys):
                filled[code, row["state"], row["chamber"], row["district"]] += 1
    removed = Counter(seat[0] for seat in (emptied - filled).elements())
    held = {code for code, count in removed.items() if count > MAX_REMOVED_SHARE * sitting[code]}
    for code in sorted(held):
        job.outcome.refuse(
            f"{JURISDICTIONS[code]}: the members are held, as {removed[code]:,} of the {sitting[code]:,} who sit "
            f"would be removed. Load a whole roster, or run `hopper promote --state {code} --force`."
        )
    return held


def _is_dropped(profile: Profile, code: str) -> bool:
    return code in profile.legislators and not profile.legislators[code]["active"] and code not in profile.left
