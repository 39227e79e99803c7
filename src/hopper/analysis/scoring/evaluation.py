"""Measures a model's topics against the policy areas that CRS gave the bills in this database. It stores nothing."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from hopper import sql
from hopper.analysis.scoring.material import Material, load_material
from hopper.analysis.scoring.model import BadAnswer, open_model
from hopper.analysis.scoring.reader import Reader, Reading
from hopper.analysis.scoring.rubric import POLICY_AREAS, load_rubric
from hopper.core import progress
from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.connection import Connection, connect

_MOST_TRAINING_BILLS = 10_000
_BASELINE_CHARACTERS = 10_000
_Z_95 = 1.96
_SQL = sql.statements("scoring")


class _Labelled(NamedTuple):
    bill_id: int
    title: str
    area: str


@dataclass(frozen=True)
class Result:
    method: str
    accuracy: float
    #: Wilson's 95% interval of the accuracy.
    interval: tuple[float, float]
    macro_f1: float


@dataclass(frozen=True)
class Evaluation:
    rubric_version: str
    bills: int
    training_bills: int
    results: list[Result]
    #: These count as wrong.
    failed_answers: int
    quotes_found: int
    quotes_dropped: int
    seconds_per_bill: float


def evaluate(settings: Settings, sample_size: int, model_name: str | None = None) -> Evaluation:
    rubric = load_rubric(settings)
    with connect(settings) as db, open_model(settings, model_name) as model:
        reader = Reader(model, rubric, settings.prism_score_max_parts)
        sample, training = _split(db, sample_size)
        materials = [load_material(db, bill.bill_id) for bill in sample]
        baseline = _baseline(db, training, materials)
        started = time.monotonic()
        readings = _read_all(reader, materials)
        seconds = time.monotonic() - started
    [(commonest, _)] = Counter(bill.area for bill in training).most_common(1)
    guesses = {
        model.name: [reading.answer.categories[0] if reading else "" for reading in readings],
        "TF-IDF baseline": baseline,
        "commonest area": [commonest] * len(sample),
    }
    answered = [reading for reading in readings if reading]
    return Evaluation(
        rubric.version,
        len(sample),
        len(training),
        [_measure(method, [bill.area for bill in sample], areas) for method, areas in guesses.items()],
        failed_answers=len(sample) - len(answered),
        quotes_found=sum(len(reading.answer.factors) for reading in answered),
        quotes_dropped=sum(reading.quotes_dropped for reading in answered),
        seconds_per_bill=seconds / len(sample),
    )


def _split(db: Connection, sample_size: int) -> tuple[list[_Labelled], list[_Labelled]]:
    labelled = [_Labelled(*row) for row in db.execute(_SQL["labelled"], [list(POLICY_AREAS)])]
    sample = labelled[: min(sample_size, len(labelled) // 2)]
    # A companion bill in the training set would hand the baseline its answer.
    titles = {bill.title for bill in sample}
    training = [bill for bill in labelled if bill.title not in titles][:_MOST_TRAINING_BILLS]
    if len({bill.area for bill in training}) < 2:
        raise HopperError(
            f"Too few federal bills here have a CRS policy area ({len(labelled):,}), or all have the same one. "
            "Load a Congress with `hopper run federal`."
        )
    return sample, training


def _baseline(db: Connection, training: Sequence[_Labelled], sample: Sequence[Material]) -> list[str]:
    def words(bill: Material) -> str:
        return f"{bill.title} {bill.body[:_BASELINE_CHARACTERS]}"

    progress.report("train the baseline", 0)
    classifier = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0))
    classifier.fit([words(load_material(db, bill.bill_id)) for bill in training], [bill.area for bill in training])
    return [str(area) for area in classifier.predict([words(bill) for bill in sample])]


def _read_all(reader: Reader, bills: Sequence[Material]) -> list[Reading | None]:
    readings: list[Reading | None] = [None] * len(bills)
    for index, bill in enumerate(bills):
        with suppress(BadAnswer):
            readings[index] = reader.read(bill)
        progress.report("evaluate", index + 1, len(bills))
    return readings


def _measure(method: str, truth: list[str], guesses: list[str]) -> Result:
    total, right = len(truth), sum(area == guess for area, guess in zip(truth, guesses, strict=True))
    centre = (right + _Z_95**2 / 2) / (total + _Z_95**2)
    margin = _Z_95 * math.sqrt(right * (total - right) / total + _Z_95**2 / 4) / (total + _Z_95**2)
    macro_f1 = f1_score(truth, guesses, labels=sorted(set(truth)), average="macro", zero_division=0)
    return Result(method, right / total, (max(0, centre - margin), min(1, centre + margin)), float(macro_f1))
