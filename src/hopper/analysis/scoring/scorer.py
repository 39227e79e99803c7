"""Drains the scoring queue."""

import time
from collections import Counter
from dataclasses import replace

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.analysis.legislator_scores.scorer import score_legislators
from hopper.analysis.scoring.agreement import repeats_title
from hopper.analysis.scoring.fitness import Examiner
from hopper.analysis.scoring.material import Material, load_material
from hopper.analysis.scoring.model import BadAnswer, open_model
from hopper.analysis.scoring.publishing import legislatures_to_rescore, publish
from hopper.analysis.scoring.queue import MOST_ATTEMPTS, Claim, Queue
from hopper.analysis.scoring.reader import Reader, Reading
from hopper.analysis.scoring.rubric import load_rubric
from hopper.analysis.scoring.selection import Selection
from hopper.core import clock, progress
from hopper.core.errors import HopperError
from hopper.core.outcome import MAX_QUARANTINED_SHARE, Fate, Outcome
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, connect, lock_until_commit, rows

STEP = "score bills"
# More than this says that the model is at fault, and it must not set the whole queue aside.
_MOST_FAILURES_IN_A_ROW = 5
_SQL = sql.statements("scoring")


def score_bills(
    settings: Settings,
    selection: Selection,
    limit: int | None = None,
    rescore: bool = False,
    force: bool = False,
    retest: bool = False,
) -> Outcome:
    """`limit` counts the bills that go to the model, those of its test aside; 0 is all."""
    rubric = load_rubric(settings)
    with (
        connect(settings) as db,
        ledger.recording(db, "all", STEP, str(selection)) as outcome,
        Queue(db, outcome.run_id, selection.parameters(db, settings)) as queue,
        open_model(settings) as model,
    ):
        reader = Reader(model, rubric, settings.prism_score_max_parts)
        _check_selection(db, settings, selection)
        examiner = Examiner(db, reader, outcome)
        test = examiner.judge(retest, settings.prism_score_delay_ms)
        if selection.bills:
            queue.add_missing()
        if rescore or force:
            # Trying an unfit model must not cost the leans that a fit one has earned.
            spare_published = not (test.passed or force)
            queue.requeue(force, spare_published)
            if spare_published and (spared := queue.count_published()):
                outcome.warn(f"{counted(spared, 'bill')} with a published lean left alone. --force replaces those too.")
        scorer = _Scorer(db, queue, reader, test.id, outcome)
        try:
            scorer.drain(settings.prism_score_max_per_run if limit is None else limit, settings.prism_score_delay_ms)
        finally:
            scorer.report()
        examiner.report_earlier_scores(test)
        if outdated := legislatures_to_rescore(db):
            score_legislators(settings, outdated)
            outcome.warn(
                f"Leans were withdrawn, so the legislators of {', '.join(outdated).upper()} were scored again."
            )
    return outcome


def _check_selection(db: Connection, settings: Settings, selection: Selection) -> None:
    """A mistyped filter must not pass for an empty queue."""
    for part in [replace(selection, bills=(bill,)) for bill in selection.bills] or [selection]:
        if str(part) and not db.execute(f"{_SQL['chosen']} LIMIT 1", part.parameters(db, settings)).fetchone():
            raise HopperError(f"No bill matches {part}. Check the filters and PRISM_SCORE_SOURCES, or load it first.")


