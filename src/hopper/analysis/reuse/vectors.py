"""Where the summaries' vectors are kept and searched: in PostgreSQL, or in Qdrant."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol
from uuid import UUID

import numpy as np

from hopper import sql
from hopper.analysis.embedding import Vectors
from hopper.core import redaction
from hopper.core.errors import HopperError
from hopper.core.settings import Settings
from hopper.db.connection import Connection, column

_SQL = sql.statements("reuse_summaries")
_MOST_NEIGHBOURS = 30
_STORED = np.dtype("<f2")
_BLOCK = 5000
_QDRANT_BATCH = 200

Neighbours = list[tuple[UUID, UUID, float]]


class VectorStore(Protocol):
    def held(self) -> set[UUID]: ...

    def add(self, digests: Sequence[UUID], vectors: Vectors) -> None: ...

    def neighbours(self, digests: Sequence[UUID], threshold: float) -> Neighbours:
        """For each, the nearest whose cosine reaches the threshold. That may include itself."""


class _InPostgres:
    def __init__(self, db: Connection, model: str) -> None:
        self._db, self._model = db, model

    def held(self) -> set[UUID]:
        return set(column(self._db, _SQL["held_vectors"], [self._model]))

    def add(self, digests: Sequence[UUID], vectors: Vectors) -> None:
        self._db.execute(_SQL["save_vectors"], [self._model, digests, [v.tobytes() for v in vectors.astype(_STORED)]])

    def blocks(self, digests: Sequence[UUID], size: int = _BLOCK) -> Iterator[tuple[list[UUID], Vectors]]:
        for start in range(0, len(digests), size):
            asked = [self._model, digests[start : start + size]]
            found: dict[UUID, bytes] = dict(self._db.execute(_SQL["vectors"], asked, binary=True))
            vectors = np.frombuffer(b"".join(found.values()), _STORED).reshape(len(found), -1).astype(np.float32)
            yield list(found), vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def neighbours(self, digests: Sequence[UUID], threshold: float) -> Neighbours:
        [(asked, queries)] = self.blocks(digests, len(digests))
        nearest: list[list[tuple[float, UUID]]] = [[] for _ in asked]
        for others, vectors in self.blocks(list(self.held())):
            cosines = queries @ vectors.T
            for row in np.flatnonzero(cosines.max(axis=1) >= threshold):
                near = [(float(cosines[row, at]), others[at]) for at in np.flatnonzero(cosines[row] >= threshold)]
                nearest[row] = sorted(nearest[row] + near)[-_MOST_NEIGHBOURS:]
        return [(one, other, cosine) for one, near in zip(asked, nearest, strict=True) for cosine, other in near]


class _InQdrant:
    def __init__(self, db: Connection, model: str, client: Any) -> None:
        self._db, self._model, self._client = db, model, client
        self._collection = f"hopper_summaries_{hashlib.sha256(model.encode()).hexdigest()[:12]}"

    def held(self) -> set[UUID]:
        """Qdrant is asked, since a restored database, or a new server, may know other vectors than it does."""
        found: set[UUID] = set()
        with _explained():
            more, offset = self._client.collection_exists(self._collection), None
            while more:
                points, offset = self._client.scroll(self._collection, limit=_BLOCK, offset=offset, with_payload=False)
                found.update(UUID(point.id) for point in points)
                more = offset is not None
        return found

    def add(self, digests: Sequence[UUID], vectors: Vectors) -> None:
        from qdrant_client import models

        with _explained():
            if not self._client.collection_exists(self._collection):
                params = models.VectorParams(size=vectors.shape[1], distance=models.Distance.COSINE)
                self._client.create_collection(self._collection, params)
            self._client.upsert(self._collection, models.Batch(ids=list(map(str, digests)), vectors=vectors.tolist()))
        self._db.execute(_SQL["save_vectors"], [self._model, digests, [None] * len(digests)])

    def neighbours(self, digests: Sequence[UUID], threshold: float) -> Neighbours:
        from qdrant_client.models import QueryRequest

        found: Neighbours = []
        for start in range(0, len(digests), _QDRANT_BATCH):
            batch = digests[start : start + _QDRANT_BATCH]
            asked = [QueryRequest(query=str(one), limit=_MOST_NEIGHBOURS, score_threshold=threshold) for one in batch]
            with _explained():
                replies = self._client.query_batch_points(self._collection, asked)
            for one, reply in zip(batch, replies, strict=True):
                found += [(one, UUID(point.id), point.score) for point in reply.points]
        return found


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client raises its own errors, its HTTP library's and built-in ones
        cause = redaction.one_line(error, 200)
        raise HopperError(f"Qdrant failed ({cause}). Start it, or correct or unset QDRANT_URL.") from error


@contextmanager
def open_store(db: Connection, settings: Settings, model: str) -> Iterator[VectorStore]:
    """Vectors that PostgreSQL holds are moved to Qdrant once it is set, and are not made again."""
    local = _InPostgres(db, model)
    if not (url := settings.key("QDRANT_URL")):
        yield local
        return
    if not find_spec("qdrant_client"):
        raise HopperError("QDRANT_URL needs an extra. Install it with `pip install 'billhopper[qdrant]'`.")
    from qdrant_client import QdrantClient

    with _explained():
        if url.startswith(("/", "~")):
            client = QdrantClient(path=str(Path(url).expanduser()))
        else:
            client = QdrantClient(url, api_key=settings.key("QDRANT_API_KEY"), timeout=60, check_compatibility=False)
    with closing(client):
        store = _InQdrant(db, model, client)
        for digests, vectors in local.blocks(list(local.held()), _QDRANT_BATCH):
            store.add(digests, vectors)
        yield store
