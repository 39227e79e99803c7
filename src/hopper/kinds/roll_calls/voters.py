"""Who each name on one roll is. The rest of the roll settles what a name alone cannot."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from hopper.kinds.people.linking import SessionLinker
from hopper.kinds.people.names import Candidate, Closeness, Legislator, Match, seated
from hopper.kinds.roll_calls.presiding import outsider_breaks_ties
from hopper.records import Chamber, RollCall, Vote
from hopper.records.seats import district_key, districts_of


@dataclass(slots=True, eq=False)
class Voter:
    """One name with its vote, and what the name alone tells."""

    vote: Vote
    match: Match
    #: Its reference in `name_links`.
    reference: str
    is_title: bool
    #: Set where the name fits one member whatever the day.
    sure: Legislator | None
    #: Whether anyone whom it fits sat in the chamber during the session.
    fits_chamber: bool
    #: The longer surnames of which it may be a piece.
    piece_of: list[str]
    #: Its letters alone.
    spelling: str
    order: str


class Surplus:
    """By how much a roll's names exceed its tally. Within the tally, a repeated name is a second person."""

    def __init__(self, call: RollCall, voters: list[Voter]) -> None:
        options = [voter.vote.option for voter in voters]
        yes, no = options.count("yes"), options.count("no")
        over = {"yes": yes - call.yes, "no": no - call.no, "other": len(options) - yes - no - call.other}
        self._is_known = call.tally_is_stated
        self._over = over if self._is_known else dict.fromkeys(over, 0)

    def of(self, option: str) -> int:
        return max(0, self._over[option if option in self._over else "other"])

    def take(self, option: str) -> bool:
        """Whether a name with this vote is one too many, as it is taken to be where there is no tally."""
        if not self.of(option):
            return not self._is_known
        self._over[option if option in self._over else "other"] -= 1
        return True


Cast = list[tuple[Voter, Legislator | None]]


def identify(voters: list[Voter], call: RollCall, chamber: Chamber | None, linker: SessionLinker) -> Cast:
    """In any order. Nobody gets two votes, and a name that only repeats another is left out."""
    sure = [(voter, voter.sure) for voter in voters if voter.sure]
    present = {person.id for _, person in sure}
    if len(present) == len(voters):
        return list(sure)
    roll = _Roll(voters, call, chamber, linker, present)
    if len(present) == len(sure):
        roll.cast += sure
    else:
        claims: dict[int, list[Voter]] = defaultdict(list)
        for voter, person in sure:
            claims[person.id].append(voter)
        for rivals in claims.values():
            roll.settle_claims(rivals)
    roll.settle_namesakes([voter for voter in voters if not (voter.sure or voter.is_title)])
    roll.settle_titles([voter for voter in voters if voter.is_title])
    return roll.cast


