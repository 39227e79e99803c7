"""Readies the sources that the registry defines, at the start of each run."""

from collections.abc import Sequence

from hopper.db import selectors
from hopper.db.connection import Connection, value
from hopper.ingest.staging import record_key
from hopper.sourcekit.site_layouts import Layout
from hopper.sourcekit.steps import Source
from hopper.sources.defined.bills import BILL
from hopper.sources.defined.reading import Recall
from hopper.sources.defined.source import DefinedSource


def with_live_layouts(db: Connection, sources: Sequence[Source]) -> list[Source]:
    return [_ready(db, one, len(sources) == 1) if isinstance(one, DefinedSource) else one for one in sources]


def _ready(db: Connection, source: DefinedSource, named: bool) -> Source:
    return source.reading_with(live_layouts(db, source), named, recall_from(db, source.name))


def live_layouts(db: Connection, source: DefinedSource) -> list[Layout]:
    selectors.follow_registry(db, source.name, source.definition.written_layouts)
    return selectors.next_live(db, source.name, source.definition.written_layouts)


def recall_from(db: Connection, source: str) -> Recall:
    query = "SELECT detail_json FROM bill_staging WHERE source = %s AND record_key = %s"
    return lambda raw: value(db, query, [source, record_key(BILL, raw)])
