"""Reads a roll call against the members: which chamber voted, and who. It depends on no other roll, and on no bill."""

import re
from collections import Counter
from operator import attrgetter
from statistics import multimode
from typing import NamedTuple

from msgspec.structs import replace

from hopper.db.sync import Row
from hopper.kinds.people.linking import SessionLinker, reference
from hopper.kinds.people.names import Closeness, Mention, sits_in
from hopper.kinds.people.parties import party_at, stated_or_held, steady_party
from hopper.kinds.people.printed_names import words_of
from hopper.kinds.roll_calls.presiding import is_title
from hopper.kinds.roll_calls.voters import Surplus, Voter, identify
from hopper.records import Chamber, RollCall, Vote

COLUMNS = ("position", "voter_key", "legislator_id", "name", "option", "party", "choice")
_READ = ("date", "chamber", "yes", "no", "other", "tally_is_stated", "votes", "official_key")
_IN_ORDER = attrgetter("order")
_CHAMBERS: tuple[Chamber, ...] = ("lower", "upper")
#: What is left over where a scraper cuts `Quill, A., Jr.` at its commas.
_SCRAP = re.compile(r"[A-Z](?:\. ?[A-Z])?\.?|(?i:jr|sr|ii|iii|iv)\.?|")
_NO_NAME = re.compile(r"\W*vacan(?:t|cy)\b.*|present|absent|excused|(?:not )?voting|yeas|nays|ayes|noes", re.IGNORECASE)
#: Texas marks whoever is in the chair.
_IN_THE_CHAIR = re.compile(r"(?<=\w)\(C\)?$")


class Roll(NamedTuple):
    #: With the chamber that voted, and each name once.
    call: RollCall
    rows: list[Row]


