"""Links sponsors and voters to legislators, and links them again when the members change."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from hopper import sql
from hopper.db.connection import Connection, value
from hopper.db.sync import upsert
from hopper.kinds.people.names import (
    Candidate,
    Closeness,
    Legislator,
    Match,
    Mention,
    NameIndex,
    Years,
    choose,
    sits_in,
)
from hopper.kinds.people.parties import steady_party
from hopper.kinds.people.printed_names import words_of
from hopper.kinds.roll_calls.presiding import is_title
from hopper.kinds.sessions import Session, load_sessions
from hopper.records import Bill, Chamber, Sponsor, Term

#: The key of a decision that a name is no legislator's.
NOBODY = ""
_LONGEST_REFERENCE = 300


class Link(NamedTuple):
    #: The person's slug, or the mention's reference while it is unresolved.
    key: str
    person: Legislator | None
    #: Set where the person has had no other.
    party: str | None = None


def reference(mention: Mention) -> str:
    text = f"{mention.key or ''}|{mention.chamber or ''}|{mention.name}"
    return text if len(text) <= _LONGEST_REFERENCE else "|" + hashlib.sha256(text.encode()).hexdigest()


#: By session, name and chamber: the key of the person, and whether the decision overrides the rules.
Decisions = dict[tuple[str, str, str | None], tuple[str, bool | None]]


class Directory:
    """The legislators of one jurisdiction, and an operator's decisions about its names."""

    def __init__(
        self, jurisdiction: str, legislators: list[Legislator], decisions: Decisions, version: int = 0
    ) -> None:
        self.jurisdiction = jurisdiction
        self.legislators = legislators
        self.version = version
        self._decisions = decisions
        self._by_key = {key: person for person in legislators for key in person.keys}

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex(self.legislators)

    def match(self, mention: Mention, session: Session) -> Match:
        """An operator's decision settles what the rules leave open, or stands in their place if it overrides them."""
        years = Years(session.start_year, session.end_year)
        match = self._by_the_rules(mention, years)
        scopes = ((session.name, mention.name, chamber) for chamber in (mention.chamber, ""))
        if not (decision := next((self._decisions[scope] for scope in scopes if scope in self._decisions), None)):
            return match
        key, overrides = decision
        decided = self._decided(key, years)
        if overrides or not match.candidates or (overrides is None and match.certain):
            return decided
        return match._replace(otherwise=decided)

    def decided_by_chamber(self, mention: Mention, session: Session) -> dict[str | None, Match]:
        """For a sponsor who is listed without a chamber: what was decided for the bills of each."""
        scopes = () if mention.chamber else ((session.name, mention.name, chamber) for chamber in ("lower", "upper"))
        years = Years(session.start_year, session.end_year)
        return {scope[2]: self._decided(made[0], years) for scope in scopes if (made := self._decisions.get(scope))}

    def _decided(self, key: str, years: Years) -> Match:
        person = self._by_key.get(key)
        return _by_id(person, years) if person else Match(is_person=key != NOBODY, closeness=Closeness.ID)

    def _by_the_rules(self, mention: Mention, years: Years) -> Match:
        """The vendor's id comes first, then the name."""
        if person := self._by_key.get(mention.key or ""):
            return _by_id(person, years)
        match = self._names.match(mention, years)
        # Someone with another id from the same vendor is someone else, whatever their name.
        scheme = mention.key and mention.key.partition(":")[0] + ":"
        if scheme and any(key.startswith(scheme) for person, _ in match.candidates for key in person.keys):
            return Match()
        return match

    def surnames_with(self, mention: Mention, match: Match) -> list[str]:
        """The longer surnames that a name may be a piece of, if it is nobody's whole one."""
        if mention.key or match.closeness > Closeness.PART_OF_SURNAME:
            return []
        spelling = "".join(words_of(mention.name))
        return self._names.surnames_with(spelling) if len(spelling) > 1 else []


def _by_id(person: Legislator, years: Years) -> Match:
    return Match((Candidate(person, years.served(person.terms)),), certain=True, closeness=Closeness.ID)


