"""`hopper analyze actions`: maps the wordings that labels and rules leave open, and lets statuses follow."""

from collections.abc import Sequence

import numpy as np
from psycopg.types.json import Jsonb

from hopper import sql
from hopper.analysis.action_mapping import KNOWN_PER_TYPE, MOST_JOINABLE, Cluster, Mapper, shipped_examples
from hopper.analysis.embedding import Embedder, Vectors, load_embedder
from hopper.core import progress
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, column, connect, copy_in, holding_lock, lock_until_commit
from hopper.db.wordings import note_new_lines, queue_bills_with
from hopper.promote.wordings import doubtful_clusters, retype_queued_bills
from hopper.records import ActionType

STEP = "analyze actions"
#: Wordings are embedded, clustered and stored this many at a time, which bounds both memory and what a crash loses.
ROUND = 20_000
_EMBEDDED_AT_A_TIME = 1000
_MOST_DECISIONS_KNOWN = 2000
_STORED_AS = np.dtype("<f2")
_SQL = sql.statements("action_analysis")


def analyze_actions(settings: Settings, full: bool = False) -> Outcome:
    """`full` forgets the model's earlier mappings, and never an operator's decisions."""
    with connect(settings) as db, holding_lock(db, STEP), ledger.recording(db, "all", STEP) as outcome:
        # Nothing is forgotten unless it can be made again.
        embedder = load_embedder(settings) if full else None
        forgotten = _forget(db) if full else []
        note_new_lines(db)
        db.execute(_SQL["count_wordings"])
        db.execute(_SQL["reopen"], [forgotten])
        db.execute(_SQL["find_open"])
        [(new, mapped)] = db.execute(_SQL["count_new"])
        outcome.count("all", "wording", "unchanged", times=mapped)
        if new:
            _map_new(db, embedder or load_embedder(settings), new, outcome)
        with db.transaction():
            lock_until_commit(db, "promote")
            queue_bills_with(db, column(db, _SQL["apply"]))
        retype_queued_bills(db, settings, outcome)
        if new and (doubtful := doubtful_clusters(db, limit=1)[1]):
            outcome.warn(f"Doubtful clusters: {doubtful:,}. See them in the console, or with `hopper review actions`.")
    return outcome


def _forget(db: Connection) -> list[str]:
    """Returns the wordings whose actions the model had typed."""
    with db.transaction():
        lock_until_commit(db, "promote")
        queue_bills_with(db, applied := column(db, sql.statements("wordings")["applied"]))
        db.execute("DELETE FROM action_mappings; DELETE FROM action_clusters; DELETE FROM action_lines")
    return applied


def _map_new(db: Connection, embedder: Embedder, total: int, outcome: Outcome) -> None:
    known = {wording: ActionType(type_) for wording, type_ in db.execute(_SQL["known"], [KNOWN_PER_TYPE])}
    known |= shipped_examples()
    known |= {wording: ActionType(type_) for wording, type_ in db.execute(_SQL["decided"], [_MOST_DECISIONS_KNOWN])}
    stored = _known_vectors(db, embedder, list(known))
    clusters = [
        Cluster(ActionType(type_), _unpacked(centre), *rest)
        for type_, centre, *rest in db.cursor(binary=True).stream(_SQL["joinable"], [embedder.name, MOST_JOINABLE])
    ]
    mapper = Mapper(list(known.values()), np.stack([stored[wording] for wording in known]), clusters)
    done = 0
    while new := {wording: rest for wording, *rest in db.execute(_SQL["new"], [ROUND])}:
        wordings = list(new)
        for start in range(0, len(wordings), _EMBEDDED_AT_A_TIME):
            progress.report("embed wordings", done + start, total)
            if wanted := [wording for wording in wordings[start : start + _EMBEDDED_AT_A_TIME] if wording not in known]:
                stored.update(zip(wanted, embedder.embed(wanted), strict=True))
        vectors = np.stack([stored[wording] if wording in known else stored.pop(wording) for wording in wordings])
        mapped = list(mapper.map(wordings, vectors))
        with db.transaction():
            _save_clusters(db, embedder.name, list(dict.fromkeys(m.cluster for m in mapped if not m.cluster.id)))
            copy_in(
                db,
                "action_mappings",
                ("wording", "example", "actions", "cluster_id", "action_type", "method", "confidence", "standing"),
                (
                    (m.wording, new[m.wording][0], Jsonb(new[m.wording][1]), m.cluster.id, m.cluster.action_type.value,
                     m.method, m.confidence, "sure" if m.is_sure else "doubtful")
                    for m in mapped
                ),
            )  # fmt: skip
        outcome.count("all", "wording", "inserted", times=len(mapped))
        done += len(mapped)


def _known_vectors(db: Connection, embedder: Embedder, wordings: list[str]) -> dict[str, Vectors]:
    query = "SELECT wording, vector FROM action_vectors WHERE model = %s AND wording = ANY(%s)"
    packed: dict[str, bytes] = dict(db.execute(query, [embedder.name, wordings]).fetchall())
    if missing := [wording for wording in wordings if wording not in packed]:
        progress.report("embed known wordings", 0, len(missing))
        packed.update(zip(missing, map(_packed, embedder.embed(missing)), strict=True))
        new = ((embedder.name, wording, packed[wording]) for wording in missing)
        copy_in(db, "action_vectors", ("model", "wording", "vector"), new)
    return {wording: _unpacked(vector) for wording, vector in packed.items()}


def _save_clusters(db: Connection, model: str, clusters: Sequence[Cluster]) -> None:
    columns = {
        "model": model,
        "types": [cluster.action_type.value for cluster in clusters],
        "confidences": [cluster.confidence for cluster in clusters],
        "denies": [cluster.denies for cluster in clusters],
        "centres": [_packed(cluster.centre) for cluster in clusters],
    }
    for cluster, cluster_id in zip(clusters, column(db, _SQL["save_clusters"], columns), strict=True):
        cluster.id = cluster_id


def _packed(vector: Vectors) -> bytes:
    return vector.astype(_STORED_AS).tobytes()


def _unpacked(packed: bytes) -> Vectors:
    return np.frombuffer(packed, _STORED_AS).astype(np.float32)
