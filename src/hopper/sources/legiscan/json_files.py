"""A JSON dataset's files, and saved replies: with or without their envelope, alone or gathered in a list."""

import base64
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json
from hopper.files.documents import Document
from hopper.files.unpacking import Unreadable, unpack
from hopper.sourcekit.formats import MALFORMED, Format, Json, Piece, Raw, Skipped, each
from hopper.sources.legiscan.bills import BILL, raw_bill
from hopper.sources.legiscan.client import error_in
from hopper.sources.legiscan.dating import Dated, build_time, has_own_time, latest_past
from hopper.sources.legiscan.fields import STATES
from hopper.sources.legiscan.people import PERSON, SPONSOR, raw_person
from hopper.sources.legiscan.votes_and_texts import ROLL_CALL, TEXT, raw_roll_call, raw_text

_SIGNS = re.compile(
    r'"(?:change_hash|person_hash|dataset_hash|session_hash|people_id|roll_call_id|text_size|amendment_size|supplement_size)"\s*:'
    r'|"doc_id"\s*:\s*\d|"zip"\s*:\s*"UEs|"status"\s*:\s*"ERROR"'
)
_ENVELOPE = re.compile(r'\{\s*(?:"status"\s*:\s*"OK"\s*,\s*)?"(bill|person|roll_call|text)"\s*:\s*\{')
#: By a field that only they have.
_NOT_KEPT = {
    "masterlist": "a master list, which only names bills",
    "searchresult": "a search result, which only names bills",
    "year_start": "a session's description, which each of its bills repeats",
    "amendment_id": "an amendment, which is no version of its bill",
    "supplement_id": "a paper beside the bill, such as a fiscal note",
}


def _is_json(document: Document) -> bool:
    return document.head.startswith(("{", "[")) and bool(_SIGNS.search(document.head))


def _lone_record(document: Document) -> str | None:
    envelope = _ENVELOPE.match(document.head)
    return envelope[1] if envelope and _is_json(document) else None


def _split(document: Document) -> Iterator[Piece]:
    content = read_json(document)
    if isinstance(content, dict) and (error := error_in(content)):
        raise BadInput(f"it is an error reply from LegiScan ({error})")
    pieces = list(_pieces(content, document, None))
    if not pieces and content:
        raise BadInput("it looks like LegiScan's JSON, but holds no bill, person, roll call or text")
    yield from pieces


def _pieces(value: Any, document: Document, session: Json | None) -> Iterator[Piece]:
    """Each record is known by its fields, so the envelope does not matter. `session` is one that encloses it."""
    if isinstance(value, list):
        for item in value:
            yield from _pieces(item, document, session)
    elif not isinstance(value, dict):
        return
    elif value.keys() & {"bill_number", "history", "sponsors"}:
        yield from _bill(value, document)
    elif "roll_call_id" in value:
        yield from each("roll_call", [value], partial(_roll_call, document))
    elif "doc_id" in value:
        yield from each("text", [value], raw_text)
    elif "people_id" in value:
        yield from each("member", [value], partial(_person, document, session))
    elif "zip" in value:
        yield from _packed_dataset(value["zip"], document)
    elif reason := next((reason for field, reason in _NOT_KEPT.items() if field in value), None):
        yield Skipped(reason)
    elif error := error_in(value):
        yield Skipped(f"an error reply ({error})")
    else:
        inner = [item for name, item in value.items() if name != "session"]
        yield from _pieces(inner, document, value.get("session") or session)


def _bill(bill: Json, document: Document) -> Iterator[Piece]:
    dated = Dated(build_time(document), latest_past(_days(bill)))
    if not (dated.stamp or has_own_time(document)):
        # Two copies with one last action: the newer is the one that was saved beside newer bills.
        dated = dated._replace(copied_at=document.survey(".", _latest_day))
    [named] = each("bill", [bill], lambda fields: raw_bill(BILL, fields, dated))
    yield named
    if isinstance(named, Raw) and isinstance(bill.get("sponsors"), list) and not document.survey("../people", any):
        of_state = {"state_id": STATES.index(named.jurisdiction) + 1}
        yield from each(
            "member", bill["sponsors"], lambda row: raw_person(SPONSOR, of_state | row, named.session_year, dated)
        )


def _roll_call(document: Document, call: Json) -> Piece:
    return raw_roll_call(ROLL_CALL, call, Dated(build_time(document), latest_past([call.get("date")])))


def _person(document: Document, session: Json | None, person: Json) -> Piece:
    """A dataset's person has no date and no session, so the bills beside it give both."""
    dated = Dated(build_time(document))
    if not session:
        state_id, session = document.survey("../bill", _first_session)
        if state_id != int(person["state_id"]):
            session = None
        elif not (dated.stamp or document.fetched_at):
            dated = Dated(inner_date=document.survey("../bill", _latest_day))
    return raw_person(PERSON, person, int(session["year_start"]) if session else None, dated)


def _bills_among(documents: Iterator[Document]) -> Iterator[Json]:
    for document in documents:
        # A broken file is reported when its own turn comes.
        with suppress(*MALFORMED, OSError, zipfile.BadZipFile):
            if _is_json(document) and (bill := read_json(document)["bill"])["session"]["year_start"]:
                yield bill


def _first_session(documents: Iterator[Document]) -> tuple[int | None, Json | None]:
    return next(((bill.get("state_id"), bill["session"]) for bill in _bills_among(documents)), (None, None))


def _latest_day(documents: Iterator[Document]) -> datetime | None:
    return latest_past(day for bill in _bills_among(documents) for day in _days(bill))


def _days(bill: Json) -> Iterator[object]:
    for name in ("history", "texts", "votes", "amendments", "supplements"):
        if isinstance(rows := bill.get(name), list):
            yield from (row.get("date") for row in rows if isinstance(row, dict))


def _packed_dataset(encoded: str, reply: Document) -> Iterator[Piece]:
    """`getDataset` holds its bundle as base64."""
    holds_json = False
    for member in unpack(Document.of(reply.name, base64.b64decode(encoded))):
        if isinstance(member, Unreadable):
            raise BadInput(f"in its `zip` field, {member.cause}")
        if member.name != reply.name and member.name.endswith(".json"):
            holds_json = True
            yield from _split(member)
    if not holds_json:
        raise BadInput("its `zip` field holds no JSON dataset; decode that from base64, and import the result")


def _is_hash(document: Document) -> bool:
    return document.size < 40 and bool(re.fullmatch(r"[0-9a-f]{32}\s*", document.head))


FORMATS = (
    Format("person", lambda doc: _lone_record(doc) == "person", _split, holds_one_record=True, reads_neighbours=True),
    Format("record", lambda doc: bool(_lone_record(doc)), _split, holds_one_record=True),
    Format("replies", _is_json, _split, (BILL, PERSON, SPONSOR, ROLL_CALL, TEXT)),
    Format("hash", _is_hash, lambda _: iter([Skipped("a dataset's hash")])),
)
