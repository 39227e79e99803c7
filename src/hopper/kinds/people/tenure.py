"""One person's terms, from all their records, and whether they sit today."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from hopper.core.clock import EPOCH
from hopper.kinds.people.rosters import Rosters, StagedRoster
from hopper.kinds.staged import Staged
from hopper.legislatures import legislature
from hopper.records import Member, Term
from hopper.records.offices import OFFICES
from hopper.records.seats import district_key

#: A roster this much older than a record says nothing against it.
_AN_ELECTION_AGO = timedelta(days=730)
#: A list whose years ended this long ago is history, and no word on who sits.
_LIST_IS_HISTORY_AFTER = 2 * _AN_ELECTION_AGO


class Claim(NamedTuple):
    """How strong a claim to a seat is. A weak one gives way where stronger ones fill the seat."""

    #: Someone says that the person sits, rather than that they served in a session.
    is_stated: bool
    #: No newer roster leaves them out, and they are not on an outdated one alone.
    is_undoubted: bool = False
    #: Of two who only served, the one on the later list has the seat.
    listed_until: date = date.max
    #: The record has all of the person's sessions, so it would show a later one.
    has_every_session: bool = False


@dataclass
class Tenure:
    #: Oldest first.
    terms: list[Term]
    #: By jurisdiction: the term that runs today, or else the last.
    latest: dict[str, Term] = field(default_factory=dict)
    #: The jurisdictions where the records themselves say that the person has left, and no mere absence.
    left: set[str] = field(default_factory=set)
    #: By jurisdiction, where the person sits.
    claims: dict[str, Claim] = field(default_factory=dict)


def tenure_of(
    ranked: list[Staged[Member]], keys: set[str], rosters: Rosters, today: date, succeeded_in: Collection[str] = ()
) -> Tenure:
    """An excluded record gives no term, but has a say in whether the person sits."""
    live = [staged for staged in ranked if staged.live]
    tenure = Tenure(_merge_terms(live))
    for code in dict.fromkeys(term.jurisdiction for term in tenure.terms):
        held = [term for term in tenure.terms if term.jurisdiction == code]
        if code not in succeeded_in and (seated := _current_term(ranked, keys, code, rosters.get(code, []), today)):
            tenure.latest[code], tenure.claims[code] = seated
            tenure.terms = _with_current(tenure.terms, seated[0], today)
        else:
            tenure.terms = [_closed(term, live, today) if term in held else term for term in tenure.terms]
            held = [term for term in tenure.terms if term.jurisdiction == code]
            begun = [term for term in held if (term.start or today) <= today] or held
            tenure.latest[code] = max(begun, key=lambda term: (term.end or date.max, term.start or date.min))
        opinions = [(_opinion(staged.record, code, today), staged.record) for staged in live]
        if (
            any(sits is False for sits, _ in opinions)
            or all(_is_presumed(member, code, today) for sits, member in opinions if sits)
            or _last_end(ranked, today) <= today
        ):
            tenure.left.add(code)
    return tenure


def _closed(term: Term, records: list[Staged[Member]], today: date) -> Term:
    """For someone who has left. A list that gives only a first year vouches for them until its legislature ends."""
    facts = legislature(term.jurisdiction).sessions
    if term.end or not (term.approximate and term.start and facts.numbering and facts.january_start):
        return term
    listed = max(term.start, *(min(s.as_of.date(), today) for s in records if term in s.record.terms))
    next_year = facts.numbering.first_year_of(facts.numbering.number_in(listed.year) + 1)
    return replace(term, end=date(next_year, 1, facts.january_start))


def _with_current(terms: list[Term], current: Term, today: date) -> list[Term]:
    """The terms of someone who sits. One of them covers today, and it is no guess if the seat is stated."""
    held = [term for term in terms if (term.jurisdiction, term.chamber) == (current.jurisdiction, current.chamber)]
    running = next((term for term in reversed(held) if term.covers(today)), None)
    if running and (current.end_is_guessed or not running.end_is_guessed):
        return terms
    last = running or next((term for term in reversed(held) if term.end and term.end <= today), None)
    if (
        last
        and last.end_is_guessed
        and last.overlaps(current.start, None)
        and (running or district_key(last.district) == district_key(current.district))
    ):
        return [replace(current, start=last.start, approximate=True) if term is last else term for term in terms]
    # The exact source trails a new term, which a rougher one already knows.
    ended = [t for t in terms if t.jurisdiction == current.jurisdiction and t.end and t.end <= today]
    before = max(ended, key=lambda term: term.end or today, default=None)
    if before and before.end and before.end > (current.start or date.min):
        is_a_guess = current.approximate or before.approximate or not current.start
        current = replace(current, start=before.end, approximate=is_a_guess)
    return sorted([*terms, current], key=_chronology)


def is_dated(member: Member) -> bool:
    return any(term.start or term.end for term in member.terms)


def turning_days(term: Term) -> Iterator[date]:
    """The days on which a term can change who sits, or for which party, with no new record."""
    yield from filter(None, (term.start, term.end, *(day for day, _ in term.parties)))
    if term.end and term.end_is_guessed:
        yield term.end + _LIST_IS_HISTORY_AFTER


def _chronology(term: Term) -> tuple[date, date, str, str]:
    return term.start or date.min, term.end or date.max, term.chamber, term.district or ""


def _roughness(member: Member) -> tuple[bool, bool, bool]:
    """One session's list does not tell when someone came, so it must not date a role that has no dates."""
    is_a_guess = member.only_served and all(term.end_is_guessed for term in member.terms)
    return is_a_guess, not is_dated(member), any(term.approximate for term in member.terms)


