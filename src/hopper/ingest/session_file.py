"""The file that holds a session's staging: JSON Lines, with a header, the records, and a closing checksum."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO
from uuid import UUID

import msgspec
from msgspec import Struct

from hopper.core.errors import BadInput
from hopper.files.documents import Document

VERSION = 1
_NAME = "hopper session archive"


class _Line(Struct, tag_field="line", omit_defaults=True):
    pass


class _AnyHeader(_Line, tag=_NAME):
    version: int


class Header(_AnyHeader, tag=_NAME):
    archive_id: UUID
    jurisdiction: str
    session: str
    archived_at: datetime


class Origin(Struct, frozen=True):
    """The reply or file that a record came from."""

    url: str
    sha256: bytes
    size: int
    fetched_at: datetime


class StagedRecord(_Line, tag="record"):
    kind: str
    source: str
    format: str
    record_key: str
    #: The source's own name for the session.
    session: str
    session_year: int | None
    identifier: str
    content_hash: bytes
    as_of: datetime
    copied_at: datetime
    fetched_at: datetime
    retired_at: datetime | None
    path_inside: str | None
    origin: Origin | None
    payload: msgspec.Raw


class _End(_Line, tag="end"):
    records: int
    #: Of every line before this one, without the line ends.
    sha256: str


_decode_line = msgspec.json.Decoder(StagedRecord | _End).decode


def is_session_file(document: Document) -> bool:
    return document.head.startswith(f'{{"line":"{_NAME}"')


def write(stream: IO[bytes], header: Header, records: Iterable[StagedRecord]) -> None:
    digest = hashlib.sha256()

    def put(content: _Line) -> None:
        digest.update(line := msgspec.json.encode(content))
        stream.write(line + b"\n")

    put(header)
    count = 0
    for record in records:
        put(record)
        count += 1
    put(_End(count, digest.hexdigest()))


def read(stream: IO[bytes]) -> tuple[Header, Iterator[StagedRecord]]:
    """The records end in `BadInput` if the file is not whole."""
    lines = filter(None, (line.rstrip(b"\r\n") for line in stream))
    first = next(lines, b"").removeprefix(b"\xef\xbb\xbf")
    try:
        if (version := msgspec.json.decode(first, type=_AnyHeader).version) > VERSION:
            raise BadInput(f"it is a session archive of version {version}, which needs a newer Hopper")
        return msgspec.json.decode(first, type=Header), _records(first, lines)
    except msgspec.DecodeError as error:
        raise _damaged(f"its header: {error}") from None


def _records(header: bytes, lines: Iterator[bytes]) -> Iterator[StagedRecord]:
    digest = hashlib.sha256(header)
    for before, line in enumerate(lines):
        try:
            content = _decode_line(line)
        except msgspec.DecodeError as error:
            raise _damaged(f"line {before + 2}: {error}") from None
        if isinstance(content, _End):
            if content != _End(before, digest.hexdigest()) or next(lines, None):
                raise _damaged("its checksum does not match")
            return
        digest.update(line)
        yield content
    raise _damaged("its last line is missing")


def _damaged(cause: str) -> BadInput:
    return BadInput(f"the session archive is cut off or corrupt ({cause})")
