"""Links sponsors and voters to legislators, and links them again when the members change."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import NamedTuple

from hopper import sql
from hopper.promote.names import Candidate, Legislator, Match, Mention, NameIndex, Years, choose
from hopper.promote.sessions import Session, load_sessions
from hopper.records import Bill, Chamber, Sponsor, Term
from hopper.store.database import Connection, value
from hopper.store.sync import upsert

#: The key of a decision that a name is no legislator's.
NOBODY = ""
_LONGEST_REFERENCE = 300


class Link(NamedTuple):
    #: The person's slug, or the mention's reference while it is unresolved.
    key: str
    legislator_id: int | None


def reference(mention: Mention) -> str:
    text = f"{mention.key or ''}|{mention.chamber or ''}|{mention.name}"
    return text if len(text) <= _LONGEST_REFERENCE else "|" + hashlib.sha256(text.encode()).hexdigest()


class Directory:
    """The legislators of one jurisdiction, and an operator's decisions about its names."""

    def __init__(self, db: Connection, jurisdiction: str) -> None:
        self.jurisdiction = jurisdiction
        self.version = value(db, "SELECT member_changes FROM promote_state")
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
        self.legislators = [
            Legislator(id_, slug, name, given, family, tuple(others), tuple(keys), tuple(terms[slug]))
            for id_, slug, name, given, family, others, keys in db.execute(
                """
                SELECT l.id, slug, display_name, given_name, family_name, other_names,
                       ARRAY(SELECT key FROM person_keys k WHERE k.people_slug = slug)
                FROM entities_legislators l JOIN people ON slug = l.people_slug
                WHERE l.jurisdiction = %s AND NOT l.hidden ORDER BY slug
                """,
                [jurisdiction],
            )
        ]
        self._by_key = {key: person for person in self.legislators for key in person.keys}
        self.name_of = {person.id: person.name for person in self.legislators}
        self._decisions = {
            (session, name, chamber): (key, overrides)
            for session, name, chamber, key, overrides in db.execute(
                "SELECT session, name, chamber, key, overrides FROM link_decisions WHERE jurisdiction = %s",
                [jurisdiction],
            )
        }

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
        decided = Match(is_person=key != NOBODY)
        if person := self._by_key.get(key):
            decided = Match((Candidate(person, years.served(person.terms)),), certain=True)
        if overrides or not match.candidates or (overrides is None and match.certain):
            return decided
        return match._replace(otherwise=decided)

    def _by_the_rules(self, mention: Mention, years: Years) -> Match:
        """The vendor's id comes first, then the name."""
        if person := self._by_key.get(mention.key or ""):
            return Match((Candidate(person, years.served(person.terms)),), certain=True)
        match = self._names.match(mention, years)
        # Someone with another id from the same vendor is someone else, whatever their name.
        scheme = mention.key and mention.key.partition(":")[0] + ":"
        if scheme and any(key.startswith(scheme) for person, _ in match.candidates for key in person.keys):
            return Match()
        return match


def _signature(mention: Mention, match: Match) -> str:
    """Changes whenever a link could come out differently. Dates matter only where the name is in doubt."""
    deciding: list[object] = [
        (person.id, person.slug, sorted({term.chamber for term in terms}) if match.certain else terms)
        for person, terms in match.candidates
    ]
    if match.otherwise:
        deciding.append(_signature(mention, match.otherwise))
    if mention.name == mention.key:
        # A voter who comes as an id alone is shown by the legislator's name.
        deciding += [person.name for person, _ in match.candidates]
    return hashlib.sha256(repr((deciding, match.certain, match.is_person)).encode()).hexdigest()[:16]


def _slugs(match: Match | None) -> list[str]:
    if match is None:
        return []
    return list(dict.fromkeys([*(person.slug for person, _ in match.candidates), *_slugs(match.otherwise)]))


class SessionLinker:
    def __init__(self, directory: Directory, session: Session) -> None:
        self.directory = directory
        self._session = session
        self._years = Years(session.start_year, session.end_year)
        self._found: dict[Mention, Match] = {}
        self._certain: dict[Mention, Link] = {}
        self._unsaved: list[Mention] = []

    def match(self, mention: Mention) -> Match:
        if (found := self._found.get(mention)) is None:
            found = self._found[mention] = self.directory.match(mention, self._session)
            self._unsaved.append(mention)
        return found

    def link(self, mention: Mention, chamber: Chamber | None, day: date | None) -> Link:
        """`chamber` and `day` are the bill's or the vote's. A doubtful mention stays unlinked."""
        if link := self._certain.get(mention):
            return link
        match = self.match(mention)
        chosen = (choose(one, self._years, chamber, day) for one in (match, match.otherwise) if one is not None)
        if not (person := next(filter(None, chosen), None)):
            return Link(reference(mention), None)
        link = Link(person.slug, person.id)
        if match.certain:
            self._certain[mention] = link
        return link

    def link_sponsor(self, sponsor: Sponsor, bill: Bill, introduced: date | None) -> tuple[Link, bool]:
        """Also tells whether the sponsor is a person at all."""
        mention = Mention(sponsor.name, sponsor.key, sponsor.chamber)
        if not sponsor.is_person:
            return Link(reference(mention), None), False
        match = self.match(mention)
        at_origin = len(match.candidates) > 1 and self._sits_at_origin(sponsor, bill)
        link = self.link(mention, bill.chamber if at_origin else None, introduced)
        return link, bool(link.legislator_id) or (match.otherwise or match).is_person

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
                "session_id": self._session.id,
                "reference": reference(mention),
                **mention._asdict(),
                "candidates": _slugs(self._found[mention]),
                "signature": _signature(mention, self._found[mention]),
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
        directory = Directory(db, jurisdiction)
        for session in sessions:
            linker = SessionLinker(directory, session)
            stale: set[str] = set()
            for stored, name, key, chamber, slugs, signature in db.execute(
                "SELECT reference, name, key, chamber, candidates, signature FROM name_links WHERE session_id = %s",
                [session.id],
            ):
                mention = Mention(name, key, chamber)
                if _signature(mention, linker.match(mention)) != signature:
                    stale.update([stored, *slugs])
            if stale:
                linker.save(db)
                db.execute(sql.statements("bills")["queue_relinked"], {"session_id": session.id, "keys": list(stale)})
