"""The one format: any reply, fetched or saved. Its records are told apart by their fields."""

import re
from collections.abc import Iterator
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_json
from hopper.files.documents import MAX_RECORD_BYTES, Document
from hopper.sourcekit.formats import MALFORMED, Broken, Format, Json, Piece, Skipped, describe, each
from hopper.sources.nyleg import bills, members, votes_and_texts

NO_SUCH_BILL = 11
GONE = "Open Legislation has no such bill"
NUMBER_ONLY = "only names a bill; save /bills/SESSION/NUMBER in the default view"

_ERRORS = {
    1: "a parameter was refused",
    2: "a parameter was missing",
    NO_SUCH_BILL: "there is no such bill",
    12: "there is no such amendment",
    100: "the search failed",
    151: "there is no such member",
    401: "the key may not ask for this",
    701: "the key was missing or wrong",
    703: "there were too many requests",
}
_OWN_FIELD = re.compile(r'"(?<!\\")(?:responseType|basePrintNo|sessionMemberId)"\s*:')
_WRAPPER = re.compile(r'"result"\s*:\s*\{')


def error_in(reply: Any) -> str | None:
    """What an error reply says, by its code; None for any other reply."""
    if not isinstance(reply, dict) or reply.get("success") is not False:
        return None
    code = reply.get("errorCode")
    return f"Open Legislation answered with error {code}: {_ERRORS.get(code or 0) or reply.get('message')}"


def _recognises(document: Document) -> bool:
    if not document.head.startswith(("{", "[")):
        return False
    if _OWN_FIELD.search(document.head):
        return True
    # Saved again with its keys in another order, a reply can open with megabytes of a bill's text.
    may_be = _WRAPPER.search(document.head) and document.size <= MAX_RECORD_BYTES
    return bool(may_be and _OWN_FIELD.search(document.read().decode(document.encoding, "replace")))


def _records(value: Any) -> Iterator[Any]:
    """From inside the envelope, a list's wrapper, or a search hit's. People save any of them, or none."""
    if error := error_in(value):
        raise BadInput(f"it holds no records, as {error}")
    if isinstance(value, list):
        for item in value:
            yield from _records(item)
    elif isinstance(value, dict) and (wrappers := value.keys() & {"result", "items"}):
        yield from _records(value[min(wrappers)])
    else:
        yield value


def _is_member(record: Any) -> bool:
    return isinstance(record, dict) and not record.keys().isdisjoint({"memberId", "sessionMemberId"})


def _split(document: Document) -> Iterator[Piece]:
    reply = read_json(document)
    if document.fetched_at and error_in(reply) and reply.get("errorCode") == NO_SUCH_BILL:
        yield Skipped(GONE, "bill")
        return
    records = list(_records(reply))
    people = [record for record in records if _is_member(record)]
    if people and not any("person" in member or "fullName" in member for member in people):
        raise BadInput("its members have no names, as it was saved without full=true")
    session = int(document.hints.get("session", 0)) or members.shared_session(people)
    yield from each("member", people, lambda member: members.raw_member(member, session))
    for record in records:
        try:
            yield from [] if _is_member(record) else _split_bill(record)
        except MALFORMED as error:
            yield Broken(describe(error), record, "bill")


def _split_bill(fields: Json) -> list[Piece]:
    if "amendments" in fields:
        return list(votes_and_texts.take_apart(bills.raw_bill(bills.DETAIL, fields)))
    if "title" in fields or "billType" in fields:
        return [bills.raw_bill(bills.LIST_ENTRY, fields)]
    if "basePrintNo" in fields.get("id", fields):
        return [Skipped(NUMBER_ONLY, "bill")]
    raise BadInput("it is neither a bill nor a member")


REPLY = Format(
    "reply",
    _recognises,
    _split,
    (
        members.MEMBER,
        members.EMBEDDED_MEMBER,
        bills.LIST_ENTRY,
        bills.DETAIL,
        votes_and_texts.TEXT,
        votes_and_texts.VOTE,
    ),
)
