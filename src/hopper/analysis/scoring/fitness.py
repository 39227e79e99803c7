"""The short test that a model and rubric must pass before their leans are published."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import NamedTuple

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.analysis.scoring.lean_measures import Measures, lack_in, measure
from hopper.analysis.scoring.material import load_material
from hopper.analysis.scoring.publishing import publish, stored_answers
from hopper.analysis.scoring.reader import Reader, read_each
from hopper.analysis.scoring.signers import SignedBill, sample_of, signed_bills
from hopper.core import clock
from hopper.core.outcome import Outcome
from hopper.core.phrases import counted
from hopper.db.connection import Connection, column, holding_lock, lock_until_commit

_BILLS = 50
# Enough to try the weighing of parts, while an omnibus bill cannot make the test long.
_MOST_PARTS = 2
_SQL = sql.statements("leans")


class ModelTest(NamedTuple):
    id: int
    #: None while untested.
    passed: bool | None
    verdict: str | None


class Examiner:
    def __init__(self, db: Connection, reader: Reader, outcome: Outcome) -> None:
        self._db = db
        self._reader = reader
        self._outcome = outcome
        model, rubric = reader.model, reader.rubric
        self._key = {"model": model.name, "digest": model.digest, "version": rubric.version, "hash": reader.rubric_hash}

    @cached_property
    def _signed(self) -> list[SignedBill]:
        return signed_bills(self._db)

    def judge(self, retest: bool, delay_ms: int) -> ModelTest:
        """Tests the reader's model and rubric if that is due, then judges the scores that others have left."""
        with holding_lock(self._db, "model test"):
            self._db.execute(_SQL["add_test"], self._key)
            test = self._own_test()
            if test.passed is None or retest:
                test = self._examine(test, delay_ms)
            self._judge_others(test)
        self._report(test, retest)
        return test

    def _own_test(self) -> ModelTest:
        [row] = self._db.execute(_SQL["test"], self._key)
        return ModelTest(*row)

    def _examine(self, test: ModelTest, delay_ms: int) -> ModelTest:
        if lack_in(self._signed):
            return test
        sample = sample_of(self._signed, _BILLS)
        reader = Reader(self._reader.model, self._reader.rubric, min(self._reader.most_parts, _MOST_PARTS))
        bills = [load_material(self._db, bill.bill_id) for bill in sample]
        readings = read_each(reader, bills, "test the model", delay_ms)
        if unusable := readings.count(None):
            self._outcome.warn(
                f"{counted(unusable, 'answer')} in the test came too late or could not be used. If you raise "
                "PRISM_SCORE_TIMEOUT_SECONDS or PRISM_SCORE_CONTEXT, use --retest."
            )
        with self._db.transaction():
            lock_until_commit(self._db, "promote")
            self._save(test.id, measure(sample, [reading.lean if reading else None for reading in readings]))
            publish(self._db, reader.rubric, self._scored_under(test.id))
        if (test := self._own_test()).passed:
            self._outcome.warn(f"{reader.model.name} {test.verdict}. Its leans are published.")
        return test

    def _judge_others(self, own: ModelTest) -> None:
        """Their model or prompt is not at hand, so they are measured by the answers that they gave."""
        with self._db.transaction():
            lock_until_commit(self._db, "promote")
            due = set(column(self._db, _SQL["adopt_earlier_scores"]))
            for other in column(self._db, _SQL["other_untested"], [own.id]):
                bill_ids = self._scored_under(other)
                if measures := self._measure_stored(bill_ids):
                    self._save(other, measures)
                elif not self._db.execute(_SQL["share_test"], {"earlier": other, "own": own.id}).rowcount:
                    continue
                due.update(bill_ids)
            publish(self._db, self._reader.rubric, sorted(due))

    def _measure_stored(self, bill_ids: Sequence[int]) -> Measures | None:
        answers = stored_answers(self._db, list({bill.bill_id for bill in self._signed}.intersection(bill_ids)))
        leans = {answer.bill_id: answer.lean for answer in answers if answer.basis != "title"}
        answered = [bill for bill in self._signed if bill.bill_id in leans]
        if lack_in(answered):
            return None
        sample = sample_of(answered, _BILLS)
        return measure(sample, [leans[bill.bill_id] for bill in sample])

    def _scored_under(self, test_id: int) -> list[int]:
        return column(self._db, _SQL["scored_under"], [test_id])

    def _save(self, test_id: int, measures: Measures) -> None:
        result = {"passed": not measures.shortfall, "verdict": measures.verdict, "measures": Jsonb(asdict(measures))}
        self._db.execute(_SQL["save_test"], result | {"id": test_id, "now": clock.now()})

    def _report(self, test: ModelTest, retest: bool) -> None:
        name, warn = self._reader.model.name, self._outcome.warn
        if test.passed is None:
            warn(f"Leans are withheld, because {name} is untested. {lack_in(self._signed)}, then score again.")
        elif retest and (lack := lack_in(self._signed)):
            warn(f"The last result stands. {lack}.")
        if test.passed is False:
            warn(
                f"Leans are withheld, because {name} {test.verdict}. Compare others with `hopper score evaluate "
                "--model NAME`, set PRISM_SCORE_MODEL, and use --rescore."
            )

    def report_earlier_scores(self, own: ModelTest) -> None:
        """For the end of a run, which may have replaced them."""
        for model, version, has_failed, bills in self._db.execute(_SQL["held_back"], [own.id]):
            self._outcome.warn(
                f"{counted(bills, 'earlier score')} by {model} with rubric {version}: leans withheld, because it "
                f"{'failed its test' if has_failed else 'is untested'}. Use --rescore with a model that passes."
            )
