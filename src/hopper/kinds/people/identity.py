"""Which member records are one person. Pure: the same records in any order give the same people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from hopper.core.jurisdictions import FEDERAL
from hopper.kinds.people.given_names import given_fit
from hopper.kinds.people.printed_names import Words, are_other_generations, read_name, words_of
from hopper.kinds.people.standard_forms import standard_party
from hopper.kinds.staged import Staged
from hopper.records import Member, Term
from hopper.records.parties import main_party
from hopper.records.seats import district_key

Pair = tuple[str, str]
_Seat = tuple[str, str, str, str]


class Doubt(NamedTuple):
    key: str
    jurisdiction: str
    name: str
    reason: str
    candidate_keys: list[str]


@dataclass(eq=False)
class Person:
    records: list[Staged[Member]] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)

    @property
    def own_keys(self) -> set[str]:
        return {staged.record.keys[0] for staged in self.records}


class _People:
    """Joins records into people, never across an operator's split."""

    def __init__(self, records: Iterable[Staged[Member]], splits: list[Pair]) -> None:
        self._splits = splits
        self._by_key: dict[str, Person] = {}
        ordered = sorted(records, key=lambda staged: (staged.record.keys, staged.origin, staged.record_key))
        for staged in ordered:
            own = staged.record.keys[0]
            self._by_key.setdefault(own, Person(keys={own})).records.append(staged)
        for staged in ordered:
            for key in staged.record.keys[1:]:
                self._by_key.setdefault(key, Person(keys={key}))
                self.join(staged.record.keys[0], key)

    def pair(self, key: str, other_key: str) -> frozenset[Person]:
        return frozenset({self._by_key[key], self._by_key[other_key]})

    def may_join(self, key: str, other_key: str) -> bool:
        one, other = self._by_key[key], self._by_key[other_key]
        return one is not other and not any(
            (a in one.keys and b in other.keys) or (b in one.keys and a in other.keys) for a, b in self._splits
        )

    def join(self, key: str, other_key: str) -> None:
        if key in self._by_key and other_key in self._by_key and self.may_join(key, other_key):
            one, other = self._by_key[key], self._by_key[other_key]
            one.records += other.records
            one.keys |= other.keys
            self._by_key.update(dict.fromkeys(other.keys, one))

    def all(self) -> list[Person]:
        return sorted({person for person in self._by_key.values() if person.records}, key=lambda p: min(p.keys))


def _seat(term: Term) -> _Seat:
    return term.jurisdiction, term.chamber, term.state, district_key(term.district)


