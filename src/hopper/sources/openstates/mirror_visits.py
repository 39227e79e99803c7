"""What Hopper remembers of each state's repository in the mirror."""

from typing import Self

import msgspec
from msgspec import Struct

#: With a state's code, the key of its stamp.
STAMPS = "mirror/"


class Visit(Struct, frozen=True):
    repository: str
    #: The last one read. None where there is no repository.
    commit: str | None = None
    had_bills: bool = False
    #: What is wrong with that commit.
    fault: str | None = None

    @classmethod
    def read(cls, stamp: str | None, repository: str) -> Self:
        """What was found in another place says nothing of this one."""
        visit = msgspec.json.decode(stamp, type=cls) if stamp else None
        return visit if visit and visit.repository == repository else cls(repository)

    def written(self) -> str:
        return msgspec.json.encode(self).decode()
