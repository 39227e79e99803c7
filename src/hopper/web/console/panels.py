"""Each source's steps, and why one cannot start. The page and the action ask the same question here."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hopper import sql
from hopper.core.errors import Refused
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.datasets.catalog import DATASETS
from hopper.db import exclusions, views
from hopper.db.connection import Connection, holding_lock, rows
from hopper.ops.prefect_client import Prefect
from hopper.pipeline import steps as pipeline
from hopper.promote import money
from hopper.promote.gates import with_members
from hopper.sourcekit.registry import load_registry
from hopper.sources.catalog import load_sources
from hopper.web.console.coverage import Coverage, shares
from hopper.web.console.runs import History, Run, Step, places_in


@dataclass
class Button:
    #: The name of its flow runs. Buttons that do the same thing share one.
    name: str
    label: str
    deployment: str
    parameters: dict[str, Any] = field(default_factory=dict)
    #: What must be done first.
    blocked: str | None = None
    #: What is waiting for this step.
    note: str = ""
    run: Run | None = None
    has_prefect: bool = True

    @property
    def id(self) -> str:
        return self.label.lower().replace(" ", "-")

    @property
    def busy(self) -> bool:
        return bool(self.run and self.run.busy)

    @property
    def is_off(self) -> bool:
        return bool(self.blocked) or self.busy or not self.has_prefect


@dataclass
class Panel:
    source: str
    title: str
    credit: str
    buttons: list[Button]
    counts: dict[str, int]
    shares: dict[str, float | None]
    #: How many of its promoted bills another source leads.
    behind: int = 0

    @property
    def is_in_use(self) -> bool:
        return any(self.counts.values()) or any(button.run for button in self.buttons)


class Board:
    """The state of the pipeline at one moment."""

    def __init__(self, db: Connection, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self.sources = load_sources(settings)
        self.prefect = Prefect.of(settings)
        self.history = History(db, self.prefect, {name: source.title for name, source in self.sources.items()})
        self.trouble = self.history.trouble

    def panel(self, source: str, coverage: Coverage) -> Panel:
        if self.sources[source].tables:
            return self._money_panel(source)
        query = sql.statements("console")["staged"]
        stages = self.sources[source].fetched_stages
        staged = {stage: rows(self._db, query.format(kind=stage[:-1]), [source]) for stage in stages}
        counts = {f"Staged {stage}": sum(row["total"] for row in found) for stage, found in staged.items()}
        merged = coverage.by_source[source]
        hidden = {"Hidden bills": merged["hidden"]} if merged["hidden"] else {}
        return Panel(
            source,
            self.sources[source].title,
            load_registry(self._settings)[source].credit,
            [self.settle(button) for button in self._buttons(source, staged, coverage)],
            counts | {"Promoted bills": merged["bills"], **hidden, "Scored": merged["scored"]},
            shares(merged),
            merged["behind"],
        )

    def _money_panel(self, source: str) -> Panel:
        staged = rows(self._db, sql.statements("money")["row_sets"], [source])
        [promoted] = rows(self._db, DATASETS[source].figures)
        return Panel(
            source,
            self.sources[source].title,
            load_registry(self._settings)[source].credit,
            [self.settle(button) for button in self._money_buttons(source, bool(staged), any(promoted.values()))],
            {"Staged rows": sum(found["row_count"] for found in staged)} | promoted,
            {},
        )

    def _money_buttons(self, source: str, staged: bool, promoted: bool) -> Iterator[Button]:
        yield from self._step_buttons(source, "money")
        closed = money.closed_gate(self._db, source)
        yield self._promote_button(
            source,
            "money",
            (closed and "Promote the members of Congress first.") if staged else "Ingest first.",
            ", ".join(map(str, money.waiting(self._db, source))),
        )
        if DATASETS[source].feeds_scores:
            yield self._legislators_button(source, [FEDERAL], None if promoted else "Promote money first.")
        yield self._refresh_button(None if promoted else "Promote money first.")

    def _buttons(
        self, source: str, staged: dict[pipeline.Stage, list[dict[str, Any]]], coverage: Coverage
    ) -> Iterator[Button]:
        for stage, found in staged.items():
            yield self._ingest_button(source, stage)
            yield from self._step_buttons(source, stage)
            waiting = ", ".join(self._waiting[source, stage])
            yield self._promote_button(source, stage, self._why_not_promote(source, stage, found), waiting)
        unpromoted = "Promote bills first." if "bills" in staged else "Promote members first."
        if "bills" in staged:
            places = sorted(coverage.places[source])
            yield self._score_button(source, places, None if places else unpromoted)
            yield self._legislators_button(source, places, None if places else unpromoted)
        promoted = any(row["waiting"] < row["total"] for found in staged.values() for row in found)
        yield self._refresh_button(None if promoted else unpromoted)

    @cached_property
    def _waiting(self) -> dict[tuple[str, str], list[str]]:
        """By source and stage, how many records of each kind wait for promotion."""
        waiting = defaultdict(list)
        for source, of_members, kind, count in self._db.execute(sql.statements("console")["waiting"]):
            waiting[source, "members" if of_members else "bills"].append(counted(count, kind.replace("_", " ")))
        return waiting

    def _ingest_button(self, source: str, stage: pipeline.Stage) -> Button:
        name, steps = f"{source} ingest {stage}", pipeline.steps_to_run(self._settings, source, stage)
        # A promotion or a feed fetches details too, and that says nothing of the last whole read.
        listing = [f"ingest {step.name}" for step in steps if not step.fetches_details or len(steps) == 1]
        run = self.history.last(
            name, [f"ingest {step.name}" for step in steps], source, lambda step: step["step"] in listing
        )
        blocked = pipeline.missing_key(self._settings, source, stage)
        return Button(name, f"Ingest {stage}", f"{source}/ingest-{stage}", blocked=blocked, run=run)

    def _step_buttons(self, source: str, stage: pipeline.Stage) -> Iterator[Button]:
        for step in self.sources[source].steps:
            if step.has_button and step.stage == stage:
                unset = step.setting and not step.runs_by_default(self._settings)
                yield Button(
                    name := f"{source} ingest {step.name}",
                    f"Ingest {step.name}",
                    f"{source}/ingest-{step.name}",
                    blocked=f"Optional: set {step.setting}." if unset else None,
                    run=self.history.last(name, [f"ingest {step.name}"], source),
                )

    def _promote_button(self, source: str, stage: pipeline.Stage, blocked: str | None, waiting: str) -> Button:
        def owns(step: Step) -> bool:
            return step["source"] == source or source in step["counted"]

        return Button(
            name := f"{source} promote {stage}",
            f"Promote {stage}",
            f"promote/{source}-{stage}",
            {"skip_refresh": True},
            blocked,
            waiting and f"{waiting} waiting",
            self.history.last(name, [f"promote {stage}"], source, owns),
        )

    def _why_not_promote(self, source: str, stage: pipeline.Stage, staged: list[dict[str, Any]]) -> str | None:
        if not staged:
            return f"Ingest {stage} first."
        places = {row["jurisdiction"] for row in staged} - exclusions.load(self._db).get(source, frozenset())
        # Where only some have members, the promotion does what it can and names the rest.
        if stage != "members" and places and not places & with_members(self._db):
            lacking = JURISDICTIONS[min(places)] + (" and other states have" if len(places) > 1 else " has")
            return f"Promote members first: {lacking} none."
        return None

    def _score_button(self, source: str, places: list[str], blocked: str | None) -> Button:
        def owns(step: Step) -> bool:
            return source in step["counted"] if step["counted"] else places_in(step) <= set(places)

        name = f"{source} score bills"
        run = None if blocked else self.history.last(name, ["score bills"], source, owns)
        return Button(name, "Score bills", "score-bills/score-bills", {"states": places}, blocked, run=run)

    def _legislators_button(self, source: str, places: list[str], blocked: str | None) -> Button:
        def owns(step: Step) -> bool:
            """One for a part of its legislatures, or one that covered them all."""
            return places_in(step) <= set(places) or set(places) <= places_in(step)

        name = f"score legislators {'in Congress' if places == [FEDERAL] else f'of {source}'}"
        run = None if blocked else self.history.last(name, ["score legislators"], owns=owns)
        if run and run.results and not run.places:
            run.results[0] = f"In all legislatures: {run.results[0]}"
        return Button(
            name, "Score legislators", "score-legislators/score-legislators", {"states": places}, blocked, run=run
        )

    @cached_property
    def _last_refresh(self) -> Run | None:
        return self.history.last("refresh views", ["refresh"])

    def _refresh_button(self, blocked: str | None) -> Button:
        return Button(
            "refresh views",
            "Refresh views",
            "refresh/refresh",
            blocked=blocked,
            note="Out of date" if not blocked and views.are_stale(self._db) else "",
            run=None if blocked else self._last_refresh,
        )

    def retry_button(self, ids: list[int]) -> Button:
        run = self.history.last(name := "retry dead letters", ["retry"], with_the_rest=True)
        return self.settle(Button(name, "Retry all", "retry/retry", {"ids": ids}, run=run))

    def settle(self, button: Button) -> Button:
        button.has_prefect = not self.trouble
        return button

    def start(self, button: Button) -> None:
        """The second half of a double click finds the run going, which is what was wanted."""
        if button.busy:
            return
        if reason := button.blocked or self.trouble:
            raise Refused(f"{button.label} cannot start. {reason}")
        self.prefect.start(button.deployment, button.name, button.parameters)


@contextmanager
def press(db: Connection, settings: Settings) -> Iterator[Board]:
    """One at a time, so that the second half of a double click sees the run that the first has started."""
    with holding_lock(db, "console buttons"):
        yield Board(db, settings)
