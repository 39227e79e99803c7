"""Fetches the texts that alike summaries make worth having, for vendors whose every document counts against a quota."""

from collections import defaultdict
from collections.abc import Iterator

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.connection import connect
from hopper.pipeline import steps as pipeline
from hopper.sourcekit.registry import load_registry
from hopper.sourcekit.steps import Scope
from hopper.sources.catalog import load_sources

_SQL = sql.statements("reuse_summaries")


def fetch_texts(settings: Settings, most: int) -> list[Outcome]:
    """Through each bill's own source, so they are staged and promoted like any other text."""
    outcomes: list[Outcome] = []
    with pipeline.promoting_what_is_staged(settings, outcomes):
        outcomes += _ingest(settings, most)
    return outcomes


def _ingest(settings: Settings, most: int) -> Iterator[Outcome]:
    registry = load_registry(settings)
    steps = {
        name: step
        for name, source in load_sources(settings).items()
        for step in source.steps
        if step.name == "texts" and (not step.needs or registry[name].has_key(step.needs, settings))
    }
    wanted = defaultdict(list)
    with connect(settings) as db:
        asked = {"sources": list(steps), "most": most, "now": clock.now()}
        for source, state, session, year, identifier in db.execute(_SQL["ask_for_texts"], asked):
            wanted[source, state, session, year].append(identifier)
    for (source, state, session, year), bills in wanted.items():
        if state == FEDERAL and session.isdecimal():
            scope = Scope(states=(state,), congress=int(session), bills=tuple(bills))
        else:
            scope = Scope(states=(state,), session_year=year, bills=tuple(bills))
        yield pipeline.ingest(settings, source, steps[source], scope)
