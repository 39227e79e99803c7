"""How to ask the Congress.gov API, and how to page it."""

from collections.abc import Iterator
from typing import Any

from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Request, Response

#: The most that the API gives; it cuts a larger limit without saying so.
PAGE_SIZE = 250


def request(path: str, allow: tuple[int, ...] = (), **params: str | int) -> Request:
    return Request("congress", path, {"format": "json", **params}, allow=allow)


def page_request(path: str, offset: int, limit: int = PAGE_SIZE, **filters: str) -> Request:
    return request(path, (), limit=limit, offset=offset, **filters)


def count_of(page: Json) -> int:
    """From a page's `pagination` or a bill's stub. The plain count of cosponsors leaves out the withdrawn."""
    return int(page.get("countIncludingWithdrawnCosponsors") or page.get("count") or 0)


def has_more(page: Json, offset: int, limit: int = PAGE_SIZE) -> bool:
    """A short page is not the last. `next` is only a sign of more: as an address, it is malformed."""
    pagination = page.get("pagination") or {}
    end, total = offset + limit, count_of(pagination)
    return end < total or (bool(pagination.get("next")) and offset < total)


def pages(context: Context, path: str, limit: int = PAGE_SIZE, /, **filters: str) -> Iterator[tuple[Response, Any]]:
    offset = 0
    while True:
        response = context.fetch(page_request(path, offset, limit, **filters))
        page = response.json()
        yield response, page
        if not has_more(page, offset, limit):
            return
        offset += limit
