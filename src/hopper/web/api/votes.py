"""The routes for roll calls. Each docstring is shown in the API's reference."""

from typing import Annotated

from fastapi import Query
from pydantic import Field

from hopper.queries import votes
from hopper.queries.parameters import checked_text, current_slug
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.vote_replies import Attendance, MemberVotes, RollCalls, WholeRollCall
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import Day, Id, NoQuery, Paged, Parameters, State
from hopper.web.api.routes import NO_LEGISLATOR
from hopper.web.database import Db
from hopper.web.errors import found

router = tagged_router()
_Chamber = Annotated[str | None, Field(description="upper, lower or legislature, or a name such as Senate.")]


class MemberFilters(Paged):
    state: State = None
    session: str | None = Field(None, description="A session's name or title, or a year for that year's votes.")
    chamber: _Chamber = None
    bill: str | None = Field(None, description="A bill's id, or its number, such as `HR 5376`.")
    number: int | None = Field(None, ge=0, le=999_999, description="The chamber's own number for the roll call.")
    since: Day = Field(None, description="On or after this day.")
    until: Day = Field(None, description="On or before this day.")
    party_line: bool | None = Field(None, description="Either value leaves out those where it cannot be told.")
    max_margin: int | None = Field(None, ge=0, le=10_000, description="The yeas and nays differ by no more than this.")
    passed: bool | None = Field(None, description="Either value leaves out those whose source gives no result.")
    floor: bool | None = Field(None, description="False gives committees' votes.")
    option: str | None = Field(None, description="The member's vote, with commas: yes, no, present, missed.")
    against_party: bool | None = Field(None, description="The member voted against most of their party, or with it.")
    sort: str | None = Field(None, description="latest, or closest for the smallest `margin` first.")


class Filters(MemberFilters):
    member: str | None = Field(None, description="A legislator's slug, id or name: the roll calls that name them.")


class _OneSession(Parameters):
    state: str = Field(description="A postal code; `us` is Congress.")
    session: str = Field(
        description="A session's name or title. A year stands for each whole session that includes it."
    )
    chamber: _Chamber = None


@router.get("/votes")
def list_votes(db: Db, asked: Annotated[Filters, Query()]) -> RollCalls:
    """The roll calls of Congress and the states, each with its tally by party. The latest come first."""
    return votes.list_votes(db, asked.filter(VoteFilter), asked.cursor, asked.limit)


@router.get("/votes/{vote_id}")
def get_vote(db: Db, vote_id: Id, _: NoQuery) -> WholeRollCall:
    """A roll call, with how each member voted and who went against their party."""
    return found(votes.whole_roll_call(db, vote_id), f"vote_id: There is no roll call {vote_id}.")


@router.get("/legislators/{slug}/votes")
def list_member_votes(db: Db, slug: str, asked: Annotated[MemberFilters, Query()]) -> MemberVotes:
    """Every vote of a legislator, with their missed votes and party unity in each session."""
    current = found(current_slug(db, checked_text("slug", slug)), NO_LEGISLATOR)
    return votes.member_votes(db, current, asked.filter(VoteFilter), asked.cursor, asked.limit)


@router.get("/attendance")
def list_attendance(db: Db, asked: Annotated[_OneSession, Query()]) -> list[Attendance]:
    """Missed votes and party unity for every member in a session, with how many roll calls were counted."""
    return votes.attendance(db, **asked.model_dump())
