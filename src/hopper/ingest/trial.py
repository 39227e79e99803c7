"""Tries a registry entry, or probes a page, and stages nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec

from hopper.core import clock
from hopper.core.errors import BadInput, HopperError, UsageError
from hopper.core.settings import Settings
from hopper.db import selectors
from hopper.db.connection import connect
from hopper.files.documents import Document
from hopper.ingest.browser import Call
from hopper.ingest.http.fetcher import Fetcher
from hopper.ingest.marks import StoredState
from hopper.sourcekit.registry import Entry, Service, load_registry
from hopper.sourcekit.site_definition import SITE
from hopper.sourcekit.site_layouts import Layout
from hopper.sourcekit.steps import Context, Missed, Reply, Request, Response, Scope, fetch_one
from hopper.sources.catalog import source_named
from hopper.sources.defined.block_pages import block_page_in
from hopper.sources.defined.crawl import page_request
from hopper.sources.defined.extraction import Value
from hopper.sources.defined.pages import read_page
from hopper.sources.defined.reading import extractions, original_of, raw_bill
from hopper.sources.defined.source import DefinedSource


@dataclass(frozen=True)
class Tried:
    page: str
    layout: str
    #: As it would be staged, such as `sc/2025-2026/H 3007`.
    bill: str | None
    values: dict[str, Value]
    failed: dict[str, str]


def defined_named(settings: Settings, name: str) -> DefinedSource:
    if not isinstance(source := source_named(settings, name), DefinedSource):
        raise UsageError(f"{name} is built in, and has no selectors. Name a source that `hopper sources list` shows.")
    return source


def try_entry(settings: Settings, name: str, pages: Sequence[str], scope: Scope, limit: int) -> list[Tried]:
    """`pages` are files or addresses. Without any, it reads the site's first bills."""
    source = defined_named(settings, name)
    layouts = _layouts(settings, source)
    documents = (_read(settings, source, page) for page in pages) if pages else _first_pages(settings, source, scope)
    tried = (one for document in documents for one in _try(source, layouts, document))
    return list(islice(tried, None if pages else limit))


def _layouts(settings: Settings, source: DefinedSource) -> Sequence[Layout]:
    """A database is not made only to find that it holds no repairs."""
    if not (settings.database_url or (settings.hopper_home / "postgres").exists()):
        return source.definition.written_layouts
    with connect(settings) as db:
        return selectors.next_live(db, source.name, source.definition.written_layouts)


def _read(settings: Settings, source: DefinedSource, page: str) -> Document:
    if "://" in page:
        entry = load_registry(settings)[source.name]
        with connect(settings), Fetcher(settings, source.name, entry) as fetcher:
            return fetch_one(fetcher, page_request(entry, page)).document()
    try:
        return Document.of(page, Path(page).expanduser().read_bytes())
    except OSError as error:
        raise UsageError(f"{page}: {error.strerror}. Give one saved page, or an address.") from None


def _first_pages(settings: Settings, source: DefinedSource, scope: Scope) -> Iterator[Document]:
    entry, scope = load_registry(settings)[source.name], replace(scope, full=True)
    with connect(settings) as db, Fetcher(settings, source.name, entry) as fetcher:
        context = Context(scope, StoredState(db, "try", source.name, scope), settings, entry, clock.now(), fetcher)
        for event in source.steps[0].run(context):
            if isinstance(event, Missed):
                raise event.error
            if isinstance(event, Reply) and isinstance(event.document, Document):
                yield event.document


def _try(source: DefinedSource, layouts: Sequence[Layout], document: Document) -> Iterator[Tried]:
    body = document.read()
    try:
        found = extractions(source.definition, layouts, read_page(body, original_of(document.name)[0]))
        if all(one.failed for one in found) and (blocked_by := block_page_in(body, unreadable=True)):
            raise BadInput(f"it is a block page ({blocked_by!r}), not a bill")
    except BadInput as error:
        raise HopperError(f"{document.name}: {error}. Try another page.") from None
    for one in found:
        try:
            bill, failed = None if one.failed else str(raw_bill(source.definition, one.values).bill), one.failed
        except BadInput as error:
            bill, failed = None, {"session": str(error)}
        yield Tried(document.name, one.layout, bill, one.values, failed)


@dataclass(frozen=True)
class Endpoint:
    method: str
    url: str
    body: str | None
    status: int | None
    #: The path of the longest list of objects in the reply, how long it is, and its first object's keys.
    records: str | None = None
    count: int = 0
    fields: tuple[str, ...] = ()
    #: Why it was not asked, or did not answer.
    error: str | None = None


def probe(settings: Settings, url: str) -> list[Endpoint]:
    """The JSON endpoints that a page calls while it loads, those with the most records first."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError
    except ValueError:
        raise UsageError(f"{url} is not a web address. Give it whole, with https://.") from None
    site = Service(f"{parts.scheme}://{parts.netloc}", attempts=2, concurrency=1, scraped=True)
    with connect(settings), Fetcher(settings, "probe", Entry("scrape", "hash", "", {SITE: site})) as fetcher:
        drawing = fetcher.visit(Request(SITE, url, expect="any"))
    if not drawing.calls and drawing.faults:
        raise drawing.faults[0]
    endpoints = dict.fromkeys(filter(None, map(_endpoint, drawing.calls)))
    return sorted(endpoints, key=lambda endpoint: -endpoint.count)


def _endpoint(call: Call) -> Endpoint | None:
    body = call.request.body
    asked = ("GET" if body is None else "POST", call.request.url, body.decode(errors="replace") if body else None)
    if not isinstance(call.answer, Response):
        return Endpoint(*asked, getattr(call.answer, "status", None), error=str(call.answer))
    try:
        content = call.answer.json()
    except BadInput:
        return None
    path, rows = max(_lists(content, ""), key=lambda found: len(found[1]), default=(None, []))
    return Endpoint(*asked, call.answer.status, path, len(rows), tuple(rows[0]) if rows else ())


def _lists(content: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(content, list) and content and isinstance(content[0], dict):
        yield path or "@", content
    elif isinstance(content, dict):
        for key, inner in content.items():
            step = key if key.isidentifier() and key.isascii() else msgspec.json.encode(key).decode()
            yield from _lists(inner, f"{path}.{step}" if path else step)
