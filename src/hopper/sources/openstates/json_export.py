"""A session's JSON zip: one array of bills, with their texts, that may be gigabytes long."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from hopper.files.documents import Document
from hopper.records import Bill, RollCall, Text
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.openstates import json_stream
from hopper.sources.openstates.bills import (
    Naming,
    build_bill,
    numbered_actions,
    raw_bill,
    sponsor_from,
    with_votes_and_texts,
)
from hopper.sources.openstates.export_readme import Readme, readme_beside
from hopper.sources.openstates.fields import NOT_COVERED, listed, state_of
from hopper.sources.openstates.json_opening import opening
from hopper.sources.openstates.votes_and_texts import build_roll_call, made_up_key, parse_text, raw_roll_call, raw_text

_STAGED_APART = ("votes", "raw_text", "raw_text_url")
#: This route gives an action's organisation by name only. The first match counts.
_ORGANIZATIONS = {
    re.compile(r"committee|governor|mayor|executive", re.IGNORECASE): None,
    re.compile(r"legislat|general (assembly|court)|council", re.IGNORECASE): "legislature",
    re.compile(r"senate", re.IGNORECASE): "upper",
    re.compile(r"house|assembly", re.IGNORECASE): "lower",
}


def _recognises(document: Document) -> bool:
    text = opening(document) if document.head.startswith("[") else ""
    return '"jurisdiction_name"' in text or '"organization__name"' in text


def _split(document: Document) -> Iterator[Piece]:
    return with_votes_and_texts(
        json_stream.items(document), partial(_name_bill, readme_beside(document)), _votes_and_texts
    )


def _name_bill(readme: Readme, bill: Json) -> Piece:
    if not state_of(bill["jurisdiction_name"]):
        return Skipped(NOT_COVERED, "bill")
    key = _naming(bill).key
    payload = {name: value for name, value in bill.items() if name not in _STAGED_APART}
    return raw_bill(BILL.name, payload, key, readme.stamp_of(key))


def _votes_and_texts(bill: Json, raw: Raw) -> Iterator[Piece]:
    seen: Counter[str] = Counter()

    def name_vote(vote: Json) -> Piece:
        # Votes have no id here, and one motion may be put twice in a day.
        seen[key := made_up_key(vote, vote.get("organization__classification"))] += 1
        return raw_roll_call(ROLL_CALL.name, vote, raw.bill, f"{key}-{seen[key]}", raw.stamp)

    yield from each("roll_call", listed(bill, "votes"), name_vote)
    if text := bill.get("raw_text"):
        yield raw_text(TEXT.name, raw, text, bill.get("raw_text_url"), raw.stamp)


def _naming(bill: Json) -> Naming:
    return Naming(state_of(bill["jurisdiction_name"]) or "", bill["legislative_session"], bill["identifier"])


def _class_of(organization_name: str | None) -> str | None:
    return next((found for words, found in _ORGANIZATIONS.items() if words.search(organization_name or "")), None)


def _parse_bill(bill: Json) -> Bill:
    return build_bill(
        bill,
        _naming(bill),
        chamber=bill.get("chamber"),
        actions=((row, _class_of(row.get("organization__name"))) for row in numbered_actions(bill)),
        sponsors=map(sponsor_from, listed(bill, "sponsors")),
    )


def _parse_vote(vote: Json) -> RollCall:
    return build_roll_call(vote, vote.get("organization__classification"), lambda _: None)


BILL = Shape("json", Bill, _parse_bill, ordered=frozenset({"sponsors"}))
ROLL_CALL = Shape("json-vote", RollCall, _parse_vote)
TEXT = Shape("json-text", Text, parse_text, printed_text="raw_text")
FORMAT = Format("json", _recognises, _split, (BILL, ROLL_CALL, TEXT), reads_neighbours=True)
