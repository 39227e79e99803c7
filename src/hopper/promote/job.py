"""What one promotion was asked to do, and what all its parts share."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted, examples
from hopper.core.settings import Settings
from hopper.db import exclusions, selectors
from hopper.db.connection import Connection, lock_until_commit
from hopper.db.wordings import load_glossary
from hopper.records.timeline.glossary import Glossary
from hopper.sourcekit.registry import load_registry
from hopper.sources.catalog import STAGED_ONLY, load_sources

#: `--limit 0` stops here, and says so. It is several times the bills of all states in two years.
SAFETY_MAXIMUM = 2_000_000
#: Removing more than this share of a roster, or of a session's actions or sponsorships, needs `--force`.
MAX_REMOVED_SHARE = 0.2


@dataclass(frozen=True)
class PromoteOptions:
    sources: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    session_year: int | None = None
    limit: int = 0
    all_staging: bool = False
    force: bool = False
    cycles: tuple[int, ...] = ()
    fiscal_years: tuple[int, ...] = ()
    #: The ids of the only staged members and bills to promote, where whatever else waits was not asked for.
    only: frozenset[int] | None = None


@dataclass
class Job:
    db: Connection
    settings: Settings
    options: PromoteOptions
    outcome: Outcome
    excluded: exclusions.Exclusions = field(default_factory=dict)
    #: The keys of the records that came without parts which they had before, by source, kind and those parts.
    emptied: dict[tuple[str, str, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    _glossaries: dict[str, Glossary] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.catalog = load_sources(self.settings, [*selectors.sources(self.db), *self.options.sources]) | STAGED_ONLY
        self.sources = list(self.options.sources or self.catalog)
        covered = {code for name in self.sources for code in self.catalog[name].jurisdictions}
        self.jurisdictions = sorted(covered.intersection(self.options.states or covered))
        self.ranks = {name: entry.priority for name, entry in load_registry(self.settings).items()}
        self.shapes = {name: source.shapes for name, source in self.catalog.items()}

    def lock(self) -> None:
        """Call first in each transaction. Edits to the exclusion lists take the same lock."""
        lock_until_commit(self.db, "promote")
        self.excluded = exclusions.load(self.db)
        self._glossaries.clear()

    def glossary(self, jurisdiction: str) -> Glossary:
        if jurisdiction not in self._glossaries:
            self._glossaries[jurisdiction] = load_glossary(self.db, jurisdiction)
        return self._glossaries[jurisdiction]

    def report_emptied(self) -> None:
        for (source, kind, parts), keys in self.emptied.items():
            names = [key.partition("|")[2].replace("|", "/") for key in keys]
            self.outcome.warn(
                f"{counted(len(keys), kind.replace('_', ' '))} of {source} came without {parts.replace('_', ' ')}, "
                f"so the last known value is kept: {examples(names)}."
            )

    def excluded_in(self, jurisdiction: str) -> list[str]:
        return [source for source, states in self.excluded.items() if jurisdiction in states]

    def mark_merged(self, kind: str, rows: list[Any]) -> None:
        # Retiring a record keeps its id, so the update must match the state in which it was read.
        for retired in (False, True):
            if ids := [row.id for row in rows if row.pending and row.retired == retired]:
                statement = sql.statements("bills")["mark_merged"]
                self.db.execute(
                    statement.format(table=f"{kind}_staging", retired="NOT" if retired else ""),
                    [clock.now(), ids],
                )