class RollReader:
    def __init__(self, linker: SessionLinker) -> None:
        self._linker = linker
        self._voters: dict[Chamber | None, dict[Vote, Voter]] = {}
        self._rolls: dict[RollCall, Roll] = {}
        self._parties = {person.id: steady_party(person, linker.years) for person in linker.directory.legislators}

    def read(self, call: RollCall) -> Roll:
        # A chamber casts the same votes on many of a day's bills.
        bare = RollCall(motion="", **{name: getattr(call, name) for name in _READ})
        roll = self._rolls.get(bare) or self._rolls.setdefault(bare, self._read(bare))
        return Roll(replace(call, **{name: getattr(roll.call, name) for name in _READ}), roll.rows)

    def _read(self, call: RollCall) -> Roll:
        votes = _listed_once(call.votes)
        chamber, within = call.chamber, call.chamber
        voters = self._named(votes, within)
        is_in_doubt = within not in _CHAMBERS or [voter.fits_chamber for voter in voters].count(False) > 1
        if is_in_doubt and not call.official_key:
            chamber, within = self._chamber(votes, call.chamber)
            voters = self._named(votes, within)
        voters.sort(key=_IN_ORDER)
        if Closeness.PART_OF_SURNAME in [voter.match.closeness for voter in voters]:
            voters = sorted(self._whole_names(voters, call, within), key=_IN_ORDER)
        cast = identify(voters, call, within, self._linker)
        cast.sort(key=lambda pair: pair[0].order)

        rows: list[Row] = []
        for position, (voter, person) in enumerate(cast, 1):
            vote = voter.vote
            if not person:
                rows.append(
                    (position, voter.reference, None, vote.name or vote.key, vote.option, vote.party, vote.choice)
                )
                continue
            # The Senate's rolls may keep the old letter for weeks after a change that the member's terms date.
            if not (party := self._parties[person.id]):
                party = party_at(person, self._linker.years, call.date) or vote.party
            elif vote.party and vote.party != party:
                party = stated_or_held(vote.party, person, self._linker.years, call.date, party)
            rows.append((position, person.slug, person.id, vote.name or person.name, vote.option, party, vote.choice))
        call = replace(call, chamber=chamber, votes=tuple([voter.vote for voter, _ in cast]))
        if not call.tally_is_stated:
            tally = Counter(vote.option for vote in call.votes)
            call = replace(call, yes=tally["yes"], no=tally["no"], other=len(cast) - tally["yes"] - tally["no"])
        return Roll(call, rows)

    def _named(self, votes: tuple[Vote, ...], chamber: Chamber | None) -> list[Voter]:
        known = self._voters.setdefault(chamber, {})
        return [known.get(vote) or known.setdefault(vote, self._voter(vote, chamber)) for vote in votes]

    def _voter(self, vote: Vote, chamber: Chamber | None) -> Voter:
        # Some vendors give a voter's id and no name.
        mention = Mention(vote.name or vote.key or "", vote.key, chamber)
        linker = self._linker
        match = linker.match(mention)
        if not match.candidates and (unmarked := _IN_THE_CHAIR.sub("", vote.name)) != vote.name:
            match = linker.match(mention._replace(name=unmarked))
        titled = match.closeness < Closeness.ID and is_title(vote.name, linker.directory.jurisdiction, chamber)
        served = (term for _, terms in match.candidates for term in linker.years.served(terms))
        return Voter(
            vote,
            match,
            reference(mention),
            titled,
            sure=match.candidates[0].person if match.certain and not titled else None,
            fits_chamber=titled or any(sits_in(term, chamber) for term in served),
            piece_of=linker.directory.surnames_with(mention, match),
            spelling="".join(words_of(vote.name)),
            order="\0".join([vote.name, vote.key or "", vote.option, vote.district]),
        )

    def _chamber(self, votes: tuple[Vote, ...], stated: Chamber | None) -> tuple[Chamber | None, Chamber | None]:
        """The chamber that voted, and the one in which to look for the names: none for a joint vote.

        Scrapers often give a vote to the bill's own chamber. The names that fit only one chamber tell.
        """
        fits = {chamber: {v.vote for v in self._named(votes, chamber) if v.fits_chamber} for chamber in _CHAMBERS}
        only = {chamber: len(fits[chamber] - fits[other]) for chamber, other in (_CHAMBERS, _CHAMBERS[::-1])}
        lesser, greater = sorted(_CHAMBERS, key=only.__getitem__)
        names = len(set(votes))
        if only[lesser] >= max(2, names / 10) and len(fits[lesser] | fits[greater]) >= names * 0.9:
            return stated, None
        if only[greater] >= max(2, 4 * only[lesser]) and len(fits[greater]) >= names * 2 / 3:
            return greater, greater
        return stated, stated

    def _whole_names(self, voters: list[Voter], call: RollCall, chamber: Chamber | None) -> list[Voter]:
        """Joins the surnames that a scraper has split, and drops what names nobody."""
        surplus = Surplus(call, voters)
        for voter in [voter for voter in voters if not (voter.match.candidates or voter.vote.key or voter.is_title)]:
            name, option = voter.vote.name, voter.vote.option
            # A page's heading is often read as a name.
            is_scrap = _SCRAP.fullmatch(name) or (" " in name and not voter.match.is_person)
            if _NO_NAME.fullmatch(name) or (is_scrap and surplus.take(option)):
                voters.remove(voter)
        surplus = Surplus(call, voters)
        for piece in [voter for voter in voters if voter.piece_of]:
            for pieces in _splits(piece, voters) if piece in voters else ():
                [whole] = self._named((Vote(" ".join(p.vote.name for p in pieces), piece.vote.option),), chamber)
                # A piece may be another member's whole name, and is then theirs unless the roll has it to spare.
                shared = [
                    p for p in pieces if p.match.closeness > Closeness.PART_OF_SURNAME and p.sure is not whole.sure
                ]
                spare = all(_times_named(p, voters) > len(p.match.candidates) for p in shared)
                if whole.sure and (spare or surplus.of(piece.vote.option)):
                    for used in pieces:
                        voters.remove(used)
                    voters.append(whole)
                    surplus = Surplus(call, voters)
                    break
        return voters


def _listed_once(votes: tuple[Vote, ...]) -> tuple[Vote, ...]:
    """Undoes a scraper's reading of a whole list several times over, whatever that did to the tally."""
    if len(set(votes)) == len(votes):
        return votes
    times = Counter(votes)
    if sum(count > 1 for count in times.values()) <= max(2, len(times) / 2):
        return votes
    options = {vote.option for vote in times}
    copies = {option: min(multimode(n for vote, n in times.items() if vote.option == option)) for option in options}
    return tuple(vote for vote, count in times.items() for _ in range(-(-count // copies[vote.option])))


def _times_named(voter: Voter, voters: list[Voter]) -> int:
    return sum(other.vote.name == voter.vote.name for other in voters)


def _splits(piece: Voter, voters: list[Voter]) -> list[list[Voter]]:
    """Each way in which names with the same vote, this one among them, spell a member's surname."""
    alike = {voter.spelling: voter for voter in voters if voter.vote.option == piece.vote.option}

    def spelled(surname: str) -> list[list[Voter]]:
        if not surname:
            return [[]]
        starts = (surname[:end] for end in range(2, len(surname) + 1) if surname[:end] in alike)
        return [[alike[start], *rest] for start in starts for rest in spelled(surname[len(start) :])]

    found = (pieces for surname in piece.piece_of for pieces in spelled(surname))
    return [pieces for pieces in found if piece in pieces and len(set(pieces)) == len(pieces)]
