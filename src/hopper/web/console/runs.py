"""A button's last run. The ledger knows what each step did, and Prefect knows of a click that never reached one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.errors import HopperError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.outcome import FATES
from hopper.core.phrases import counted
from hopper.db import ledger
from hopper.db.connection import Connection, rows
from hopper.ops.prefect_client import FlowRun, Prefect

#: A row of the ledger.
Step = dict[str, Any]
WENT_WRONG = ("failed", "interrupted", "refused")
_WORST_FIRST = (*WENT_WRONG, "paused", "ok")
_BUSY = ("queued", "running", "retrying")
#: A try that is this late was lost with its worker.
_LATEST_RETRY = timedelta(minutes=1)
_HOUSEKEEPING = ("refresh", "watchdog")
_HEADINGS = {"ingest": "Fetched", "retry": "Read again", "promote": "Promoted"}
#: Advice for a run that has ended, which is wrong for one that will try again by itself.
_RUN_IT_AGAIN = re.compile(r" (Check the network, then run|Run) it again[^.]*\.$")
_SQL = sql.statements("console")


@dataclass
class Run:
    """One run, of which the badge, the counts, the errors and the link all tell."""

    #: One of the ledger's, or queued, retrying, cancelled or partial.
    status: str
    started_at: datetime
    url: str | None = None
    #: The legislatures that it was narrowed to.
    places: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    #: None where the next try has begun.
    retry_at: datetime | None = None
    progress: str = ""
    percent: float | None = None

    @property
    def busy(self) -> bool:
        return self.status in _BUSY


def places_in(step: Step) -> set[str]:
    """Each step words its scope in its own way, but all name legislatures by their codes."""
    return JURISDICTIONS.keys() & re.split(r"[\s,;=]+", step["scope"])


class History:
    def __init__(self, db: Connection, prefect: Prefect, titles: dict[str, str]) -> None:
        self._db, self._prefect, self._titles = db, prefect, titles
        self._latest = rows(db, _SQL["latest_steps"])
        #: The ledger's rows that a button has shown.
        self.shown: set[int] = set()
        #: Why Prefect cannot be asked.
        self.trouble: str | None = None
        try:
            self._clicks = prefect.latest_runs()
        except HopperError as error:
            self._clicks, self.trouble = {}, str(error)

    def last(
        self,
        name: str,
        steps: Collection[str],
        source: str | None = None,
        owns: Callable[[Step], bool] = lambda _step: True,
        with_the_rest: bool = False,
    ) -> Run | None:
        """The later of the last click on the button of that name, and the last run of these steps that it `owns`.

        `with_the_rest` adds the other steps that ran with them, as a click always does.
        """

        def is_its_step(step: Step) -> bool:
            return step["step"] in steps and (not source or step["source"] in (source, "all"))

        latest = next((step for step in self._latest if is_its_step(step) and owns(step)), None)
        click = self._clicks.get(name)
        if click and (click.active or not latest or _is_last(click, latest)):
            together = ledger.steps_together(self._db, flow_run_id=click.id)
        elif latest:
            click, together = None, ledger.steps_together(self._db, latest["id"])
        else:
            return None
        shown = [
            step
            for step in together
            if is_its_step(step) or ((click or with_the_rest) and step["step"] not in _HOUSEKEEPING)
        ]
        self.shown.update(step["id"] for step in shown)
        return self._run(shown, click, source)

    def _run(self, steps: list[Step], click: FlowRun | None, source: str | None) -> Run:
        # A step that was tried again is judged by its last try.
        tries = defaultdict(list)
        for step in steps:
            tries[step["source"], step["step"], step["scope"]].append(step)
        final = [step for each in tries.values() for step in each if step is each[-1] or not step["retry_at"]]
        run = Run(
            _status(final),
            click.asked_at if click else steps[0]["started_at"],
            places=sorted(set().union(*map(places_in, steps))) if all(map(places_in, steps)) else [],
            problems=list(dict.fromkeys(line for step in final for line in step["problems"])),
            warnings=list(dict.fromkeys(line for step in final for line in step["warnings"])),
        )
        if not click or click.active:
            _note_retry(run, list(tries.values()))
        if click:
            _follow(run, click)
        if not run.busy:
            run.results = self._hidden(steps) + self._results(steps, final, source)
        flow_run_id = click.id if click else steps[-1]["flow_run_id"]
        if flow_run_id and not self.trouble:
            run.url = self._prefect.page_of(flow_run_id)
            if run.status == "running":
                with suppress(HopperError):
                    run.progress, run.percent = self._prefect.progress(flow_run_id)
        return run

    def _results(self, steps: list[Step], final: list[Step], source: str | None) -> list[str]:
        """What an earlier try wrote is news of this run, though the last try found it unchanged."""
        totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        reasons: Counter[str] = Counter()
        written_before: Counter[tuple[str, str]] = Counter()
        counts = [(step, row) for step in steps for row in step["counts"]]
        # A run for all sources is told here by this source's part in it.
        own = [(step, row) for step, row in counts if row["source"] == source]
        for step, row in own or counts:
            other = self._titles.get(row["source"], "") if source not in (None, row["source"]) else ""
            kind = row["kind"].replace("_", " ")
            total = totals[_HEADINGS.get(step["step"].split()[0], ""), other, kind]
            if step in final:
                again = min(row["unchanged"], written_before[step["step"], kind])
                total.update({fate: row[fate] for fate in FATES} | {"unchanged": row["unchanged"] - again})
                reasons.update(row["reasons"])
            else:
                total.update(inserted=row["inserted"], updated=row["updated"])
                written_before[step["step"], kind] += row["inserted"] + row["updated"]
        lines = defaultdict(list)
        for (heading, other, kind), total in totals.items():
            if fates := [fate for fate in FATES if total[fate]]:
                first = f"{counted(total[fates[0]], kind)}{f' of {other}' if other else ''} {fates[0]}"
                lines[heading].append(", ".join([first, *(f"{total[fate]:,} {fate}" for fate in fates[1:])]))
        is_mixed = len({step["step"].split()[0] for step in steps}) > 1
        results = [f"{f'{head}: ' if is_mixed and head else ''}{'; '.join(said)}." for head, said in lines.items()]
        whys = "; ".join(f"{why} ({times:,})" for why, times in reasons.most_common(3))
        return [*results, f"Why skipped: {whys}."] if whys else results

    def _hidden(self, steps: list[Step]) -> list[str]:
        promotions = [step["id"] for step in steps if step["step"].startswith("promote")]
        found = self._db.execute(_SQL["hidden_by_runs"], [promotions]) if promotions else ()
        verbs = {"hidden": "It hid", "restored": "It brought back"}
        return [f"{verbs[kind]} {counted(count, 'bill')}." for kind, count in found]


def _is_last(click: FlowRun, latest: Step) -> bool:
    return bool(click.id == latest["flow_run_id"] or click.asked_at >= latest["started_at"])


def _status(final: list[Step]) -> str:
    statuses = {step["status"] for step in final}
    if "running" in statuses:
        return "running"
    worst = min(statuses, key=_WORST_FIRST.index, default="ok")
    has_quarantined = any(row["quarantined"] for step in final for row in step["counts"])
    return "partial" if worst == "ok" and has_quarantined else worst


def _note_retry(run: Run, tries: list[list[Step]]) -> None:
    """A step is failing while it waits to try again, and during a try that follows a failed one."""
    now = clock.now()
    for *earlier, last in tries:
        is_running = last["status"] == "running"
        if last["retry_at"] and (is_running or (last["status"] == "failed" and now < last["retry_at"] + _LATEST_RETRY)):
            failure = last
        elif is_running and earlier and earlier[-1]["retry_at"]:
            failure = earlier[-1]
        else:
            continue
        run.status, run.retry_at = "retrying", failure["retry_at"] if failure["retry_at"] > now else None
        run.problems = [_RUN_IT_AGAIN.sub("", line) for line in failure["problems"]]


def _follow(run: Run, click: FlowRun) -> None:
    """A flow run waits before its first step, and can go wrong outside any."""
    if click.active:
        if run.status not in ("retrying", "interrupted"):
            run.status = click.status
    elif click.status != "ok" and (run.status not in WENT_WRONG or click.status == "cancelled"):
        run.status = click.status
    if run.status in WENT_WRONG and not run.problems and click.message:
        run.problems = [click.message]
