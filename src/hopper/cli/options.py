"""Options that several commands share."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

from typer import Option

from hopper.core.errors import UsageError
from hopper.core.jurisdictions import parse_jurisdictions

if TYPE_CHECKING:
    from hopper.sourcekit.steps import Scope

AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]
States = Annotated[list[str] | None, Option("--state", help="A postal code, or `us`. May be repeated.")]
Topic = Annotated[str | None, Option(help="A subject or a word, such as housing.")]
Words = Annotated[str | None, Option("--query", help='Words to search for. Takes "a phrase", or, and -word.')]
SessionYear = Annotated[int | None, Option(min=1789, max=2200, help="Only sessions that include this year.")]
Congress = Annotated[int | None, Option(min=1, max=200, help="Only this Congress, such as 119.")]
Since = Annotated[str | None, Option(help="Read the changes since this date or time. Later runs are not affected.")]
Full = Annotated[bool, Option("--full", help="Read everything again, even what seems unchanged.")]
Bills = Annotated[list[str] | None, Option("--bill", help="Only this bill, such as HR3076. May be repeated.")]
Cycles = Annotated[
    list[int] | None, Option("--cycle", min=1976, max=2200, help="An FEC cycle, such as 2024. May be repeated.")
]
FiscalYears = Annotated[
    list[int] | None, Option("--fiscal-year", min=2008, max=2200, help="A year of USAspending. May be repeated.")
]
Force = Annotated[bool, Option("--force", help="Promote even if that removes a large share of the rows.")]


def states_of(typed: list[str] | None) -> tuple[str, ...]:
    try:
        return parse_jurisdictions(typed or ())
    except ValueError as error:
        raise UsageError(f"--state: {error}") from None


def scope_of(
    states: list[str] | None,
    session_year: int | None,
    congress: int | None,
    since: str | None,
    full: bool,
    bills: list[str] | None,
    cycles: list[int] | None = None,
    fiscal_years: list[int] | None = None,
) -> "Scope":
    from hopper.sourcekit.steps import Scope

    try:
        start = datetime.fromisoformat(since) if since else None
    except ValueError:
        raise UsageError(f"--since: {since!r} is not a time. Use 2026-01-31 or 2026-01-31T12:00Z.") from None
    if start:
        start = start.astimezone(UTC) if start.tzinfo else start.replace(tzinfo=UTC)
    if odd := [cycle for cycle in cycles or () if cycle % 2]:
        raise UsageError(f"--cycle: a cycle is named for its even year. For {odd[0]}, use {odd[0] + 1}.")
    periods = (tuple(sorted(set(asked or ()))) for asked in (cycles, fiscal_years))
    return Scope(states_of(states), session_year, congress, start, full, tuple(bills or ()), *periods)
