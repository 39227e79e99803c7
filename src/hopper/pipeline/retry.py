"""`hopper failures retry`: asks the vendor again, reads kept payloads again, and promotes what came of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import dead_letters, ledger, selectors
from hopper.db.connection import Connection, connect, value
from hopper.ingest.marks import Noted, StoredState
from hopper.ingest.replay import open_letters, replay
from hopper.ingest.runner import read_scope
from hopper.pipeline import steps as pipeline
from hopper.sourcekit.formats import Raw
from hopper.sourcekit.steps import Due, Scope, Source
from hopper.sources.catalog import load_sources


@ledger.one_sequence()
def retry_failures(settings: Settings, ids: Sequence[int] = ()) -> list[Outcome]:
    with connect(settings) as db:
        sources = load_sources(settings, selectors.sources(db))
        if unknown := set(ids) - {letter["id"] for letter in dead_letters.list_open(db)}:
            raise UsageError(f"There is no open dead letter {min(unknown)}. See `hopper failures`.")
        letters = open_letters(db, ids, ("fetch", "file", "record"))
        fetches = {
            (source.name, *fetch): None
            for letter in letters
            if (source := sources.get(letter["source"])) and letter["step"].startswith("ingest ")
            for fetch in _fetches_for(db, source, letter)
        }
    outcomes: list[Outcome] = []
    with pipeline.promoting_what_is_staged(settings, outcomes):
        # The vendor's reply may close a letter, whose kept copy would only fail again.
        for name, step_name, scope in fetches:
            steps = [step for step in sources[name].steps if step.name == step_name]
            outcomes += [pipeline.ingest(settings, name, step, scope) for step in steps]
        with connect(settings) as db:
            outcomes.append(replay(db, settings, ids))
    return outcomes


def _fetches_for(db: Connection, source: Source, letter: dict[str, Any]) -> Iterator[tuple[str, Scope]]:
    """The step and scope that would bring again what the letter lacks."""
    step = letter["step"].removeprefix("ingest ")
    if letter["stage"] == "fetch":
        yield step, read_scope(dead_letters.fetch_scope(source.name, letter["step"], letter["subject"]))
        return
    payload = value(db, "SELECT payload FROM scrape_failures WHERE id = %s", [letter["id"]])
    if payload is None:
        # A reply that could not be read moved no cursor, so its run asks for it again.
        query = "SELECT scope FROM raw_ingest raw JOIN pipeline_runs run ON run.id = run_id WHERE raw.id = %s"
        yield step, read_scope(value(db, query, [letter["raw_ingest_id"]]) or "")
    elif details := next((step for step in source.steps if step.fetches_details), None):
        with suppress(msgspec.DecodeError):
            raw = msgspec.json.decode(payload, type=Raw)
            if raw.identifier and raw.jurisdiction and details.name == step:
                StoredState(db, step).write([Noted(source.name, Due(raw.bill), clock.now())], Outcome("", ""))
                yield step, Scope(states=(raw.jurisdiction,))
