"""govbot's formatted repositories: a folder for each bill, with its scraper output and its versions' `files`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json, read_text
from hopper.files.documents import Document
from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_document, from_plain
from hopper.sourcekit.formats import Format, Json, Piece, Skipped
from hopper.sourcekit.texts import Version, extracted_shape
from hopper.sources.openstates.bills import Naming
from hopper.sources.openstates.fields import NOT_COVERED, day_of, listed, state_of
from hopper.sources.openstates.texts import LINKED
from hopper.sources.openstates.versions import date_of, is_the_bill, named, stage_of

BILL_FOLDER = r"(?:^|[/!])sessions/[^/]+/bills/[^/]+"
_TEXT_FILE = re.compile(rf"{BILL_FOLDER}/files/(?P<name>.+)$")
_IN_STATE_FOLDER = re.compile(r"[/!](?:state|district|territory)[:_-](\w\w)/sessions/")
_LOG_FILE = re.compile(rf"{BILL_FOLDER}/logs/[^/]+$")
_BILL_FILE = "metadata.json"
_EXTRACTION = "_extracted.txt"
_END_OF_HEADING = re.compile(r"^={40,}\s*(?:Raw Text:)?", re.MULTILINE)
#: It stands for the link's name where that has no extension.
_DEFAULT_STEM = "bill_content"
# govbot's own extraction has lost the strike-throughs.
EXTRACTED = extracted_shape("govbot-text", 0)


def as_scraped(record: Json) -> Json:
    """Without govbot's own stamps, and with the fields that it drops, it is the same record as the scraper wrote."""
    for part in (record, *listed(record, "actions")):
        part.pop("_processing", None)
    return ({"_id": None} if "motion_text" in record else {"_id": None, "scraped_at": None}) | record


def is_formatted(document: Document) -> bool:
    return document.name.endswith(f"/{_BILL_FILE}") or bool(_LOG_FILE.search(document.name))


def state_of_log(document: Document) -> str | None:
    """The jurisdiction of a vote among a bill's logs, from its folder or else from its bill."""
    if folder := _IN_STATE_FOLDER.search(document.name):
        return f"ocd-jurisdiction/country:us/state:{folder[1].lower()}/government"
    bill = document.survey("..", _bill_among) if _LOG_FILE.search(document.name) else None
    return str(bill["jurisdiction"]["id"]) if bill and bill["jurisdiction"] else None


def _bill_among(files: Iterator[Document]) -> Json | None:
    """Only what names it and its versions, since the answer is kept for each folder."""
    for file in files:
        if file.name.endswith(f"/{_BILL_FILE}"):
            bill = read_json(file)
            return {name: bill.get(name) for name in ("jurisdiction", "legislative_session", "identifier", "versions")}
    return None


def _originals_among(files: Iterator[Document]) -> set[str]:
    return {PurePosixPath(file.name).stem for file in files if not file.name.endswith(_EXTRACTION)}


def _split(document: Document) -> Iterator[Piece]:
    name = _TEXT_FILE.search(document.name)["name"]  # type: ignore[index]
    is_extraction = name.endswith(_EXTRACTION)
    stem = name.removesuffix(_EXTRACTION) if is_extraction else PurePosixPath(name).stem
    if "/" in name or "!" in name:
        yield Skipped("a document that is no version of its bill")
    elif is_extraction and stem in document.survey(".", _originals_among):
        yield Skipped("govbot's extraction of a text that is read from its original")
    elif not (bill := document.survey("..", _bill_among)):
        raise BadInput(f"its bill's {_BILL_FILE} is not in the folder above it")
    elif not (state := state_of((bill["jurisdiction"] or {}).get("id") or state_of_log(document) or "")):
        yield Skipped(NOT_COVERED, "text")
    elif not (version := _version_named(stem, Naming(state, bill["legislative_session"], bill["identifier"]), bill)):
        yield Skipped("a document that is no version of its bill")
    else:
        yield _extraction(version, document) if is_extraction else _original(version, document, stem)


def _original(version: Version, document: Document, stem: str) -> Piece:
    try:
        return version.raw(LINKED, from_document(document.read(), version.bill.jurisdiction))
    except BadInput as error:
        # Some PDFs were mangled when they were saved, but after they were extracted.
        if document.name.lower().endswith(".pdf") and (extraction := document.neighbour(stem + _EXTRACTION)):
            return _extraction(version, extraction)
        return version.unreadable(LINKED, str(error))


def _extraction(version: Version, document: Document) -> Piece:
    text = from_plain(_END_OF_HEADING.split(read_text(document))[-1], Conventions.of(version.bill.jurisdiction))
    return version.raw(EXTRACTED, text) if text.strip() else version.unreadable(EXTRACTED, "it holds no readable text")


def _version_named(stem: str, naming: Naming, bill: Json) -> Version | None:
    """A file is named for its link and its version's note. Where two versions would have one name, it is neither's."""
    found = {
        name: (version, link["url"].strip())
        for name, version in named(listed(bill, "versions"))
        for link in listed(version, "links")
        if link.get("url") and _letters(_stem_of(link["url"]) + (version.get("note") or "")) == _letters(stem)
    }
    if len({url for _, url in found.values()}) != 1:
        return None
    name, (version, url) = next(iter(found.items()))
    day, stage = day_of(date_of(name, version)), stage_of(name, naming.key.identifier)
    return Version(naming.key, name, day, stage, url) if is_the_bill(name, version) else None


def _stem_of(url: str) -> str:
    return url.rpartition("/")[2].rpartition(".")[0] or _DEFAULT_STEM


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name))


TEXTS = Format(
    "govbot-text",
    lambda document: bool(_TEXT_FILE.search(document.name)),
    _split,
    (LINKED, EXTRACTED),
    holds_one_record=True,
    reads_neighbours=True,
)
