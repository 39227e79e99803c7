"""The JSON and CSV routes. Each docstring is shown in the API's reference."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Query, Request

from hopper.queries import bills, changes, legislators, moved, replies
from hopper.queries.addresses import bills_at, only_one
from hopper.queries.filters import BillFilter
from hopper.queries.freshness import data_version
from hopper.queries.legislatures import legislatures
from hopper.queries.parameters import BadParameter, checked_states
from hopper.queries.replies import Page
from hopper.queries.searching.results import FoundBills, search_bills
from hopper.queries.versions import bill_text
from hopper.web.api import parameters
from hopper.web.api.downloads import CsvDownload
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import Id, NoQuery
from hopper.web.database import Db
from hopper.web.errors import found

router = tagged_router()
NO_LEGISLATOR = "slug: No legislator has it. Look it up in /api/legislators."


@router.get("/bills")
def list_bills(db: Db, asked: Annotated[parameters.Bills, Query()]) -> Page[replies.Bill]:
    """The bills of Congress and the states, latest action first."""
    return bills.list_bills(db, asked.filter(BillFilter), asked.cursor, asked.limit)


@router.get("/state-bills")
def list_state_bills(db: Db, asked: Annotated[parameters.StateBills, Query()]) -> Page[replies.Bill]:
    """The bills of one state, latest action first."""
    if not checked_states(asked.state_abbr, "state_abbr"):
        raise BadParameter("state_abbr", "It is empty. Give a postal code, such as TX.")
    return bills.list_bills(db, replace(asked.filter(BillFilter), state=asked.state_abbr), asked.cursor, asked.limit)


@router.get("/search")
def search(db: Db, asked: Annotated[parameters.Search, Query()]) -> FoundBills:
    """Bills by number, title or words, the best match first, each with the words that matched. A typo is mended."""
    return search_bills(db, asked.filter(BillFilter), asked.cursor, asked.limit)


@router.get("/bills/{bill_id}")
def get_bill(db: Db, bill_id: Id, _: NoQuery) -> replies.WholeBill:
    """A bill with its actions, sponsors, votes and versions."""
    return found(bills.whole_bill(db, bill_id), f"bill_id: There is no bill {bill_id}.")


@router.get("/bills/{state:letters}/{session}/{number}")
def get_bill_by_name(db: Db, state: str, session: str, number: str, _: NoQuery) -> replies.WholeBill:
    """The same, at an address that survives a rebuild. A year serves for the session, if only one bill fits it."""
    problem = "number: No such bill is held there. Write the address as /api/bills/us/117/hr3076."
    bill_id = found(only_one("session", bills_at(db, state, session, number)), problem)
    return found(bills.whole_bill(db, bill_id), problem)


@router.get("/bills/{bill_id}/texts/{position}")
def get_text(db: Db, bill_id: Id, position: Id, asked: Annotated[parameters.Comparison, Query()]) -> replies.Text:
    """The text of one version, and its diff from the version before, or from any other."""
    return found(bill_text(db, bill_id, position, asked.against), f"position: Bill {bill_id} has no text {position}.")


@router.get("/legislators")
def list_legislators(db: Db, asked: Annotated[parameters.Legislators, Query()]) -> Page[replies.Legislator]:
    """Sitting and former legislators, by family name."""
    return legislators.list_legislators(db, **asked.model_dump())


@router.get("/legislators/{slug}")
def get_person(db: Db, slug: str, _: NoQuery) -> replies.Person:
    """A person with their seats, terms and committees. A legislator's id serves too, and so does a merged slug."""
    return found(legislators.person(db, slug), NO_LEGISLATOR)


@router.get("/legislatures")
def list_legislatures(db: Db, _: NoQuery) -> list[replies.Legislature]:
    """What is held for each legislature: its sessions, its counts, and how fresh it is."""
    return legislatures(db)


@router.get("/moved")
def list_moved(db: Db, asked: Annotated[parameters.MovedPage, Query()]) -> replies.MovedPage:
    """The bills that reached a milestone in these dates, by the action's own date, with their sponsors and top PACs."""
    return moved.moved(db, asked.filter(moved.MovedFilter), asked.cursor, asked.limit)


@router.get("/moved.csv", response_class=CsvDownload)
def download_moved(db: Db, request: Request, asked: Annotated[parameters.Moved, Query()]) -> CsvDownload:
    """All of the same, for a spreadsheet."""
    version, moves = data_version(db), moved.Moves(db, asked.filter(moved.MovedFilter))
    batches = [partial(moves.rows, ids=ids) for ids in moves.batches(db)]
    return CsvDownload(request, "moved-{}-to-{}.csv".format(*moves.days), version, moved.CSV_COLUMNS, batches)


@router.get("/changes")
def list_changes(db: Db, asked: Annotated[parameters.Changes, Query()]) -> Page[replies.Change]:
    """Every change to a bill, in commit order. Keep `next_cursor` and ask again; `cursor=now` starts at the present."""
    return changes.changes(db, asked.filter(BillFilter), asked.bill, asked.cursor, asked.limit)
