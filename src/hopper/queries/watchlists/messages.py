"""A list's news as messages: plain text in which nothing from outside can mention anyone or be markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from hopper.core.inert_text import inert
from hopper.core.phrases import in_number_order
from hopper.core.redaction import one_line
from hopper.core.settings import DEFAULT_SITE_URL, Settings
from hopper.records.addresses import bill_address
from hopper.records.sessions import session_title

_PLAIN_URL = re.compile(r"https?://[\w./?=&%:+#,;~-]{1,300}", re.ASCII)
_LONGEST_TITLE = 160


@dataclass(frozen=True)
class Item:
    """A bill or a hearing, with what there is to say of it."""

    heading: str
    lines: tuple[str, ...] = ()
    link: str | None = None


def link_to(settings: Settings, path: str, own_page: str | None) -> str:
    """Until Hopper has an address of its own, the legislature's page is the one that a colleague can open."""
    if not settings.hopper_site_url and own_page and _PLAIN_URL.fullmatch(own_page):
        return own_page
    return (settings.hopper_site_url or DEFAULT_SITE_URL).rstrip("/") + path


def address_of(bill_id: int, bill: dict[str, Any]) -> str:
    return bill_address(bill_id, bill["jurisdiction"], bill["session"], bill["identifier"])


def meeting_address(meeting_id: int) -> str:
    return f"/hearings/{meeting_id}/"


def path_of(piece: dict[str, Any]) -> str:
    return address_of(piece["bill_id"], piece) if piece["bill_id"] else meeting_address(piece["meeting_id"])


def heading_of(piece: dict[str, Any]) -> str:
    session = piece["session"] and session_title(piece["jurisdiction"], piece["session"])
    about = ", ".join(filter(None, (session, piece["came_with"])))
    name = f"{piece['jurisdiction'].upper()} {piece['identifier']}{f' ({about})' * bool(about)}"
    return ": ".join(filter(None, (name, one_line(piece["title"], _LONGEST_TITLE))))


def items_of(settings: Settings, news: list[dict[str, Any]]) -> list[Item]:
    """One for each bill or meeting, with its oldest line first. A session's bills are in the order of their numbers."""
    by_path: dict[str, list[dict[str, Any]]] = {}
    for piece in sorted(news, key=lambda piece: (_place(piece), piece["id"])):
        by_path.setdefault(path_of(piece), []).append(piece)
    return [
        Item(
            heading_of(its[-1]),
            tuple(line for piece in its for line in piece["lines"]),
            link_to(settings, path, its[-1]["url"]),
        )
        for path, its in by_path.items()
    ]


def _place(piece: dict[str, Any]) -> tuple[str, str, str]:
    return piece["jurisdiction"], piece["session"], in_number_order(piece["identifier"])


def bodies(items: Iterable[Item], limit: int = 10**9, markdown: bool = False) -> Iterator[str]:
    """As few as hold everything. An item too long for one goes on in the next, under its heading again."""
    body = ""
    for paragraph in (paragraph for item in items for paragraph in _paragraphs(item, limit, markdown)):
        if body and len(body) + 2 + len(paragraph) > limit:
            yield body
            body = ""
        body = f"{body}\n\n{paragraph}" if body else paragraph
    if body:
        yield body


def _paragraphs(item: Item, limit: int, markdown: bool) -> Iterator[str]:
    # In Markdown, whatever follows a list at once belongs to its last line.
    end = "" if not item.link else f"\n\n[Open it]({item.link})" if markdown else f"\n{item.link}"
    start = text = inert(item.heading)
    for line in (f"\n- {inert(line)}" for line in item.lines):
        if text != start and len(text + line + end) > limit:
            yield text + end
            text = start
        text += line
    yield text + end
