"""Works through `selector_repair_queue`: finds layouts, checks them on the live site, and replays what they read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from hopper.core import progress
from hopper.core.errors import BadInput, HopperError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger, repair_queue, selectors
from hopper.db.connection import Connection, connect, holding_lock
from hopper.db.repair_queue import QueuedPage
from hopper.ingest.defined import live_layouts
from hopper.ingest.http.fetcher import Fetcher
from hopper.ingest.trial import defined_named
from hopper.pipeline.retry import retry_failures
from hopper.repair.cases import Case, shown
from hopper.repair.knowledge import Knowledge
from hopper.repair.layouts import free_name, is_read
from hopper.repair.proposals import Proposer
from hopper.repair.search import Finding, fault_in, find_layouts
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.site_layouts import Layout
from hopper.sources.defined.block_pages import block_page_in
from hopper.sources.defined.crawl import page_request
from hopper.sources.defined.extraction import apply
from hopper.sources.defined.reading import extractions

STEP = "repair selectors"
_MOST_CASES = 30
#: How many queued pages are looked through for ones whose bills are known.
_MOST_LOOKED_AT = 300
_FRESH_PAGES = 2
_SAMPLES = 3


def repair_selectors(settings: Settings, sources: Sequence[str] = ()) -> list[Outcome]:
    for name in sources:
        defined_named(settings, name)
    outcomes, readable = [], []
    with connect(settings) as db, holding_lock(db, "selector repair"), Proposer(settings) as proposer:
        for name in sources or sorted({page.source for page in repair_queue.open_pages(db)}):
            with ledger.recording(db, name, STEP) as outcome:
                if load_registry(settings).get(name) is None:
                    raise HopperError(f"The registry no longer has {name}. Restore it, or dismiss its dead letters.")
                readable += _Repair(db, settings, name, proposer, outcome).run()
            outcomes.append(outcome)
    return outcomes + (retry_failures(settings, readable) if readable else [])


class _Repair:
    def __init__(self, db: Connection, settings: Settings, name: str, proposer: Proposer, outcome: Outcome) -> None:
        self._db, self._settings, self._name, self._proposer, self._outcome = db, settings, name, proposer, outcome
        self._source = defined_named(settings, name)
        self._live = live_layouts(db, self._source)
        self._knowledge = Knowledge(db, settings, self._source, self._live)
        self._proposed: set[int] = set()

    def run(self) -> list[int]:
        """The dead letters that can now be read."""
        queued = repair_queue.open_pages(self._db, self._name)
        waiting, note = self._unread(queued), "no layout is live; restore one, or add one to the registry"
        while waiting and self._live:
            findings = find_layouts(self._sample(waiting), self._live, self._proposer)
            held = [why for finding in findings if (why := self._settle(finding))]
            note = held[0] if held else "the page cannot be parsed"
            before, waiting = waiting, self._unread(waiting)
            if len(waiting) == len(before):
                break
        self._outcome.count(self._name, "page", "updated", times=len(queued) - len(waiting))
        self._outcome.count(self._name, "page", "skipped", "left for review", len(waiting))
        if waiting:
            repair_queue.set_status(self._db, [page.failure_id for page in waiting], "review", note)
            self._outcome.refuse(
                f"{len(waiting):,} of {self._name}'s pages wait for review: {note}. See `hopper repair list`."
            )
            if self._proposer.trouble:
                self._outcome.warn(f"The model was not asked. {self._proposer.trouble}")
        return sorted({page.failure_id for page in queued} - {page.failure_id for page in waiting})

    def _unread(self, pages: list[QueuedPage]) -> list[QueuedPage]:
        return [page for page in pages if not is_read(self._db, self._source, self._live, page)]

    def _sample(self, waiting: list[QueuedPage]) -> list[Case]:
        """From all along the queue, so that each kind of bill and each design is likely to be among them."""
        stride = max(1, len(waiting) // _MOST_CASES)
        spread = [page for start in range(stride) for page in waiting[start::stride]][:_MOST_LOOKED_AT]
        known: list[Case] = []
        unknown: list[Case] = []
        for number, page in enumerate(spread):
            progress.report(STEP, number, len(spread))
            with suppress(BadInput):
                for case in self._knowledge.cases(page.url, repair_queue.body(self._db, page.failure_id)):
                    case.name = page.url
                    (known if case.accounts else unknown).append(case)
            del unknown[_SAMPLES:]
            if len(known) >= _MOST_CASES:
                break
        return known + unknown

    def _settle(self, finding: Finding) -> str | None:
        """Makes the layout live, or else says why not."""
        if not finding.layout:
            return finding.doubts[0]
        layout = Layout(free_name(self._db, self._name), finding.layout.fields)
        twins = [row for row in selectors.history(self._db, self._name) if row.layout.fields == layout.fields]
        if refused := next((row for row in twins if row.status in ("rejected", "retired")), None):
            return f"the only layout found is no. {refused.id}, which was {refused.history[-1]['note']}"
        doubts = finding.doubts
        if not doubts and (why := self._distrusted() or self._evicts(layout) or self._fails_afresh(layout, finding)):
            doubts = [why]
        evidence: dict[str, Any] = {"doubts": doubts, "notes": finding.notes, "pages": len(finding.cases)}
        evidence |= {"origins": finding.origins, "agreed": finding.agreed, "samples": _samples(layout, finding.cases)}
        origin: selectors.Origin = "model" if "model" in finding.origins.values() else "derived"
        with self._db.transaction():
            proposals = selectors.history(self._db, self._name, "proposed")
            if same := next((row for row in proposals if doubts and row in twins), None):
                self._proposed.add(same.id)
                return f"layout no. {same.id} is proposed, but {doubts[0]}"
            for row in (row for row in proposals if row.id not in self._proposed):
                selectors.set_status(self._db, row.id, "replaced", "a later repair took its place")
            note = doubts[0] if doubts else f"gave the known values on {len(finding.cases)} pages and on a fresh fetch"
            status: selectors.Status = "proposed" if doubts else "live"
            id_ = selectors.add(self._db, self._name, layout, origin, status, note, evidence)
        if doubts:
            self._proposed.add(id_)
            return f"layout no. {id_} is proposed, but {doubts[0]}"
        self._live.append(layout)
        self._outcome.count(self._name, "layout", "inserted")
        for line in finding.notes:
            self._outcome.warn(f"Layout no. {id_}: {line}.")
        return None

    def _distrusted(self) -> str | None:
        """The checks that passed a layout which an operator then rolled back would pass its near twin too."""
        tried = [row for row in selectors.history(self._db, self._name) if row.status in ("live", "retired")]
        is_rolled_back = tried and tried[-1].status == "retired" and tried[-1].origin != "registry"
        return "the last repair was rolled back" if is_rolled_back else None

    def _evicts(self, layout: Layout) -> str | None:
        for page in self._knowledge.good_pages():
            with suppress(BadInput):
                both = (
                    extractions(self._source.definition, live, page) for live in (self._live, [*self._live, layout])
                )
                for before, after in zip(*both, strict=True):
                    if not before.failed and not _holds(after.values, before.values):
                        return f"it would change what is read from {page.url}"
        return None

    def _fails_afresh(self, layout: Layout, finding: Finding) -> str | None:
        """A half-deployed site or an error page can look like a redesign for an hour."""
        entry = load_registry(self._settings)[self._name]
        fitting = [case for case in finding.cases if case.accounts and not fault_in(layout, case)]
        urls = list(dict.fromkeys(case.name for case in fitting if "://" in case.name and case.name == case.page.url))
        if not urls:
            return "its pages are saved files or captures, which cannot be fetched afresh"
        with Fetcher(self._settings, self._name, entry) as fetcher:
            for url in urls[:_FRESH_PAGES]:
                [answer] = fetcher([page_request(entry, url)])
                if isinstance(answer, Exception):
                    return f"a fresh fetch failed ({str(answer).rstrip('.')})"
                try:
                    faults = [fault_in(layout, case) for case in self._knowledge.cases(url, answer.body)]
                except BadInput as error:
                    faults = [str(error)]
                if all(faults):
                    cause = block_page_in(answer.body, unreadable=True) and "it is a block page"
                    return f"it fails on a fresh fetch of {url} ({cause or next(iter(faults), 'no bill is there')})"
        return None


def _holds(after: Any, before: Any) -> bool:
    """The same values, and perhaps more fields or more parts of rows."""
    if isinstance(before, dict):
        return all(_holds(after.get(name), value) for name, value in before.items())
    if isinstance(before, list):
        return len(after or ()) == len(before) and all(map(_holds, after, before))
    return bool(after == before)


def _samples(layout: Layout, cases: list[Case]) -> list[dict[str, Any]]:
    return [
        {
            "url": case.name,
            "values": {name: shown(value)[:300] for name, value in apply(case.page, layout).values.items()},
        }
        for case in cases[:_SAMPLES]
    ]
