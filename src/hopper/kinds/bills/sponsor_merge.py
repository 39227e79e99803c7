"""One list of sponsors from all a bill's records."""

from msgspec.structs import replace

from hopper.kinds.staged import Staged
from hopper.records import Bill, Sponsor


def from_the_fullest(_name: str, records: list[Staged[Bill]]) -> tuple[Staged[Bill], tuple[Sponsor, ...]]:
    fullest = min(records, key=lambda staged: staged.record.sponsors_are_partial)
    if len(records) == 1:
        return fullest, fullest.record.sponsors
    return fullest, _enriched(_in_stated_order(fullest.record, records), records)


def _in_stated_order(bill: Bill, ranked: list[Staged[Bill]]) -> Bill:
    """Where the vendor promises no order, a record that does gives it, if it starts with one of the same names."""
    if not bill.order_is_presumed:
        return bill
    own = {sponsor.name.casefold() for sponsor in bill.sponsors}
    for other in (staged.record for staged in ranked):
        names = [sponsor.name.casefold() for sponsor in other.sponsors]
        if not (other.order_is_presumed or other.sponsors_are_partial) and names[0] in own:
            places = {name: place for place, name in enumerate(dict.fromkeys(names))}
            ordered = sorted(bill.sponsors, key=lambda sponsor: places.get(sponsor.name.casefold(), len(names)))
            return replace(bill, sponsors=tuple(ordered))
    return bill


def _enriched(bill: Bill, ranked: list[Staged[Bill]]) -> tuple[Sponsor, ...]:
    """Fills in the ids, roles and parties that other records give for the same sponsors."""
    sponsors = bill.sponsors
    lacks_parties = not sponsors[0].party and any(staged.record.sponsors[0].party for staged in ranked)
    is_whole = not (bill.roles_are_presumed or lacks_parties) and all(s.key and s.role for s in sponsors)
    if is_whole:
        return sponsors
    if bill.roles_are_presumed:
        sponsors = tuple(replace(sponsor, role=None) for sponsor in sponsors)
    stated_first = sorted(ranked, key=lambda staged: staged.record.roles_are_presumed)
    others = [sponsor for staged in stated_first for sponsor in staged.record.sponsors]
    return tuple(_with_details(sponsor, others) for sponsor in sponsors)


def _with_details(sponsor: Sponsor, others: list[Sponsor]) -> Sponsor:
    name = sponsor.name.casefold()
    same = [
        other
        for other in others
        if (other.key == sponsor.key if other.key and sponsor.key else other.name.casefold() == name)
    ]
    keys = {other.key for other in same if other.key}
    return replace(
        sponsor,
        # Two sponsors of one name cannot be told apart by it.
        key=sponsor.key or (keys.pop() if len(keys) == 1 else None),
        role=sponsor.role or next((other.role for other in same if other.role), None),
        chamber=sponsor.chamber or next((other.chamber for other in same if other.chamber), None),
        party=sponsor.party or next((other.party for other in same if other.party), None),
        is_person=sponsor.is_person and all(other.is_person for other in same),
    )
