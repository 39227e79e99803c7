"""Which legislators a published name could mean. The rules are in docs/people.md."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from hopper.kinds.people.given_names import Likeness, given_fit
from hopper.kinds.people.printed_names import (
    PrintedName,
    Reading,
    Words,
    are_other_generations,
    parts_of,
    read_name,
    words_of,
)
from hopper.records import Chamber, Term
from hopper.records.seats import district_key

# Shorter parts of a surname, such as `Van` or `La`, mean nothing without a given name.
_SHORTEST_PART_ALONE = 4
# Roll calls and bill lists cut long surnames off, at this length or later.
_SHORTEST_CUT = 12


class Mention(NamedTuple):
    """A sponsor or voter as a record names them."""

    name: str
    key: str | None
    chamber: Chamber | None


@dataclass(frozen=True)
class Legislator:
    id: int
    slug: str
    name: str
    given_name: str | None
    family_name: str | None
    other_names: tuple[str, ...]
    keys: tuple[str, ...]
    #: In this legislature only.
    terms: tuple[Term, ...]
    #: The latest, for the terms that give none.
    party: str | None = None


class Candidate(NamedTuple):
    person: Legislator
    #: Those in or near the session, and in the chamber that the mention gives.
    terms: tuple[Term, ...]


class Closeness(IntEnum):
    """How much a mention says of whom it means."""

    PART_OF_SURNAME = 0
    SURNAME = 1
    #: A surname with a given name, an initial, a suffix or a seat.
    NAME = 2
    #: The vendor's id, or an operator's word.
    ID = 3


class Match(NamedTuple):
    """Those who fit a mention best, and equally well."""

    candidates: tuple[Candidate, ...] = ()
    #: True for one candidate who is meant whatever the bill's chamber and date.
    certain: bool = False
    is_person: bool = True
    #: An operator's word on the uses that these candidates leave open.
    otherwise: "Match | None" = None
    closeness: Closeness = Closeness.PART_OF_SURNAME


class Years(NamedTuple):
    """A session's years. Its published dates are too often wrong to use."""

    first: int
    last: int

    @property
    def opening(self) -> date:
        """By now the outgoing members have left, and the new ones have their seats."""
        return date(self.first, 2, 1)

    @property
    def close(self) -> date:
        """Those elected in the last November may take their seats at once, but for the next session."""
        return date(self.last, 11, 1)

    @property
    def horizon(self) -> date:
        return date(self.last + 2, 2, 1)

    def served(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        return tuple(term for term in terms if term.overlaps(self.opening, self.close))

    def served_near(self, terms: Iterable[Term]) -> tuple[Term, ...]:
        return tuple(term for term in terms if term.overlaps(date(self.first - 1, 1, 1), self.horizon))


class _Fit(NamedTuple):
    """How well a printed name fits one person. The fields are in order of weight."""

    seat: bool = False
    #: As the person's record spells it, not as a nickname or a part of a surname.
    literal: bool = False
    middle: int = 0
    whole_surname: bool = False
    #: Zero where no given name is printed.
    given: int = 0
    suffix: int = 0

    @property
    def closeness(self) -> Closeness:
        if self.given or self.seat or self.suffix > 0 or (self.literal and not self.whole_surname):
            return Closeness.NAME
        return Closeness.SURNAME if self.whole_surname else Closeness.PART_OF_SURNAME


@dataclass(eq=False)
class _Spellings:
    """Every way in which one person's record names them."""

    person: Legislator
    surname: str = ""
    given: Words = ()
    #: Former surnames, and the parts of a compound one.
    other_surnames: set[str] = field(default_factory=set)
    other_given: set[Words] = field(default_factory=set)
    suffixes: set[str] = field(default_factory=set)
    aliases: set[Words] = field(default_factory=set)

    def __post_init__(self) -> None:
        person = self.person
        name = read_name(person.name)
        surname = read_name(person.family_name or "").words or (name.words if name.after_comma else name.words[-1:])
        self.surname = "".join(surname)
        self.other_surnames = parts_of(surname) | {
            self.surname[:end] for end in range(_SHORTEST_CUT, len(self.surname))
        }
        self.given = self._learn(name) or read_name(person.given_name or "").words
        self.other_given.add(read_name(person.given_name or "").words)
        for alias in person.other_names:
            self._learn(read_name(alias))
        self.aliases = {words_of(alias) for alias in (person.name, person.family_name or "", *person.other_names)}
        # `J. Michael Smith` goes by Michael.
        self.other_given |= {given[1:] for given in self.other_given if given[1:] and len(given[0]) < 2 < len(given[1])}

    def _learn(self, name: PrintedName) -> Words:
        """Notes what one more spelling tells, and returns its given names."""
        self.suffixes.update(filter(None, [name.suffix]))
        self.other_given.add(name.aside)
        readings = list(name.readings())
        found = [reading for reading in readings if reading.plain and reading.surname == self.surname]
        found = found or [reading for reading in readings if reading.given and reading.surname == self.surname]
        if found:
            given = found[0].given
            self.other_given.add(given)
            # The record's family name may be only the end, or the start, of a compound surname.
            if given and len(given[-1]) > 2:
                self.other_surnames.add(given[-1] + self.surname)
            if not (found[0].plain or name.after_comma):
                self.other_surnames.add("".join(name.words[len(given) :]))
                if name.words[: len(given)] == given:
                    self.other_surnames.add(name.words[-1])
            return given
        if name.after_comma or len(name.words) == 1:
            self.other_surnames.add("".join(name.words))
        elif name.words and self.given and given_fit(name.words[:1], self.given, self.other_given):
            later = tuple(word for word in name.words[1:] if len(word) > 1)
            self.other_surnames.update("".join(later[cut:]) for cut in range(len(later)))
        return ()

    def fit(self, reading: Reading) -> _Fit | None:
        whole = reading.plain and reading.surname == self.surname
        if not reading.given:
            long_enough = whole or len(reading.surname) >= _SHORTEST_PART_ALONE
            return _Fit(literal=whole, whole_surname=whole) if long_enough else None
        if not (given := given_fit(reading.given, self.given, self.other_given)):
            return None
        # Two loose fits do not make a match.
        if not whole and (given.likeness is Likeness.FAINT or (not reading.plain and len(reading.given[0]) < 2)):
            return None
        return _Fit(literal=whole and given.literal, middle=given.middle, whole_surname=whole, given=given.likeness)


class NameIndex:
    """The legislators of one jurisdiction, by name."""

    def __init__(self, legislators: Iterable[Legislator]) -> None:
        self._by_surname: dict[str, list[_Spellings]] = defaultdict(list)
        self._by_alias: dict[Words, list[_Spellings]] = defaultdict(list)
        for spellings in map(_Spellings, legislators):
            for surname in {spellings.surname, *spellings.other_surnames} - {""}:
                self._by_surname[surname].append(spellings)
            for alias in spellings.aliases - {()}:
                self._by_alias[alias].append(spellings)

    def match(self, mention: Mention, years: Years) -> Match:
        printed = read_name(mention.name)
        fits: dict[_Spellings, _Fit] = {}
        for spellings, fit in self._fits(mention.name, printed):
            fits[spellings] = max(fit, fits.get(spellings, fit))
        chamber = mention.chamber or printed.chamber
        # By whether they served in the session, then whether in the chamber given, then by the fit.
        ranked: dict[tuple[bool, bool, _Fit], list[Candidate]] = defaultdict(list)
        for spellings, fit in fits.items():
            terms = years.served_near(spellings.person.terms)
            in_chamber = tuple(term for term in terms if sits_in(term, chamber))
            # A scraper may give the bill's chamber for every sponsor, so a given name is believed over it.
            terms = in_chamber or (terms if fit.given else ())
            served = years.served(terms)
            if terms and (weighed := _with_details(fit, printed, spellings, served or terms)):
                ranked[bool(served), bool(in_chamber), weighed].append(Candidate(spellings.person, served or terms))
        if not ranked:
            return Match(is_person=not printed.names_a_body)
        in_session, _, fit = best = max(ranked)
        candidates = tuple(sorted(ranked[best], key=lambda candidate: candidate.person.slug))
        certain = len(candidates) == 1 and (in_session or fit.given > 0)
        return Match(candidates, certain, closeness=fit.closeness)

    def surnames_with(self, part: str) -> list[str]:
        """The longer surnames that begin or end so, without spaces."""
        return sorted(s for s in self._by_surname if s != part and (s.startswith(part) or s.endswith(part)))

    def _fits(self, name: str, printed: PrintedName) -> Iterator[tuple[_Spellings, _Fit]]:
        on_record = self._by_alias.get(words_of(name), ())
        # A bare surname among someone's aliases gives them no more claim to it than their namesakes have.
        distinctive = bool(printed.seat) or len(words_of(name)) > 1
        for spellings in on_record:
            yield spellings, _Fit(literal=True, whole_surname=not distinctive)
        readings: Iterable[Reading] = printed.readings()
        if printed.names_a_body:
            # House and Council are surnames too, where a given name or a title goes with them.
            readings = [reading for reading in readings if reading.plain and (reading.given or printed.chamber)]
        for reading in readings:
            for spellings in self._by_surname.get(reading.surname, ()):
                if fit := spellings.fit(reading):
                    if distinctive and spellings in on_record:
                        fit = fit._replace(literal=True, seat=bool(printed.seat))
                    yield spellings, fit


def sits_in(term: Term, chamber: Chamber | None) -> bool:
    return chamber in (None, "legislature", term.chamber) or term.chamber == "legislature"


def _with_details(fit: _Fit, printed: PrintedName, spellings: _Spellings, terms: tuple[Term, ...]) -> _Fit | None:
    """Weighs the district and the suffix. None for another generation, or a bare surname with another district."""
    if printed.suffix and are_other_generations([printed.suffix], spellings.suffixes):
        return None
    if printed.suffix and spellings.suffixes:
        fit = fit._replace(suffix=1 if printed.suffix in spellings.suffixes else -1)
    if not printed.seat:
        return fit
    if any(set(printed.seat) <= set(district_key(term.district).split()) for term in terms):
        return fit._replace(seat=True)
    return None if printed.seat[0].isdigit() and not (fit.given or fit.seat) else fit


def seated(match: Match, years: Years, chamber: Chamber | None, day: date | None) -> list[Candidate]:
    """The candidates who fit a bill or a vote, by its chamber and then, if that leaves a doubt, its date."""
    here = [
        Candidate(person, terms)
        for person, held in match.candidates
        if (terms := tuple(term for term in held if sits_in(term, chamber)))
    ]
    if len(here) > 1 or not any(years.served(terms) for _, terms in here):
        return [candidate for candidate in here if day and any(term.covers(day) for term in candidate.terms)]
    return here


def choose(match: Match, years: Years, chamber: Chamber | None, day: date | None) -> Legislator | None:
    """The one candidate who can be a bill's sponsor."""
    if match.certain:
        return match.candidates[0].person
    if day and any(years.served(terms) for _, terms in match.candidates):
        # A bill is often filed before the session, by someone who is still to take their seat.
        day = max(day, years.opening)
    left = seated(match, years, chamber, day)
    if len(left) > 1 and len({term.chamber for _, terms in left for term in terms}) == 1:
        # A chamber tells namesakes apart while they sit together, so this was printed once the others had left.
        left = [c for c in left if any((term.end or date.max) > years.close for term in c.terms)]
    return left[0].person if len(left) == 1 else None
