"""Sets topics beside the policy areas that CRS gave the bills in this database."""

from dataclasses import dataclass
from typing import NamedTuple

from scipy.stats import binomtest
from sklearn.metrics import f1_score

from hopper import sql
from hopper.analysis.scoring.rubric import POLICY_AREAS
from hopper.db.connection import Connection

_SQL = sql.statements("scoring")


class LabelledBill(NamedTuple):
    bill_id: int
    title: str
    area: str


@dataclass(frozen=True)
class TopicResult:
    method: str
    accuracy: float
    interval: tuple[float, float]
    macro_f1: float


def labelled_bills(db: Connection) -> list[LabelledBill]:
    return [LabelledBill(*row) for row in db.execute(_SQL["labelled"], [list(POLICY_AREAS)])]


def measure_topics(method: str, truth: list[str], guesses: list[str]) -> TopicResult:
    right = sum(area == guess for area, guess in zip(truth, guesses, strict=True))
    macro_f1 = f1_score(truth, guesses, labels=sorted(set(truth)), average="macro", zero_division=0)
    return TopicResult(method, right / len(truth), interval_of(right, len(truth)), float(macro_f1))


def interval_of(right: int, total: int) -> tuple[float, float]:
    low, high = binomtest(right, total).proportion_ci(0.95, method="wilson")
    return float(low), float(high)