def load_directory(db: Connection, jurisdiction: str) -> Directory:
    version = value(db, "SELECT member_changes FROM promote_state")
    terms: dict[str, list[Term]] = defaultdict(list)
    for slug, chamber, state, district, party, start, end, approximate in db.execute(
        "SELECT person_id, chamber, state, district, party, start_date, end_date, dates_approximate "
        "FROM people_offices JOIN offices ON id = office_id WHERE jurisdiction = %s ORDER BY position",
        [jurisdiction],
    ):
        terms[slug].append(
            Term(
                jurisdiction=jurisdiction, chamber=chamber, state=state.lower(), district=district,
                party=party, start=start, end=end, approximate=approximate,
            )
        )  # fmt: skip
    legislators = [
        Legislator(id_, slug, name, given, family, tuple(others), tuple(keys), tuple(terms[slug]), party)
        for id_, slug, name, given, family, others, keys, party in db.execute(
            """
            SELECT l.id, slug, display_name, given_name, family_name, other_names,
                   ARRAY(SELECT key FROM person_keys k WHERE k.people_slug = slug), party
            FROM entities_legislators l JOIN people ON slug = l.people_slug
            WHERE l.jurisdiction = %s AND NOT l.hidden ORDER BY slug
            """,
            [jurisdiction],
        )
    ]
    decisions: Decisions = {
        (session, name, chamber): (key, overrides)
        for session, name, chamber, key, overrides in db.execute(
            "SELECT session, name, chamber, key, overrides FROM link_decisions WHERE jurisdiction = %s", [jurisdiction]
        )
    }
    return Directory(jurisdiction, legislators, decisions, version)


def _deciding(match: Match, years: Years) -> list[object]:
    people = [_as_of(person, years) for person, _ in match.candidates]
    otherwise = match.otherwise and _deciding(match.otherwise, years)
    return [people, match.certain, match.is_person, match.closeness, otherwise]


def _as_of(person: Legislator, years: Years) -> list[object]:
    """Leaves out the dates of later terms, so that an election does not send every old bill to be linked again."""
    terms = [
        (term.chamber, term.district, term.party or person.party, term.start, min(term.end or date.max, years.horizon))
        for term in years.served_near(person.terms)
    ]
    return [
        person.id,
        person.slug,
        terms,
        [party for party, _ in groupby(t.party or person.party for t in person.terms)],
    ]


def _slugs(*matches: Match) -> list[str]:
    every = (one for match in matches for one in (match, match.otherwise) if one)
    return list(dict.fromkeys(person.slug for match in every for person, _ in match.candidates))