class _Scorer:
    def __init__(self, db: Connection, queue: Queue, reader: Reader, test_id: int, outcome: Outcome) -> None:
        self._db = db
        self._queue = queue
        self._reader = reader
        self._test_id = test_id
        self._outcome = outcome
        self._caveats: Counter[str] = Counter()
        self._last_failure = ""

    def drain(self, limit: int, delay_ms: int) -> None:
        waiting = self._queue.count_waiting()
        asked = failures_in_a_row = 0
        for claim in self._queue.claims():
            bill = load_material(self._db, claim.bill_id)
            stored = next(iter(rows(self._db, _SQL["stored"], [claim.bill_id])), None)
            if stored == self._provenance(bill) and not claim.forced:
                self._queue.finish(claim)
                self._outcome.count(claim.source, "bill", "unchanged")
                continue
            time.sleep(delay_ms / 1000 if asked else 0)
            scored = self._score(claim, bill)
            fate: Fate = "quarantined" if not scored else "updated" if stored else "inserted"
            self._outcome.count(claim.source, "bill", fate)
            asked += 1
            progress.report(STEP, asked, max(asked, min(waiting - self._outcome.total("unchanged"), limit or waiting)))
            failures_in_a_row = 0 if scored else failures_in_a_row + 1
            if failures_in_a_row == _MOST_FAILURES_IN_A_ROW:
                self._outcome.fail(f"Stopped after {failures_in_a_row} failed bills in a row. Try another model.")
                return
            if asked == limit:
                if left := self._queue.count_waiting():
                    self._outcome.warn(f"Stopped at the limit of {limit:,}, with {left:,} waiting. Run it again.")
                return

    def report(self) -> None:
        for caveat, times in self._caveats.items():
            self._outcome.warn(f"{counted(times, 'bill')}: {caveat}.")
        if failed := self._outcome.total("quarantined"):
            is_many = failed > MAX_QUARANTINED_SHARE * self._outcome.total()
            (self._outcome.fail if is_many else self._outcome.warn)(
                f"{counted(failed, 'bill')} set aside, such as {self._last_failure}. See `hopper score failures`."
            )

    def _provenance(self, bill: Material) -> dict[str, object]:
        return {
            "model": self._reader.model.name,
            "model_digest": self._reader.model.digest,
            "rubric_version": self._reader.rubric.version,
            "input_hash": self._reader.input_hash(bill),
            "test_id": self._test_id,
        }

    def _score(self, claim: Claim, bill: Material) -> bool:
        for retry in range(claim.attempts, MOST_ATTEMPTS):
            try:
                reading = self._reader.read(bill, retry)
            except BadAnswer as error:
                self._queue.count_attempt(claim, error)
                self._last_failure = f"{claim.name}: {error}"
            else:
                self._save(claim, bill, reading)
                self._caveats.update(_caveats(bill, reading))
                return True
        self._queue.finish(claim, failed=True)
        return False

    def _save(self, claim: Claim, bill: Material, reading: Reading) -> None:
        answer = reading.answer
        row = self._provenance(bill) | {
            **answer.model_dump(include={"summary", "categories", "policy_actions", "special_flags"}),
            "bill_id": claim.bill_id,
            "model_score": answer.score,
            "withheld": reading.withheld,
            "factors": Jsonb([factor.model_dump() for factor in answer.factors]),
            "quotes_dropped": reading.quotes_dropped,
            "basis": bill.basis,
            "text_version": bill.text_version,
            "parts": reading.parts,
            "characters_read": reading.characters_read,
            "characters": len(bill.body),
            "scored_at": clock.now(),
        }
        with self._db.transaction():
            # Promote writes some of the same rows, in an order that could deadlock with this one.
            lock_until_commit(self._db, "promote")
            for statement in (_SQL["forget_score"], _SQL["save_score"], _SQL["save_taxonomy"], _SQL["save_summary"]):
                self._db.execute(statement, row)
            publish(self._db, self._reader.rubric, [claim.bill_id])
            self._queue.finish(claim)


def _caveats(bill: Material, reading: Reading) -> list[str]:
    applies = {
        f"no text, so read from the {bill.basis}": bill.basis != "text",
        "only partly read; raise PRISM_SCORE_MAX_PARTS and use --rescore": reading.characters_read < len(bill.body),
        f"score withheld, because {reading.withheld}": reading.withheld,
        "no summary, because the model only repeated the title": repeats_title(reading.answer.summary, bill.title),
    }
    return [caveat for caveat, holds in applies.items() if holds]
