"""A member's party at the time of a vote or a sponsorship."""

from datetime import date, timedelta

from hopper.kinds.people.names import Legislator, Years
from hopper.kinds.people.standard_forms import standard_party
from hopper.records import Term
from hopper.records.parties import main_party, party_letter


def steady_party(person: Legislator, years: Years) -> str | None:
    """What `party_at` gives for any day at all, as it does for nearly everyone. None for the others."""
    parties = {term.party or person.party for term in person.terms}
    return parties.pop() if len(parties) == 1 and (person.terms[0].start or date.min) <= years.opening else None


def party_at(person: Legislator, years: Years, day: date | None, until: date | None = None) -> str | None:
    """`until` is the last day that it can have been, where the day itself is not known.

    A party is not carried back before the term that gives it: Open States begins a new role at a change of party.
    """
    day = day if day and day < years.horizon else years.opening
    # A bill is often filed before the session, by someone who is still to take their seat.
    after = max(day, until or day, years.opening) + timedelta(days=1)
    if held := [term for term in person.terms if term.overlaps(day, after)]:
        return _party_in(held[0], person)
    ended = [_party_in(term, person) for term in person.terms if term.end and term.end <= day]
    to_come = [_party_in(term, person) for term in person.terms if term.start and term.start > day]
    return ended[-1] if ended and to_come[:1] in ([], ended[-1:]) else None


def _party_in(term: Term, person: Legislator) -> str | None:
    """Among terms that have parties, an earlier one without any is a time of change."""
    is_in_doubt = term is not person.terms[-1] and any(other.party for other in person.terms)
    return term.party or (None if is_in_doubt else person.party)


def stated_or_held(
    stated: str | None, person: Legislator | None, years: Years, day: date | None, held: str | None
) -> str | None:
    """What a bill states comes before `held`, the term's party, unless the person took it up only afterwards.

    A vendor may put today's party on an old bill.
    """
    stated = standard_party(stated)
    if not (stated and person and held):
        return stated or held
    # Vendors have no code for most small parties, and a term knows the fusion partners.
    if main_party(stated) == main_party(held) or not (main_party(stated) or party_letter(held)):
        return held
    later = (term.party for term in person.terms if term.party and (term.start or date.min) > (day or years.opening))
    return held if main_party(stated) in map(main_party, later) else stated
