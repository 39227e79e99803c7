"""A bill's sponsors as rows: each once, in the source's order, the lead first."""

from dataclasses import dataclass
from datetime import date

from hopper.db.sync import Row
from hopper.kinds.people.linking import Link, SessionLinker
from hopper.kinds.people.names import Mention, sits_in
from hopper.kinds.people.parties import party_at, stated_or_held
from hopper.legislatures import legislature
from hopper.records import Bill, Role, Sponsor

_ROLE_ORDER = {"primary": 0, "cosponsor": 1, "multisponsor": 2}


@dataclass(slots=True, eq=False)
class _Signer:
    sponsor: Sponsor
    role: Role
    link: Link
    is_person: bool

    @property
    def precedence(self) -> tuple[int, int]:
        """Of one person's entries: the highest role, and one who rejoined has not withdrawn."""
        return _ROLE_ORDER[self.role], -(self.sponsor.withdrawn_date or date.max).toordinal()


def sponsorships(bill: Bill, introduced: date | None, last_day: date | None, linker: SessionLinker) -> list[Row]:
    signers: dict[str, _Signer] = {}
    for sponsor in bill.sponsors:
        link, is_person = linker.link_sponsor(sponsor, bill, introduced)
        signer = _Signer(sponsor, sponsor.role or ("cosponsor" if bill.sponsors[1:] else "primary"), link, is_person)
        if link.key in signers:
            if signers[link.key].precedence <= signer.precedence:
                continue
            del signers[link.key]
        signers[link.key] = signer
    ordered = list(signers.values())
    if lead := _lead([signer for signer in ordered if signer.role == "primary"], bill, introduced, linker):
        ordered.remove(lead)
        ordered.insert(0, lead)
    rows: list[Row] = []
    for position, signer in enumerate(ordered, 1):
        sponsor, (key, person, party) = signer.sponsor, signer.link
        day = sponsor.signed_date or introduced
        if person and not party:
            # Anyone but the lead may have joined later.
            party = party_at(person, linker.years, day, None if sponsor.signed_date or signer is lead else last_day)
        if sponsor.party and sponsor.party != party:
            party = stated_or_held(sponsor.party, person, linker.years, day, party)
        id_ = person.id if person else None
        rows.append((key, id_, sponsor.name, signer.role, signer.is_person, sponsor.withdrawn_date, position, party))
    return rows


def _lead(primaries: list[_Signer], bill: Bill, introduced: date | None, linker: SessionLinker) -> _Signer | None:
    """The first of the bill's own chamber. Many states list the other chamber's sponsors as primary too."""
    standing = [signer for signer in primaries if not signer.sponsor.withdrawn_date] or primaries
    if len(standing) < 2:
        return next(iter(standing), None)
    if legislature(linker.session.jurisdiction).bills.committees_are_listed_first:
        standing = [signer for signer in standing if signer.is_person] or standing
    return next((s for s in standing if _may_sit_at_origin(s, bill, introduced, linker)), standing[0])


def _may_sit_at_origin(signer: _Signer, bill: Bill, introduced: date | None, linker: SessionLinker) -> bool:
    sponsor, person = signer.sponsor, signer.link.person
    if not signer.is_person:
        return True
    if person:
        terms = linker.years.served(person.terms)
    else:
        match = linker.match(Mention(sponsor.name, sponsor.key, sponsor.chamber))
        terms = tuple(term for _, held in match.candidates for term in held)
    if not terms:
        return bill.chamber is None or sponsor.chamber in (None, "legislature", bill.chamber)
    # Someone who changed chambers during the session sat in one of them when the bill was filed.
    then = [term for term in terms if person and introduced and term.covers(max(introduced, linker.years.opening))]
    return any(sits_in(term, bill.chamber) for term in then or terms)
