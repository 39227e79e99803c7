"""What Open States' three shapes for a person have in common."""

import re
from collections.abc import Iterable

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.files.blanks import is_blank
from hopper.files.decoding import iso_date
from hopper.legislatures import legislature
from hopper.records import Chamber, Member, Term
from hopper.sourcekit.formats import Json, Skipped
from hopper.sources.openstates.fields import CHAMBERS

NO_SEAT = Skipped("holds no seat in a legislature", "member")
IN_CONGRESS = Skipped("a member of Congress, whom the federal source gives", "member")
EXECUTIVE = ("executive", "government")
NETWORKS = ("twitter", "facebook", "youtube", "instagram")

_PERSON_ID = re.compile(r"ocd-person/[\w-]+")
_JURISDICTION_ID = re.compile(r"ocd-jurisdiction/country:us(?:/(?:state|district|territory):(\w\w))?/government")
#: An id under one of these schemes names the same person wherever it turns up.
_KEY_SCHEMES = ("openstates", "bioguide")


def person_id(text: str) -> str:
    if not _PERSON_ID.fullmatch(text):
        raise BadInput(f"{text!r} is not an Open States person id")
    return text


def key_of(id_: str) -> str:
    return f"openstates:{id_}"


def legislature_of(jurisdiction_id: str) -> str | None:
    """None for a city or a county."""
    match = _JURISDICTION_ID.fullmatch(jurisdiction_id)
    return (match[1] or FEDERAL) if match else None


def chamber_in(state: str, chamber: str) -> Chamber:
    if chamber not in CHAMBERS or (chamber == "legislature" and not legislature(state).is_unicameral):
        raise BadInput(f"{chamber!r} is not a chamber in {state.upper()}")
    return "legislature" if legislature(state).is_unicameral else CHAMBERS[chamber]


def seat(state: str, chamber: str, district: str | int | None) -> Term:
    """A term with no dates."""
    return Term(
        jurisdiction=state,
        chamber=chamber_in(state, chamber),
        state=state,
        district=None if is_blank(district) else str(district),
    )


def member(person: Json, party: str | None, terms: Iterable[Term], sitting: bool | None = None) -> Member:
    """From the fields of a YAML file or an API result, which have the same names."""
    ids: dict[str, set[str]] = {}
    for other in person.get("other_identifiers") or ():
        if other["identifier"] and not is_blank(other["identifier"]):
            ids.setdefault(other["scheme"], set()).add(str(other["identifier"]))
    merged = [f"{scheme}:{id_}" for scheme in _KEY_SCHEMES for id_ in sorted(ids.pop(scheme, ()))]
    accounts = {network: min(ids.pop(network)) for network in NETWORKS if network in ids}
    names = {other["name"] for other in person.get("other_names") or ()}
    if all(parts := [person.get(f"{part}_name") for part in ("given", "middle", "family")]):
        names.add(" ".join(map(str, parts)))
    if not (person["name"] or "").strip():
        raise BadInput("the name is empty")
    born = str(person.get("birth_date") or "")
    return Member(
        keys=tuple(dict.fromkeys([key_of(person["id"]), *merged])),
        name=person["name"],
        given_name=person.get("given_name") or None,
        family_name=person.get("family_name") or None,
        other_names=tuple(sorted(map(str, names))),
        party=party or None,
        # The vendor allows a bare year, or a year and a month.
        birth_date=iso_date(born) if len(born) > len("YYYY-MM") else None,
        gender=person.get("gender") or None,
        image=person.get("image") or None,
        bio=person.get("biography") or None,
        contact=_contact(person, accounts | (person.get("ids") or {})),
        external_ids={scheme: tuple(sorted(values)) for scheme, values in sorted(ids.items())},
        terms=tuple(terms),
        sitting=sitting,
    )


def _contact(person: Json, accounts: Json) -> dict[str, str]:
    offices = person.get("offices") or ()
    capitol, district = (
        [office for office in offices if office.get("classification") in (kind, f"{kind}-mail")]
        for kind in ("capitol", "district")
    )
    links = sorted(person.get("links") or (), key=lambda link: link.get("note") not in ("homepage", "website"))
    email = person.get("email") or ""
    found = {
        "contact_form" if "://" in email else "email": email,
        # A part-time legislator's "district office" is often their house, so only the capitol's address is taken.
        "address": _first(capitol, "address"),
        "phone": _first(capitol + district, "voice"),
        "website": _first(links, "url"),
        **{network: accounts.get(network) for network in NETWORKS},
    }
    return {name: str(value) for name, value in found.items() if value}


def _first(entries: list[Json], field: str) -> str | None:
    return next((entry[field] for entry in entries if entry.get(field)), None)
