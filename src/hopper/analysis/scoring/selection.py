"""Which bills a scoring run is about."""

from dataclasses import dataclass
from typing import Any

from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.db.connection import Connection
from hopper.queries.bill_names import bills_named
from hopper.sourcekit.registry import load_registry

_BOTH = ("federal", "openstates")


@dataclass(frozen=True)
class Selection:
    states: tuple[str, ...] = ()
    session: str | None = None
    session_year: int | None = None
    bills: tuple[str, ...] = ()

    def parameters(self, db: Connection, settings: Settings) -> dict[str, Any]:
        """For the `chosen` statement, to which null means any."""
        named = ["/".join(bill) for typed in self.bills for bill in bills_named(db, typed)]
        return {
            "sources": _sources(settings) or None,
            "states": list(self.states) or None,
            "session": self.session,
            "year": self.session_year,
            "bills": named if self.bills else None,
        }

    def __str__(self) -> str:
        return " ".join(map(str, filter(None, (*self.states, self.session, self.session_year, *self.bills))))


def _sources(settings: Settings) -> list[str]:
    typed = settings.prism_score_sources.lower().replace(",", " ").split()
    names = [name for word in typed for name in (_BOTH if word == "both" else [word])]
    if names and (unknown := set(names) - (known := load_registry(settings)).keys()):
        raise UsageError(
            f"PRISM_SCORE_SOURCES: there is no source {min(unknown)!r}. Choose from {', '.join(known)}, or both."
        )
    return names