class SessionLinker:
    def __init__(self, directory: Directory, session: Session) -> None:
        self.directory = directory
        self.session = session
        self.years = Years(session.start_year, session.end_year)
        self._found: dict[Mention, Match] = {}
        self._certain: dict[tuple[object, ...], tuple[Link, bool]] = {}
        self._unsaved: list[Mention] = []
        self._sitting: dict[tuple[Chamber | None, date], list[Candidate]] = {}

    def match(self, mention: Mention) -> Match:
        if (found := self._found.get(mention)) is None:
            found = self._found[mention] = self.directory.match(mention, self.session)
            self._unsaved.append(mention)
        return found

    def sitting(self, chamber: Chamber | None, day: date) -> list[Candidate]:
        if (chamber, day) not in self._sitting:
            self._sitting[chamber, day] = [
                Candidate(person, terms)
                for person in self.directory.legislators
                if (terms := tuple(term for term in person.terms if term.covers(day) and sits_in(term, chamber)))
            ]
        return self._sitting[chamber, day]

    @cached_property
    def _members(self) -> str:
        people = (person for person in self.directory.legislators if self.years.served_near(person.terms))
        return hashlib.sha256(repr([_as_of(person, self.years) for person in people]).encode()).hexdigest()

    def signature(self, mention: Mention) -> str:
        """Changes whenever a link, or the party that goes with it, could come out differently."""
        directory, match = self.directory, self.match(mention)
        deciding = [*_deciding(match, self.years), directory.surnames_with(mention, match)]
        by_chamber = directory.decided_by_chamber(mention, self.session)
        deciding += [(chamber, _deciding(decided, self.years)) for chamber, decided in by_chamber.items()]
        if mention.name == mention.key:
            # A voter who comes as an id alone is shown by the legislator's name.
            deciding += [person.name for person, _ in match.candidates]
        if len(match.candidates) > 1 or is_title(mention.name, directory.jurisdiction, mention.chamber):
            # Who else sat can settle these on a roll.
            deciding.append(self._members)
        return hashlib.sha256(repr(deciding).encode()).hexdigest()[:16]

    def link_sponsor(self, sponsor: Sponsor, bill: Bill, introduced: date | None) -> tuple[Link, bool]:
        """Also tells whether the sponsor is a person at all. A doubtful name stays unlinked."""
        if known := self._certain.get(named := (sponsor.name, sponsor.key, sponsor.chamber, sponsor.is_person)):
            return known
        mention = Mention(sponsor.name, sponsor.key, sponsor.chamber)
        if not sponsor.is_person:
            return Link(reference(mention), None), False
        match = self.match(mention)
        chamber = bill.chamber if len(match.candidates) > 1 and self._sits_at_origin(sponsor, bill) else None
        person = choose(match, self.years, chamber, introduced)
        if not person:
            decided = match.otherwise or self.directory.decided_by_chamber(mention, self.session).get(bill.chamber)
            if not (person := decided and choose(decided, self.years, chamber, introduced)):
                return Link(reference(mention), None), (decided or match).is_person
        linked = Link(person.slug, person, steady_party(person, self.years)), True
        if match.certain:
            self._certain[named] = linked
        return linked

    def _sits_at_origin(self, sponsor: Sponsor, bill: Bill) -> bool:
        """Whether a sponsor must belong to the bill's own chamber.

        Many states list both chambers' members together, some only once the bill has crossed over.
        """
        people = [other for other in bill.sponsors if other.is_person]
        if ([other for other in people if other.role == "primary"] or people) == [sponsor]:
            return True
        if any(action.chamber in ("upper", "lower") and action.chamber != bill.chamber for action in bill.actions):
            return False
        matches = (self.match(Mention(other.name, other.key, other.chamber)) for other in people)
        seats = (match.candidates[0].terms for match in matches if match.certain)
        return all(any(term.chamber == bill.chamber for term in terms) for terms in seats if terms)

    def save(self, db: Connection) -> None:
        rows = (
            {
                "session_id": self.session.id,
                "reference": reference(mention),
                **mention._asdict(),
                "candidates": _slugs(
                    self._found[mention], *self.directory.decided_by_chamber(mention, self.session).values()
                ),
                "signature": self.signature(mention),
            }
            for mention in self._unsaved
        )
        upsert(db, "name_links", ("session_id", "reference"), rows)
        self._unsaved = []


def queue_relinks(db: Connection, jurisdictions: Collection[str]) -> None:
    """Queues the bills whose sponsors or voters may now link differently."""
    for jurisdiction in jurisdictions:
        if not (sessions := load_sessions(db, jurisdiction)):
            continue
        directory = load_directory(db, jurisdiction)
        for session in sessions:
            linker = SessionLinker(directory, session)
            keys: dict[tuple[str, str | None], set[str]] = defaultdict(set)
            stale = set()
            for stored, name, key, chamber, slugs, signature in db.execute(
                "SELECT reference, name, key, chamber, candidates, signature FROM name_links WHERE session_id = %s",
                [session.id],
            ):
                # A roll's names are tried in both chambers, so a change in either can move it.
                keys[name, key].update([stored, *slugs])
                if linker.signature(Mention(name, key, chamber)) != signature:
                    stale.add((name, key))
            if stale:
                linker.save(db)
                asked = {"session_id": session.id, "keys": [key for named in stale for key in keys[named]]}
                db.execute(sql.statements("bills")["queue_relinked"], asked)
