"""Embeds each distinct summary once, and pairs the bills of different legislatures whose summaries are alike."""

from uuid import UUID

from hopper import sql
from hopper.analysis.embedding import Embedder
from hopper.analysis.reuse.vectors import VectorStore
from hopper.core import progress
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, column, value

_SQL = sql.statements("reuse_summaries")
_EMBEDDED_AT_A_TIME = 256
_SEARCHED_AT_A_TIME = 5000
#: A shorter summary, or one that more bills have word for word, is a label such as "Relating to taxation".
_FEWEST_WORDS, _MOST_BILLS = 5, 25


def match_summaries(db: Connection, embedder: Embedder, store: VectorStore, threshold: float, outcome: Outcome) -> None:
    asked = {"model": embedder.name, "threshold": threshold}
    db.execute(_SQL["current_summaries"], {"fewest_words": _FEWEST_WORDS, "most_bills": _MOST_BILLS})
    db.execute("CREATE INDEX ON current_summaries (digest); ANALYZE current_summaries")
    try:
        _embed(db, embedder, store, outcome)
        due = column(db, _SQL["summaries_to_search"], asked)
        for start in range(0, len(due), _SEARCHED_AT_A_TIME):
            progress.report("comparing summaries", start, len(due))
            batch = due[start : start + _SEARCHED_AT_A_TIME]
            near = [found for found in store.neighbours(batch, threshold) if found[0] != found[1]]
            with db.transaction():
                if near:
                    db.execute(_SQL["save_neighbours"], [embedder.name, *map(list, zip(*near, strict=True))])
                db.execute(_SQL["mark_searched"], asked | {"digests": batch})
        outcome.count("all", "summary_pair", "inserted", times=value(db, _SQL["pair_bills"], asked))
    finally:
        db.execute("DROP TABLE current_summaries")


def _embed(db: Connection, embedder: Embedder, store: VectorStore, outcome: Outcome) -> None:
    held = store.held() & set(column(db, _SQL["known_summaries"], [embedder.name]))
    due = [digest for digest in column(db, _SQL["newest_first"]) if digest not in held]
    for start in range(0, len(due), _EMBEDDED_AT_A_TIME):
        progress.report("embedding summaries", start, len(due))
        summaries: dict[UUID, str] = dict(db.execute(_SQL["summaries"], [due[start : start + _EMBEDDED_AT_A_TIME]]))
        store.add(list(summaries), embedder.embed(list(summaries.values())))
        outcome.count("all", "summary", "inserted", times=len(summaries))
