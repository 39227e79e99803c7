"""A score with what stands behind it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import hypot
from typing import Any


@dataclass(frozen=True)
class Finding:
    """Either a score, or the reason that there is none."""

    score: float | None
    #: How much evidence there is: bills, votes, or for the donor score PACs.
    evidence: int
    withheld: str | None = None
    counts: dict[str, int] = field(default_factory=dict)
    #: Whatever else explains it, such as the chamber and the sessions.
    basis: dict[str, Any] = field(default_factory=dict)
    standard_error: float | None = None


#: By legislator id.
Findings = dict[int, Finding]


def why_no_party(label: str | None) -> str:
    return "sits for no party" if label else "no source gives the member's party"


def pooled(terms: Sequence[Finding]) -> Finding:
    """One member's terms, oldest first, as one: their mean by weight of evidence, in the last chamber with a score."""
    if not (scored := [term for term in terms if term.score is not None]):
        return terms[-1]
    scored = [term for term in scored if term.basis["chamber"] == scored[-1].basis["chamber"]]
    evidence, counts = sum(term.evidence for term in scored), Counter[str]()
    for term in scored:
        counts.update(term.counts)
    return replace(
        scored[-1],
        score=sum((term.score or 0) * term.evidence for term in scored) / evidence,
        standard_error=hypot(*((term.standard_error or 0) * term.evidence / evidence for term in scored)) or None,
        evidence=evidence,
        counts=dict(counts),
        basis=scored[-1].basis | {"sessions": [name for term in scored for name in term.basis["sessions"]]},
    )
