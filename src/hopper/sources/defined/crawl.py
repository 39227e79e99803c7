"""The `pages` step: walks a site's lists and numbers, and yields each bill page that may have changed."""

import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from hopper.core.errors import BadInput, FetchError, QuotaSpent, ServiceDown
from hopper.sourcekit.formats import Skipped
from hopper.sourcekit.handover import first_year
from hopper.sourcekit.registry import Entry
from hopper.sourcekit.site_definition import OF_A_SESSION, SITE, Definition, Listing, Numbered, fill
from hopper.sourcekit.site_sessions import describe, regular_session, rhythm
from hopper.sourcekit.steps import Answer, Context, Event, Missed, Progress, Reply, Request, Response, Stamp
from hopper.sources.defined.listing import links_in, list_pages
from hopper.sources.defined.pages import read_page, text_of
from hopper.sources.defined.reading import fingerprint

PAGE_STAMPS = "pages/"
_LIST_STAMPS = "lists/"
_AT_A_TIME = 10
_NO_BILLS_NUMBER = 99_999
_FAULTS_IN_AN_OUTAGE = 20
_NO_HEAD = (400, 403, 405, 501)
_VALIDATORS = ("etag", "last-modified")
_ABSENT = (404, 410)
#: By this month every regular session has convened.
_IN_SESSION = 4


class BillPage(Request):
    """A request whose answer should be a bill."""


def page_request(entry: Entry, url: str, allow: tuple[int, ...] = (), kind: type[Request] = BillPage) -> Request:
    headers = entry.bills.headers if entry.bills else {}
    return kind(SITE, url, expect="any", allow=allow, headers=headers, render=entry.js_required)


def read_pages(definition: Definition, context: Context) -> Iterator[Event]:
    crawl = _Crawl(definition, context)
    state, last = definition.jurisdiction, context.scope.session_year or context.now.year
    current = regular_session(state, last).start_year
    sessions = _sessions_in_scope(definition, context, last)
    absent: list[Missed] = []
    for session in sessions:
        may_be_absent = len(sessions) > 1 and _may_be_absent(context, session, current)
        for event in _read_session(definition, context, crawl, session):
            if may_be_absent and isinstance(event, Missed) and _is_absence(event) and not _is_staged(context, session):
                absent.append(event)
            else:
                yield event
    any_staged = absent and any(_is_staged(context, session) for session in sessions)
    yield from (Skipped("of a session that the site does not have") if any_staged else missed for missed in absent)
    if not any(session["year"] >= current for session in sessions):
        raise FetchError(f"The entry's `sessions` has none for {last}. Add it, or give --session-year.")


def _may_be_absent(context: Context, session: dict[str, Any], current: int) -> bool:
    """In the handover, a site may not have the new session yet, or the old one any more."""
    if session["year"] >= current:
        return (context.now.year, context.now.month) < (current, _IN_SESSION)
    return bool(session["end_year"] < (context.settings.hopper_since_year or context.now.year))


def _is_absence(missed: Missed) -> bool:
    return isinstance(missed.error, FetchError) and missed.error.status in _ABSENT


def _is_staged(context: Context, session: dict[str, Any]) -> bool:
    return any(describe(*staged).start_year == session["year"] for staged in context.stored.staged_sessions())


def _read_session(
    definition: Definition, context: Context, crawl: "_Crawl", session: dict[str, Any]
) -> Iterator[Event]:
    for listing in definition.lists:
        yield from crawl.listed(listing, session)
    empty = []
    for numbered in definition.numbered:
        if not (yield from crawl.numbered(numbered, session)) and not context.scope.bills:
            empty.append(numbered)
    # One chamber may have filed nothing yet.
    gone = empty[:1] if len(empty) == len(definition.numbered) else [n for n in empty if crawl.had_bills(n, session)]
    for numbered in gone:
        first = fill(numbered.url, session | {"number": numbered.first})
        yield Missed(first, FetchError(f"No bill is at {first} or the numbers after it. Check `numbered`.", 404))


