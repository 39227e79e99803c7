"""What a check found."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Level = Literal["ok", "warning", "error"]


@dataclass
class Finding:
    check: str
    level: Level
    #: What was measured, where that is worth showing even when all is well.
    figure: str = ""
    problems: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, check: str, level: Level, problems: Iterable[str], figure: str = "") -> "Finding":
        """At that level if there is any problem."""
        found = list(problems)
        return cls(check, level if found else "ok", figure, found)
