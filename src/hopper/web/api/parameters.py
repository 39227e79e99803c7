"""The query parameters. An unknown one is refused: a misspelt filter would otherwise pass for an answer."""

from collections import Counter
from dataclasses import fields
from datetime import date
from typing import Annotated, Any, TypeVar, cast

from fastapi import Path, Query, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from starlette.convertors import StringConvertor, register_url_convertor

from hopper.queries.filters import STATUSES, VETOES
from hopper.queries.moved import DEFAULT_DAYS, MILESTONES
from hopper.queries.organizations import KINDS
from hopper.queries.paging import DEFAULT_LIMIT, LARGEST_LIMIT
from hopper.queries.parameters import LARGEST_ID, BadParameter


class _Letters(StringConvertor):
    regex = "[A-Za-z][A-Za-z ]+"


# So that `/bills/{state:letters}/...` leaves alone the routes that go on from a bill's id.
register_url_convertor("letters", _Letters())


def _day(typed: Any) -> date | None:
    """Left to itself, pydantic would read a number as a Unix time."""
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise ValueError("It is not a date. Write it as 2026-01-31.") from None


_Filter = TypeVar("_Filter")
Day = Annotated[date | None, BeforeValidator(_day)]
Id = Annotated[int, Path(ge=1, le=LARGEST_ID)]
State = Annotated[str | None, Field(description="Postal codes with commas; `us` is Congress.")]
Topic = Annotated[str | None, Field(description="A subject or a word, such as `housing`.")]
_WORDS = 'Words, a title, or the number of a bill or a law. Takes "a phrase", `or`, and `-word`.'
Words = Annotated[str | None, Field(description=_WORDS)]


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def filter(self, kind: type[_Filter]) -> _Filter:
        """That dataclass, from the parameters that it has fields for."""
        return kind(**self.model_dump(include={field.name for field in fields(cast(Any, kind))}))


NoQuery = Annotated[Parameters, Query()]


async def each_once(request: Request) -> None:
    """Of `state=NY&state=TX` only the last would count, and half an answer would pass for the whole."""
    for name, times in Counter(name for name, _ in request.query_params.multi_items()).items():
        if times > 1:
            raise BadParameter(name, "It is given more than once. Give it once, with commas if it takes a list.")


class Paged(Parameters):
    cursor: str | None = Field(None, description="The `next_cursor` of the last reply.")
    limit: int = Field(DEFAULT_LIMIT, ge=1, le=LARGEST_LIMIT, description="The most items in one reply.")


class _BillFilters(Paged):
    session: str | None = Field(None, description="A session's name or title, as in `/api/legislatures`, or a year.")
    status: str | None = Field(None, description=f"With commas: {', '.join(STATUSES)}.")
    sponsor: str | None = Field(None, description="A legislator's slug, id or name. Cosponsors count.")
    topic: Topic = None
    pending_in: str | None = Field(None, description="The id or name of the committee that had it at its last action.")
    reported_by: str | None = Field(None, description="The id or name of a committee that reported it.")
    since: Day = Field(None, description="The last action is on or after this day.")
    until: Day = Field(None, description="The last action is on or before this day.")
    veto: str | None = Field(None, description=f"With commas: {', '.join(VETOES)}.")
    veto_overridden: bool | None = Field(None, description="Vetoed bills whose veto was overridden, or stands.")
    law_number: str | None = Field(None, description="A law's number, such as `117-108` or `Chapter 99`.")
    enacted_since: Day = Field(None, description="It became law on or after this day.")
    enacted_until: Day = Field(None, description="It became law on or before this day.")
    effective_since: Day = Field(None, description="It takes effect on or after this day.")
    effective_until: Day = Field(None, description="It takes effect on or before this day.")


class Bills(_BillFilters):
    state: State = None
    q: Words = None


class StateBills(_BillFilters):
    state_abbr: str = Field(description="A postal code, such as TX.")
    q: Words = None


class Search(_BillFilters):
    q: str = Field(pattern=r"\S", description=_WORDS)
    state: State = None


class Legislators(Paged):
    q: str | None = Field(None, description="Part of any name or nickname. A title and accents are ignored.")
    state: State = None
    chamber: str | None = Field(None, description="upper, lower or legislature.")
    party: str | None = Field(None, description="A party's name, or its start.")
    district: str | None = Field(None, description="Its number or its name. A seat at large in Congress is 0.")
    represents: str | None = Field(None, description="Postal codes with commas: whose members of Congress they are.")
    active: bool | None = Field(None, description="Sitting now, or not.")


class Contributions(Paged):
    legislator: str | None = Field(None, description="A legislator's slug or id.")
    organization: str | None = Field(None, description="The giver's FEC id, such as C00000422.")
    cycle: int | None = Field(None, ge=1976, le=9999, description="An election cycle, by its even year.")


class Organizations(Paged):
    q: str | None = Field(None, description="Part of its name, or of its sponsor's.")
    kind: str | None = Field(None, description=f"With commas: {', '.join(KINDS)}.")


class DistrictSpending(Parameters):
    state: str | None = Field(None, description="Postal codes with commas, those of the territories too.")
    fiscal_year: int | None = Field(None, ge=2008, le=9999, description="It ends on 30 September of this year.")


class Moved(Parameters):
    topic: Topic = None
    state: State = None
    since: Day = Field(None, description=f"The first day; else {DEFAULT_DAYS} days before the last.")
    until: Day = Field(None, description="The last day; else today.")
    milestone: str | None = Field(None, description=f"Action types with commas; else {', '.join(MILESTONES)}.")


class MovedPage(Moved, Paged):
    pass


class Families(Paged):
    state: State = None
    min_states: int = Field(2, ge=1, le=100, description="The fewest legislatures. With 1, companions are listed too.")


class Feed(Parameters):
    state: State = None
    bill: int | None = Field(None, ge=1, le=LARGEST_ID, description="A bill's id.")
    q: Words = None
    topic: Topic = None


class Changes(Feed, Paged):
    pass


class Comparison(Parameters):
    against: int | None = Field(
        None, ge=1, le=LARGEST_ID, description="The position of the version to compare with; else the one before."
    )
