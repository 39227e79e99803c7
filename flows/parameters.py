"""The flows' parameters, typed so that the Prefect UI can check them."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from hopper.core.jurisdictions import parse_jurisdictions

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
Captured = Annotated[datetime | None, Field(description="For the step wayback: bounds the time of the captures.")]
#: By the names in `Source.scopes`.
SCOPES: dict[str, Any] = {
    "states": States,
    "congress": Congress,
    "session_year": Year,
    "since": Since,
    "bills": Bills,
    "cycles": Cycles,
    "fiscal_years": FiscalYears,
    "captured_from": Captured,
    "captured_to": Captured,
}
