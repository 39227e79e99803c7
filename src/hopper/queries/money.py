"""A legislator's campaign money, and federal spending by place. What is not held is said so, and is never zero."""

from collections.abc import Collection, Sequence
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL, postal_code
from hopper.db.connection import Connection, column, rows, value
from hopper.queries.money_periods import Period, name_dates
from hopper.queries.money_replies import CampaignMoney, Coverage, FederalSpending, Funding, Money, Spending
from hopper.queries.parameters import BadParameter, checked_text
from hopper.queries.replies import Legislator, Person

_SQL = sql.statements("money_reading")
_SPENDERS = "SELECT DISTINCT legislator_id FROM committee_spending WHERE legislator_id = ANY(%s)"
NOT_COVERED = CampaignMoney(
    coverage="not_covered", note="State campaign money is not covered.", cycles=[], top_pacs=None
)
NOT_LINKED = CampaignMoney(
    coverage="not_linked", note="This sponsor is not linked to a legislator.", cycles=[], top_pacs=None
)


def periods_held(db: Connection) -> list[Period]:
    return [Period(**period) for period in value(db, _SQL["periods_held"]) or ()]


def dollars(amount: float, short: bool = False) -> str:
    """To the dollar, or with `short` in millions or billions."""
    sign, size = "−" * (amount <= -0.5), abs(amount)
    for unit, name in ((1e9, "bn"), (1e6, "m")) if short else ():
        if size >= unit * 0.999995:
            return f"{sign}${size / unit:,.2f}{name}"
    return f"{sign}${size:,.0f}"


def campaigns(db: Connection, slugs: Collection[str], periods: list[Period]) -> dict[str, CampaignMoney]:
    """By slug, for those who have sat in Congress. `periods` are those held for anyone."""
    covers = name_dates(periods)
    held = {"cycles": [period.cycle for period in periods], "periods": periods, "covers": covers or None}
    found = {}
    for row in rows(db, _SQL["campaigns"], [list(slugs)]):
        coverage, note = _coverage(row, covers)
        found[row["people_slug"]] = CampaignMoney.model_validate(row | held | {"coverage": coverage, "note": note})
    return found


def _coverage(row: dict[str, Any], covers: str) -> tuple[Coverage, str | None]:
    if not covers:
        return "not_loaded", "Campaign money has not been loaded."
    if row["cycles"]:
        return "held", None if row["top_pacs"] else f"No net gift from a PAC is held for {covers}."
    if not row["has_fec_id"]:
        return "not_linked", "No FEC id is known for this member."
    return "none_held", f"No gift from a committee is held for {covers}."


def briefly(campaign: CampaignMoney, most: int) -> Funding:
    own = {name: getattr(campaign, name) for name in Funding.model_fields}
    return Funding.model_validate(own | {"top_pacs": campaign.top_pacs and campaign.top_pacs[:most]})


def money_of(db: Connection, person: Person, periods: list[Period]) -> Money:
    return money_of_each(db, [person], periods)[0]


def money_of_each(db: Connection, people: Sequence[Person], periods: list[Period]) -> list[Money]:
    seats = {seat.slug: seat for person in people for seat in person.legislators if seat.jurisdiction == FEDERAL}
    raised = campaigns(db, seats, periods) if seats else {}
    spenders = set(column(db, _SPENDERS, [[seat.id for seat in seats.values()]]) if seats else ())
    return [
        _in_congress(db, seat, raised.get(person.slug, NOT_LINKED), seat.id in spenders)
        if (seat := seats.get(person.slug))
        else Money(slug=person.slug, campaign=NOT_COVERED, campaign_spending=[], federal_spending=[])
        for person in people
    ]


def _in_congress(db: Connection, seat: Legislator, campaign: CampaignMoney, has_spent: bool) -> Money:
    years = _federal_spending(db, [seat.state.lower()], None) if seat.active else []
    of_number = (found for year in years for found in year.districts if found.district == seat.district)
    district_note = next(filter(None, (found.unlinked_reason for found in of_number)), None)
    for year in years:
        year.districts = [district for district in year.districts if district.legislator_slug == seat.slug]
    spent = rows(db, _SQL["spending"].format(owner="legislator_id"), [seat.id]) if has_spent else []
    return Money(
        slug=seat.slug,
        campaign=campaign,
        campaign_spending=[Spending(**row) for row in spent],
        federal_spending=[year for year in years if year.districts or year.state_total],
        district_note=district_note,
    )


def federal_spending(db: Connection, state: str | None, fiscal_year: int | None) -> list[FederalSpending]:
    held = column(db, "SELECT DISTINCT fiscal_year FROM usaspending_district_summary ORDER BY 1")
    found = _federal_spending(db, checked_places(state) or None, fiscal_year)
    if fiscal_year and fiscal_year not in held and not found:
        raise BadParameter("fiscal_year", f"It is not loaded. Those held are: {', '.join(map(str, held)) or 'none'}.")
    return found


def checked_places(text: str | None) -> list[str]:
    """States and territories. All of them are Congress's, so `us` is no restriction."""
    typed = [word.strip() for word in checked_text("state", text).split(",") if word.strip()]
    if unknown := [word for word in typed if not postal_code(word)]:
        raise BadParameter("state", f"{unknown[0]!r} is not a state. Use postal codes, such as NY,TX.")
    codes = [code for word in typed if (code := postal_code(word))]
    return [] if FEDERAL in codes else codes


def _federal_spending(db: Connection, states: list[str] | None, year: int | None) -> list[FederalSpending]:
    asked = {"states": states, "year": year, "today": clock.today()}
    return [FederalSpending(**row) for row in rows(db, _SQL["federal_spending"], asked)]
