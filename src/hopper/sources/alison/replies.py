"""A reply that lists members or bills, fetched or saved."""

import re
from collections.abc import Iterator

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json
from hopper.files.documents import Document
from hopper.sourcekit.formats import Format, Json, Piece
from hopper.sources.alison import bills, members

_ROOT = re.compile(r'"(?<!\\")(?:instruments|instrumentHistories|legislativeMembers)"\s*:\s*\{')


def as_reply(surnames: dict[str, str] | None = None, **lists: list[Json]) -> Json:
    """Whole lists, as the one reply that would have held them all."""
    return {"data": {root: {"data": rows} for root, rows in lists.items()}, "surnames": surnames or {}}


def _recognises(document: Document) -> bool:
    return document.head.startswith("{") and bool(_ROOT.search(document.head))


def _split(document: Document) -> Iterator[Piece]:
    reply = read_json(document)
    if errors := reply.get("errors"):
        raise BadInput(f"ALISON answered with an error ({errors[0].get('message')})")
    roots = reply.get("data", reply)
    people, listed, history = (
        roots[root]["data"] if root in roots else None
        for root in ("legislativeMembers", "instruments", "instrumentHistories")
    )
    if history is not None:
        if listed is None:
            raise BadInput("a history does not say its session; ask for `instruments` in the same query")
        if len(history) < roots["instrumentHistories"].get("count", 0):
            raise BadInput("it holds only one page of the histories, so its bills would lose actions")
        if len({bill.get("sessionAbbreviation") for bill in listed if isinstance(bill, dict)} - {None}) > 1:
            raise BadInput("it holds histories with the bills of several sessions, which share numbers")
    if people is not None:
        yield from members.split(people, document)
    if listed is not None:
        yield from bills.split(listed, history, reply.get("surnames") or bills.surnames_of(people or [], listed))


REPLY = Format("reply", _recognises, _split, (members.MEMBER, bills.BILL, bills.LISTED))
