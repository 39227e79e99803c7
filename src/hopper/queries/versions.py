"""What changed between a bill's versions."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

from hopper import sql
from hopper.core.errors import HopperError, UsageError
from hopper.db.connection import Connection, rows
from hopper.files.text.diff import compare
from hopper.queries.bill_names import find_bill
from hopper.queries.parameters import LARGEST_ID, BadParameter
from hopper.queries.replies import Text

_SQL = sql.statements("reading")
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
    own = [text for text in texts if text["source"] == source]
    pairs = list(pairwise(own))
    if first or last:
        new = _named(texts, last, "--to") if last else texts[-1]
        before = next((old for old, each in pairwise(texts) if each is new and old["source"] == new["source"]), new)
        pairs = [(_named(texts, first, "--from") if first else before, new)]
    compared = [
        {"from": old["version"], "to": new["version"], **asdict(compare(old["text"], new["text"]))}
        for old, new in pairs
    ]
    return {"bill": name, "source": source, "versions": [text["version"] for text in own], "diffs": compared}


def _named(texts: list[dict[str, Any]], typed: str, option: str) -> dict[str, Any]:
    """A bare name is the best source's that has it. `legiscan:Introduced` is another's."""
    in_full = {f"{text['source']}:{text['version']}".casefold(): text for text in texts}
    if not (found := (in_full | {text["version"].casefold(): text for text in texts}).get(typed.casefold())):
        best = texts[-1]["source"]
        names = (text["version"] if text["source"] == best else f"{text['source']}:{text['version']}" for text in texts)
        raise UsageError(f"{option}: the bill has no version {typed!r}. Choose from {', '.join(names)}.")
    return found


def bill_text(db: Connection, bill_id: int, position: int, against: int | None = None) -> Text | None:
    """One version, with its changes from the one before, or from the one at `against`."""
    if not (found := rows(db, _SQL["text"], [bill_id, position])):
        return None
    [text] = found
    if against is not None:
        if not (others := 0 < against <= LARGEST_ID and rows(db, _SQL["text"], [bill_id, against])):
            raise BadParameter("against", f"Bill {bill_id} has no text {against}.")
        [other], diff = others, compare(others[0]["text"], text["text"])
        text["compared_with"] = other["position"]
        text["diff"] = {"previous_version": other["version"], **asdict(diff)} if diff.changes else None
    return Text(**text)
