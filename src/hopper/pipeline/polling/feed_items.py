"""Turns a feed's bytes into items, each with the bills that it names."""

import hashlib
import io
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import feedparser

from hopper.core.errors import BadInput
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.registry import Feed

_CLOSING_TAG = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")


class NamedBill(NamedTuple):
    identifier: str
    congress: int | None = None


@dataclass(frozen=True)
class Item:
    #: A guid alone would miss news: Kansas repeats them, and Iowa has none and edits items in place.
    fingerprint: bytes
    bills: tuple[NamedBill, ...]


def read_items(feed: Feed, body: bytes) -> list[Item]:
    # Given bytes, feedparser would first try them as a file's name. No HTML is shown, so none is cleaned.
    parsed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    if not parsed.get("version"):
        raise BadInput("it is not an RSS or Atom feed")
    # A stray ampersand is forgiven. But the rest of a cut-off document would look new at the next read.
    if parsed.bozo and not _CLOSING_TAG.search(body):
        raise BadInput("the feed is cut off")
    return [Item(_fingerprint(entry), _named_bills(feed, entry)) for entry in parsed.entries]


def _fingerprint(entry: Any) -> bytes:
    # Dates stay as they were written: feedparser cannot read Iowa's.
    day = dict(entry).get("updated") or entry.get("published")
    parts = (entry.get("id") or entry.get("link"), day, entry.get("title"), entry.get("description"))
    return hashlib.sha256(repr(parts).encode()).digest()


def _named_bills(feed: Feed, entry: Any) -> tuple[NamedBill, ...]:
    bills = []
    for match in re.finditer(feed.bill_pattern, entry.get(feed.bill_in) or ""):
        congress = match.groupdict().get("congress") or ""
        identifier = normalise_identifier(feed.jurisdiction, f"{match['type']} {match['number']}")
        bills.append(NamedBill(identifier, int(congress) if congress.isdecimal() else None))
    return tuple(dict.fromkeys(bills))
