"""One person's profile, from all their records."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

from hopper.core.jurisdictions import FEDERAL
from hopper.db.sync import Row
from hopper.kinds.people import standard_forms as standard
from hopper.kinds.people.affiliations import cut_at_changes, party_shown
from hopper.kinds.people.identity import Person
from hopper.kinds.people.rosters import Rosters, weighed
from hopper.kinds.people.succession import succeeded_in
from hopper.kinds.people.tenure import Claim, is_dated, tenure_of
from hopper.kinds.staged import Staged, best_first
from hopper.legislatures import legislature
from hopper.records import Member, Term
from hopper.records.offices import OFFICES

_SUPPLIED = ("party", "image", "bio")


@dataclass
class Profile:
    person: Person
    #: The columns of `people`, without the slug.
    columns: dict[str, Any]
    terms: list[Row]
    #: The columns of `entities_legislators`, by jurisdiction.
    legislators: dict[str, dict[str, Any]]
    fec_ids: list[str]
    #: The jurisdictions where a record says outright that the person has left.
    left: set[str]
    claims: dict[str, Claim]
    #: By staging id: what other sources add to a better source's record.
    supplements: dict[int, dict[str, str] | None]


def profiles_of(people: list[Person], rosters: Rosters, today: date) -> list[Profile]:
    """Someone whose claim to a seat is weak does not sit where others are known to fill it."""
    rosters = weighed(rosters, people, today)
    profiles = [profile for person in people if (profile := profile_of(person, rosters, today))]
    succeeded = succeeded_in(
        (profile.person, (code, row["chamber"], row["state"], row["district"]), profile.claims[code])
        for profile in profiles
        for code, row in profile.legislators.items()
        if row["active"]
    )
    return [
        (profile_of(profile.person, rosters, today, succeeded[profile.person]) or profile)
        if profile.person in succeeded
        else profile
        for profile in profiles
    ]


def profile_of(person: Person, rosters: Rosters, today: date, lost_in: Collection[str] = ()) -> Profile | None:
    """None where no record that may be promoted gives a name and a term."""
    merged_away = _merged_away(person)
    # An undated record is no newer for having been read later.
    ranked = sorted(
        best_first(person.records), key=lambda s: (not s.live, s.id in merged_away, s.rank, not is_dated(s.record))
    )
    live = [staged for staged in ranked if staged.live]
    kept_up = [staged for staged in ranked if staged.id not in merged_away]
    tenure = tenure_of(kept_up, person.keys, rosters, today, lost_in)
    if not (tenure.terms and (name := _first(live, "name"))):
        return None
    ids = _external_ids(ranked, person.keys)
    legislators = {
        code: _legislator(term, code in tenure.claims, ranked, ids, today) for code, term in tenure.latest.items()
    }
    shown = max(legislators, key=lambda code: (code in tenure.claims, code == tenure.terms[-1].jurisdiction))
    contact: dict[str, str] = {}
    for staged in reversed(live):
        contact |= standard.standard_contact(staged.record.contact)
    display_name = standard.standard_name(name)
    other_names = {standard.standard_name(n) for s in ranked for n in (s.record.name, *s.record.other_names)}
    return Profile(
        person,
        {
            "display_name": display_name,
            "given_name": standard.standard_name(_first(live, "given_name") or "") or None,
            "family_name": standard.standard_name(_first(live, "family_name") or "") or None,
            "other_names": sorted(other_names - {display_name, ""}),
            "role_title": _title(shown, legislators[shown]),
            "birth_date": _first(live, "birth_date"),
            "gender": standard.standard_gender(_first(live, "gender")),
            "image": next(filter(None, (standard.standard_link(s.record.image) for s in ranked)), None),
            "bio": _first(ranked, "bio"),
            "contact": contact,
            "external_ids": ids,
            "hidden": False,
        },
        [_office_row(position, term) for position, term in enumerate(cut_at_changes(tenure.terms, kept_up, today), 1)],
        legislators,
        ids.get("fec", []),
        tenure.left,
        tenure.claims,
        _supplements(ranked),
    )


def _merged_away(person: Person) -> set[int]:
    """The records whose id their vendor has merged into another. It no longer keeps them up to date."""
    lost = {(staged.source, key) for staged in person.records for key in staged.record.keys[1:]}
    ids = {staged.id for staged in person.records if (staged.source, staged.record.keys[0]) in lost}
    return ids if len(ids) < len(person.records) else set()


def _first(records: list[Staged[Member]], field: str) -> Any:
    return next((value for staged in records if (value := getattr(staged.record, field))), None)


def _external_ids(ranked: list[Staged[Member]], keys: set[str]) -> dict[str, list[str]]:
    """Each scheme's ids, with the one in use first."""
    ids: dict[str, dict[str, None]] = {}
    superseded = {key for staged in ranked for key in staged.record.keys[1:]}
    for key in sorted(keys, key=lambda key: (key in superseded, key)):
        scheme, _, value = key.partition(":")
        ids.setdefault(scheme, {})[value] = None
    for staged in ranked:
        for scheme, values in staged.record.external_ids.items():
            ids.setdefault(scheme, {}).update(dict.fromkeys(values))
    return {scheme: list(values) for scheme, values in ids.items() if values}


def _legislator(
    term: Term, active: bool, ranked: list[Staged[Member]], ids: dict[str, list[str]], today: date
) -> dict[str, Any]:
    federal = term.jurisdiction == FEDERAL
    here = [s for s in ranked if any(held.jurisdiction == term.jurisdiction for held in s.record.terms)]
    # An FEC id starts with the office sought and holds the state; of two that fit, the later is current.
    office = "S" if term.chamber == "upper" else "H"
    fitting = [id_ for id_ in ids.get("fec", ()) if id_.startswith(office)]
    in_state = [id_ for id_ in fitting if id_[2:4] == term.state.upper()]
    return {
        "level": "federal" if federal else "state",
        "state": term.state.upper(),
        "chamber": term.chamber,
        "party": standard.standard_party(party_shown(term, _first(here, "party"), today)),
        "district": standard.standard_district(term.district),
        "active": active,
        "bioguide_id": next(iter(ids.get("bioguide", ())), None),
        "openstates_id": next(iter(ids.get("openstates", ())), None),
        "fec_candidate_id": (in_state or fitting)[-1] if federal and fitting else None,
        "hidden": False,
    }


def _title(jurisdiction: str, legislator: dict[str, Any]) -> str:
    chamber = legislature(jurisdiction).chambers[legislator["chamber"]]
    title = chamber.member_from.get(legislator["state"].lower(), chamber.member)
    return title if legislator["active"] else f"Former {title}"


def _office_row(position: int, term: Term) -> Row:
    return (
        position,
        OFFICES[term.jurisdiction, term.chamber].id,
        term.state.upper(),
        standard.standard_district(term.district),
        standard.standard_party(term.party),
        term.start,
        term.end,
        term.approximate,
    )


def _supplements(ranked: list[Staged[Member]]) -> dict[int, dict[str, str] | None]:
    best = ranked[0].source
    others = [staged for staged in ranked if staged.source != best]
    supplied = {field: value for field in _SUPPLIED if (value := _first(others, field))}
    if others:
        supplied["key"] = others[0].record.keys[0]
    return {staged.id: supplied or None if staged.source == best else None for staged in ranked}
