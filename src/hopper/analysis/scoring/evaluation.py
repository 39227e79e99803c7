"""Measures a model's leans and topics on the bills in this database, beside baselines. It stores nothing."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scipy.stats import fisher_exact
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from hopper.analysis.scoring.agreement import repeats_title
from hopper.analysis.scoring.lean_measures import FEWEST_OF_EACH_PARTY, Measures, lack_in, measure
from hopper.analysis.scoring.material import Material, load_material
from hopper.analysis.scoring.model import open_model
from hopper.analysis.scoring.reader import Reader, Reading, read_each
from hopper.analysis.scoring.rubric import MOST_CONSERVATIVE, load_rubric
from hopper.analysis.scoring.signers import SignedBill, sample_of, signed_bills
from hopper.analysis.scoring.topic_measures import (
    LabelledBill,
    TopicResult,
    interval_of,
    labelled_bills,
    measure_topics,
)
from hopper.core import progress
from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.connection import Connection, connect

_Bill = TypeVar("_Bill", SignedBill, LabelledBill)
_BASELINE = "TF-IDF baseline"
_MOST_TRAINING_BILLS = 10_000
_BASELINE_CHARACTERS = 10_000
# With the default of 1, most of the baseline's leans would be too slight to count.
_BASELINE_FREEDOM = 30
_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class LeanResult:
    method: str
    measures: Measures
    #: The share of the one-party bills that lean clearly to their party's side.
    direction: float
    interval: tuple[float, float]
    #: Fisher's exact test of whether one party's bills are missed more often than the other's.
    bias_p: float
    #: The party whose bills are, if chance does not explain it.
    errs_more_on: str | None


@dataclass(frozen=True)
class LeanEvaluation:
    bills: int
    training_bills: int
    results: list[LeanResult]
    #: By the marks of the short test. None if the sample is too small for them.
    verdict: str | None
    #: How many of the model's answers were withheld, by reason.
    withheld: dict[str, int]


@dataclass
class Evaluation:
    model: str
    rubric_version: str
    lean: LeanEvaluation | None = None
    #: This and the next two are of the topics.
    bills: int = 0
    training_bills: int = 0
    results: list[TopicResult] = field(default_factory=list)
    #: Why either part is missing.
    not_measured: list[str] = field(default_factory=list)
    #: These count as wrong.
    failed_answers: int = 0
    titles_as_summaries: int = 0
    quotes_found: int = 0
    quotes_dropped: int = 0
    seconds_per_bill: float = 0


def evaluate(settings: Settings, size: int, model_name: str | None = None, only: str | None = None) -> Evaluation:
    """`only` is `lean` or `topics`. Each has a sample of its own, of that size."""
    rubric = load_rubric(settings)
    with connect(settings) as db, open_model(settings, model_name) as model:
        evaluator = _Evaluator(db, Reader(model, rubric, settings.prism_score_max_parts))
        if only != "topics":
            evaluator.measure_lean(size)
        if only != "lean":
            evaluator.measure_topics(size)
    found = evaluator.found
    if not (found.lean or found.results):
        raise HopperError(" ".join(found.not_measured))
    return found


class _Evaluator:
    def __init__(self, db: Connection, reader: Reader) -> None:
        self.found = Evaluation(reader.model.name, reader.rubric.version)
        self._db = db
        self._reader = reader
        self._bills_read = 0
        self._seconds = 0.0

    def measure_lean(self, size: int) -> None:
        signed = signed_bills(self._db)
        if lack := lack_in(signed):
            self.found.not_measured.append(f"The lean cannot be measured. {lack}.")
            return
        sample = sample_of(signed, max(size, 3))
        training = [bill for bill in _others(signed, sample) if bill.side != "both"]
        materials = self._load(sample)
        baseline = self._baseline_leans(training, materials)
        readings = self._read(materials, "measure the lean")
        leans = {
            self.found.model: [reading.lean if reading else None for reading in readings],
            "the same, unchecked": [reading.answer.score if reading else None for reading in readings],
        }
        if baseline:
            leans[_BASELINE] = baseline
        else:
            self.found.not_measured.append(
                f"The lean has no baseline: it needs {FEWEST_OF_EACH_PARTY} bills of each party beside the sample."
            )
        results = [_lean_result(method, measure(sample, each)) for method, each in leans.items()]
        self.found.lean = LeanEvaluation(
            len(sample),
            len(training) if baseline else 0,
            results,
            None if lack_in(sample) else results[0].measures.verdict,
            dict(Counter(reading.withheld for reading in readings if reading and reading.withheld)),
        )

    def _baseline_leans(self, training: list[SignedBill], sample: Sequence[Material]) -> list[int | None]:
        if lack_in(training):
            return []
        classifier = LogisticRegression(C=_BASELINE_FREEDOM, class_weight="balanced", solver="liblinear")
        trained = self._train(classifier, training, [bill.side == "Republican" for bill in training])
        return [round(MOST_CONSERVATIVE * (right - left)) for left, right in trained.predict_proba(_words(sample))]

    def measure_topics(self, size: int) -> None:
        labelled = labelled_bills(self._db)
        sample = labelled[: min(size, len(labelled) // 2)]
        training = _others(labelled, sample)
        areas = [bill.area for bill in training]
        if len(set(areas)) < 2:
            self.found.not_measured.append(
                f"Too few federal bills here have a CRS policy area to measure topics ({len(labelled):,}), or all "
                "have the same one. Load a Congress with `hopper run federal`."
            )
            return
        materials = self._load(sample)
        baseline = self._train(LinearSVC(random_state=0), training, areas).predict(_words(materials))
        readings = self._read(materials, "measure the topics")
        guesses = {
            self.found.model: [reading.answer.categories[0] if reading else "" for reading in readings],
            _BASELINE: [str(area) for area in baseline],
            "commonest area": [Counter(areas).most_common(1)[0][0]] * len(sample),
        }
        truth = [bill.area for bill in sample]
        self.found.bills, self.found.training_bills = len(sample), len(training)
        self.found.results = [measure_topics(method, truth, each) for method, each in guesses.items()]

    def _load(self, bills: Sequence[_Bill]) -> list[Material]:
        return [load_material(self._db, bill.bill_id) for bill in bills]

    def _train(self, classifier: Any, bills: Sequence[_Bill], labels: Sequence[object]) -> Pipeline:
        progress.report("train the baseline", 0)
        return make_pipeline(TfidfVectorizer(sublinear_tf=True), classifier).fit(_words(self._load(bills)), labels)

    def _read(self, bills: Sequence[Material], label: str) -> list[Reading | None]:
        started, found = time.monotonic(), self.found
        readings = read_each(self._reader, bills, label)
        self._seconds += time.monotonic() - started
        self._bills_read += len(bills)
        found.seconds_per_bill = self._seconds / self._bills_read
        for bill, reading in zip(bills, readings, strict=True):
            if reading:
                found.titles_as_summaries += repeats_title(reading.answer.summary, bill.title)
                found.quotes_found += len(reading.answer.factors)
                found.quotes_dropped += reading.quotes_dropped
            else:
                found.failed_answers += 1
        return readings


def _others(bills: list[_Bill], sample: list[_Bill]) -> list[_Bill]:
    """A companion bill in the training set would hand the baseline its answer."""
    titles = {bill.title for bill in sample}
    return [bill for bill in bills if bill.title not in titles][:_MOST_TRAINING_BILLS]


def _words(bills: Sequence[Material]) -> list[str]:
    return [f"{bill.title} {bill.body[:_BASELINE_CHARACTERS]}" for bill in bills]


def _lean_result(method: str, measures: Measures) -> LeanResult:
    left, right = measures.democratic, measures.republican
    hits, bills = left.right + right.right, left.bills + right.bills
    chance = float(fisher_exact([[party.right, party.bills - party.right] for party in (left, right)]).pvalue)
    worse = "Democratic" if left.right / left.bills < right.right / right.bills else "Republican"
    return LeanResult(
        method, measures, hits / bills, interval_of(hits, bills), chance, worse if chance < _SIGNIFICANT else None
    )
