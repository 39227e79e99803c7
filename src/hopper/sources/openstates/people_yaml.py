"""The openstates/people repository: one YAML file for each person, sitting or retired."""

import re
from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from hopper import clock
from hopper.records import Member, Term
from hopper.records.jurisdictions import FEDERAL, STATES, postal_code
from hopper.sources.blanks import is_blank
from hopper.sources.decoding import iso_date, read_yaml
from hopper.sources.documents import Document
from hopper.sources.formats import Format, Json, Piece, Raw, Shape, Skipped
from hopper.sources.openstates import people_fields as fields

ID_LINE = re.compile(r"""^id: +['"]?(ocd-person/[\w-]+)""", re.MULTILINE)
_NOT_A_PERSON = re.compile(
    r"""^id: +['"]?ocd-organization/"""  # a committee
    r"""|^[- ] id: +['"]?ocd-jurisdiction/"""  # a state's list of municipalities
    r"|^\w\w:\s+vacancies:",  # settings.yml
    re.MULTILINE,
)
_OUTSIDE_DATA = re.compile(r"!people-(?:main|[0-9a-f]{7,40})/(?!data/)")


def _day(value: str | int | None) -> date | None:
    """The vendor allows a bare year, or a year and a month."""
    text = "" if is_blank(value) else str(value or "")
    return iso_date(text + "-01-01"[len(text) - 4 :] if len(text) in (4, 7) else text)


def _legislature(role: Json) -> str | None:
    return fields.legislature_of(role["jurisdiction"]) if role["type"] in fields.CHAMBERS else None


def _party(person: Json, day: date) -> str | None:
    """The party on that day, else the last. Two at once are a fusion, which the vendor also writes with `/`."""
    parties = person.get("party") or ()
    held = [
        party["name"]
        for party in parties
        if (_day(party.get("start_date")) or date.min) < day <= (_day(party.get("end_date")) or date.max)
    ]
    last = sorted(parties, key=lambda party: (str(party.get("end_date")), party["name"]))[-1:]
    return "/".join(sorted(held or (party["name"] for party in last))) or None


def _terms(person: Json) -> list[Term]:
    terms = set()
    for role in person["roles"]:
        if (state := _legislature(role)) and state in STATES:
            start, end = _day(role.get("start_date")), _day(role.get("end_date") or person.get("death_date"))
            # A role that ends before it starts has been given the start of the person's next one.
            start = None if start and end and end < start else start
            seat = fields.seat(state, role["type"], role.get("district"))
            terms.add(replace(seat, start=start, end=end, party=_party(person, end or date.max)))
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
    return fields.member(person, _party(person, date.max), _terms(person))


SHAPE = Shape("people-yaml", "member", _parse, ordered=frozenset({"links", "offices"}))
CONGRESS_IDS = Shape(
    "people-congress-ids", "member", lambda ids: Member(keys=tuple(ids["keys"]), name=""), ordered=frozenset({"keys"})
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
        bool(_OUTSIDE_DATA.search(document.name))
        or (not document.head.startswith(("{", "[")) and bool(_NOT_A_PERSON.search(document.head)))
    ),
    lambda _: iter([Skipped("part of the people repository, but not a person")]),
)
