"""The `bills` part of a registry entry: where a site's bills are, and how to read them."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.files.validation import Misfit
from hopper.sourcekit.site_layouts import Layout, Selector, check_essentials, check_field, compiled
from hopper.sourcekit.site_sessions import describe

#: The service of the entry that its addresses are under.
SITE = "site"
OF_A_SESSION = frozenset({"year", "end_year", "yy", "session", "session_number"})
PAGING = frozenset({"page", "offset", "cursor"})
#: `{number:04}` is padded with zeros.
PLACEHOLDER = re.compile(r"\{(\w+)(?::0(\d))?\}")
Count = Annotated[int, Meta(ge=0)]


def placeholders(template: Any) -> set[str]:
    return {name for name, _ in PLACEHOLDER.findall(repr(template))}


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """Other braces stay, as GraphQL needs. A text that is one placeholder takes the value's own type."""
    if isinstance(template, dict):
        return {key: fill(inner, values) for key, inner in template.items()}
    if isinstance(template, list):
        return [fill(inner, values) for inner in template]
    if not isinstance(template, str):
        return template
    if template in (f"{{{name}}}" for name in values):
        return values[template[1:-1]]

    def text(found: re.Match[str]) -> str:
        if found[1] not in values:
            return found[0]
        return "" if values[found[1]] is None else str(values[found[1]]).zfill(int(found[2] or 0))

    return PLACEHOLDER.sub(text, template)


def _check_url(field: str, url: str, allowed: frozenset[str], needed: str | None = None) -> None:
    if unknown := placeholders(url) - allowed:
        choices = ", ".join(f"{{{name}}}" for name in sorted(allowed))
        raise Misfit(f"{{{min(unknown)}}} is no placeholder here; choose from {choices}", field)
    if needed and needed not in placeholders(url):
        raise Misfit(f"it must hold {{{needed}}}", field)


class Numbered(Struct, frozen=True, forbid_unknown_fields=True):
    """Bill pages whose addresses count up."""

    url: str
    first: Count = 1
    last: Count | None = None
    #: The count ends after this many numbers in a row without a bill.
    gap: Annotated[int, Meta(ge=1)] = 50
    missing_statuses: tuple[int, ...] = (404, 410)

    def __post_init__(self) -> None:
        _check_url("url", self.url, OF_A_SESSION | {"number"}, "number")
        if self.last is not None and self.last < self.first:
            raise Misfit("it is below `first`", "last")


class Listing(Struct, frozen=True, forbid_unknown_fields=True):
    """A list of bills, in one page or many."""

    url: str
    #: With one, the request is a POST of it as JSON.
    body: dict[str, Any] | None = None
    #: Each bill's own page. Without it, the list itself holds the bills.
    links: Selector | None = None
    #: Makes an address of a link that is only an id.
    link_url: str | None = None
    #: The next `{cursor}`, or where there is none, the address of the next page.
    next: Selector | None = None
    first_page: Count = 1
    #: How many there are in all. A read that ends short of it fails.
    total: Selector | None = None

    def __post_init__(self) -> None:
        _check_url("url", self.url, OF_A_SESSION | PAGING)
        if self.link_url:
            _check_url("link_url", self.link_url, OF_A_SESSION | {"link"}, "link")
            if not self.links:
                raise Misfit("it needs `links`", "link_url")
        if "cursor" in self.paging and not self.next:
            raise ValueError("{cursor} needs `next`, the place of the next cursor in a reply")

    @property
    def paging(self) -> set[str]:
        return placeholders([self.url, self.body]) & PAGING


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    jurisdiction: str
    layouts: dict[str, dict[str, Selector]]
    lists: tuple[Listing, ...] = ()
    numbered: tuple[Numbered, ...] = ()
    #: Where one page holds many bills: each of them. A layout's selectors then start from there.
    records: Selector | None = None
    #: The site's own id for each session, by a name that holds the year.
    sessions: dict[str, str | int] = {}
    #: One regular session's first year, and its number. The others are counted from it.
    session_number: dict[str, int] = {}
    headers: dict[str, str] = {}
    #: A regular expression that tells this site's saved pages from other files.
    recognise: str | None = None
    #: With `js_required`: a CSS selector that shows that the page has drawn itself.
    wait_for: str | None = None
    #: The addresses of bill pages to look for in the Wayback Machine, with `*` for any text.
    archived: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.jurisdiction not in JURISDICTIONS:
            raise Misfit(f"{self.jurisdiction!r} is not a lower-case postal code", "jurisdiction")
        if not (self.lists or self.numbered):
            raise ValueError("it needs `lists` or `numbered`, to say where the bills are")
        if not self.layouts:
            raise Misfit("it needs a layout", "layouts")
        for name, fields in self.layouts.items():
            for field, selector in fields.items():
                _blaming(("layouts", name, field), check_field, field, selector)
            _blaming(("layouts", name), check_essentials, fields)
        for name in self.sessions:
            _blaming(("sessions", name), describe, self.jurisdiction, name)
        for field, kind in (("recognise", "pattern"), ("wait_for", "css")):
            if expression := getattr(self, field):
                _blaming((field,), compiled, kind, expression)
        if len(self.session_number) > 1 or not all(map(str.isdigit, self.session_number)):
            raise Misfit("give one year and its number, such as {2025: 126}", "session_number")
        for placeholder, field in (("session", "sessions"), ("session_number", "session_number")):
            if placeholder in self.placeholders and not getattr(self, field):
                raise ValueError(f"{{{placeholder}}} needs `{field}`")
        if not all(f"{name}{text}".isascii() and f"{name}{text}".isprintable() for name, text in self.headers.items()):
            raise Misfit("a header can hold only plain ASCII", "headers")
        if "user-agent" in map(str.lower, self.headers):
            raise Misfit("Hopper always gives its own name as the user agent", "headers")
        for index, listing in enumerate(self.lists):
            if not (listing.links or self.records):
                raise Misfit("it needs `links` to bill pages, or else the entry needs `records`", "lists", index)

    @property
    def placeholders(self) -> set[str]:
        return placeholders([self.lists, self.numbered])

    @property
    def written_layouts(self) -> tuple[Layout, ...]:
        return tuple(Layout(name, fields) for name, fields in self.layouts.items())


def _blaming(place: tuple[str, ...], check: Any, *arguments: Any) -> None:
    try:
        check(*arguments)
    except (ValueError, BadInput) as error:
        raise Misfit(str(error), *place) from None
