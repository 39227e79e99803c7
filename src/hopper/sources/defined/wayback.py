"""The `wayback` step: a site's bill pages as the Wayback Machine captured them, each dated by its capture."""

import re
from collections.abc import Iterator
from datetime import UTC
from urllib.parse import unquote

from hopper.core.errors import FetchError, UsageError
from hopper.files.documents import Document
from hopper.sourcekit.formats import Skipped
from hopper.sourcekit.site_definition import PLACEHOLDER, SITE, Definition
from hopper.sourcekit.steps import Answer, Context, Event, Missed, Progress, Reply, Request, Stamp
from hopper.sources.defined.cdx import Capture, captured_at, distinct_pages, search
from hopper.sources.defined.reading import block_page_instead

_STAMPS = "wayback/"
_AT_A_TIME = 10
_TIMESTAMP = "%Y%m%d%H%M%S"
_SCHEME_AND_HOST = re.compile(r"^(?:https?://)?(?:www\d*\.)?([^/?]*?)(?::80|:443)?(?=[/?]|$)", re.IGNORECASE)


class Addresses:
    """The addresses that one template stands for. The Archive ignores scheme, `www`, case and a query's order."""

    def __init__(self, template: str) -> None:
        wild = PLACEHOLDER.sub(lambda found: "\0" if found[1] == "number" else "*", template)
        place, self._query = _parts(wild)
        self._place = _pattern(place)
        self.prefix = re.split(r"[*\0]", place)[0]
        #: Spares the index from sending the rest of a site.
        self.filter = f"urlkey:.*{_pattern(place.partition('/')[2].rstrip('/'))}.*"
        self.is_one_page = self.prefix == place and not self._query

    def match(self, url: str) -> bool:
        place, query = _parts(url)
        return bool(re.fullmatch(self._place, place)) and all(
            any(re.fullmatch(_pattern(wanted), pair) for pair in query) for wanted in self._query
        )


def _parts(url: str) -> tuple[str, list[str]]:
    place, _, query = unquote(_SCHEME_AND_HOST.sub(r"\1", url)).lower().partition("?")
    return place.rstrip("/"), query.split("&") if query else []


def _pattern(wild: str) -> str:
    return "".join({"*": ".*", "\0": "[0-9]+", " ": ".+"}.get(letter) or re.escape(letter) for letter in wild)


def _templates(definition: Definition, base_url: str) -> list[Addresses]:
    urls = definition.archived or (
        *(numbered.url for numbered in definition.numbered),
        *(listing.link_url for listing in definition.lists if listing.link_url),
        *(listing.url for listing in definition.lists if not (listing.links or listing.body)),
    )
    if not urls:
        raise UsageError("The entry does not say what its bill pages' addresses look like. Add `archived` to it.")
    return [Addresses(url if "://" in url else f"{base_url.rstrip('/')}/{url.lstrip('/')}") for url in urls]


def read_captures(definition: Definition, context: Context) -> Iterator[Event]:
    if context.entry.js_required:
        raise UsageError("The Archive keeps pages undrawn, so a `js_required` source cannot be backfilled.")
    templates = _templates(definition, context.entry.services[SITE].base_url)
    bounds = {"from": context.scope.since, "to": context.scope.until}
    dates = {name: f"{bound.astimezone(UTC):{_TIMESTAMP}}" for name, bound in bounds.items() if bound}
    queries = {
        (one.prefix, one.filter): {"url": one.prefix, "matchType": "exact" if one.is_one_page else "prefix"}
        for one in templates
    }
    captures = distinct_pages(
        capture
        for (_, filter_), query in queries.items()
        for capture in search(context.fetch, {**query, "filter": filter_, **dates})
        if any(template.match(capture.original) for template in templates)
    )
    due = _not_yet_read(captures, context.stored.stamps(_STAMPS))
    for start in range(0, len(due), _AT_A_TIME):
        yield Progress(len(due) - start)
        batch = due[start : start + _AT_A_TIME]
        requests = [
            Request("snapshots", f"{_root(context)}/{one.timestamp}id_/{one.original}", expect="any", allow=(404,))
            for one in batch
        ]
        for capture, answer in zip(batch, context.fetch_all(requests), strict=True):
            yield from _events(definition, context, capture, answer)


def _root(context: Context) -> str:
    return f"{context.entry.services['snapshots'].base_url.rstrip('/')}/web"


def _not_yet_read(captures: list[Capture], stamps: dict[str, str]) -> list[Capture]:
    """A content that was read is read again only where the page has since gone back to it from another."""
    newest: dict[str, str] = {}
    for stamp in stamps.values():
        timestamp, _, urlkey = stamp.partition(" ")
        newest[urlkey] = max(timestamp, newest.get(urlkey, ""))
    due = []
    for capture in captures:
        read_at = stamps.get(_STAMPS + capture.digest, "").partition(" ")[0]
        if not read_at or read_at < newest.get(capture.urlkey, "") < capture.timestamp:
            due.append(capture)
            newest[capture.urlkey] = max(capture.timestamp, newest.get(capture.urlkey, ""))
    return due


def _events(definition: Definition, context: Context, capture: Capture, answer: Answer) -> Iterator[Event]:
    what = f"the capture of {capture.original} at {capture.timestamp}"
    if isinstance(answer, Exception):
        yield Missed.unless_down(what, answer)
        return
    # An inexact time is redirected to the nearest capture, however far off.
    taken = captured_at(answer)
    stamp = Stamp(_STAMPS + capture.digest, f"{capture.timestamp} {capture.urlkey}")
    since, until = context.scope.since, context.scope.until
    if not taken and answer.status == 404:
        yield Skipped("the Archive lists the capture but cannot play it")
    elif not taken:
        yield Missed(what, FetchError(f"The Archive sent its own page for {what}. The site may be excluded from it."))
    elif answer.status != 200 or block_page_instead(definition, answer.body):
        yield from (Skipped("the Archive captured an error or a block page"), stamp)
    elif (since and taken < since) or (until and taken > until):
        yield Skipped("the nearest capture is outside the dates")
    else:
        name = f"{_root(context)}/{taken:{_TIMESTAMP}}id_/{capture.original}"
        yield Reply(Document.of(name, answer.body, answer.fetched_at), (stamp,))
