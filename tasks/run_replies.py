"""The replies that one run has had, so that a retried step resumes. A task for each would cost more than the reply."""

import pickle
import tempfile
import weakref
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from os import SEEK_END
from pathlib import Path
from threading import Lock
from typing import IO

from hopper.sourcekit.steps import Answer, Fetch, Request


def key_of(origin: str, requests: Sequence[Request]) -> str:
    """`origin` tells one source, at one set of addresses, from another."""
    return sha256(repr((origin, list(requests))).encode()).hexdigest()


class RunReplies:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._offsets: dict[str, int] = {}
        self._lock = Lock()

    @cached_property
    def _file(self) -> IO[bytes]:
        """It has no name, and so goes with the process, however that ends."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def fetch(self, origin: str, fetch: Fetch, requests: Sequence[Request]) -> list[Answer]:
        """A batch with a fault in it is not kept."""
        with self._lock:
            if (key := key_of(origin, requests)) in self._offsets:
                self._file.seek(self._offsets[key])
                return list(pickle.load(self._file))
        answers = fetch(requests)
        if not any(isinstance(answer, Exception) for answer in answers):
            with self._lock:
                offset = self._file.seek(0, SEEK_END)
                pickle.dump(answers, self._file)
                self._offsets[key] = offset
        return answers
