"""The route for coverage. Its docstring is shown in the API's reference."""

from typing import Annotated

from fastapi import Query

from hopper.queries.coverage import coverage
from hopper.queries.coverage_replies import Coverage
from hopper.queries.parameters import checked_states
from hopper.web.api.etags import tagged_router
from hopper.web.api.parameters import Parameters, State
from hopper.web.database import AppSettings, Db

router = tagged_router()


class _Asked(Parameters):
    state: State = None


@router.get("/coverage")
def list_coverage(db: Db, settings: AppSettings, asked: Annotated[_Asked, Query()]) -> list[Coverage]:
    """What is held of each legislature's current sessions, what is missing, and the remedy for each gap."""
    return coverage(db, settings, checked_states(asked.state))
