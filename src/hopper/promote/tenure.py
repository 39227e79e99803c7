"""One person's terms, from all their records, and whether they sit today."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta

from msgspec.structs import replace

from hopper.clock import EPOCH
from hopper.promote.rosters import Rosters, StagedRoster
from hopper.promote.staged import Staged
from hopper.records import Member, Term
from hopper.records.offices import OFFICES

#: A roster this much older than a record says nothing against it.
_AN_ELECTION_AGO = timedelta(days=730)


@dataclass
class Tenure:
    #: Oldest first.
    terms: list[Term]
    #: By jurisdiction: the term that runs today, or else the last.
    latest: dict[str, Term] = field(default_factory=dict)
    sits_in: set[str] = field(default_factory=set)
    #: The jurisdictions where the records themselves say that the person has left, and no mere absence.
    left: set[str] = field(default_factory=set)
    #: The jurisdictions where the person sits only so long as others do not fill the seat.
    gives_way_in: set[str] = field(default_factory=set)


def tenure_of(
    ranked: list[Staged[Member]], keys: set[str], rosters: Rosters, today: date, succeeded_in: Collection[str] = ()
) -> Tenure:
    """An excluded record gives no term, but has a say in whether the person sits."""
    live = [staged for staged in ranked if staged.live]
    tenure = Tenure(_merge_terms(live))
    for code in dict.fromkeys(term.jurisdiction for term in tenure.terms):
        held = [term for term in tenure.terms if term.jurisdiction == code]
        current, gives_way = _current_term(ranked, keys, code, rosters.get(code, []), today)
        if code in succeeded_in:
            current = None
        if current:
            tenure.sits_in.add(code)
            if gives_way:
                tenure.gives_way_in.add(code)
            if not any(term.covers(today) and term.chamber == current.chamber for term in held):
                # The exact source trails a new term, which a rougher one already knows.
                ended = [term.end for term in held if term.end and term.end <= today]
                current = replace(current, start=max(filter(None, [current.start, *ended]), default=None))
                tenure.terms = sorted([*tenure.terms, current], key=_chronology)
        begun = [term for term in held if (term.start or today) <= today] or held
        tenure.latest[code] = current or max(begun, key=lambda term: (term.end or date.max, term.start or date.min))
        opinions = {_opinion(staged.record, code, today) for staged in live}
        if False in opinions or True not in opinions or all(staged.record.only_served for staged in live):
            tenure.left.add(code)
    return tenure


def is_dated(member: Member) -> bool:
    return any(term.start or term.end for term in member.terms)


def _chronology(term: Term) -> tuple[date, date, str, str]:
    return term.start or date.min, term.end or date.max, term.chamber, term.district or ""


def _merge_terms(ranked: list[Staged[Member]]) -> list[Term]:
    """Exact terms first; a rougher record adds only the terms that no better one overlaps."""
    kept: list[Term] = []
    for staged in sorted(ranked, key=lambda s: (not is_dated(s.record), any(t.approximate for t in s.record.terms))):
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


def _terms_today(member: Member, jurisdiction: str, today: date) -> list[Term]:
    return [term for term in member.terms if term.jurisdiction == jurisdiction and term.covers(today)]


def _opinion(member: Member, jurisdiction: str, today: date) -> bool | None:
    """Whether a record says that the person sits. One that lists them past their term is only stale."""
    if not member.terms and member.sitting is False:
        return False
    if not any(term.jurisdiction == jurisdiction for term in member.terms):
        return None
    if member.sitting is not False and _terms_today(member, jurisdiction, today):
        return True
    return None if member.sitting else False


def _has_another_id(staged: Staged[Member], other: Staged[Member]) -> bool:
    return staged.source == other.source and staged.record.keys[0] != other.record.keys[0]


def _current_term(
    ranked: list[Staged[Member]], keys: set[str], jurisdiction: str, rosters: list[StagedRoster], today: date
) -> tuple[Term | None, bool]:
    """The newest record decides, and a tie unseats; so do two newer rosters that leave the person out.

    Also tells whether the claim is so weak that a successor ends it.
    """
    sitting = [staged for staged in ranked if staged.live and _opinion(staged.record, jurisdiction, today)]
    # An undated record cannot outlast the last known term, unless it was read after that term's end.
    last_end = max((t.end or date.max for s in ranked for t in s.record.terms if t.start or t.end), default=date.max)
    if last_end <= today:
        sitting = [staged for staged in sitting if staged.as_of.date() >= last_end]
    if not sitting:
        return None, False
    term = max(_terms_today(sitting[0].record, jurisdiction, today), key=_chronology)
    words = [
        (not staged.record.sitting_is_hint, staged.as_of, not sits)
        for staged in ranked
        if (sits := _opinion(staged.record, jurisdiction, today)) is not None
        # After a change of chamber, a source may say that the person has left under their old id.
        and (sits or not any(_has_another_id(staged, other) for other in sitting))
    ]
    is_sure, as_of, has_left = max(words)
    sources = {staged.source for staged in ranked}
    is_presumed = all(staged.record.only_served for staged in sitting)
    # For each source, whether each of its rosters leaves the person out, the newer first.
    readings = defaultdict(list)
    for roster in rosters:
        if (is_presumed or roster.source in sources) and not roster.is_outdated:
            readings[roster.source].append(
                keys.isdisjoint(roster.keys)
                and (roster.as_of >= as_of or not is_sure)
                # A roster says nothing of a term that began after it was drawn up.
                and roster.as_of.date() >= (term.start or date.min)
                and not EPOCH < roster.as_of < sitting[0].as_of - _AN_ELECTION_AGO
            )
    is_left_out = any(absent[0] for absent in readings.values())
    if has_left or [True, True] in readings.values() or (is_left_out and is_presumed):
        return None, False
    only_on_an_old_file = all(staged.as_of == EPOCH and not is_dated(staged.record) for staged in sitting) and any(
        roster.is_outdated and not keys.isdisjoint(roster.keys) for roster in rosters
    )
    return term, is_left_out or is_presumed or only_on_an_old_file
