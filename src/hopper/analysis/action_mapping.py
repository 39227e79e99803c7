"""From vectors to action types: each cluster takes the type of the known wordings nearest to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal, NamedTuple

import numpy as np
import yaml

from hopper.analysis.action_clusters import Rows, centre_of, clusters_of
from hopper.analysis.embedding import Vectors
from hopper.records import ActionType
from hopper.records.timeline.glossary import INFERABLE
from hopper.records.timeline.masking import wording_of

#: Of each type, the known wordings that are compared with: the most frequent.
KNOWN_PER_TYPE = 150
#: The confidence from which a mapping is used unasked. A wrong milestone costs more than a missed one.
SURE_OF_A_MILESTONE = 0.8
SURE_OF_OTHER = 0.45
#: Only the earliest clusters, which are of the most frequent wordings, take new members. That bounds a round's work.
MOST_JOINABLE = 30_000
# The least cosine at which a new wording joins an earlier cluster.
_JOINS = 0.92
# A rival type that is this much further off, in cosine, has 1/e of the best one's weight.
_RIVALRY = 0.05
# The rules leave few milestones open, so OTHER starts ahead of its rivals by this much.
_HEAD_START = 0.1
_ROWS_AT_A_TIME = 500
_TYPES = list(ActionType)
# To a sentence model, "not adopted" is nearly "adopted".
_DENIAL = re.compile(
    r"\b(?:no(?! #)|not|non\w*|never|without|fail\w*|lost|reject\w*|defeat\w*|refus\w*|den(?:y|ied)|withdr\w+"
    r"|rescind\w*|remov\w+|cancel\w*|disagree\w*|un(?!anim|der|til)\w+)\b"
)
# Nor does it tell a step from the paperwork about it: "amendment offered", "message from the House".
_PAPERWORK = re.compile(
    r"\b(?:offered|filed|pending|moved?|motion|message|notice|sent|returned|received|taken|tabled?|cal|calendar"
    r"|corrected|correction|printed|scheduled|request\w*)\b"
)

Method = Literal["cluster", "nearest", "joined"]


@dataclass(eq=False)
class Cluster:
    action_type: ActionType
    centre: Vectors
    #: Wordings that deny something share no cluster with those that do not.
    denies: bool
    confidence: float
    id: int | None = None


class Mapped(NamedTuple):
    wording: str
    cluster: Cluster
    method: Method
    confidence: float

    @property
    def is_sure(self) -> bool:
        type_ = self.cluster.action_type
        if type_ is ActionType.OTHER:
            return self.confidence >= SURE_OF_OTHER
        is_plain = not (self.cluster.denies or _PAPERWORK.search(self.wording))
        return type_ in INFERABLE and is_plain and self.confidence >= SURE_OF_A_MILESTONE


def shipped_examples() -> dict[str, ActionType]:
    lines = yaml.safe_load(files("hopper.analysis").joinpath("action_examples.yaml").read_text("utf-8"))
    return {wording_of(line): ActionType(type_) for type_ in lines for line in lines[type_]}


class Mapper:
    """Maps wordings a round at a time. Between rounds it holds the known wordings and the joinable clusters."""

    def __init__(self, known_types: Sequence[ActionType], known: Vectors, clusters: list[Cluster]) -> None:
        self._known = known
        self._known_types = np.array([_TYPES.index(type_) for type_ in known_types])
        self._clusters = clusters

    def map(self, wordings: Sequence[str], vectors: Vectors) -> Iterator[Mapped]:
        support = np.concatenate([self._support(vectors[rows]) for rows in _chunks(np.arange(len(vectors)))])
        denials = np.array([bool(_DENIAL.search(wording)) for wording in wordings])
        for denies in (False, True):
            left = denials == denies
            for row, cluster in self._joining(np.flatnonzero(left), vectors, support, denies):
                left[row] = False
                own = float(support[row, _TYPES.index(cluster.action_type)])
                yield Mapped(wordings[row], cluster, "joined", min(own, cluster.confidence))
            rows = np.flatnonzero(left)
            for positions in clusters_of(vectors[rows]):
                members = rows[positions]
                shared = support[members].mean(axis=0)
                best = int(shared.argmax())
                cluster = Cluster(_TYPES[best], centre_of(vectors[members]), denies, float(shared[best]))
                if len(self._clusters) < MOST_JOINABLE:
                    self._clusters.append(cluster)
                method: Method = "cluster" if len(members) > 1 else "nearest"
                for row in members:
                    yield Mapped(wordings[row], cluster, method, min(float(support[row, best]), cluster.confidence))

    def _support(self, vectors: Vectors) -> Vectors:
        """For each type, from 0 to 1: the cosine to its nearest known wording, shared out among close rivals."""
        cosines = vectors @ self._known.T
        nearest = np.stack(
            [cosines[:, self._known_types == column].max(axis=1, initial=0) for column in range(len(_TYPES))], axis=1
        ).clip(0, 1)
        weights = np.exp((nearest + _HEAD_START * (np.array(_TYPES) == ActionType.OTHER)) / _RIVALRY)
        support: Vectors = nearest * weights / weights.sum(axis=1, keepdims=True)
        return support

    def _joining(self, rows: Rows, vectors: Vectors, support: Vectors, denies: bool) -> Iterator[tuple[int, Cluster]]:
        """A wording joins only a cluster of the type that it would get alone."""
        best = support.argmax(axis=1)
        for column, type_ in enumerate(_TYPES):
            if not (earlier := [c for c in self._clusters if c.action_type is type_ and c.denies == denies]):
                continue
            centres = np.stack([cluster.centre for cluster in earlier])
            for chunk in _chunks(rows[best[rows] == column]):
                cosines = vectors[chunk] @ centres.T
                for row, nearest, cosine in zip(chunk, cosines.argmax(axis=1), cosines.max(axis=1), strict=True):
                    if cosine >= _JOINS:
                        yield int(row), earlier[nearest]


def _chunks(rows: Rows) -> Iterator[Rows]:
    return (rows[start : start + _ROWS_AT_A_TIME] for start in range(0, len(rows), _ROWS_AT_A_TIME))