class _Holder:
    """Someone in one legislature, with what is needed to compare them with its other members."""

    def __init__(self, person: Person, jurisdiction: str) -> None:
        # A source that knows them only in Congress may have them under another id in their state.
        records = [s for s in person.records if any(term.jurisdiction == jurisdiction for term in s.record.terms)]
        self.key = min(staged.record.keys[0] for staged in records)
        self.members = [staged.record for staged in person.records if staged.record.name]
        self.sources = {f"{staged.source} {staged.record.list_name}" for staged in records}
        self.is_shown = any(staged.live for staged in records)
        self.only_served = all(staged.record.only_served for staged in records)
        # Where both have a bioguide id, names have nothing to add.
        self.is_settled = jurisdiction == FEDERAL and any(key.startswith("bioguide:") for key in person.keys)
        self.terms = [term for member in self.members for term in member.terms if term.jurisdiction == jurisdiction]
        self.seats = dict.fromkeys(map(_seat, self.terms))

    @cached_property
    def surnames(self) -> set[str]:
        printed = (
            read_name(m.family_name).words if m.family_name else read_name(m.name).words[-1:] for m in self.members
        )
        return set(map("".join, printed)) - {""}

    @cached_property
    def _name_parts(self) -> set[str]:
        """Every run of words in every name, so that a compound surname matches either of its parts."""
        names = {name for m in self.members for name in (m.name, m.family_name or "", *m.other_names)}
        return {
            "".join(words[start:end])
            for words in map(words_of, names)
            for start in range(len(words))
            for end in range(start + 1, len(words) + 1)
        }

    @cached_property
    def _own_given(self) -> set[Words]:
        names = [read_name(member.name) for member in self.members]
        given = {read_name(member.given_name).words for member in self.members if member.given_name}
        return (given | {name.after_comma or name.words[:-1] for name in names} | {name.aside for name in names}) - {()}

    @cached_property
    def _other_given(self) -> set[Words]:
        aliases = [read_name(alias) for member in self.members for alias in member.other_names]
        return {
            reading.given for alias in aliases for reading in alias.readings() if reading.surname in self.surnames
        } - {()}

    @cached_property
    def suffixes(self) -> set[str]:
        return {suffix for member in self.members if (suffix := read_name(member.name).suffix)}

    def shares_a_surname(self, other: "_Holder") -> bool:
        return bool(self.surnames & other._name_parts or other.surnames & self._name_parts)

    def shares_a_given_name(self, other: "_Holder") -> bool:
        return any(
            given_fit(given, own, one._other_given)
            for one, another in ((self, other), (other, self))
            for own in one._own_given
            for given in another._own_given
        )

    def shares_an_initial(self, other: "_Holder") -> bool:
        mine, theirs = ({given[0][0] for given in one._own_given | one._other_given} for one in (self, other))
        return not (mine and theirs) or bool(mine & theirs)

    def shares_a_term(self, other: "_Holder") -> bool:
        return any(_seat(a) == _seat(b) and a.overlaps(b.start, b.end) for a in self.terms for b in other.terms)

    def may_be_misplaced(self, other: "_Holder") -> bool:
        """Whether all but the seat agrees: name, time and party."""
        mine, theirs = ({main_party(standard_party(m.party)) for m in one.members} - {None} for one in (self, other))
        return (
            any(a.overlaps(b.start, b.end) for a in self.terms for b in other.terms)
            and not (mine and theirs and mine.isdisjoint(theirs))
            and not are_other_generations(self.suffixes, other.suffixes)
            and self.shares_a_given_name(other)
        )

    def shares_the_last_term(self, other: "_Holder") -> bool:
        """Tells a person from a stale double of them, whose record stops earlier."""
        last = max(self.terms, key=lambda term: term.end or date.max)
        return any(_seat(last) == _seat(term) and last.overlaps(term.start, term.end) for term in other.terms)


#: For each holder and each source that does not know them: the likeliest of that source's people.
_Choices = dict[tuple[_Holder, str], list[_Holder]]


def resolve(
    records: Iterable[Staged[Member]], merges: list[Pair], splits: list[Pair]
) -> tuple[list[Person], list[Doubt]]:
    """By shared ids, then by an operator's merges, then by seat and name, then by name and time."""
    people = _People(records, splits)
    for pair in merges:
        people.join(*pair)
    namesakes = _namesakes(people)
    choices: _Choices = {}
    for holder, others in namesakes.items():
        strangers = [other for other in others if holder.sources.isdisjoint(other.sources)]
        for source in sorted({source for other in strangers for source in other.sources}):
            choices[holder, source] = _likeliest(holder, [other for other in strangers if source in other.sources])
    matched: set[_Holder] = set()
    for (holder, _), found in choices.items():
        if len(found) == 1 and _is_mutual(holder, found[0], choices):
            people.join(holder.key, found[0].key)
            matched |= {holder, found[0]}
    unsure = _join_across_seats(people) if any(holder.only_served for holder in namesakes) else []
    doubts = {doubt.key: doubt for doubt in (*unsure, *_doubts(people, namesakes, matched))}
    return people.all(), list(doubts.values())


def _holders(people: _People) -> list[_Holder]:
    return [
        _Holder(person, code)
        for person in people.all()
        for code in sorted({term.jurisdiction for s in person.records if s.record.name for term in s.record.terms})
    ]