def _sessions_in_scope(definition: Definition, context: Context, last: int) -> list[dict[str, Any]]:
    """The placeholders' values for each session, newest first."""
    state = definition.jurisdiction
    first = last if context.scope.session_year or not OF_A_SESSION & definition.placeholders else first_year(context)
    regular = list(dict.fromkeys(regular_session(state, year) for year in range(last, first - 1, -1)))
    chosen: list[tuple[Any, Any]] = [(traits, None) for traits in regular]
    if "session" in definition.placeholders:
        named = [(describe(state, name), id_) for name, id_ in definition.sessions.items()]
        chosen = [(traits, id_) for traits, id_ in named if regular[-1].start_year <= traits.start_year <= last]
    [(counted_from, number)] = definition.session_number.items() or [("0", 0)]
    return [
        {
            "year": traits.start_year,
            "end_year": traits.end_year,
            "yy": f"{traits.start_year % 100:02}",
            "session": id_,
            "session_number": number + (traits.start_year - int(counted_from)) // rhythm(state)[1],
        }
        for traits, id_ in chosen
    ]


class _Crawl:
    def __init__(self, definition: Definition, context: Context) -> None:
        self._definition = definition
        self._context = context
        self._stamps = context.stored.stamps(PAGE_STAMPS)
        self._selectors = fingerprint(definition.layouts, definition.records)
        self._asked: set[str] = set()
        self._faults_in_a_row = 0

    def listed(self, listing: Listing, session: dict[str, Any]) -> Iterator[Event]:
        links: dict[str, None] = {}
        template = page_request(self._context.entry, listing.url, kind=Request)
        pages = 0
        try:
            for document, page in list_pages(self._definition, listing, session, template, self._context.fetch):
                pages += 1
                if listing.links:
                    links |= dict.fromkeys(links_in(listing, session, page))
                else:
                    yield Reply(document)
            if listing.next and not listing.total:
                yield from self._check_length(listing, session, pages)
        except FetchError as error:
            yield Missed.unless_down(fill(listing.url, session), error)
        due = [link for link in self._in_scope(list(links)) if link not in self._asked]
        self._asked.update(due)
        for start in range(0, len(due), _AT_A_TIME):
            yield Progress(len(due) - start)
            for url, answer, stamp in self._fetch(due[start : start + _AT_A_TIME], ()):
                yield from _events(url, answer, stamp)

    def _check_length(self, listing: Listing, session: dict[str, Any], pages: int) -> Iterator[Stamp]:
        """A `next` that has stopped matching looks like the end of the list."""
        key = _LIST_STAMPS + fingerprint(fill([listing.url, listing.body], session))
        before = int(self._context.stored.stamps(key).get(key, 0))
        if pages == 1 < before:
            raise FetchError(
                f"{fill(listing.url, session)} had {before:,} pages, and now ends after one. "
                "Check `next`, or add --full if the list is really shorter."
            )
        if pages != before:
            yield Stamp(key, str(pages))

    def had_bills(self, numbered: Numbered, session: dict[str, Any]) -> bool:
        last = min(numbered.first + numbered.gap - 1, numbered.last or _NO_BILLS_NUMBER)
        urls = (fill(numbered.url, session | {"number": number}) for number in range(numbered.first, last + 1))
        return any(PAGE_STAMPS + url in self._stamps for url in urls)

    def _in_scope(self, links: list[str]) -> list[str]:
        """A link does not say which bill it is, so a bill that is asked for may be behind any new one."""
        stored = self._context.stored
        if not self._context.scope.bills:
            return links
        known = {
            origin["url"]
            for state, session in stored.staged_sessions()
            for _, origin in stored.bill_fields(state, session, "origin")
        }
        return [link for link in links if self._whole(link) in known or PAGE_STAMPS + link not in self._stamps]

    def _whole(self, link: str) -> str:
        base = self._context.entry.services[SITE].base_url
        return link if "://" in link else f"{base.rstrip('/')}/{link.lstrip('/')}"

    def numbered(self, numbered: Numbered, session: dict[str, Any]) -> Generator[Event, None, bool]:
        """Returns whether any number had a bill, or may have had."""

        def address(number: int) -> str:
            return str(fill(numbered.url, session | {"number": number}))

        last = _NO_BILLS_NUMBER - 1 if numbered.last is None else numbered.last
        asked = sorted({int(digits) for bill in self._context.scope.bills for digits in re.findall(r"\d+", bill)[-1:]})
        numbers = (n for n in asked if numbered.first <= n <= last) if asked else iter(range(numbered.first, last + 1))
        no_bill = self._no_bill_page(address(max(last + 1, _NO_BILLS_NUMBER)), numbered)
        missing, found = 0, False
        while batch := [address(number) for number in islice(numbers, min(_AT_A_TIME, numbered.gap - missing))]:
            for url, answer, stamp in self._fetch(batch, numbered.missing_statuses):
                if isinstance(answer, Response) and (
                    answer.status in numbered.missing_statuses or (no_bill and _gist(answer.body) == no_bill)
                ):
                    missing += 1
                    continue
                missing = missing + 1 if isinstance(answer, Exception) else 0
                found = True
                yield from _events(url, answer, stamp)
        return found

    def _no_bill_page(self, url: str, numbered: Numbered) -> str | None:
        """Many sites answer 200 for a bill that does not exist. Asking for one shows what that looks like."""
        request = page_request(self._context.entry, url, numbered.missing_statuses)
        response = self._context.fetch(request)
        if response.status in numbered.missing_statuses:
            return None
        return _gist(response.body)

    def _stop_in_an_outage(self, answer: Answer | None) -> None:
        """A site that is struggling, or keeps asking for fewer requests, is left alone until the next run."""
        if not (isinstance(answer, FetchError) and answer.transient):
            self._faults_in_a_row = 0
            return
        self._faults_in_a_row += 1
        if answer.status == 429 or self._faults_in_a_row >= _FAULTS_IN_AN_OUTAGE:
            raise ServiceDown(str(answer), answer.status, transient=True)

    def _fetch(self, urls: Sequence[str], allow: tuple[int, ...]) -> Iterator[tuple[str, Answer | None, Stamp]]:
        """The answer is None for a page that its HEAD shows to be unchanged."""
        requests = {url: page_request(self._context.entry, url, allow) for url in urls}
        answers: dict[str, Answer | None] = {}
        markers = dict.fromkeys(urls, "")
        if self._context.entry.change_detection == "head":
            heads = [replace(request, head=True, allow=(*allow, *_NO_HEAD)) for request in requests.values()]
            for url, head in zip(urls, self._context.fetch_all(heads), strict=True):
                if isinstance(head, ServiceDown | QuotaSpent) or (isinstance(head, Response) and head.status in allow):
                    answers[url] = head
                elif isinstance(head, Response) and head.status == 200:
                    if parts := [head.headers[name] for name in _VALIDATORS if name in head.headers]:
                        markers[url] = " ".join([self._selectors, *parts])
                    if markers[url] and markers[url] == self._stamps.get(PAGE_STAMPS + url):
                        answers[url] = None
        if due := [url for url in urls if url not in answers]:
            answers |= zip(due, self._context.fetch_all([requests[url] for url in due]), strict=True)
        for url in urls:
            self._stop_in_an_outage(answers[url])
            yield (
                url,
                answers[url],
                Stamp(PAGE_STAMPS + url, markers[url] if _is_as_told(answers[url], markers[url]) else ""),
            )


def _is_as_told(answer: Answer | None, marker: str) -> bool:
    """An error page, or half of the page, must be asked for again although its HEAD stays the same."""
    if not isinstance(answer, Response):
        return False
    body = answer.body.lower()
    is_cut_off = b"<html" in body and b"</html" not in body
    return not is_cut_off and any(answer.headers[name] in marker for name in _VALIDATORS if name in answer.headers)


def _events(url: str, answer: Answer | None, stamp: Stamp) -> Iterator[Event]:
    if isinstance(answer, Exception):
        yield Missed.unless_down(url, answer)
    elif answer:
        yield Reply(answer.document(), (stamp,))


def _gist(body: bytes) -> str:
    """What a page says, without its numbers: a page for no bill may repeat the number or tell the time."""
    try:
        page = read_page(body)
    except BadInput:
        return "\n"
    return re.sub(r"\d+", "", text_of(page.root) if page.is_html else repr(page.root)) + "\n"
