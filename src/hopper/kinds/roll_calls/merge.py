"""Which records are one roll call, and the roll call that they make."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from hopper.core.clock import EPOCH
from hopper.db.sync import Row
from hopper.kinds.staged import Staged, best_first
from hopper.records import RollCall

#: Two accounts of one vote may differ on this share of its members, and always on one.
_SLIPS = 0.1
_MOST_MISCOUNTED = 2
_FILLED_IN = ("passed", "number", "result", "required", "subject", "tie_breaker", "tie_breaker_option")


@dataclass(eq=False)
class Account:
    """One record, as read against the members."""

    staged: Staged[RollCall]
    call: RollCall
    #: Its rows for `votes`.
    rows: list[Row]

    @cached_property
    def sides(self) -> dict[int, str]:
        return {id_: option if option in ("yes", "no") else "" for _, _, id_, _, option, *_ in self.rows if id_}

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", f"{self.call.motion} {self.call.subject or ''}".lower()))

    @property
    def numbered_tally(self) -> tuple[Any, ...]:
        return self.call.date, self.call.chamber, self.call.number, self.call.yes, self.call.no


@dataclass(eq=False)
class MergedCall:
    #: The best first.
    accounts: list[Account]
    call: RollCall
    #: What tells it from the others under its identifier.
    key: str = ""

    @property
    def best(self) -> Account:
        return self.accounts[0]


def merge_roll_calls(accounts: Iterable[Account]) -> list[MergedCall]:
    """Of one session. Two records of one format are two votes, unless the chamber's own number says otherwise."""
    ordered = sorted(accounts, key=lambda one: (one.call.motion, one.staged.record_key, one.staged.source))
    official: dict[str, list[Account]] = defaultdict(list)
    for account in ordered:
        if account.call.official_key:
            official[account.call.official_key].append(account)
    # Sources may disagree on what bill a vote was on, so these are matched across bills.
    by_number = {account.numbered_tally: same for same in official.values() for account in same}
    unmatched: dict[tuple[str, str], list[Account]] = defaultdict(list)
    for account in ordered:
        if not account.call.official_key:
            alone = unmatched[account.staged.belongs_to, account.staged.origin]
            by_number.get(account.numbered_tally, alone).append(account)
    votes: dict[str, list[list[Account]]] = defaultdict(list)
    for same in official.values():
        votes[_ranked(same)[0].staged.belongs_to].append(same)
    for (identifier, origin), arriving in sorted(unmatched.items()):
        open_to_it = [same for same in votes[identifier] if all(one.staged.origin != origin for one in same)]
        votes[identifier] += [[account] for account in _join(open_to_it, arriving)]
    return [merged for under_one in votes.values() for merged in _keyed(map(_merged, under_one))]


def _join(votes: list[list[Account]], arriving: list[Account]) -> list[Account]:
    """Adds each account to the vote that it is most like, and returns those that are like none."""
    fits = [
        (max(likeness), place, account)
        for account in arriving
        for place, same in enumerate(votes)
        if (likeness := [fit for known in same if (fit := _likeness(known, account))])
    ]
    joined: set[Account] = set()
    taken: set[int] = set()
    for (is_sure, *_), place, account in sorted(fits, key=lambda fit: fit[0], reverse=True):
        if account in joined or place in taken:
            continue
        left = ((other, one) for _, other, one in fits if one not in joined and other not in taken)
        if is_sure or sum(other == place or one is account for other, one in left) == 1:
            joined.add(account)
            taken.add(place)
            votes[place].append(account)
    return [account for account in arriving if account not in joined]


def _likeness(one: Account, other: Account) -> tuple[bool, bool, bool, int, float] | None:
    """None for two different votes. It starts with whether they agree in number or tally, and not only nearly."""
    a, b = one.call, other.call
    same_number, same_tally = a.number is not None and a.number == b.number, (a.yes, a.no) == (b.yes, b.no)
    # A vote after midnight is dated by the clock in one source, and by the sitting in another.
    is_overnight = same_number and same_tally and a.date and b.date and abs(a.date - b.date) == timedelta(days=1)
    if a.chamber != b.chamber or not (a.date == b.date or is_overnight) or _numbers_differ(a, b):
        return None
    shared = one.sides.keys() & other.sides.keys()
    reversed_ = sum({one.sides[id_], other.sides[id_]} == {"yes", "no"} for id_ in shared)
    differing = sum(one.sides.get(id_, "") != other.sides.get(id_, "") for id_ in one.sides.keys() | other.sides.keys())
    slips = max(1, len(shared) * _SLIPS)
    if reversed_ > slips:
        return None
    is_near = (
        abs(a.yes - b.yes) + abs(a.no - b.no) <= _MOST_MISCOUNTED
        and shared
        and differing <= min(slips, _MOST_MISCOUNTED)
        and {a.passed, b.passed} != {True, False}
    )
    if not (same_number or same_tally or is_near):
        return None
    wording = len(one.words & other.words) / max(1, len(one.words | other.words))
    return same_number or same_tally, same_number, same_tally, -differing, wording


def _numbers_differ(a: RollCall, b: RollCall) -> bool:
    if a.number is None or b.number is None or a.number == b.number:
        return False
    pairs = ((a, b), (b, a))
    return not any(
        cut.number_is_hint and re.search(".*".join(str(cut.number)), str(whole.number)) for cut, whole in pairs
    )


def _ranked(same: list[Account]) -> list[Account]:
    if len(same) == 1:
        return same
    by_id = {account.staged.id: account for account in same}
    return sorted((by_id[staged.id] for staged in best_first(one.staged for one in same)), key=_worth, reverse=True)


def _worth(account: Account) -> tuple[Any, ...]:
    call = account.call
    has_ids = any(vote.key for vote in call.votes)
    official = bool(call.official_key), call.revised or EPOCH, call.fidelity
    return call.is_vacated, bool(call.votes), call.is_complete, official, has_ids


def _merged(same: list[Account]) -> MergedCall:
    ranked = _ranked(same)
    calls = [replace(one.call, number=None) if one.call.number_is_hint else one.call for one in ranked]
    best = calls[0]
    if not best.official_key:
        for name in _FILLED_IN if len(calls) > 1 else ():
            given = (value for call in calls if (value := getattr(call, name)) is not None)
            best = replace(best, **{name: next(given, None)})
    return MergedCall(ranked, best)


def _keyed(merged: Iterable[MergedCall]) -> Iterator[MergedCall]:
    """Several votes may agree in day, chamber and tally. They are counted off in the order of their motions."""
    seen: Counter[str] = Counter()
    for one in sorted(merged, key=lambda one: (one.call.number or 0, one.call.motion, one.best.staged.record_key)):
        tally = f"{one.call.date or ''} {one.call.chamber or ''} {one.call.yes}-{one.call.no}"
        seen[tally] += 1
        one.key = f"{tally} {seen[tally]}"
        yield one
