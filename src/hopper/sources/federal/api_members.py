"""Members as the Congress.gov API gives them: a list entry, or a detail. Its terms have years and no days."""

import re
from datetime import date, timedelta
from itertools import pairwise

from msgspec.structs import replace

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, first_year_of, postal_code
from hopper.files.decoding import iso_stamp
from hopper.records import Chamber, Member, Term
from hopper.sourcekit.formats import Json, Raw, Shape

_CHAMBERS: dict[str, Chamber] = {"Senate": "upper", "House of Representatives": "lower"}
_AT_LARGE = "0"
_STAMPS = frozenset({"updateDate"})


def _terms_of(fields: Json) -> list[Json]:
    """Oldest first. A list entry wraps them in `item`."""
    terms = fields["terms"]
    return sorted(
        terms["item"] if isinstance(terms, dict) else terms,
        key=lambda term: (term["startYear"], term.get("endYear") or 9999, term["chamber"]),
    )


def _is_sitting(fields: Json) -> bool:
    return bool(fields.get("currentMember", any(not term.get("endYear") for term in _terms_of(fields))))


def raw_member(shape: Shape, fields: Json) -> Raw:
    if not re.fullmatch(r"[A-Z]\d{6}", fields["bioguideId"]):
        raise BadInput(f"{fields['bioguideId']!r} is not a bioguide id")
    stamp = iso_stamp(fields.get("updateDate"))
    if stamp and shape is LIST_ENTRY:
        # A detail with the same stamp says more, and the list, which every poll reads again, would win the tie.
        stamp -= timedelta(microseconds=1)
    return Raw(
        shape=shape.name,
        payload=fields,
        jurisdiction=FEDERAL,
        key=fields["bioguideId"],
        chamber=_CHAMBERS[_terms_of(fields)[-1]["chamber"]],
        stamp=stamp,
    )


def _end(term: Json) -> date | None:
    """Nearly every term that ends in an odd year ends on 3 January; any other ends by the next one.

    So the date never decides who sits: a member with an `endYear` has left, whatever it says.
    """
    if year := term.get("endYear"):
        return date(year if year % 2 and year > term["startYear"] else year + 1, 1, 3)
    return date(first_year_of(term["congress"] + 1), 1, 3) if term.get("congress") else None


def _term(term: Json, state: str, district: object, party: str | None) -> Term:
    chamber = _CHAMBERS[term["chamber"]]
    if not (code := postal_code(state)):
        raise BadInput(f"{state!r} is not a state or territory")
    return Term(
        jurisdiction=FEDERAL,
        chamber=chamber,
        state=code,
        district=str(district) if chamber == "lower" and district is not None else None,
        start=date(term["startYear"], 1, 3),
        end=_end(term),
        approximate=True,
        end_is_stated=bool(term.get("endYear")),
        party=party,
    )


def _parse_entry(fields: Json) -> Member:
    family, given, *suffixes = (part.strip() for part in f"{fields['name']},".split(","))
    # The entry's district and party are those of the latest term.
    *earlier, latest = _terms_of(fields)
    state, party = fields["state"], fields.get("partyName")
    return Member(
        keys=(f"bioguide:{fields['bioguideId']}",),
        name=", ".join(filter(None, [f"{given} {family}".strip(), *suffixes])),
        given_name=given.partition(" ")[0] or None,
        family_name=family,
        party=party,
        image=(fields.get("depiction") or {}).get("imageUrl"),
        terms=(
            *(_term(term, state, None, None) for term in earlier),
            _term(latest, state, fields.get("district") or _AT_LARGE, party),
        ),
        sitting=_is_sitting(fields),
    )


def _history(fields: Json) -> list[Json]:
    return sorted(fields.get("partyHistory") or (), key=lambda e: (e["startYear"], e.get("endYear") or date.max.year))


def _parties(fields: Json) -> tuple[tuple[date, str | None], ...]:
    """The history has years alone, so in a year that two parties share, the party on any one day is not known."""
    history = _history(fields)
    changes: dict[date, str | None] = {date.min: history[0]["partyName"]} if history else {}
    for before, entry in pairwise(history):
        year = entry["startYear"]
        if entry["partyName"] != before["partyName"] and (before.get("endYear") or year) >= year:
            changes[date(year, 1, 3)] = None
            year += 1
        changes[date(year, 1, 3)] = entry["partyName"]
    return tuple(sorted(changes.items()))


def _parse_detail(fields: Json) -> Member:
    office = fields.get("addressInformation") or {}
    contact = {
        "website": fields.get("officialWebsiteUrl") or fields.get("officialUrl"),
        "phone": office.get("phoneNumber"),
        "address": office.get("officeAddress"),
    }
    parties = _parties(fields)
    party = parties[-1][1] if parties else None
    return Member(
        keys=(f"bioguide:{fields['bioguideId']}",),
        name=fields.get("directOrderName") or f"{fields['firstName']} {fields['lastName']}",
        given_name=fields.get("firstName"),
        family_name=fields["lastName"],
        party=party,
        image=(fields.get("depiction") or {}).get("imageUrl"),
        contact={name: value for name, value in contact.items() if value},
        terms=tuple(
            replace(_term(term, term["stateCode"], term.get("district") or _AT_LARGE, party), parties=parties)
            for term in _terms_of(fields)
        ),
        sitting=_is_sitting(fields),
    )


LIST_ENTRY = Shape("api-member-list", Member, _parse_entry, volatile=_STAMPS)
DETAIL = Shape(
    "api-member", Member, _parse_detail, volatile=_STAMPS | {"sponsoredLegislation", "cosponsoredLegislation"}
)
