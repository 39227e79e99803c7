"""The routes on shared text. Each docstring is shown in the API's reference."""

from typing import Annotated

from fastapi import Query

from hopper.analysis.reuse import reading, replies
from hopper.db.connection import value
from hopper.queries.replies import Page
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import Families, Id, NoQuery
from hopper.web.database import Db
from hopper.web.errors import found

router = tagged_router()


@router.get("/bills/{bill_id}/similar")
def list_similar(db: Db, bill_id: Id, _: NoQuery) -> list[replies.Match]:
    """The bills that this one shares text with, the most first; then those with only an alike summary."""
    held = value(db, "SELECT id FROM entities_bills WHERE id = %s AND NOT hidden", [bill_id])
    return reading.matches(db, found(held, f"bill_id: There is no bill {bill_id}."))


@router.get("/bills/{bill_id}/similar/{other_id}")
def get_pair(db: Db, bill_id: Id, other_id: Id, _: NoQuery) -> replies.Pair:
    """Two bills, and the passages that they share as each words them."""
    return found(reading.pair(db, bill_id, other_id), f"other_id: Bill {bill_id} has no match {other_id}.")[0]


@router.get("/families")
def list_families(db: Db, asked: Annotated[Families, Query()]) -> Page[replies.FamilySummary]:
    """Groups of bills that shared text links, those in the most legislatures first."""
    return reading.list_families(db, **asked.model_dump())


@router.get("/families/{bill_id}")
def get_family(db: Db, bill_id: Id, _: NoQuery) -> replies.Family:
    """A family's bills, earliest first. Its own id serves, and so does any member's."""
    return reading.whole_family(db, found(reading.family_of(db, bill_id), f"bill_id: Bill {bill_id} is in no family."))
