"""The committees and committee seats of unitedstates/congress-legislators."""

import re
from collections.abc import Iterator
from typing import Literal

from hopper.core.clock import EPOCH
from hopper.core.jurisdictions import FEDERAL
from hopper.files.decoding import read_json_or_yaml
from hopper.files.documents import Document
from hopper.records import Chamber, Committee, Seat
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Roster, Shape, Skipped, each
from hopper.sources.federal.rosters import entries_of, has_fields, is_list

_CHAMBERS: dict[str, Chamber | Literal["joint"]] = {"house": "lower", "senate": "upper", "joint": "joint"}
_COMMITTEE_CODE = re.compile(r'^\{?\s*"?[HSJ][A-Z]{3}(\d\d)?"?\s*:', re.MULTILINE)


def _raw(shape: Shape, code: str, payload: Json) -> Raw:
    return Raw(shape=shape.name, payload=payload, jurisdiction=FEDERAL, key=code)


def _split_committees(document: Document) -> Iterator[Piece]:
    def name(committee: Json) -> Piece:
        if "congresses" in committee:
            return Skipped("a committee of past Congresses", "committee")
        return _raw(COMMITTEE_SHAPE, committee["thomas_id"], committee)

    for piece in each("committee", entries_of(document), name):
        yield piece
        if isinstance(piece, Raw):
            yield from _subcommittees(piece.payload)


def _subcommittees(parent: Json) -> Iterator[Piece]:
    def name(child: Json) -> Raw:
        payload = child | {"type": parent["type"], "parent": parent["thomas_id"]}
        return _raw(COMMITTEE_SHAPE, parent["thomas_id"] + child["thomas_id"], payload)

    return each("committee", parent.get("subcommittees") or (), name)


def _parse_committee(fields: Json) -> Committee:
    return Committee(
        code=fields.get("parent", "") + fields["thomas_id"],
        name=fields["name"],
        chamber=_CHAMBERS[fields["type"]],
        parent_code=fields.get("parent"),
        url=fields.get("url"),
    )


def _split_seats(document: Document) -> Iterator[Piece]:
    seats = read_json_or_yaml(document)
    yield from each(
        "committee", seats.items(), lambda entry: _raw(SEATS_SHAPE, entry[0], {"code": entry[0], "members": entry[1]})
    )
    yield Roster(jurisdiction=FEDERAL, keys=tuple(seats), as_of=document.fetched_at or EPOCH, kind="committee")


def _parse_seats(fields: Json) -> Committee:
    seats = (
        Seat(f"bioguide:{member['bioguide']}", member.get("title") or "Member", member.get("rank"))
        for member in fields["members"] or ()
    )
    return Committee(code=fields["code"], seats=tuple(seats))


COMMITTEE_SHAPE = Shape("committee", Committee, _parse_committee)
SEATS_SHAPE = Shape("committee-seats", Committee, _parse_seats)

COMMITTEES = Format(
    "committees",
    lambda document: is_list(document) and has_fields(document, "thomas_id", "type", "name"),
    _split_committees,
    (COMMITTEE_SHAPE,),
)
SEATS = Format(
    "committee-seats",
    lambda document: bool(_COMMITTEE_CODE.search(document.head[:500])) and has_fields(document, "bioguide"),
    _split_seats,
    (SEATS_SHAPE,),
)
