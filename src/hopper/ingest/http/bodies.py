"""Reads a reply within the limits on size, and checks that it is what was asked for."""

from io import BytesIO
from typing import IO

import httpx
import msgspec

from hopper.core import progress
from hopper.core.errors import FetchError
from hopper.files.documents import MAX_RECORD_BYTES, MEGABYTE
from hopper.files.unpacking import MAX_UNPACKED_BYTES
from hopper.ingest.http.faults import Brief
from hopper.ingest.http.requests import is_own
from hopper.sourcekit.registry import Service
from hopper.sourcekit.steps import Request
from hopper.sources.defined.block_pages import block_page_in


def read_whole(url: str, reply: httpx.Response) -> bytes:
    body = BytesIO()
    _stream(url, reply, body, MAX_RECORD_BYTES)
    return body.getvalue()


def download(request: Request, url: str, reply: httpx.Response, file: IO[bytes]) -> None:
    _stream(url, reply, file, MAX_UNPACKED_BYTES)
    file.seek(0)
    check_kind(request, file.read(1024), whole=False)


def check_kind(request: Request, body: bytes, whole: bool) -> None:
    start = body[:300].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if request.expect == "any":
        return
    if start.startswith(b"<") and (b"<html" in start or b"<!doctype html" in start):
        raise Brief(f"it answered with an HTML page instead of {request.expect.upper()}", 200)
    openings = {"json": (b"{", b"["), "xml": (b"<",), "zip": (b"pk",)}[request.expect]
    if not start.startswith(openings):
        raise Brief(f"the reply is {f'not {request.expect.upper()}' if start else 'empty'}", 200)
    if request.expect == "json" and whole:
        try:
            msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=msgspec.Raw)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Brief(f"the JSON is broken or cut off ({error})", 200) from None


def block_page_sign(service: Service, request: Request, reply: httpx.Response, body: bytes) -> str | None:
    status = reply.status_code
    if reply.headers.get("cf-mitigated") == "challenge":
        return "a challenge"
    # A request to slow down is obeyed, and an error that the caller expects is its own to read.
    if status == 429 or status in request.allow:
        return None
    if status in (401, 403) and is_own(service, reply.url) and not service.key_setting:
        return block_page_in(body) or f"HTTP {status}"
    return block_page_in(body) if status < 400 or status == 503 else None


def _stream(url: str, reply: httpx.Response, file: IO[bytes], limit: int) -> None:
    size = 0
    length = reply.headers.get("content-length", "")
    for chunk in reply.iter_bytes():
        if (size := size + len(chunk)) > limit:
            raise FetchError(f"{url} is over the limit of {limit // MEGABYTE:,} MB. Report it to the vendor.")
        try:
            file.write(chunk)
        except OSError as error:
            raise FetchError(f"Cannot save {url} ({error.strerror}). Make room in HOPPER_HOME.") from None
        if size > MEGABYTE and length.isdigit():
            progress.report(url.rpartition("/")[2], reply.num_bytes_downloaded, int(length))
