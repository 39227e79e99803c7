"""The committees of the openstates/people repository: one YAML file each, with its members."""

import re
from collections.abc import Iterator

from hopper.core import clock
from hopper.files.decoding import read_yaml
from hopper.files.documents import Document
from hopper.legislatures import legislature
from hopper.records import Committee, Seat
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped
from hopper.sources.openstates.fields import NOT_COVERED, chamber_of, listed, one_spaced, person_key, state_of
from hopper.sources.openstates.people_yaml import OUTSIDE_DATA

#: Its group is the committee's code.
ID_LINE = re.compile(r"""^id: +['"]?ocd-organization/([\w-]+)""", re.MULTILINE)
#: It holds the names, telephones and e-mail addresses of staff.
_NOT_STORED = "extras"


def _recognises(document: Document) -> bool:
    head = document.head
    return not head.startswith(("{", "[")) and bool(ID_LINE.search(head)) and not OUTSIDE_DATA.search(document.name)


def _code(id_: str) -> str:
    return id_.removeprefix("ocd-organization/")


def _stored(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name != _NOT_STORED}


def _split(document: Document) -> Iterator[Piece]:
    fields = read_yaml(document)
    if not (state := state_of(fields["jurisdiction"])):
        yield Skipped(NOT_COVERED, "committee")
        return
    payload = _stored(fields) | {"members": [_stored(member) for member in listed(fields, "members")]}
    yield Raw(shape=SHAPE.name, payload=payload, jurisdiction=state, key=_code(fields["id"]))


def _parse(fields: Json) -> Committee:
    chamber, today = chamber_of(fields.get("chamber")), clock.today()
    is_joint = chamber == "legislature" and not legislature(state_of(fields["jurisdiction"]) or "").is_unicameral
    seats = {
        Seat(key, one_spaced(member.get("role")) or "member")
        for member in listed(fields, "members")
        if (key := person_key(member.get("person_id"))) and (day_or_none(member.get("end_date")) or today) >= today
    }
    # A committee keeps the links of past sessions, which differ by a number.
    links = [(link.get("note") == "homepage", link["url"]) for link in listed(fields, "links") if link.get("url")]
    return Committee(
        code=_code(fields["id"]),
        name=one_spaced(fields["name"]),
        other_names=tuple(sorted({one_spaced(other.get("name")) for other in listed(fields, "other_names")} - {""})),
        chamber="joint" if is_joint else chamber,
        parent_code=_code(fields["parent"]) if fields.get("parent") else None,
        url=max(links)[1] if links else None,
        seats=tuple(sorted(seats, key=lambda seat: (seat.key, seat.role))),
    )


SHAPE = Shape("committee-yaml", Committee, _parse)
FORMAT = Format("committee-yaml", _recognises, _split, (SHAPE,), holds_one_record=True, names_people=True)
