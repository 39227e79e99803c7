"""The operator's console, at /console/."""

from fastapi import APIRouter, Depends

from hopper.web.console import comparison, letters, matches, overview, repairs, staging, watchlists, wordings
from hopper.web.console.guard import guard
from hopper.web.console.replies import back_to_the_form

router = APIRouter(include_in_schema=False, dependencies=[Depends(guard), Depends(back_to_the_form)])
for part in (overview, watchlists, staging, letters, repairs, matches, comparison, wordings):
    router.include_router(part.router, prefix="/console")
