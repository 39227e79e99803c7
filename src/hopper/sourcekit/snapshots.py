"""A snapshot: all of one state's files at one moment, where names say nothing and most files are as they were."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from hopper.files.documents import Document
from hopper.files.unpacking import Unreadable


class Skimmed(NamedTuple):
    """What can be told of a file of one record without parsing it."""

    path: str
    #: Where two are equal, the files give the same record but for its stamp. None for a file that must be read.
    fingerprint: bytes | None = None
    stamp: datetime | None = None


@dataclass(frozen=True)
class Snapshot:
    """No copy is kept of it: each record is staged whole, and each file that fails goes with its dead letter."""

    #: The same from one snapshot of a state to the next. A file is named by this, `!` and its path.
    name: str
    jurisdiction: str
    #: The vendor's id of this snapshot, such as a commit.
    version: str
    files: Sequence[Skimmed]
    #: Gives the files with these paths, in order.
    read: Callable[[Sequence[str]], Iterator[Document | Unreadable]]
