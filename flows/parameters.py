"""The flows' parameters, typed so that the Prefect UI can check them."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.sourcekit.steps import Scope

SourceName = Annotated[str, Field(description="A source of the registry, such as federal.")]


def states_of(typed: list[str] | None) -> tuple[str, ...]:
    return parse_jurisdictions(typed or ())


States = Annotated[
    list[str] | None, AfterValidator(lambda typed: list(states_of(typed))), Field(description="Postal codes.")
]
Year = Annotated[int | None, Field(ge=1789, le=2200, description="Only sessions that include this year.")]
Congress = Annotated[int | None, Field(ge=1, le=200)]
Cycles = Annotated[
    list[Annotated[int, Field(ge=1976, le=2200, multiple_of=2)]] | None,
    Field(description="FEC cycles, each named for its even year."),
]
FiscalYears = Annotated[list[Annotated[int, Field(ge=2008, le=2200)]] | None, Field(description="Of USAspending.")]
Since = Annotated[datetime | None, Field(description="Read changes from this time; the watermark stays.")]
Bills = Annotated[list[str] | None, Field(description="Only these bills, such as HR3076.")]


def scope_of(
    states: list[str] | None = None,
    session_year: int | None = None,
    congress: int | None = None,
    since: datetime | None = None,
    full: bool = False,
    bills: list[str] | None = None,
    cycles: list[int] | None = None,
    fiscal_years: list[int] | None = None,
) -> Scope:
    if since:
        since = since.astimezone(UTC) if since.tzinfo else since.replace(tzinfo=UTC)
    periods = (tuple(sorted(set(asked or ()))) for asked in (cycles, fiscal_years))
    return Scope(states_of(states), session_year, congress, since, full, tuple(bills or ()), *periods)
