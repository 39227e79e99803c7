"""Pages through a list of bills: by page number, offset, cursor or a link to the next."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urldefrag, urlencode

from msgspec.structs import replace as edited

from hopper.core.errors import BadInput, FetchError
from hopper.core.redaction import one_line
from hopper.files.documents import Document
from hopper.sourcekit.site_definition import Definition, Listing, fill, placeholders
from hopper.sourcekit.site_layouts import Selector, compiled
from hopper.sourcekit.steps import Request, Response
from hopper.sources.defined.block_pages import block_page_in, blocked
from hopper.sources.defined.extraction import nodes, texts
from hopper.sources.defined.pages import Page, read_page, text_of

#: Some sites hand out a fresh cursor for ever.
_MOST_IDLE_PAGES = 3


def list_pages(
    definition: Definition,
    listing: Listing,
    session: dict[str, Any],
    template: Request,
    fetch: Callable[[Request], Response],
) -> Iterator[tuple[Document, Page]]:
    """Each page that lists something new. Raises `FetchError` if the list cannot be read to its end."""
    at: dict[str, Any] = {"page": listing.first_page, "offset": 0, "cursor": None}
    seen: set[int] = set()
    followed: set[str] = set()
    total, link, idle = None, None, 0
    selector = listing.links or definition.records or Selector()
    is_json = bool(selector.path)
    while True:
        values = session | at
        request = replace(
            template,
            url=link or _address(listing.url, values),
            json_body=fill(listing.body, values),
            expect="json" if is_json else "any",
            render=template.render and not is_json,
            # Some sites end a list so.
            allow=(404,) if seen and not listing.next else (),
        )
        if (response := fetch(request)).status == 404:
            break
        # Every POST has the one address, and the check of the bytes tells requests apart by their names.
        asked = {name: values[name] for name in sorted(placeholders(listing.body) & values.keys())}
        name = f"{response.url}#{urlencode(asked)}" if asked else response.url
        try:
            page = read_page(response.body, response.headers.get("location", name))
            items = _items(listing, selector, session, page, must_have_some=not seen or bool(listing.next))
            if not items and block_page_in(response.body, unreadable=True):
                raise BadInput("it lists nothing")
            total = _total(listing, page) if total is None else total
            following = _addresses(page, listing.next) if listing.next else []
        except BadInput as error:
            if blocked_by := block_page_in(response.body, unreadable=True):
                raise blocked(name, blocked_by) from None
            raise FetchError(one_line(f"{name}: {error}. See what it sends with `hopper sources try`.")) from None
        if new := set(map(hash, items)) - seen:
            seen |= new
            yield Document.of(name, response.body, response.fetched_at), page
        at = {"page": at["page"] + 1, "offset": at["offset"] + len(items), "cursor": next(iter(following), None)}
        # Where the site says what comes next, a page with nothing new is no end.
        goes_on = following and (new or following[0] not in followed) if listing.next else new and listing.paging
        if not goes_on or (total is not None and len(seen) >= total):
            break
        followed.update(following[:1])
        if (idle := 0 if new else idle + 1) > _MOST_IDLE_PAGES:
            break
        link = page.resolve(following[0]) if following and not listing.paging else None
    if total is not None and len(seen) < total:
        raise FetchError(
            f"{response.url} counts {total:,} bills, but its pages held {len(seen):,}. Check the list's paging."
        )


def links_in(listing: Listing, session: dict[str, Any], page: Page) -> list[str]:
    found = _addresses(page, listing.links) if listing.links else []
    if listing.link_url:
        return [_address(listing.link_url, session | {"link": link}) for link in found]
    try:
        whole = [urldefrag(page.resolve(link)).url for link in found]
    except ValueError as error:
        raise BadInput(f"a link is no address ({error})") from None
    return [link for link in whole if not link.startswith(("javascript:", "mailto:"))]


def _address(template: str, values: dict[str, Any]) -> str:
    quoted = {name: quote(value, safe="") if isinstance(value, str) else value for name, value in values.items()}
    return str(fill(template, quoted))


def _addresses(page: Page, selector: Selector) -> list[str]:
    """An element's `href`, unless the selector says what to read."""
    by_href = edited(selector, attribute=selector.attribute or "href")
    return texts(page, page.root, by_href) or texts(page, page.root, selector)


def _items(
    listing: Listing, selector: Selector, session: dict[str, Any], page: Page, must_have_some: bool
) -> list[str]:
    if isinstance(page.root, dict) and (errors := page.root.get("errors")):
        raise BadInput(f"the reply holds errors ({one_line(errors, 200)})")
    if listing.links:
        items = links_in(listing, session, page)
    else:
        items = [text_of(node) or repr(node) for node in nodes(page, page.root, selector)]
    if not items and (must_have_some or selector.path):
        # A JSON list that is there and empty is an answer. An HTML page cannot show the difference.
        found = compiled("path", selector.path).search(page.root) if selector.path and not page.is_html else None
        if found != []:
            raise BadInput(f"`{'links' if listing.links else 'records'}` matches nothing")
    return items


def _total(listing: Listing, page: Page) -> int | None:
    if not listing.total:
        return None
    text = next(iter(texts(page, page.root, listing.total)), "").replace(",", "")
    if not text.isdecimal():
        raise BadInput("`total` finds no number")
    return int(text)
