"""A file, a bundle's member or a reply, as a format sees it."""

import io
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import Path
from typing import IO, Any

from hopper.core.charsets import NO_TEXT, UTF_8, WINDOWS, encoding_of
from hopper.core.errors import BadInput

MEGABYTE = 1 << 20
#: The largest real records are near 20 MB: a New York budget bill with five versions of its text.
MAX_RECORD_BYTES = 64 * MEGABYTE
#: Real records nest under 20 deep.
MAX_NESTING = 100
#: In one record, or one file that is read whole. A value takes a few bytes to write, and hundreds once parsed.
MAX_VALUES = 2_000_000
_HEAD_BYTES = 16_384
#: A Latin letter, a sign or a curly quote in UTF-8. No text in Windows-1252 has these pairs.
_UTF_8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80")


def _piece(stream: IO[bytes]) -> bytes:
    """About 16 KB. It ends in two ASCII bytes, after which no encoding is in the middle of a character."""
    piece = stream.read(_HEAD_BYTES)
    while not piece[-2:].isascii() and len(piece) < 2 * _HEAD_BYTES and (more := stream.read(2)):
        piece += more
    return piece


def _no_neighbours(_suffix: str) -> "Document | None":
    return None


def _no_folders(_folder: str, question: "Question") -> Any:
    return question(iter(()))


@dataclass
class Document:
    #: A path or a redacted URL, then `!` and the path inside for each bundle around it.
    name: str
    #: Opens the bytes from the start; may be called again and again.
    open: Callable[[], IO[bytes]]
    size: int
    path: Path | None = None
    #: When it came over the network; None for a file.
    fetched_at: datetime | None = None
    modified_at: datetime | None = None
    #: What the request knew and the reply does not say, such as the session asked for.
    hints: Mapping[str, str] = field(default_factory=dict)
    #: Finds the file whose name ends so, in the same folder or the nearest folder above it.
    neighbour: Callable[[str], "Document | None"] = _no_neighbours
    #: Puts a question to the files of a folder, given from this file's own, such as `../bill`. Each is asked once.
    survey: Callable[[str, "Question"], Any] = _no_folders

    @classmethod
    def of(cls, name: str, body: bytes, fetched_at: datetime | None = None, **hints: str) -> "Document":
        return cls(name, lambda: io.BytesIO(body), len(body), fetched_at=fetched_at, hints=hints)

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "Document":
        return cls(name or str(path), lambda: path.open("rb"), path.stat().st_size, path)

    @cached_property
    def first_bytes(self) -> bytes:
        with self.open() as stream:
            return _piece(stream)

    @cached_property
    def encoding(self) -> str:
        """Plain ASCII tells nothing, so a long file is judged by its first piece that holds more."""
        found = self._first_encoding
        if self.size > len(self.first_bytes) and self.first_bytes.isascii():
            telling = next(self._pieces_beyond_ascii(), None)
            found = encoding_of(self.first_bytes + telling) if telling else found
        # Windows-1252 would garble the UTF-8 in a file that has both. Read as UTF-8, it shows where it changes.
        is_mixed = found == WINDOWS and any(map(_UTF_8_LETTER.search, self._pieces_beyond_ascii()))
        return UTF_8 if is_mixed else found

    def _pieces_beyond_ascii(self) -> Iterator[bytes]:
        with self.open() as stream:
            yield from filterfalse(bytes.isascii, iter(partial(_piece, stream), b""))

    @cached_property
    def _first_encoding(self) -> str:
        return encoding_of(self.first_bytes)

    @contextmanager
    def decoding(self) -> Iterator[str]:
        """Gives the encoding, and words the error if a later byte does not fit it."""
        try:
            yield self.encoding
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 30) : error.start].decode(error.encoding, "ignore")
            raise BadInput(f"it is cut off, or changes its encoding, after {near!r}" if near else NO_TEXT) from None

    @cached_property
    def opening(self) -> str:
        """The first 16 KB as text."""
        return self.first_bytes.decode(self._first_encoding, "replace")

    @cached_property
    def head(self) -> str:
        """The opening without leading space: enough to recognise a format."""
        return self.opening.lstrip()

    @property
    def is_empty(self) -> bool:
        return not self.head

    @property
    def is_web_page(self) -> bool:
        start = self.head[:300].lower()
        return start.startswith("<") and ("<html" in start or "<!doctype html" in start)

    def read(self) -> bytes:
        """All the bytes. A format whose files can be larger than one record streams from `open`."""
        if self.size > MAX_RECORD_BYTES:
            raise BadInput(f"it is {self.size // MEGABYTE} MB, over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB")
        with self.open() as stream:
            return stream.read()

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A path, for programs that must seek."""
        if self.path:
            yield self.path
            return
        with tempfile.NamedTemporaryFile(prefix="hopper-") as copy, self.open() as stream:
            shutil.copyfileobj(stream, copy)
            copy.flush()
            yield Path(copy.name)


Question = Callable[[Iterator[Document]], Any]
