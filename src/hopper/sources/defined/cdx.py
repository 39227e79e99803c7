"""The Wayback Machine's index of captures."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from hopper.core.errors import FetchError
from hopper.core.redaction import one_line
from hopper.sourcekit.steps import Request, Response

_ROWS_IN_A_PAGE = 5000
_REVISIT = "-"


class Capture(NamedTuple):
    urlkey: str
    timestamp: str
    original: str
    mimetype: str
    status: str
    digest: str
    length: str


def read_index(body: bytes) -> tuple[list[Capture], str | None]:
    """The rows of one reply, and the key to the next if it was cut short."""
    rows, _, key = body.decode(errors="replace").replace("\r\n", "\n").partition("\n\n")
    lines = rows.splitlines()
    if lines and not lines[0]:  # A page may hold a key and no rows.
        lines, key = [], rows
    captures = []
    for line in lines:
        fields = line.split(" ")
        if len(fields) < len(Capture._fields) or not fields[1].isdecimal():
            raise FetchError(
                one_line(f"The Wayback index sent {line[:80]!r} for a row. Run it again later."), transient=True
            )
        captures.append(Capture(fields[0], fields[1], " ".join(fields[2:-4]), *fields[-4:]))
    return captures, key.strip() or None


def search(fetch: Callable[[Request], Response], query: Mapping[str, str]) -> Iterator[Capture]:
    params = {**query, "limit": str(_ROWS_IN_A_PAGE), "showResumeKey": "true"}
    used: set[str] = set()
    while True:
        response = fetch(Request("cdx", "cdx/search/cdx", params, expect="any", allow=(403,)))
        if response.status == 403:
            excluded = b"AccessControlException" in response.body
            cause = "has excluded" if excluded else "refused (HTTP 403) to list"
            raise FetchError(f"The Wayback Machine {cause} {query['url']}, so it cannot be backfilled.", 403)
        captures, key = read_index(response.body)
        yield from captures
        if not key:
            return
        if key in used:
            raise FetchError("The Wayback index gave the same resume key twice. Run it again with narrower dates.")
        used.add(key)
        params = params | {"resumeKey": key}


def captured_at(snapshot: Response) -> datetime | None:
    """None where the reply is no capture, but a page of the Archive's own."""
    try:
        return parsedate_to_datetime(snapshot.headers.get("memento-datetime", "")).astimezone(UTC)
    except ValueError:
        return None


def distinct_pages(captures: Iterable[Capture]) -> list[Capture]:
    """The last capture of each content that was served as a page, oldest first. A revisit counts as a capture."""
    latest: dict[str, Capture] = {}
    not_pages: set[str] = set()
    pages: set[str] = set()
    for capture in captures:
        if capture.status in ("200", _REVISIT):
            latest[capture.digest] = max(capture, latest.get(capture.digest, capture), key=lambda c: c.timestamp)
        if capture.status != _REVISIT:
            (pages if capture.status == "200" else not_pages).add(capture.digest)
    # A revisit whose first capture is before the range has no status of its own: only fetching it tells.
    kept = (capture for digest, capture in latest.items() if digest in pages or digest not in not_pages)
    return sorted(kept, key=lambda capture: capture.timestamp)
