"""Who gives way, where more people claim a seat than it holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hopper.kinds.people.identity import Person
from hopper.kinds.people.tenure import Claim
from hopper.records.seats import districts_of, seats_in

#: Jurisdiction, chamber, state and district.
Seat = tuple[str, str, str, str | None]
#: People who fill this much of a chamber are as good as its roster.
_NEARLY_ALL = 0.9


def succeeded_in(claims: Iterable[tuple[Person, Seat, Claim]]) -> dict[Person, list[str]]:
    """The jurisdictions where stronger claims fill someone's seat or, for one who only served, their chamber."""
    by_strength: dict[Claim, list[tuple[Person, Seat]]] = defaultdict(list)
    for person, seat, claim in claims:
        by_strength[claim].append((person, seat))
    sizes = _sizes({seat for claimants in by_strength.values() for _, seat in claimants})
    taken, seated = Counter[Seat](), Counter[tuple[str, str]]()
    succeeded = defaultdict(list)
    for claim in sorted(by_strength, reverse=True):
        kept = []
        for person, seat in by_strength[claim]:
            enough = 1 if claim.has_every_session else _NEARLY_ALL * sizes[seat[:2]]
            is_replaced = not claim.is_stated and seated[seat[:2]] >= enough
            if is_replaced or taken[seat] >= (seats_in(*seat) or 1):
                succeeded[person].append(seat[0])
            else:
                kept.append(seat)
        taken.update(kept)
        seated.update(seat[:2] for seat in kept)
    return succeeded


def _sizes(claimed: set[Seat]) -> dict[tuple[str, str], int]:
    """Congress's districts are not listed, so there the seats that anyone claims stand in for them."""
    sizes = Counter[tuple[str, str]]()
    for seat in claimed:
        sizes[seat[:2]] += seats_in(*seat) or 0
    return {chamber: max(size, sum(districts_of(*chamber).values())) for chamber, size in sizes.items()}
