"""The items of a JSON array of any length. One that is over a limit is refused before it is built."""

import codecs
from collections.abc import Callable, Iterator
from itertools import accumulate

import ijson

from hopper.core.errors import BadInput
from hopper.files.blanks import nan_as_null
from hopper.files.decoding import check_values, json_values
from hopper.files.documents import MAX_NESTING, MAX_RECORD_BYTES, MEGABYTE, Document
from hopper.sourcekit.formats import Json

#: ijson's memory grows with the square of the depth. A less deep item is refused later, and spares those after it.
_DEEPEST = 10 * MAX_NESTING
_STEPS = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)
_NO_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_HALF_A_NAN = tuple(word[:end] for word in (b"NaN", b"Infinity", b"-Infinity") for end in range(1, len(word)))


def items(document: Document) -> Iterator[Json]:
    with document.decoding() as encoding, codecs.EncodedFile(document.open(), "utf-8", encoding) as stream:
        # Given the stream itself, ijson would also use `readinto`, which goes past the recoding to the file.
        gauge = _Gauge(stream.read)
        try:
            for item in ijson.items(gauge, "item", use_float=True, buf_size=MEGABYTE):
                gauge.start_item()
                yield item
        except ijson.JSONError as error:
            raise BadInput(f"the JSON is broken or cut off ({str(error).splitlines()[0]})") from None


class _Gauge:
    """Measures what passes through it, a chunk at a time, and mends a `NaN`."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        self._depth = 0
        #: What the next chunk continues: an open string, and half of an escape.
        self._carried = b""
        self.start_item()

    def start_item(self) -> None:
        self._size = self._values = 0

    def read(self, most: int) -> bytes:
        if self._size > MAX_RECORD_BYTES:
            raise BadInput(f"a bill in it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB for one record")
        check_values(self._values)
        chunk = self._next_chunk(most)
        # Most chunks end an item, and are not worth counting.
        self._values += json_values(chunk.decode("latin-1")) if self._size else 0
        self._size += len(chunk)
        self._follow_depth(chunk)
        return chunk

    def _next_chunk(self, most: int) -> bytes:
        chunk = self._read(most)
        while chunk.endswith(_HALF_A_NAN) and len(chunk) < 2 * most and (more := self._read(1)):
            chunk += more
        if b"NaN" in chunk or b"Infinity" in chunk:
            return nan_as_null((self._carried + chunk).decode("latin-1")).encode("latin-1")[len(self._carried) :]
        return chunk

    def _follow_depth(self, chunk: bytes) -> None:
        unescaped = (self._carried + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        parts = unescaped.translate(None, _NO_STRUCTURE).replace(b'""', b"").split(b'"')
        self._carried = b'"' * (len(parts) % 2 == 0) + b"\\" * unescaped.endswith(b"\\")
        depths = list(accumulate(map(_STEPS.__getitem__, b"".join(parts[::2])), initial=self._depth))
        if max(depths) > _DEEPEST:
            raise BadInput(f"it is nested more than {MAX_NESTING} levels deep")
        self._depth = depths[-1]
