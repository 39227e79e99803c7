"""Replays dead letters from what was kept of them."""

import json
import re
from collections.abc import Collection
from typing import Any

import msgspec

from hopper.core.outcome import FILE, Outcome
from hopper.core.settings import Settings
from hopper.db import ledger, selectors
from hopper.db.connection import Connection, lock_until_commit, rows, value
from hopper.db.staging_tables import staged_kinds
from hopper.files.documents import Document
from hopper.ingest.intake import Intake, Reading
from hopper.ingest.raw import RawRow
from hopper.sourcekit.formats import Raw
from hopper.sourcekit.steps import Source
from hopper.sources.catalog import STAGED_ONLY, load_sources


def open_letters(db: Connection, ids: Collection[int], stages: Collection[str]) -> list[dict[str, Any]]:
    return rows(
        db,
        "SELECT id, source, step, stage, location, subject, raw_ingest_id, staging_id FROM scrape_failures "
        "WHERE resolved_at IS NULL AND stage = ANY(%s) AND (%s OR id = ANY(%s::bigint[])) ORDER BY id",
        [list(stages), not ids, list(ids)],
    )


def replay(db: Connection, settings: Settings, ids: Collection[int] = ()) -> Outcome:
    """A letter that fails again has its retry count raised; one that succeeds is resolved."""
    with ledger.recording(db, "all", "retry") as outcome:
        sources = load_sources(settings, selectors.sources(db))
        intake = Intake(db, settings, outcome, list(sources.values()))
        whole: dict[int, None] = {}
        for letter in open_letters(db, ids, ("file", "record", "promote")):
            if letter["stage"] == "promote":
                _stage_again(db, letter["staging_id"])
                outcome.count(letter["source"], "record", "updated")
            elif (source := STAGED_ONLY.get(letter["source"])) and source.read_again_by:
                outcome.count(source.name, FILE, "skipped", f"only `{source.read_again_by}` can read it again")
            elif not _replay_payload(db, intake, sources, letter):
                whole[letter["raw_ingest_id"] or -letter["id"]] = None
            intake.batch.commit_if_full()
        for raw_ingest_id in whole:
            if kept := intake.raw_store.document(raw_ingest_id):
                intake.read(kept, _reading(db, kept, raw_ingest_id), expected_data=True)
            else:
                outcome.count("", FILE, "skipped", "no copy was kept, so it must be imported again")
        intake.finish()
    return outcome


def _stage_again(db: Connection, staging_id: int) -> None:
    """Under a new id, as any record that has just been staged."""
    with db.transaction():
        lock_until_commit(db, "staging")
        ids = [value(db, "SELECT nextval('staging_id')"), staging_id]
        for kind in staged_kinds(db):
            db.execute(f"UPDATE {kind}_staging SET id = %s, merged_at = NULL WHERE id = %s", ids)
        for table in ("staging_confirmations", "scrape_failures"):
            db.execute(f"UPDATE {table} SET staging_id = %s WHERE staging_id = %s", ids)


def _replay_payload(db: Connection, intake: Intake, sources: dict[str, Source], letter: dict[str, Any]) -> bool:
    """False where the letter cannot stand alone, and its whole file must be read again."""
    [(payload,)] = db.execute("SELECT payload FROM scrape_failures WHERE id = %s", [letter["id"]])
    if payload is None:
        return False
    document = Document.of(letter["location"], payload, source=letter["source"] or "")
    if letter["stage"] == "file":
        intake.read(document, _reading(db, document, letter["raw_ingest_id"]), expected_data=False)
        return True
    try:
        raw = msgspec.convert(json.loads(payload), Raw)
    except ValueError:
        return False
    document.name = letter["location"].rpartition(", ")[0]
    intake.stage(sources[letter["source"]], raw, document, _reading(db, document, letter["raw_ingest_id"]))
    return True


def _reading(db: Connection, document: Document, raw_ingest_id: int | None) -> Reading:
    """Replayed records keep their first origin and age: a retry must not make them look new."""
    query = "SELECT id, url, filter, sha256, size, fetched_at, source FROM raw_ingest WHERE id = %s"
    for found in rows(db, query, [raw_ingest_id]):
        row = RawRow(**found, saved=True)
        document.fetched_at = row.fetched_at if "://" in row.url else None
        # A redesigned page may have lost what it was recognised by.
        periods = dict(re.findall(r"\b(cycle|fiscal_year)=(\d+)", row.filter))
        document.hints = {"source": row.source or "", **document.hints, **periods}
        return Reading(row)
    return Reading()
