"""The routes for money and legislators' scores. Each docstring is shown in the API's reference."""

from typing import Annotated

from fastapi import Query

from hopper.queries import legislators, money, money_replies, organizations, scores
from hopper.queries.replies import Page
from hopper.web.api import parameters
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import NoQuery
from hopper.web.api.routes import NO_LEGISLATOR
from hopper.web.database import Db
from hopper.web.errors import found

router = tagged_router()


@router.get("/legislators/{slug}/money")
def get_money(db: Db, slug: str, _: NoQuery) -> money_replies.Money:
    """A legislator's gifts from committees, campaign spending, and federal spending in their district or state."""
    return money.money_of(db, found(legislators.person(db, slug), NO_LEGISLATOR), money.periods_held(db))


@router.get("/legislators/{slug}/scores")
def get_scores(db: Db, slug: str, _: NoQuery) -> list[money_replies.Score]:
    """Each of a legislator's scores with its counts and method version, or the reason that it is withheld."""
    return scores.scores_of(db, found(legislators.person(db, slug), NO_LEGISLATOR).slug)


@router.get("/contributions")
def list_contributions(db: Db, asked: Annotated[parameters.Contributions, Query()]) -> Page[money_replies.Contribution]:
    """Gifts from committees to members of Congress, the newest cycle first. Source: the FEC."""
    return organizations.list_contributions(db, **asked.model_dump())


@router.get("/organizations")
def list_organizations(db: Db, asked: Annotated[parameters.Organizations, Query()]) -> Page[money_replies.Organization]:
    """PACs, parties, campaigns and the FEC's other committees, by id."""
    return organizations.list_organizations(db, **asked.model_dump())


@router.get("/organizations/{committee_id}")
def get_organization(db: Db, committee_id: str, _: NoQuery) -> money_replies.WholeOrganization:
    """A committee, with the members that it gave to and its own spending."""
    problem = "committee_id: No committee has it. Look it up in /api/organizations."
    return found(organizations.organization(db, committee_id), problem)


@router.get("/district-spending")
def list_district_spending(
    db: Db, asked: Annotated[parameters.DistrictSpending, Query()]
) -> list[money_replies.FederalSpending]:
    """Federal obligations in each state and its districts, by fiscal year. Source: USAspending.gov."""
    return money.federal_spending(db, asked.state, asked.fiscal_year)


@router.get("/finance-ideology-gap")
def list_finance_gaps(db: Db, _: NoQuery) -> list[money_replies.FinanceGap]:
    """Members whose PACs lean right or left of their own place in the party. An association, not influence."""
    return scores.finance_gaps(db)
