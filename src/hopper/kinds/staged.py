"""A staged record as promote sees it: parsed again, and ranked."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

R = TypeVar("R")


@dataclass(slots=True)
class Staged(Generic[R]):
    id: int
    source: str
    format: str
    record_key: str
    #: Its identifier or, in a kind that belongs to no session, its jurisdiction.
    belongs_to: str
    content_hash: bytes
    as_of: datetime
    copied_at: datetime
    pending: bool
    retired: bool
    rank: int
    record: R
    #: Why it gives nothing; `record` is then None, unless it is an excluded member.
    skipped: str | None = None
    error: str | None = None
    is_blank: bool = False
    #: The parts that it has from earlier copies.
    kept: Collection[str] = ()

    @property
    def live(self) -> bool:
        return not (self.skipped or self.error)

    @property
    def origin(self) -> str:
        return f"{self.source}/{self.format}"


def best_first(records: Iterable[Staged[R]]) -> list[Staged[R]]:
    """By the source's rank, then the newest. Nothing here depends on the order of loading."""
    newest = sorted(records, key=lambda s: (s.as_of, s.copied_at, s.content_hash, s.format), reverse=True)
    return sorted(newest, key=lambda s: (s.rank, s.source))
