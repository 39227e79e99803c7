"""All that the model is shown of a bill."""

from typing import Literal, NamedTuple

from hopper import sql
from hopper.analysis.scoring.blinding import without_front_matter, without_names
from hopper.db.connection import Connection

_SQL = sql.statements("scoring")


class Material(NamedTuple):
    title: str
    #: What `body` is: the best that the bill has.
    basis: Literal["text", "summary", "title"]
    body: str
    text_version: str | None = None


def load_material(db: Connection, bill_id: int) -> Material:
    [(title, summary, text, version, full_names, surnames)] = db.execute(_SQL["material"], [bill_id])
    title, summary, text = (
        without_names(words, full_names, surnames) for words in (title, summary or "", without_front_matter(text or ""))
    )
    if text:
        return Material(title, "text", text, version)
    return Material(title, "summary", summary) if summary else Material(title, "title", title)
