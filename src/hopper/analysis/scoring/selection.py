"""Which bills a scoring run is about."""

from dataclasses import dataclass
from typing import Any

from hopper.core.errors import BadInput, UsageError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.settings import Settings
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.registry import load_registry

_BOTH = ("federal", "openstates")


@dataclass(frozen=True)
class Selection:
    states: tuple[str, ...] = ()
    session: str | None = None
    session_year: int | None = None
    bills: tuple[str, ...] = ()

    def parameters(self, settings: Settings) -> dict[str, Any]:
        """For the `chosen` statement, to which null means any."""
        return {
            "sources": _sources(settings) or None,
            "states": list(self.states) or None,
            "session": self.session,
            "year": self.session_year,
            "bills": [name for bill in self.bills for name in _spellings(bill)] or None,
        }

    def __str__(self) -> str:
        return " ".join(map(str, filter(None, (*self.states, self.session, self.session_year, *self.bills))))


def _spellings(bill: str) -> list[str]:
    """`H5` is `HB 5` in one state and `H 5` in another."""
    try:
        return [f"{code} {normalise_identifier(code, bill)}" for code in JURISDICTIONS]
    except BadInput as error:
        raise UsageError(f"--bill: {error}. Name one as HR3076.") from None


def _sources(settings: Settings) -> list[str]:
    typed = settings.prism_score_sources.lower().replace(",", " ").split()
    names = [name for word in typed for name in (_BOTH if word == "both" else [word])]
    if names and (unknown := set(names) - (known := load_registry(settings)).keys()):
        raise UsageError(
            f"PRISM_SCORE_SOURCES: there is no source {min(unknown)!r}. Choose from {', '.join(known)}, or both."
        )
    return names
