"""Queues PDFs and pages without structure, and drains that queue through the model into staging."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from hopper.analysis.scoring.model import BadAnswer, Model, open_model
from hopper.core import progress
from hopper.core.errors import BadInput, FetchError, QuotaSpent, UsageError
from hopper.core.jurisdictions import STATES
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import dead_letters, extraction_queue, ledger
from hopper.db.connection import Connection, connect, holding_lock, rows
from hopper.files.documents import Document
from hopper.files.unpacking import list_files
from hopper.ingest.http.fetcher import Fetcher
from hopper.ingest.intake import Intake
from hopper.ingest.raw import RawStore
from hopper.pipeline import steps as pipeline
from hopper.promote.job import PromoteOptions
from hopper.repair.document_values import document_text, read_values
from hopper.sourcekit.registry import Entry, Service
from hopper.sourcekit.site_definition import SITE
from hopper.sourcekit.site_sessions import describe
from hopper.sourcekit.steps import Request, fetch_one
from hopper.sources import extracted

STEP = "extract documents"
_KIND = "document"
_ATTEMPTS = 3
# More than this says that the model is at fault, and it must not set the whole queue aside.
_MOST_FAILURES_IN_A_ROW = 5


def add_documents(
    settings: Settings, places: Sequence[str], letters: Sequence[int], state: str, session: str | None
) -> Outcome:
    """`places` are files, folders or addresses."""
    if state not in STATES:
        raise UsageError("--state must be one state, such as VA. For Congress, use `hopper run federal`.")
    try:
        session and describe(state, session)
    except BadInput:
        raise UsageError(f"--session {session} holds no year. Write it as 2026, or 2026 Special Session.") from None
    wanted: list[str | int] = [*(found for place in places for found in _files_in(place)), *letters]
    with connect(settings) as db, ledger.recording(db, extracted.NAME, "queue documents") as outcome:
        for place in wanted:
            try:
                document = _kept(db, settings, place) if isinstance(place, int) else _fetched(settings, place)
                document_text(body := document.read(), state)
            except (BadInput, FetchError, QuotaSpent, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else str(error).rstrip(".")
                outcome.count(extracted.NAME, _KIND, "skipped", "it cannot be read")
                outcome.fail(f"{place}: {cause}. Give a PDF with text in it, a page or a text file.")
                continue
            letter = place if isinstance(place, int) else None
            outcome.count(extracted.NAME, _KIND, extraction_queue.add(db, document.name, body, state, session, letter))
    return outcome


def _files_in(place: str) -> list[str]:
    if "://" in place:
        return [place]
    if not (path := Path(place).expanduser().resolve()).exists():
        raise UsageError(f"{place} does not exist. Give a file, a folder or an address.")
    return [found.name for found in list_files(path)]


def _fetched(settings: Settings, place: str) -> Document:
    if "://" not in place:
        return Document.at(Path(place))
    if not place.startswith(("http://", "https://")):
        raise BadInput("it is not a web address")
    site = Service("{}://{}".format(*urlsplit(place)), attempts=2, concurrency=1, scraped=True)
    with Fetcher(settings, extracted.NAME, Entry("scrape", "hash", "", {SITE: site})) as fetcher:
        return fetch_one(fetcher, Request(SITE, place, expect="any")).document()


def _kept(db: Connection, settings: Settings, id_: int) -> Document:
    query = "SELECT location, payload, raw_ingest_id FROM scrape_failures WHERE id = %s AND resolved_at IS NULL"
    for letter in rows(db, query, [id_]):
        if letter["payload"]:
            return Document.of(letter["location"], letter["payload"])
        if document := RawStore(db, settings.hopper_home).document(letter["raw_ingest_id"]):
            return document
    raise BadInput("no open dead letter of that number holds a document")


def extract_documents(settings: Settings, limit: int = 0, retry_failed: bool = False) -> list[Outcome]:
    """Then promotes the states that it staged bills for. A `limit` of 0 is all."""
    with connect(settings) as db, holding_lock(db, STEP), ledger.recording(db, extracted.NAME, STEP) as outcome:
        if retry_failed:
            extraction_queue.requeue_failed(db)
        waiting = extraction_queue.listed(db, "pending")
        if chosen := waiting[: limit or None]:
            with open_model(settings) as model:
                _drain(db, settings, model, [item["id"] for item in chosen], outcome)
        if len(waiting) > len(chosen):
            outcome.warn(f"Stopped at the limit of {limit:,}, with {len(waiting) - limit:,} waiting. Run it again.")
    if not (outcome.total("inserted") or outcome.total("updated")):
        return [outcome]
    options = PromoteOptions(states=tuple(sorted({item["jurisdiction"] for item in chosen})))
    return [outcome, *pipeline.promote(settings, options, ["bills"]), pipeline.refresh(settings)]


def _drain(db: Connection, settings: Settings, model: Model, ids: list[int], outcome: Outcome) -> None:
    intake, failures_in_a_row, set_aside = Intake(db, settings, outcome, [extracted.SOURCE]), 0, []
    for number, id_ in enumerate(ids):
        progress.report(STEP, number, len(ids))
        item = extraction_queue.whole(db, id_)
        try:
            values, provenance = _read(model, item)
        except (BadAnswer, BadInput) as error:
            extraction_queue.finish(db, item, error=str(error))
            outcome.count(extracted.NAME, _KIND, "quarantined")
            set_aside.append(f"{item['location']}: {error}")
            if (failures_in_a_row := failures_in_a_row + 1) == _MOST_FAILURES_IN_A_ROW:
                outcome.fail(f"Stopped after {failures_in_a_row} failed documents in a row. Try another model.")
                break
            continue
        failures_in_a_row = 0
        reading = extracted.reading(item["location"], item["jurisdiction"], values, provenance, item["queued_at"])
        staged = intake.take(reading, expected_data=True)
        intake.batch.commit()
        if staged.faults or staged.incomplete:
            extraction_queue.finish(db, item, error="its reading could not be staged; see `hopper failures`")
            continue
        extraction_queue.finish(db, item, bill=f"{values['session']} {values['identifier']}")
        dead_letters.dismiss(db, [item["failure_id"]] if item["failure_id"] else [])
        if dropped := provenance["dropped"]:
            outcome.warn(f"{item['location']}: left out {len(dropped)} not in the document, such as {dropped[0]!r}.")
    intake.finish()
    if set_aside:
        outcome.fail(f"{len(set_aside):,} set aside, such as {set_aside[0]}. See `hopper extract list`.")


def _read(model: Model, item: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The bill's values, and what stands behind them."""
    text = document_text(item["body"], item["jurisdiction"])
    for retry in range(_ATTEMPTS):
        try:
            values = read_values(model, text, item["jurisdiction"], item["session"], retry)
            break
        except BadAnswer:
            if retry == _ATTEMPTS - 1:
                raise
    provenance = {
        "model": model.name,
        "model_digest": model.digest,
        "document": item["location"],
        "sha256": item["sha256"].hex(),
        "characters_read": values.characters_read,
        "characters": len(text),
        "dropped": values.dropped,
    }
    return values.fields | ({"url": item["location"]} if "://" in item["location"] else {}), provenance
