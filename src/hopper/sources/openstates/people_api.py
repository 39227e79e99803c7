"""Saved replies of the API's `/people`. Each result has the current role only."""

import re
from collections.abc import Iterator

from hopper.core.jurisdictions import FEDERAL
from hopper.files.decoding import iso_stamp, read_json
from hopper.files.documents import Document
from hopper.records import Member
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, each
from hopper.sources.openstates import people_fields as fields
from hopper.sources.openstates.api_replies import BILL_ID
from hopper.sources.openstates.json_opening import opening

_FIRST_ID = re.compile(r'"id"\s*:\s*"ocd-(?!jurisdiction|division)(\w+)\\?/')


def _recognises(document: Document) -> bool:
    first = _FIRST_ID.search(document.head)
    # A bill may name its sponsors or voters before itself.
    return bool(first and first[1] == "person" and (text := opening(document)) and not BILL_ID.search(text))


def _name(person: Json) -> Piece:
    state = fields.legislature_of(person["jurisdiction"]["id"])
    role = person.get("current_role")
    if not state or (role and role["org_classification"] in fields.EXECUTIVE):
        return fields.NO_SEAT
    if state == FEDERAL:
        return fields.IN_CONGRESS
    return Raw(
        shape=SHAPE.name,
        payload=person,
        jurisdiction=state,
        key=fields.person_id(person["id"]),
        chamber=fields.chamber_in(state, role["org_classification"]) if role else None,
        stamp=iso_stamp(person.get("updated_at")),
    )


def _split(document: Document) -> Iterator[Piece]:
    reply = read_json(document)
    return each("member", reply if isinstance(reply, list) else reply.get("results", [reply]), _name)


def _parse(person: Json) -> Member:
    state = str(fields.legislature_of(person["jurisdiction"]["id"]))
    role = person.get("current_role")
    terms = [fields.seat(state, role["org_classification"], role.get("district"))] if role else []
    # The API puts no order on these lists.
    lists = {name: sorted(person.get(name) or (), key=lambda item: repr(sorted(item.items()))) for name in _LISTS}
    return fields.member(person | lists, person.get("party"), terms, sitting=bool(role))


_LISTS = ("links", "offices")
SHAPE = Shape("people-api", Member, _parse, volatile=frozenset({"created_at", "updated_at"}))
REPLY = Format("people-api", _recognises, _split, (SHAPE,))
