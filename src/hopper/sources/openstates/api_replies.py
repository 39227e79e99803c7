"""Replies of API v3 about bills, fetched or saved: a page, its bare results, or one bill."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from hopper.files.decoding import iso_stamp, read_json
from hopper.files.documents import Document
from hopper.records import Bill, RollCall
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.openstates.bills import (
    Naming,
    build_bill,
    numbered_actions,
    raw_bill,
    sponsor_from,
    with_sponsorships_settled,
    with_votes_and_texts,
)
from hopper.sources.openstates.fields import NOT_COVERED, listed, state_of, without_row_ids
from hopper.sources.openstates.json_opening import opening
from hopper.sources.openstates.votes_and_texts import build_roll_call, raw_roll_call

BILL_ID = re.compile(r'"id"\s*:\s*"ocd-bill\\?/')
_NO_RESULTS = re.compile(r'"results"\s*:\s*\[\s*\]')
#: The includes that reach the canonical tables.
_PARTS = ("abstracts", "actions", "related_bills", "sponsorships")
# A person's party and office are today's, and say nothing about the bill.
_VOLATILE = frozenset({"created_at", "updated_at", "latest_action_description", "current_role", "party"})


def _recognises(document: Document) -> bool:
    text = opening(document)
    return bool(('"session"' in text and BILL_ID.search(text)) or ('"max_page"' in text and _NO_RESULTS.search(text)))


def _bills_in(reply: Any) -> list[Any]:
    if not isinstance(reply, dict):
        return reply if isinstance(reply, list) else [reply]
    if "results" in reply:
        return listed(reply, "results")
    if "id" in reply:
        return [reply]
    # Several replies, saved under names of their owner's choosing.
    return [bill for saved in reply.values() for bill in _bills_in(saved)]


def _split(document: Document) -> Iterator[Piece]:
    return with_votes_and_texts(_bills_in(read_json(document)), _name_bill, _votes_and_texts)


def _shape_name(missing: Collection[str]) -> str:
    """Each choice of includes is staged apart, so that a thin reply never replaces a full one."""
    return "-".join(["api", "without", *missing]) if missing else "api"


def _name_bill(bill: Json) -> Piece:
    if not state_of(bill["jurisdiction"]["id"]):
        return Skipped(NOT_COVERED, "bill")
    shape = _shape_name([part for part in _PARTS if part not in bill])
    payload = {name: value for name, value in bill.items() if name != "votes"}
    return raw_bill(shape, payload, _naming(bill).key, iso_stamp(bill.get("updated_at")))


def _votes_and_texts(bill: Json, raw: Raw) -> Iterator[Piece]:
    return each("roll_call", listed(bill, "votes"), partial(_name_vote, raw))


def _name_vote(bill: Raw, vote: Json) -> Piece:
    return raw_roll_call(ROLL_CALL.name, without_row_ids(vote), bill.bill, vote["id"], bill.stamp)


def _naming(bill: Json) -> Naming:
    return Naming(state_of(bill["jurisdiction"]["id"]) or "", bill["session"], bill["identifier"])


def _inner(fields: Json, holder: str, name: str) -> Any:
    return (fields.get(holder) or {}).get(name)


def _parse_bill(bill: Json) -> Bill:
    return build_bill(
        bill,
        _naming(bill),
        chamber=_inner(bill, "from_organization", "classification"),
        actions=((row, _inner(row, "organization", "classification")) for row in numbered_actions(bill)),
        sponsors=(sponsor_from(row, _inner(row, "person", "id")) for row in listed(bill, "sponsorships")),
        order_is_presumed=True,
    )


def _pruned(bill: Json) -> Json:
    return with_sponsorships_settled(without_row_ids(bill))


def _parse_vote(vote: Json) -> RollCall:
    return build_roll_call(vote, _inner(vote, "organization", "classification"), lambda row: _inner(row, "voter", "id"))


ROLL_CALL = Shape("api-vote", RollCall, _parse_vote, volatile=_VOLATILE)
_BILLS = [
    Shape(
        _shape_name(missing),
        Bill,
        _parse_bill,
        volatile=_VOLATILE,
        ordered=frozenset({"sponsorships"}),
        prune=_pruned,
    )
    for size in range(len(_PARTS) + 1)
    for missing in combinations(_PARTS, size)
]
FORMAT = Format("api", _recognises, _split, (*_BILLS, ROLL_CALL))
