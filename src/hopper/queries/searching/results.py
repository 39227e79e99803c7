"""What a search finds."""

from dataclasses import replace

from pydantic import Field

from hopper.db.connection import Connection
from hopper.queries import paging
from hopper.queries.bills import listed, page_of_bills
from hopper.queries.filters import BillFilter
from hopper.queries.freshness import freshness
from hopper.queries.legislators import list_legislators
from hopper.queries.parameters import checked_states, checked_text
from hopper.queries.replies import Bill, Legislator, Page
from hopper.queries.searching.committees import NamedCommittee, committees_named
from hopper.queries.searching.excerpts import Matched, matches
from hopper.queries.searching.numbers import bill_names
from hopper.queries.searching.spelling import respelled, respelled_name

MOST_NAMED = 300


class FoundBill(Bill):
    matched: Matched | None = Field(description="How it matched the search.")


class FoundBills(Page[FoundBill]):
    corrected: str | None = Field(description="What was searched for instead, where no bill had the words as typed.")


class Found(FoundBills):
    legislators: list[Legislator]
    committees: list[NamedCommittee]


def search_bills(
    db: Connection, wanted: BillFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT, mend: bool = True
) -> FoundBills:
    """Only here is a typo mended: a list, an export or an alert has nowhere to say that it guessed."""
    ways, next_cursor = page_of_bills(db, wanted, cursor, limit)
    typed, corrected = checked_text("q", wanted.q), None
    if mend and not ways and not _is_a_number(typed):
        corrected = respelled(db, typed)
    if corrected:
        ways, next_cursor = page_of_bills(db, replace(wanted, q=corrected), cursor, limit)
    matched = matches(db, {id_: way for id_, way in ways.items() if way})
    return FoundBills(
        items=[FoundBill(**row, matched=matched.get(row["id"])) for row in listed(db, list(ways))],
        next_cursor=next_cursor,
        corrected=corrected if ways else None,
        freshness=freshness(db, checked_states(wanted.state)),
    )


def search(db: Connection, wanted: BillFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT) -> Found:
    """Bills and, on the first page, legislators and committees."""
    typed = checked_text("q", wanted.q)
    name = "" if cursor or _is_a_number(typed) else typed
    people = _legislators(db, name, wanted.state)
    committees = committees_named(db, name, checked_states(wanted.state))
    bills = search_bills(db, wanted, cursor, limit, mend=not (people or committees))
    if name and not (people or committees) and (bills.corrected or not bills.items):
        people = _legislators(db, respelled_name(db, name), wanted.state)
    return Found(**dict(bills), legislators=people, committees=committees)


def _is_a_number(typed: str) -> bool:
    return any(name.has_usual_prefix for name in bill_names(typed))


def _legislators(db: Connection, name: str | None, state: str | None) -> list[Legislator]:
    found = list_legislators(db, q=name, state=state, limit=MOST_NAMED).items if name else []
    return sorted(found, key=lambda member: not member.active)