class _Roll:
    def __init__(
        self, voters: list[Voter], call: RollCall, chamber: Chamber | None, linker: SessionLinker, present: set[int]
    ) -> None:
        self.cast: Cast = []
        self._call, self._chamber, self._linker = call, chamber, linker
        self._surplus = Surplus(call, voters)
        #: Those who are known to be on the roll, even if not under which name.
        self._present = present

    def settle_claims(self, rivals: list[Voter]) -> None:
        """Of several names that fit one member, the closest is theirs, unless it is listed with two votes."""
        person = rivals[0].sure
        if not person or len(rivals) == 1:
            self.cast.append((rivals[0], person))
            return

        def closeness(voter: Voter) -> tuple[Closeness, bool]:
            return voter.match.closeness, _is_from(voter, Candidate(person, person.terms))

        first, *others = sorted(rivals, key=closeness, reverse=True)
        is_clear = all(closeness(other) < closeness(first) or _agree(first, other) for other in others)
        kept = [first]
        for other in others:
            if not any(self._repeats(other, earlier) for earlier in kept):
                kept.append(other)
        self.cast += [(first, person if is_clear else None), *((voter, None) for voter in kept[1:])]

    def _repeats(self, voter: Voter, earlier: Voter) -> bool:
        if not _agree(voter, earlier) or voter.vote.district != earlier.vote.district:
            return False
        are_pieces = voter.vote.name != earlier.vote.name and earlier.match.closeness <= Closeness.SURNAME
        return self._surplus.take(voter.vote.option) or are_pieces or voter.match.closeness is Closeness.ID

    def settle_namesakes(self, voters: list[Voter]) -> None:
        """Each name that is settled can settle another, so the rest are tried again."""
        possible = {voter: self._possible(voter) for voter in voters}
        while voters:
            groups: dict[object, list[Voter]] = defaultdict(list)
            for voter in voters:
                possible[voter] = [person for person in possible[voter] if person.id not in self._present]
                groups[tuple(person.id for person in possible[voter]) or voter.vote.name].append(voter)
            full = (group for group in groups.values() if 0 < len(possible[group[0]]) <= self._distinct(group))
            if not (group := min(full, key=lambda group: len(possible[group[0]]), default=None)):
                break
            self._share_out(group, possible[group[0]])
            voters = [voter for voter in voters if voter not in group]
        for group in groups.values() if voters else ():
            self._leave_open(self._without_repeats(group, 1))

    def _possible(self, voter: Voter) -> list[Legislator]:
        left = seated(voter.match, self._linker.years, self._chamber, self._call.date)
        if voter.vote.district:
            left = [candidate for candidate in voter.match.candidates if _is_from(voter, candidate)] or left
        return [person for person, _ in left if len(left) == 1 or person.id not in self._succeeded]

    def _distinct(self, group: list[Voter]) -> int:
        """How many people the names are, at the least."""
        repeated = Counter(voter.vote for voter in group)
        return sum(times - min(times - 1, self._surplus.of(vote.option)) for vote, times in repeated.items())

    def _without_repeats(self, group: list[Voter], at_least: int) -> list[Voter]:
        kept = list(dict.fromkeys(group))
        for voter in (Counter(group) - Counter(kept)).elements():
            if len(kept) < at_least or not self._surplus.take(voter.vote.option):
                kept.append(voter)
        return kept

    def _share_out(self, group: list[Voter], people: list[Legislator]) -> None:
        """Every one of these people has one of these names. Which is whose does not matter if they voted alike."""
        group = self._without_repeats(group, len(people))
        if all(_agree(voter, group[0]) for voter in group):
            self.cast += zip(group, sorted(people, key=lambda person: sorted(person.keys)), strict=False)
            group = group[len(people) :]
            self._present.update(person.id for person in people)
        self._leave_open(group)
        self._present.update(person.id for person in people)

    def _leave_open(self, group: list[Voter]) -> None:
        """An operator's word settles one of them, where they voted alike."""
        for voter in group:
            decided = voter.match.otherwise
            person = decided.candidates[0].person if decided and decided.candidates else None
            if person and person.id not in self._present and all(_agree(voter, other) for other in group):
                self._present.add(person.id)
                self.cast.append((voter, person))
            else:
                self.cast.append((voter, None))

    def settle_titles(self, titled: list[Voter]) -> None:
        """Whoever presides is the one member whom the roll does not name."""
        if not titled:
            return
        titled = self._without_repeats(titled, 1)
        sitting = self._sitting if all(map(self._is_another_member, titled)) else []
        left = [person for person, _ in sitting if person.id not in self._present and person.id not in self._succeeded]
        if len(left) > len(titled) == 1:
            on_record = {person.id for person, _ in titled[0].match.candidates}
            left = [person for person in left if person.id in on_record]
        if len(left) == len(titled):
            self._share_out(titled, left)
        else:
            self._leave_open(titled)

    def _is_another_member(self, titled: Voter) -> bool:
        """Not someone whom the roll also names, nor a lieutenant governor who breaks a tie."""
        call, option = self._call, titled.vote.option
        margins = {"yes": call.yes - call.no, "no": call.no - call.yes}
        breaks_a_tie = margins.get(option) == 1 and outsider_breaks_ties(
            self._linker.directory.jurisdiction, self._chamber
        )
        return not (breaks_a_tie or (option in margins and self._surplus.of(option)))

    @cached_property
    def _sitting(self) -> list[Candidate]:
        return self._linker.sitting(self._chamber, self._call.date) if self._call.date else []

    @cached_property
    def _succeeded(self) -> set[int]:
        """A roster may let a term run on beside its successor's. Then a seat that the roll fills has nobody else."""
        seats = districts_of(self._linker.directory.jurisdiction, self._chamber or "")
        if len(self._sitting) <= sum(seats.values()):
            return set()
        filled = Counter(terms[0].district for person, terms in self._sitting if person.id in self._present)
        return {
            person.id
            for person, (term, *_) in self._sitting
            if person.id not in self._present
            and term.district in seats
            and filled[term.district] >= seats[term.district]
        }


def _agree(voter: Voter, other: Voter) -> bool:
    return voter.vote.option == other.vote.option


def _is_from(voter: Voter, candidate: Candidate) -> bool:
    district = district_key(voter.vote.district)
    return bool(district) and any(district_key(term.district) == district for term in candidate.terms)
