"""The dates that a sum of campaign money covers."""

from collections.abc import Sequence
from datetime import date, timedelta

from pydantic import BaseModel, Field

_NO_GAP = timedelta(days=31)


class Period(BaseModel):
    """The part of an election cycle that a figure covers. The dates are null where no row has one."""

    cycle: int = Field(description="The election cycle, by its even year.")
    first_date: date | None = Field(default=None, description="The first day covered. Null where no row is dated.")
    last_date: date | None = Field(default=None, description="The last day covered.")

    @property
    def dates(self) -> str:
        return name_dates([self])


def name_dates(periods: Sequence[Period]) -> str:
    """`Jan 1 to Mar 8, 2019`. A cycle's name alone would pass a few weeks off as two years."""
    spans: list[list[date]] = []
    for period in periods:
        if period.first_date and period.last_date:
            if spans and period.first_date - spans[-1][1] <= _NO_GAP:
                spans[-1][1] = period.last_date
            else:
                spans.append([period.first_date, period.last_date])
    undated = [f"unknown dates in the {period.cycle} cycle" for period in periods if not period.first_date]
    return " and ".join([*(_span(*span) for span in spans), *undated])


def _span(first: date, last: date) -> str:
    start = f"{first:%b} {first.day}" + (f", {first.year}" if first.year != last.year else "")
    return f"{start} to " * (first != last) + f"{last:%b} {last.day}, {last.year}"
