"""One bill from many records. All records are constructed."""

from datetime import UTC, date, datetime

from hypothesis import given
from hypothesis import strategies as st

from hopper.kinds.bills.merge import merge_bill
from hopper.kinds.staged import Staged
from hopper.records import Action, Bill, Sponsor, Status

RANKS = {"nyleg": 10, "openstates": 20}


def staged(source, record, day=1, format_="a", key=""):
    as_of = datetime(2026, 1, day, tzinfo=UTC)
    return Staged(0, source, format_, key, "S 1", b"", as_of, as_of, True, False, RANKS[source], record)


def acted(*days):
    return tuple(Action(date(2026, 1, day), f"Action of day {day}") for day in days)


RECORDS = [
    staged("nyleg", Bill(title="Native", source_key="S1-2025", actions=acted(1, 2), stated_status=Status.REFERRED)),
    staged("openstates", Bill(title="Second", source_key="ocd-bill/1", summary="Older.", subjects=("Tax",)), 2),
    staged("openstates", Bill(title="Second", summary="Newer.", actions=acted(1, 2, 9)), 3, "b"),
]


@given(st.permutations(RECORDS))
def test_each_part_comes_from_the_best_record_with_something_to_say(records):
    merged = merge_bill(records)
    bill = merged.bill
    assert (bill.title, bill.source_key, bill.summary, bill.subjects) == ("Native", "S1-2025", "Newer.", ("Tax",))
    assert merged.parts["summary"].origin == "openstates/b"
    # The stalled source hides no news, and its status goes with its actions.
    assert (bill.actions, bill.stated_status) == (acted(1, 2, 9), None)


def test_a_stated_order_of_sponsors_outranks_a_presumed_one():
    oak, elm, ash = (Sponsor(name, "primary") for name in ("Oak", "Elm", "Ash"))
    from_api = staged("openstates", Bill(title="t", sponsors=(ash, elm, oak), order_is_presumed=True), 9, "api")
    scraped = staged("openstates", Bill(title="t", sponsors=(oak, elm)))
    assert merge_bill([from_api, scraped]).bill.sponsors == (oak, elm, ash)


def test_rank_breaks_a_tie_between_actions():
    tied = [
        staged("openstates", Bill(title="t", actions=acted(1, 2)), 9),
        staged("nyleg", Bill(title="t", actions=acted(2))),
    ]
    assert merge_bill(tied).parts["actions"].source == "nyleg"


def test_a_newer_list_entry_does_not_erase_cosponsors():
    lead, second = Sponsor("Lead", "primary"), Sponsor("Second", "cosponsor")
    entry = staged("nyleg", Bill(title="t", sponsors=(lead,), sponsors_are_partial=True), 9, "list")
    assert merge_bill([entry, staged("nyleg", Bill(title="t", sponsors=(lead, second)))]).bill.sponsors == (
        lead,
        second,
    )


def test_a_thin_format_keeps_a_richer_ones_roles_and_ids():
    rich = staged("openstates", Bill(title="t", sponsors=(Sponsor("Lead", "primary", "openstates:1"),)))
    thin = staged("openstates", Bill(title="t", sponsors=(Sponsor("LEAD", None), Sponsor("New", None))), 9, "b")
    assert merge_bill([thin, rich]).bill.sponsors == (Sponsor("LEAD", "primary", "openstates:1"), Sponsor("New", None))
