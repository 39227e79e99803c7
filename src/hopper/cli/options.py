"""Options that several commands share."""

from datetime import date, datetime
from typing import Annotated

from typer import Option

from hopper.core.errors import UsageError
from hopper.core.jurisdictions import JURISDICTIONS, parse_jurisdictions, postal_code


def states_of(typed: list[str] | None) -> tuple[str, ...]:
    try:
        return parse_jurisdictions(typed or ())
    except ValueError as error:
        raise UsageError(f"--state: {error}") from None


def one_state(typed: str) -> str:
    if (code := postal_code(typed)) not in JURISDICTIONS:
        raise UsageError(f"{typed!r} is not a state. Use one postal code, such as TX, or `us` for Congress.")
    return code


def time_of(typed: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(typed) if typed else None
    except ValueError:
        raise UsageError(f"--since: {typed!r} is not a time. Use 2026-01-31 or 2026-01-31T12:00Z.") from None


def cycles_of(cycles: list[int] | None) -> list[int] | None:
    if odd := [cycle for cycle in cycles or () if cycle % 2]:
        raise UsageError(f"--cycle: a cycle is named for its even year. For {odd[0]}, use {odd[0] + 1}.")
    return cycles


def day_of(flag: str, typed: str | None) -> date | None:
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise UsageError(f"{flag}: {typed!r} is not a date. Write it as 2026-01-31.") from None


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
FirstDay = Annotated[str | None, Option("--since", metavar="DATE", help="The first day, such as 2026-01-31.")]
LastDay = Annotated[str | None, Option("--until", metavar="DATE", help="The last day, which counts too.")]
Statuses = Annotated[str | None, Option(help="Only bills with these statuses, such as ENACTED,VETOED.")]
Sponsor = Annotated[str | None, Option(help="Only bills of the legislator with this slug or name.")]
