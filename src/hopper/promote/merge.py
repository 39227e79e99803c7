"""One bill from all its records. Pure: the same records in any order give the same bill."""

import dataclasses
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from msgspec.structs import replace

from hopper.promote.staged import Staged, best_first
from hopper.records import Bill, RollCall, Sponsor, Status
from hopper.sources import extracted, legacy


@dataclass
class Merged:
    bill: Bill
    owner: Staged[Bill]
    #: The record that each part came from.
    parts: dict[str, Staged[Bill]]
    #: The best record of each source.
    accounts: list[Staged[Bill]]
    #: Every record, the best first.
    records: list[Staged[Bill]]


def _latest_action(bill: Bill) -> date:
    return max((action.date for action in bill.actions if action.date), default=date.min)


def merge_bill(records: list[Staged[Bill]]) -> Merged:
    ranked = best_first(records)
    owner = ranked[0]
    parts: dict[str, Staged[Bill]] = {}
    for part in ("title", "summary", "subjects", "relations"):
        if speaking := [staged for staged in ranked if getattr(staged.record, part)]:
            parts[part] = speaking[0]
    if with_actions := [staged for staged in ranked if staged.record.actions]:
        # A model's few actions, however late, only stand in for a history.
        parts["actions"] = max(with_actions, key=lambda s: (s.source != extracted.NAME, _latest_action(s.record)))
    if with_sponsors := [staged for staged in ranked if staged.record.sponsors]:
        parts["sponsors"] = min(with_sponsors, key=lambda staged: staged.record.sponsors_are_partial)
    if len(ranked) == 1:
        return Merged(owner.record, owner, parts, ranked, ranked)

    def first(field: str, allowed: Callable[[Staged[Bill]], bool] = lambda _: True) -> Any:
        return next((value for s in ranked if allowed(s) and (value := getattr(s.record, field))), None)

    history = parts.get("actions", owner).record
    values = {part: getattr(staged.record, part) for part, staged in parts.items()}
    if "sponsors" in values:
        values["sponsors"] = _enriched(_in_stated_order(parts["sponsors"].record, with_sponsors), with_sponsors)
    # A stated status is as old as its record's actions, but nothing undoes a law, unless only an old database says so.
    is_law = any(s.record.stated_status == Status.ENACTED and s.source != legacy.NAME for s in ranked)
    # A substitution can be undone, so each source's newest history speaks for it.
    newest = {staged.source: staged for staged in reversed(with_actions)}
    accounts = {staged.source: staged for staged in reversed(ranked)} | newest
    bill = replace(
        owner.record,
        **values,
        **{field: first(field) for field in ("chamber", "url", "introduced_date", "law_citation", "effective_date")},
        substituted_by=first("substituted_by", lambda staged: newest.get(staged.source, staged) is staged),
        # A thin format may not tell a resolution from a bill.
        measure=first("measure", lambda s: s.source == owner.source and s.record.measure != "bill") or "bill",
        source_key=first("source_key", lambda staged: staged.source == owner.source),
        last_action_date=max(filter(None, (staged.record.last_action_date for staged in ranked)), default=None),
        stated_status=Status.ENACTED if is_law else history.stated_status,
        stated_veto=history.stated_veto,
    )
    return Merged(bill, owner, parts, list(accounts.values()), ranked)


def _in_stated_order(bill: Bill, ranked: list[Staged[Bill]]) -> Bill:
    """Where the vendor promises no order, a record that does gives it, if it starts with one of the same names."""
    if not bill.order_is_presumed:
        return bill
    own = {sponsor.name.casefold() for sponsor in bill.sponsors}
    for other in (staged.record for staged in ranked):
        names = [sponsor.name.casefold() for sponsor in other.sponsors]
        if not (other.order_is_presumed or other.sponsors_are_partial) and names[0] in own:
            places = {name: place for place, name in enumerate(dict.fromkeys(names))}
            ordered = sorted(bill.sponsors, key=lambda sponsor: places.get(sponsor.name.casefold(), len(names)))
            return replace(bill, sponsors=tuple(ordered))
    return bill


def _enriched(bill: Bill, ranked: list[Staged[Bill]]) -> tuple[Sponsor, ...]:
    """Fills in the ids, roles and parties that other records give for the same sponsors."""
    sponsors = bill.sponsors
    lacks_parties = not sponsors[0].party and any(staged.record.sponsors[0].party for staged in ranked)
    is_whole = not (bill.roles_are_presumed or lacks_parties) and all(s.key and s.role for s in sponsors)
    if len(ranked) == 1 or is_whole:
        return sponsors
    if bill.roles_are_presumed:
        sponsors = tuple(replace(sponsor, role=None) for sponsor in sponsors)
    stated_first = sorted(ranked, key=lambda staged: staged.record.roles_are_presumed)
    others = [sponsor for staged in stated_first for sponsor in staged.record.sponsors]
    return tuple(_with_details(sponsor, others) for sponsor in sponsors)


def _with_details(sponsor: Sponsor, others: list[Sponsor]) -> Sponsor:
    name = sponsor.name.casefold()
    same = [
        other
        for other in others
        if (other.key == sponsor.key if other.key and sponsor.key else other.name.casefold() == name)
    ]
    keys = {other.key for other in same if other.key}
    return replace(
        sponsor,
        # Two sponsors of one name cannot be told apart by it.
        key=sponsor.key or (keys.pop() if len(keys) == 1 else None),
        role=sponsor.role or next((other.role for other in same if other.role), None),
        chamber=sponsor.chamber or next((other.chamber for other in same if other.chamber), None),
        party=sponsor.party or next((other.party for other in same if other.party), None),
        is_person=sponsor.is_person and all(other.is_person for other in same),
    )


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
