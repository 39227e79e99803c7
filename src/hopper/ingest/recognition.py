"""Which format a document is in, and what to make of one that is in none."""

from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json, read_text, read_xml, read_yaml
from hopper.files.documents import MAX_RECORD_BYTES, Document
from hopper.sourcekit.formats import Format
from hopper.sourcekit.steps import Source

_READERS: dict[str, Callable[[Document], Any]] = {
    ".xml": read_xml,
    ".json": read_json,
    ".yml": read_yaml,
    ".yaml": read_yaml,
    ".csv": read_text,
}
_BUNDLE_SUFFIXES = (".zip", ".gz", ".tgz", ".xz", ".bz2", ".tar", ".pgdump")


def recognise(document: Document, sources: Iterable[Source]) -> tuple[Source, Format] | None:
    for source in sources:
        for format_ in source.formats:
            if format_.recognises(document):
                return source, format_
    return None


def fault_in(document: Document, expected_data: bool) -> str | None:
    """Why an unrecognised document looks like damaged data. None means that it is merely something else."""
    suffix = PurePosixPath(document.name.rstrip("!").removesuffix(".gz")).suffix.lower()
    named_as_bundle = document.name.lower().endswith(_BUNDLE_SUFFIXES)
    if not (expected_data or named_as_bundle or suffix in _READERS):
        return None
    if document.is_empty:
        return "it is empty"
    if document.is_web_page:
        return "it is an HTML page, not data"
    if named_as_bundle:
        return "it is named as a bundle, but does not start like one"
    reader = _READERS.get(suffix) or {"<": read_xml, "{": read_json, "[": read_json}.get(document.head[:1])
    if reader and document.size <= MAX_RECORD_BYTES:
        try:
            reader(document)
        except BadInput as error:
            return str(error)
    return None
