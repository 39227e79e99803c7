"""What changed between a bill's versions."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

from hopper.core.errors import HopperError, UsageError
from hopper.db.connection import Connection, rows
from hopper.files.text.diff import compare
from hopper.queries.bill_names import find_bill

_TEXTS = """
    SELECT t.source, t.version, t.text FROM bill_texts t JOIN entities_bills b ON b.id = t.bill_id
    WHERE (b.jurisdiction, b.session, b.identifier) = (%s, %s, %s) ORDER BY t.position
"""


def diffs(db: Connection, typed: str, first: str | None = None, last: str | None = None) -> dict[str, Any]:
    """Each version against the one before; or, where either end is named, that one comparison."""
    bill = find_bill(db, typed)
    name, texts = "/".join(bill), rows(db, _TEXTS, bill)
    if not texts:
        raise HopperError(f"{name} has no text yet. Run `hopper run --all`, or see docs/texts.md.")
    source = texts[-1]["source"]
    versions = {text["version"]: text["text"] for text in texts if text["source"] == source}
    names = list(versions)
    pairs = list(pairwise(names))
    if first or last:
        end = _place(names, last, "--to") if last else len(names) - 1
        pairs = [(names[_place(names, first, "--from") if first else max(0, end - 1)], names[end])]
    compared = [{"from": old, "to": new, **asdict(compare(versions[old], versions[new]))} for old, new in pairs]
    return {"bill": name, "source": source, "versions": names, "diffs": compared}


def _place(names: list[str], typed: str, option: str) -> int:
    places = {name.casefold(): place for place, name in enumerate(names)}
    if typed.casefold() not in places:
        raise UsageError(f"{option}: the bill has no version {typed!r}. Choose from {', '.join(names)}.")
    return places[typed.casefold()]
