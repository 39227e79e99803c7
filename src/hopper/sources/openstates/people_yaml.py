"""The openstates/people repository: one YAML file for each person, sitting or retired."""

import re
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from hopper.core import clock
from hopper.core.jurisdictions import FEDERAL, STATES, postal_code
from hopper.files.blanks import is_blank
from hopper.files.decoding import iso_date, read_yaml
from hopper.files.documents import Document
from hopper.records import Member, Term
from hopper.records.parties import party_letter
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped
from hopper.sources.openstates import people_fields as fields
from hopper.sources.openstates.fields import CHAMBERS

ID_LINE = re.compile(r"""^id: +['"]?(ocd-person/[\w-]+)""", re.MULTILINE)
_NOT_A_PERSON = re.compile(
    r"""^[- ] id: +['"]?ocd-jurisdiction/"""  # a state's list of municipalities
    r"|^\w\w:\s+vacancies:",  # settings.yml
    re.MULTILINE,
)
OUTSIDE_DATA = re.compile(r"!people-(?:main|[0-9a-f]{7,40})/(?!data/)")


def _day(value: str | int | None) -> date | None:
    """The vendor allows a bare year, or a year and a month."""
    text = "" if is_blank(value) else str(value or "")
    return iso_date(text + "-01-01"[len(text) - 4 :] if len(text) in (4, 7) else text)


def _legislature(role: Json) -> str | None:
    return fields.legislature_of(role["jurisdiction"]) if role["type"] in CHAMBERS else None


def _parties(person: Json) -> tuple[tuple[date, str], ...]:
    """Each party with its first day. Two at once are a fusion, which the vendor also writes with `/`.

    The vendor often dates one side of a change alone: the end of the old party, or the start of the new.
    """
    listed = [
        (party["name"], _day(party.get("start_date")), _day(party.get("end_date")) or date.max)
        for party in person.get("party") or ()
    ]
    spans = []
    for name, start, end in listed:
        start = start or max((other for _, _, other in listed if other < end), default=date.min)
        rivals = (begun for rival, begun, _ in listed if begun and begun > start and party_letter(rival))
        spans.append((name, start, min([end, *rivals])))
    changes = [
        (day, "/".join(sorted(held)))
        for day in sorted({day for _, start, end in spans for day in (start, end)})
        if (held := {name for name, start, end in spans if start <= day < end})
    ]
    return ((date.min, changes[0][1]), *changes[1:]) if changes else ()


def _terms(person: Json) -> list[Term]:
    terms, parties = set(), _parties(person)
    party = parties[-1][1] if parties else None
    for role in person["roles"]:
        if (state := _legislature(role)) and state in STATES:
            start, end = _day(role.get("start_date")), _day(role.get("end_date") or person.get("death_date"))
            # A role that ends before it starts has been given the start of the person's next one.
            start = None if start and end and end < start else start
            seat = fields.seat(state, role["type"], role.get("district"))
            terms.add(replace(seat, start=start, end=end, party=party, parties=parties if parties[1:] else ()))
    return sorted(terms, key=lambda term: (term.end or date.max, term.start or date.min, repr(term)))


def _in_congress(person: Json) -> Piece:
    """Only the ids are staged, under the state represented. The bioguide id finds the federal source's person."""
    # A district is `AL-1`, or for a senator the state's name.
    districts = (str(role.get("district")) for role in person["roles"] if _legislature(role) == FEDERAL)
    states = STATES.keys() & {postal_code(district.partition("-")[0]) for district in districts}
    keys = fields.member(person, None, ()).keys
    if not (states and any(key.startswith("bioguide:") for key in keys)):
        return fields.IN_CONGRESS
    id_ = fields.person_id(person["id"])
    return Raw(shape=CONGRESS_IDS.name, payload={"keys": list(keys)}, jurisdiction=min(states), key=id_)


def _split(document: Document) -> Iterator[Piece]:
    person = read_yaml(document)
    if not (terms := _terms(person)):
        yield _in_congress(person) if FEDERAL in map(_legislature, person["roles"]) else fields.NO_SEAT
        return
    days = (_day(role.get(bound)) for role in person["roles"] for bound in ("start_date", "end_date"))
    today = clock.today()
    latest = max((day for day in days if day and day <= today), default=None)
    yield Raw(
        shape=SHAPE.name,
        payload=person,
        jurisdiction=terms[-1].jurisdiction,
        key=fields.person_id(person["id"]),
        chamber=terms[-1].chamber,
        inner_date=clock.midnight(latest) if latest else None,
    )


def _parse(person: Json) -> Member:
    terms = _terms(person)
    return fields.member(person, terms[-1].party if terms else None, terms)


SHAPE = Shape("people-yaml", Member, _parse, ordered=frozenset({"links", "offices"}))
CONGRESS_IDS = Shape(
    "people-congress-ids", Member, lambda ids: Member(keys=tuple(ids["keys"]), name=""), ordered=frozenset({"keys"})
)

PERSON = Format(
    "people-yaml",
    lambda document: not document.head.startswith(("{", "[")) and bool(ID_LINE.search(document.head)),
    _split,
    (SHAPE, CONGRESS_IDS),
    holds_one_record=True,
)
OTHER_FILE = Format(
    "people-other",
    lambda document: (
        bool(OUTSIDE_DATA.search(document.name))
        or (not document.head.startswith(("{", "[")) and bool(_NOT_A_PERSON.search(document.head)))
    ),
    lambda _: iter([Skipped("part of the people repository, but not a person")]),
)
