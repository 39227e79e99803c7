"""Fetches a session's members, and those whom a bill names first, as after a special election."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import msgspec

from hopper.core.errors import FetchError
from hopper.files.documents import Document
from hopper.sourcekit.formats import Count
from hopper.sourcekit.paging import PASSES
from hopper.sourcekit.steps import Context, Event, Missed, Reply, Response
from hopper.sources.nyleg import client
from hopper.sources.nyleg.conventions import NY
from hopper.sources.nyleg.members import embedded_in

#: Members have no cursor, and a fault among them is no reason to hold the bills'.
_MEMBERS = "members"


def list_members(context: Context, session: int, attempt: int = 0) -> Iterator[Event]:
    listing = client.listing(context, replace(client.member_list(session), attempt=attempt))
    try:
        for response, _ in listing.pages():
            yield Reply(response.document(session=str(session)), scope=_MEMBERS)
    except FetchError as error:
        yield Missed(f"the members of {session}", error, scope=_MEMBERS)
    else:
        if listing.total:
            yield Count("member", NY, str(session), listing.total)


class NewMembers:
    """Lists a session's members again, once a run. Whoever is still missing is staged as the bill gives them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._known: dict[int, set[str]] = {}
        self._listed: set[int] = set()

    def read(self, session: int, response: Response, bills: Any) -> Iterator[Event]:
        named = {str(member["memberId"]): member for member in embedded_in(bills)}
        if session not in self._listed and self._unknown(session, named):
            self._listed.add(session)
            # A later attempt than any of the members step, whose replies this run may have cached.
            yield from list_members(self._context, session, attempt=PASSES)
            del self._known[session]
        if unknown := self._unknown(session, named):
            self._known[session] |= unknown
            body = msgspec.json.encode([named[member_id] for member_id in sorted(unknown)])
            document = Document.of(f"{response.url}#members", body, response.fetched_at, session=str(session))
            yield Reply(document, scope=_MEMBERS)

    def _unknown(self, session: int, named: dict[str, Any]) -> set[str]:
        if session not in self._known:
            self._known[session] = self._context.stored.staged_keys("member", NY, str(session))
        return named.keys() - self._known[session]
