"""The latest changes, as an Atom feed."""

from typing import Annotated

from fastapi import Query, Request

from hopper.queries import changes
from hopper.queries.filters import BillFilter
from hopper.web.api import parameters
from hopper.web.api.etags import tagged_router
from hopper.web.atom import Atom, AtomEntry, atom_feed
from hopper.web.database import Db

router = tagged_router()


@router.get("/changes.atom", response_class=Atom)
def feed(db: Db, request: Request, asked: Annotated[parameters.Feed, Query()]) -> Atom:
    """The latest 100 changes to a state, a bill or a search, for a feed reader."""
    latest = changes.latest_changes(db, asked.filter(BillFilter), asked.bill)
    about = [asked.state and asked.state.upper(), asked.topic, asked.q]
    if asked.bill:
        about.append(changes.label(changes.followed_bill(db, asked.bill)))
    site, address = str(request.base_url).rstrip("/"), str(request.url)
    entries = [
        AtomEntry(
            f"urn:hopper:bill:{change.bill.id}:change:{change.id}",
            f"{changes.label(change.bill)}: {changes.describe(change)}",
            change.occurred_at,
            site + change.bill.path,
            change.title or "",
        )
        for change in latest
    ]
    return atom_feed(address, f"Hopper: {', '.join(filter(None, about)) or 'all bills'}", entries, address)
