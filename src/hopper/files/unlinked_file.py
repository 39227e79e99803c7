"""A document in a file that has no name, so that nothing of it outlives the process, even one that is killed."""

import io
import os
import tempfile
import weakref
from pathlib import Path
from typing import Any

from hopper.files.documents import Document


class UnlinkedFile:
    """Write to `file`, and then read it as a document. Its space is freed once nothing refers to it."""

    def __init__(self, folder: Path) -> None:
        self.file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def document(self, name: str) -> Document:
        self.file.flush()
        return Document(name, lambda: io.BufferedReader(_Reader(self)), self.size)

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size


class _Reader(io.RawIOBase):
    """With a position of its own, since a document may be open several times at once."""

    def __init__(self, owner: UnlinkedFile) -> None:
        self._owner, self._position = owner, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        start = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._owner.size}[whence]
        self._position = max(start + offset, 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        count = os.preadv(self._owner.file.fileno(), [buffer], self._position)
        self._position += count
        return count
