"""Each source's steps, and why one cannot start. The page and the action ask the same question here."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from hopper import sql
from hopper.core.errors import HopperError, Refused
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS
from hopper.core.outcome import FATES
from hopper.core.settings import Settings
from hopper.datasets.catalog import DATASETS
from hopper.db import exclusions, ledger, views
from hopper.db.connection import Connection, holding_lock, rows
from hopper.ops.prefect_client import FlowRun, Prefect
from hopper.pipeline import steps as pipeline
from hopper.promote import money
from hopper.promote.gates import with_members
from hopper.sourcekit.registry import load_registry
from hopper.sources.catalog import load_sources
from hopper.web.console.coverage import Coverage, shares

_NO_PREFECT = "Prefect is not available."
_WORST_FIRST = ("running", "failed", "interrupted", "refused", "paused", "ok")


@dataclass
class Button:
    #: The name of its flow runs. Buttons that do the same thing share one.
    name: str
    label: str
    deployment: str
    parameters: dict[str, Any] = field(default_factory=dict)
    blocked: str | None = None
    #: What is waiting for this step.
    note: str = ""
    #: From the ledger, so whoever started it.
    last: dict[str, Any] | None = None
    run: FlowRun | None = None

    @property
    def id(self) -> str:
        return self.label.lower().replace(" ", "-")

    @property
    def busy(self) -> bool:
        return bool((self.run and self.run.active) or (self.last and self.last["status"] == "running"))


@dataclass
class Panel:
    source: str
    title: str
    credit: str
    buttons: list[Button]
    counts: dict[str, int]
    shares: dict[str, float | None]


class Board:
    """The state of the pipeline at one moment."""

    def __init__(self, db: Connection, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self.sources = load_sources(settings)
        self._ledger = ledger.last_runs(db)
        self.prefect = Prefect.of(settings)
        self.trouble: str | None = None
        try:
            self._flow_runs = self.prefect.latest_runs()
        except HopperError as error:
            self._flow_runs, self.trouble = {}, str(error)

    def panel(self, source: str, coverage: Coverage) -> Panel:
        if self.sources[source].tables:
            return self._money_panel(source)
        query = sql.statements("console")["staged"]
        stages = self.sources[source].fetched_stages
        staged = {stage: rows(self._db, query.format(kind=stage[:-1]), [source]) for stage in stages}
        counts = {f"Staged {stage}": sum(row["total"] for row in found) for stage, found in staged.items()}
        owned = coverage.by_source[source]
        return Panel(
            source,
            self.sources[source].title,
            load_registry(self._settings)[source].credit,
            [self._settle(button) for button in self._buttons(source, staged, coverage)],
            counts | {"Promoted bills": owned["bills"], "Scored": owned["scored"]},
            shares(owned),
        )

    def _money_panel(self, source: str) -> Panel:
        staged = rows(self._db, sql.statements("money")["row_sets"], [source])
        [promoted] = rows(self._db, DATASETS[source].figures)
        return Panel(
            source,
            self.sources[source].title,
            load_registry(self._settings)[source].credit,
            [self._settle(button) for button in self._money_buttons(source, bool(staged), any(promoted.values()))],
            {"Staged rows": sum(found["row_count"] for found in staged)} | promoted,
            {},
        )

    def _money_buttons(self, source: str, staged: bool, promoted: bool) -> Iterator[Button]:
        yield from self._step_buttons(source, "money")
        closed = money.closed_gate(self._db, source)
        waiting = ", ".join(map(str, money.waiting(self._db, source)))
        yield Button(
            f"{source} promote money",
            "Promote money",
            f"promote/{source}-money",
            {"skip_refresh": True},
            blocked=(closed and "Promote the members of Congress first.") if staged else "Ingest first.",
            note=waiting and f"{waiting} waiting",
            last=self._last(source, "promote money"),
        )
        if DATASETS[source].feeds_scores:
            yield self._legislators_button(source, [FEDERAL], None if promoted else "Promote money first.")
        yield self._refresh_button(source, None if promoted else "Promote money first.")

    def _legislators_button(self, source: str, places: list[str], blocked: str | None) -> Button:
        return Button(
            f"score legislators {'in Congress' if places == [FEDERAL] else f'of {source}'}",
            "Score legislators",
            "score-legislators/score-legislators",
            {"states": places},
            blocked,
            last=None if blocked else self._last(source, "score legislators"),
        )

    def _refresh_button(self, source: str, blocked: str | None) -> Button:
        return Button(
            "refresh views",
            "Refresh views",
            "refresh/refresh",
            blocked=blocked,
            note="Out of date" if not blocked and views.are_stale(self._db) else "",
            last=None if blocked else self._last(source, "refresh"),
        )

    def retry_button(self, ids: list[int]) -> Button:
        last = self._last("all", "retry")
        return self._settle(Button("retry dead letters", "Retry all", "retry/retry", {"ids": ids}, last=last))

    def settled(self, button: Button, step: str) -> Button:
        """A button that belongs to no one source, with the last run of its step."""
        source = next((run["source"] for run in reversed(self._ledger) if run["step"] == step), "all")
        button.last = self._last(source, step)
        return self._settle(button)

    def start(self, button: Button) -> None:
        if button.blocked:
            reason = self.trouble if button.blocked == _NO_PREFECT else button.blocked
            raise Refused(f"{button.label} cannot start. {reason}")
        self.prefect.start(button.deployment, button.name, button.parameters)

    def _settle(self, button: Button) -> Button:
        button.run = self._flow_runs.get(button.name)
        if button.busy:
            button.blocked = "It has been started."
        elif self.trouble and not button.blocked:
            button.blocked = _NO_PREFECT
        return button

    def _buttons(
        self, source: str, staged: dict[pipeline.Stage, list[dict[str, Any]]], coverage: Coverage
    ) -> Iterator[Button]:
        for stage, found in staged.items():
            steps = [f"ingest {step.name}" for step in self.sources[source].steps if step.stage == stage]
            yield Button(
                f"{source} ingest {stage}",
                f"Ingest {stage}",
                f"{source}/ingest-{stage}",
                blocked=pipeline.missing_key(self._settings, source, stage),
                last=_together([run for step in steps if (run := self._last(source, step))]),
            )
            yield from self._step_buttons(source, stage)
            waiting = sum(row["waiting"] for row in found)
            yield Button(
                f"{source} promote {stage}",
                f"Promote {stage}",
                f"promote/{source}-{stage}",
                {"skip_refresh": True},
                blocked=self._why_not_promote(source, stage, found),
                note=f"{waiting:,} waiting" if waiting else "",
                last=self._last(source, f"promote {stage}"),
            )
        if "bills" in staged:
            places = sorted(coverage.places[source])
            blocked = None if places else "Promote bills first."
            last = self._last(source, "score bills") if places else None
            yield Button(
                f"{source} score bills", "Score bills", "score-bills/score-bills", {"states": places}, blocked, "", last
            )
            yield self._legislators_button(source, places, blocked)
        promoted = any(row["waiting"] < row["total"] for found in staged.values() for row in found)
        yield self._refresh_button(source, None if promoted else "Promote members or bills first.")

    def _step_buttons(self, source: str, stage: pipeline.Stage) -> Iterator[Button]:
        for step in self.sources[source].steps:
            if step.has_button and step.stage == stage:
                unset = step.setting and not step.runs_by_default(self._settings)
                yield Button(
                    f"{source} ingest {step.name}",
                    f"Ingest {step.name}",
                    f"{source}/ingest-{step.name}",
                    blocked=f"Optional: set {step.setting}." if unset else None,
                    last=self._last(source, f"ingest {step.name}"),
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

    def _last(self, source: str, step: str) -> dict[str, Any] | None:
        """A run for all sources is this source's too; a promotion, only if it counted some of its records."""
        for run in reversed(self._ledger):
            counted = {row["source"] for row in run["counts"]}
            shared = run["source"] == "all" and (source in counted or not step.startswith("promote"))
            if run["step"] == step and (run["source"] == source or shared):
                own = [row for row in run["counts"] if row["source"] == source] or run["counts"]
                return {**run, "fates": Counter({fate: sum(row[fate] for row in own) for fate in FATES})}
        return None


@contextmanager
def press(db: Connection, settings: Settings) -> Iterator[Board]:
    """One at a time, so that the second half of a double click sees the run that the first has started."""
    with holding_lock(db, "console buttons"):
        yield Board(db, settings)


def _together(runs: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The last runs of a stage's several steps, as one."""
    if not runs:
        return None
    return {
        "status": min((run["status"] for run in runs), key=_WORST_FIRST.index),
        "started_at": max(run["started_at"] for run in runs),
        "fates": sum((run["fates"] for run in runs), Counter[str]()),
        "problems": [problem for run in runs for problem in run["problems"]],
    }
