"""What the sources share in reading a bill's links: what a paper is, and which page is the legislature's own."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from hopper.records.documents import DocumentKind

#: The first that matches counts, so the analysis of an amendment is an analysis.
_KINDS: tuple[tuple[re.Pattern[str], DocumentKind], ...] = (
    (re.compile(r"testimony|letter|\bsupport|opposi|histor(?:y|ies)|^vote\b"), "other"),
    (
        re.compile(r"fiscal|cost estimate|\bfn\d*\b|actuarial|(?:corrections|budget) impact|local mandate"),
        "fiscal_note",
    ),
    (
        re.compile(r"analysis|summary|digest|\bmemo\b|explanat|\bnote\b|statement of (?:intent|purpose)|background"),
        "analysis",
    ),
    (re.compile(r"\breport\b|committee statement"), "report"),
    (re.compile(r"amend|\bamd\b|substitute|motion to|\b(?:am|fa|er|st|mo) ?\d+\b"), "amendment"),
)
_WEB_ADDRESS = re.compile(r"https?://[^/]+(/.*)")
_FOR_PROGRAMS = re.compile(r"(?i)/api/|wsdl|\.(?:csv|json|pdf|txt|zip)$")
_BY_ID = re.compile(r"(?i)(?:id=|/bill/|/legislation/)\d+")
_NUMBERS = re.compile(r"[1-9]\d*")


@lru_cache(maxsize=4096)
def kind_of(title: str) -> DocumentKind:
    """Of a paper that is no version of the bill."""
    wording = title.lower()
    return next((kind for signs, kind in _KINDS if signs.search(wording)), "other")


def day_or_none(written: object) -> date | None:
    """For a date beside the bill's own history, whose oddness must not keep the bill out."""
    try:
        return date.fromisoformat(written[:10]) if isinstance(written, str) and written else None
    except ValueError:
        return None


def official_page(urls: Iterable[str | None], identifier: str) -> str | None:
    """Scrapers also name the lists, feeds and search forms that they read. A bill's page has its number or an id."""
    number, pages = "".join(_NUMBERS.findall(identifier)[-1:]), []
    for url in urls:
        if url and (address := _WEB_ADDRESS.match(url)) and not _FOR_PROGRAMS.search(address[1]):
            has_number = number in _NUMBERS.findall(address[1])
            if has_number or _BY_ID.search(address[1]):
                pages.append((not has_number, url.endswith(".xml"), len(url), url))
    return min(pages)[-1].strip() if pages else None
