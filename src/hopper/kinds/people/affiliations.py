"""Cuts a person's terms at each change of party."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from hopper.core.clock import EPOCH
from hopper.kinds.people.standard_forms import standard_party
from hopper.kinds.staged import Staged
from hopper.records import Member, Term
from hopper.records.parties import main_party

#: Two sources that differ within this time disagree, and one of them lags. They do not show a change.
_LAG = timedelta(days=30)
#: A party, with its first day.
_Change = tuple[date, str | None]


class _Listing(NamedTuple):
    """The party that one session's list of members gives."""

    #: The day after the list was drawn up, or the end of its years if that is sooner.
    until: date
    start: date
    party: str


def cut_at_changes(terms: list[Term], ranked: list[Staged[Member]], today: date) -> list[Term]:
    """A party that its source dates is taken as dated. One with no date is today's, so older lists outrank it."""
    cut: list[Term] = []
    for code in dict.fromkeys(term.jurisdiction for term in terms):
        held = [term for term in terms if term.jurisdiction == code]
        listings, latest = _listings(code, ranked, today)
        for term in held:
            if term.parties:
                cut += _pieces(term, term.parties, known=not term.approximate)
            elif term.party and any(_differ(listing.party, term.party) for listing in listings):
                changes = _listed_changes(term, listings, held, latest)
                cut += _pieces(_with_its_session(term, listings, held), changes, known=False)
            else:
                cut.append(term)
    return sorted(cut, key=lambda term: term.start or date.min)


def party_shown(term: Term, latest: str | None, today: date) -> str | None:
    """The latest party on record, unless it is known to date from after the term, or after today."""
    if term.parties[1:] and (term.parties[-1][0] > today or term.parties[-1][0] >= (term.end or date.max)):
        begun = [party for since, party in term.parties if since <= today and since < (term.end or date.max)]
        return next(filter(None, reversed(begun)), latest)
    return latest or term.party


def _listings(jurisdiction: str, ranked: list[Staged[Member]], today: date) -> tuple[list[_Listing], date]:
    """Oldest first, with the last day that they can speak for against the best source."""
    here = [s for s in ranked if any(term.jurisdiction == jurisdiction for term in s.record.terms)]
    if len(here) < 2 or not (best := next((staged for staged in here if staged.record.party), None)):
        return [], today
    is_timed = best.copied_at > EPOCH and not best.record.only_served
    latest = min(today, max(best.as_of, best.copied_at).date() - _LAG) if is_timed else today
    listings = (
        _Listing(min(staged.as_of.date() + timedelta(days=1), term.end), term.start, term.party)
        for staged in here
        if staged.record.only_served and staged.as_of > EPOCH
        for term in staged.record.terms
        if term.party and term.start and term.end
    )
    return sorted(listing for listing in listings if listing.until <= latest), latest


def _with_its_session(term: Term, listings: list[_Listing], held: list[Term]) -> Term:
    """Open States may begin a role at a change of party, and drop the one before. The list shows that they sat."""
    for until, start, party in listings:
        is_just_before = term.start and start < until <= term.start and until.year == term.start.year
        if is_just_before and _differ(party, term.party) and not any(t.overlaps(start, term.start) for t in held):
            return replace(term, start=start)
    return term


def _listed_changes(term: Term, listings: list[_Listing], held: list[Term], latest: date) -> list[_Change]:
    """A list holds until a role begins in its year, or else to that year's end or the next list's first day."""
    changes: list[_Change] = []
    since = date.min
    for listing, following in zip_longest(listings, listings[1:]):
        changes.append((since, listing.party if _differ(listing.party, term.party) else term.party))
        year_end = date((listing.until - timedelta(days=1)).year + 1, 1, 1)
        end = max(year_end, following.start) if following else year_end
        starts = [t.start for t in held if t.start and not t.approximate and listing.until <= t.start < end]
        is_over = end < following.until if following else end <= latest
        since = min(starts, default=end if is_over else listing.until)
    return [*changes, (since, term.party)]


def _differ(party: str | None, other: str | None) -> bool:
    """Sources differ over fusion partners, and over what to call someone who has no party."""
    return main_party(standard_party(party)) != main_party(standard_party(other))


def _pieces(term: Term, changes: Sequence[_Change], known: bool) -> list[Term]:
    pieces: list[Term] = []
    for (since, party), until in zip(changes, [*(day for day, _ in changes[1:]), date.max], strict=True):
        if since < until and term.overlaps(since, until):
            end = term.end if until >= (term.end or date.max) else until
            if pieces and pieces[-1].party == party:
                pieces[-1] = replace(pieces[-1], end=end)
            else:
                pieces.append(replace(term, start=since if pieces else term.start, end=end, party=party))
    if len(pieces) > 1 and not known:
        return [replace(piece, approximate=True) for piece in pieces]
    return pieces or [term]