def _join_across_seats(people: _People) -> list[Doubt]:
    """Joins those whom no seat has joined, where one person alone fits each way.

    A source that lists people by session gives each one seat: an old map's, or the one held before a move.
    """
    holders = _holders(people)
    by_surname: dict[tuple[str, str, str], list[_Holder]] = defaultdict(list)
    by_session = [holder for holder in holders if holder.only_served and not holder.is_settled]
    places = {(holder.terms[0].jurisdiction, holder.terms[0].state) for holder in by_session}
    for holder in holders:
        for place in places.intersection((term.jurisdiction, term.state) for term in holder.terms):
            for surname in holder.surnames:
                by_surname[*place, surname].append(holder)
    fitting: dict[_Holder, set[_Holder]] = defaultdict(set)
    for holder in by_session:
        for surname in holder.surnames:
            for other in by_surname[holder.terms[0].jurisdiction, holder.terms[0].state, surname]:
                is_stranger = holder.sources.isdisjoint(other.sources) and people.may_join(holder.key, other.key)
                if is_stranger and holder.may_be_misplaced(other):
                    fitting[holder].add(other)
                    fitting[other].add(holder)
    doubts = []
    for holder in by_session:
        others = sorted(fitting[holder], key=lambda other: other.key)
        if len(others) == 1 and len(fitting[others[0]]) == 1:
            people.join(holder.key, others[0].key)
        elif others and holder.is_shown:
            name, reason = min(member.name for member in holder.members), "same name and time in another source"
            doubts.append(Doubt(holder.key, holder.terms[0].jurisdiction, name, reason, [o.key for o in others]))
    return doubts


def _namesakes(people: _People) -> dict[_Holder, list[_Holder]]:
    """For each holder, the others of the same surname who ever held one of their seats."""
    holders = _holders(people)
    by_seat: dict[_Seat, list[_Holder]] = defaultdict(list)
    for holder in holders:
        for seat in holder.seats:
            by_seat[seat].append(holder)
    unsettled = {seat: [holder for holder in held if not holder.is_settled] for seat, held in by_seat.items()}
    return {
        holder: [
            other
            for other in dict.fromkeys(
                other for seat in holder.seats for other in (unsettled if holder.is_settled else by_seat)[seat]
            )
            if other is not holder and holder.shares_a_surname(other) and people.may_join(holder.key, other.key)
        ]
        for holder in holders
    }


def _likeliest(holder: _Holder, candidates: list[_Holder]) -> list[_Holder]:
    """Dates are often absent or wrong, so they only break ties."""
    for fits in (holder.shares_a_given_name, holder.shares_a_term, holder.shares_the_last_term):
        if len(candidates) > 1:
            candidates = list(filter(fits, candidates)) or candidates
    return candidates


def _is_mutual(holder: _Holder, other: _Holder, choices: _Choices) -> bool:
    """A seat often passes to a spouse or a child, so a seat and a surname are not enough."""
    if are_other_generations(holder.suffixes, other.suffixes):
        return False
    same_name = holder.shares_a_given_name(other)
    if not (same_name or (holder.shares_a_term(other) and holder.shares_an_initial(other))):
        return False
    chosen_back = [found for source in holder.sources if (found := choices.get((other, source)))]
    if [holder] in chosen_back:
        return True
    # One source may know a person under two ids, as after a change of chamber; but not for one seat at one time.
    return same_name and not any(
        rival is not holder and holder.shares_a_term(rival) for found in chosen_back for rival in found
    )


def _doubts(people: _People, namesakes: dict[_Holder, list[_Holder]], matched: set[_Holder]) -> Iterator[Doubt]:
    listed: set[frozenset[Person]] = set()
    for holder, others in namesakes.items():
        apart = [other for other in others if people.may_join(holder.key, other.key)]
        # A relative who held the seat at another time is no doubt, nor is one who has found their own match.
        strangers = [
            other
            for other in apart
            if holder.sources.isdisjoint(other.sources)
            and not (holder in matched or other in matched)
            and (holder.shares_a_term(other) or holder.shares_a_given_name(other))
        ]
        doubles = [other for other in apart if other.is_shown and holder.shares_a_given_name(other)]
        keys = sorted({other.key for other in strangers + doubles if people.pair(holder.key, other.key) not in listed})
        if keys and holder.is_shown:
            listed.update(people.pair(holder.key, key) for key in keys)
            reason = "same seat and " + ("surname in another source" if strangers else "name under another id")
            yield Doubt(holder.key, holder.terms[-1].jurisdiction, min(m.name for m in holder.members), reason, keys)
