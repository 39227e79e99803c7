"""What a step did: every record accounted for, and what went wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hopper.core.redaction import one_line

Fate = Literal["inserted", "updated", "unchanged", "skipped", "quarantined"]
FATES: tuple[Fate, ...] = ("inserted", "updated", "unchanged", "skipped", "quarantined")
RunStatus = Literal["ok", "paused", "refused", "failed"]
#: The kind under which a whole file or reply is counted when it gave no record.
FILE = "file"
MAX_QUARANTINED_SHARE = 0.05
_MAX_LINES = 20


class Tally(NamedTuple):
    source: str
    kind: str
    fate: Fate
    reason: str = ""


@dataclass
class Outcome:
    source: str
    step: str
    run_id: int | None = None
    dry_run: bool = False
    tallies: Counter[Tally] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    #: Why the step stopped early with nothing wrong: a spent quota.
    paused: str | None = None
    #: Whether trying again soon could mend an error.
    transient: bool = False
    #: Whether a request got no HTTP answer at all, as when the network is down.
    unanswered: bool = False
    #: How many files and replies were read, counting those inside bundles.
    documents: int = 0
    #: Records by kind, jurisdiction and whether they were quarantined.
    by_state: Counter[tuple[str, str, bool]] = field(default_factory=Counter)
    #: The states that the step said it had read whole.
    complete_states: set[str] = field(default_factory=set)

    def count(self, source: str, kind: str, fate: Fate, reason: str = "", times: int = 1) -> None:
        if times:
            self.tallies[Tally(source, kind, fate, reason)] += times

    def total(self, fate: Fate | None = None, kind: str | None = None) -> int:
        return sum(
            times for tally, times in self.tallies.items() if fate in (None, tally.fate) and kind in (None, tally.kind)
        )

    def written(self, kind: str | None = None) -> int:
        return self.total("inserted", kind) + self.total("updated", kind)

    def warn(self, message: str) -> None:
        _add(self.warnings, message)

    def fail(self, message: str) -> None:
        _add(self.errors, message)

    def refuse(self, message: str) -> None:
        _add(self.refusals, message)

    def judge_quarantine(self) -> None:
        """Each kind and each state is weighed alone, so that good records cannot make up for bad ones of another."""
        for what, quarantined, read in self._quarantined_shares():
            if self.errors or quarantined <= MAX_QUARANTINED_SHARE * read:
                continue
            if self.total("quarantined") == 1 and len(self.warnings) == 1:
                self.fail(self.warnings.pop())
            else:
                self.fail(
                    f"{quarantined:,} of {read:,} {what} were quarantined, which is over "
                    f"{MAX_QUARANTINED_SHARE:.0%}. See `hopper failures`."
                )

    def _quarantined_shares(self) -> Iterator[tuple[str, int, int]]:
        for kind in sorted({tally.kind for tally in self.tallies if tally.fate == "quarantined"}):
            read = max(self.total(kind=kind), self.documents if kind == FILE else 0)
            yield f"{kind.replace('_', ' ')}s", self.total("quarantined", kind), read
        for (kind, state, is_bad), bad in self.by_state.items():
            if is_bad and bad > 1:
                yield f"{kind.replace('_', ' ')}s of {state.upper()}", bad, bad + self.by_state[kind, state, False]

    @property
    def status(self) -> RunStatus:
        if self.errors:
            return "failed"
        return "refused" if self.refusals else "paused" if self.paused else "ok"

    @property
    def problems(self) -> list[str]:
        return [*self.errors, *self.refusals, *filter(None, [self.paused])]

    def rows(self) -> list[dict[str, Any]]:
        """The counts for each source and kind."""
        rows: dict[tuple[str, str], dict[str, Any]] = {}
        for (source, kind, fate, reason), times in sorted(self.tallies.items()):
            zeros: dict[str, int] = dict.fromkeys(("read", *FATES), 0)
            row = rows.setdefault((source, kind), {"source": source, "kind": kind, **zeros, "reasons": {}})
            row["read"] += times
            row[fate] += times
            if reason:
                row["reasons"][reason] = times
        return list(rows.values())

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "step": self.step,
            "status": self.status,
            "dry_run": self.dry_run,
            "read": self.total(),
            **{fate: self.total(fate) for fate in FATES},
            "counts": self.rows(),
            "problems": self.problems,
            "warnings": self.warnings,
        }


def _add(lines: list[str], message: str) -> None:
    line = one_line(message)
    if len(lines) == _MAX_LINES:
        lines.append("More are not shown. All are counted, and `hopper failures` lists those quarantined.")
    elif len(lines) < _MAX_LINES and line not in lines:
        lines.append(line)


def combined(outcomes: list[Outcome]) -> list[Outcome]:
    """One for each source and step, where a step ran several times, as promotion does state by state."""
    totals: dict[tuple[str, str], Outcome] = {}
    for outcome in outcomes:
        if earlier := totals.pop((outcome.source, outcome.step), None):
            outcome.tallies += earlier.tallies
            for name in ("warnings", "errors", "refusals"):
                setattr(outcome, name, list(dict.fromkeys(getattr(earlier, name) + getattr(outcome, name))))
        totals[outcome.source, outcome.step] = outcome
    return list(totals.values())


def exit_status(outcomes: list[Outcome]) -> int:
    statuses = {outcome.status for outcome in outcomes}
    return 1 if "failed" in statuses else 3 if "refused" in statuses else 0