def _merge_terms(ranked: list[Staged[Member]]) -> list[Term]:
    """Exact terms first; a rougher record adds only the terms that no better one overlaps."""
    kept: list[Term] = []
    for staged in sorted(ranked, key=lambda staged: _roughness(staged.record)):
        kept += {
            term: None
            for term in staged.record.terms
            if (term.jurisdiction, term.chamber) in OFFICES
            and not any(
                (known.jurisdiction, known.chamber) == (term.jurisdiction, term.chamber)
                and known.overlaps(term.start, term.end)
                for known in kept
            )
        }
    return sorted(kept, key=_chronology)


def _term_today(member: Member, jurisdiction: str, today: date) -> Term | None:
    """A term whose end is only guessed runs on, with no end, once that day has passed."""
    begun = [term for term in member.terms if term.jurisdiction == jurisdiction and (term.start or today) <= today]
    if running := [term for term in begun if term.covers(today)]:
        return max(running, key=_chronology)
    last = max(begun, key=_chronology, default=None)
    if last and last.end_is_guessed and last.end and today < last.end + _LIST_IS_HISTORY_AFTER:
        return replace(last, end=None)
    return None


def _listed_until(member: Member, jurisdiction: str) -> date:
    return max(term.end or date.max for term in member.terms if term.jurisdiction == jurisdiction)


def _is_presumed(member: Member, jurisdiction: str, today: date) -> bool:
    """For a record by which the person sits: whether it says only that they did."""
    return member.only_served or _listed_until(member, jurisdiction) <= today


def _opinion(member: Member, jurisdiction: str, today: date) -> bool | None:
    """Whether a record says that the person sits. One that lists them past their term is only stale."""
    if not member.terms and member.sitting is False:
        return False
    if not (held := [term for term in member.terms if term.jurisdiction == jurisdiction]):
        return None
    if member.sitting is False:
        return False
    if _term_today(member, jurisdiction, today):
        return True
    return None if member.sitting or all(term.end_is_guessed for term in held) else False


def _last_end(ranked: list[Staged[Member]], today: date) -> date:
    """When the last dated term ends. A guess that has run out is no end."""
    dated = (term for staged in ranked for term in staged.record.terms if term.start or term.end)
    return max((t.end or date.max for t in dated if not t.end_is_guessed or t.covers(today)), default=date.max)


def _has_another_id(staged: Staged[Member], other: Staged[Member]) -> bool:
    return staged.source == other.source and staged.record.keys[0] != other.record.keys[0]


def _current_term(
    ranked: list[Staged[Member]], keys: set[str], jurisdiction: str, rosters: list[StagedRoster], today: date
) -> tuple[Term, Claim] | None:
    """The newest record decides, and a tie unseats; so do two newer rosters that leave the person out."""
    sitting = [staged for staged in ranked if staged.live and _opinion(staged.record, jurisdiction, today)]
    # An undated record or a guess cannot outlast the last known term, unless it was read after that term's end.
    if (last_end := _last_end(ranked, today)) <= today:
        sitting = [staged for staged in sitting if staged.as_of.date() >= last_end]
    if stated := [staged for staged in sitting if not _is_presumed(staged.record, jurisdiction, today)]:
        best = stated[0]
    elif sitting:
        best = max(sitting, key=lambda staged: _listed_until(staged.record, jurisdiction))
    if not sitting or not (term := _term_today(best.record, jurisdiction, today)):
        return None
    words = [
        (not staged.record.sitting_is_hint, staged.as_of, not sits)
        for staged in ranked
        if (sits := _opinion(staged.record, jurisdiction, today)) is not None
        # After a change of chamber, a source may say that the person has left under their old id.
        and (sits or not any(_has_another_id(staged, other) for other in sitting))
    ]
    is_sure, as_of, has_left = max(words)
    sources = {staged.source for staged in ranked}
    is_presumed = not stated
    # For each source, whether each of its rosters leaves the person out, the newer first.
    readings = defaultdict(list)
    for roster in rosters:
        if (is_presumed or roster.source in sources) and not roster.is_outdated:
            readings[roster.source].append(
                keys.isdisjoint(roster.keys)
                and (roster.as_of >= as_of or not is_sure)
                # A roster says nothing of a term that began after it was drawn up.
                and roster.as_of.date() >= (term.start or date.min)
                and not EPOCH < roster.as_of < best.as_of - _AN_ELECTION_AGO
            )
    is_left_out = any(absent[0] for absent in readings.values())
    if has_left or [True, True] in readings.values() or (is_left_out and is_presumed):
        return None
    if is_presumed:
        return term, Claim(
            is_stated=False,
            listed_until=_listed_until(best.record, jurisdiction),
            has_every_session=not best.record.only_served,
        )
    only_on_an_old_file = all(staged.as_of == EPOCH and not is_dated(staged.record) for staged in stated) and any(
        roster.is_outdated and not keys.isdisjoint(roster.keys) for roster in rosters
    )
    return term, Claim(is_stated=True, is_undoubted=not (is_left_out or only_on_an_old_file))
