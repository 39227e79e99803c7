"""The read-only API."""

from fastapi import APIRouter

from hopper.web.api import coverage, docs, feeds, meetings, money, reuse, routes, votes

router = APIRouter(prefix="/api")
for module in (routes, votes, meetings, coverage, money, reuse, feeds, docs):
    router.include_router(module.router)
