"""People, from a dataset's list or as a bill embeds them. Committees come as people too."""

import re
from datetime import date

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.legislatures import legislature
from hopper.records import Chamber, Member, Term
from hopper.records.seats import districts_of, seats_in
from hopper.sourcekit.formats import Json, Piece, Raw, Shape, Skipped
from hopper.sources.legiscan.dating import Dated
from hopper.sources.legiscan.fields import given, plain, state_of

#: Added to a person, whom the vendor does not date: the first of the two years in which they were listed.
_SITTING_FROM = "sitting_from"
_OF_ONE_SPONSORSHIP = ("sponsor_type_id", "sponsor_order")
_PARTIES = {1: "Democratic", 2: "Republican", 3: "Independent", 4: "Green", 5: "Libertarian", 6: "Nonpartisan"}
_CHAMBERS: dict[str, Chamber] = {"HD": "lower", "SD": "upper", "1": "lower", "2": "upper"}
_OTHER_IDS = {
    "ballotpedia": "ballotpedia",
    "ftm_eid": "followthemoney",
    "followthemoney_eid": "followthemoney",
    "knowwho_pid": "knowwho",
    "opensecrets_id": "opensecrets",
    "votesmart_id": "votesmart",
}


def person_key(person: Json) -> str:
    return f"legiscan:{int(person['people_id'])}"


def is_committee(person: Json) -> bool:
    return bool(given(person.get("committee_sponsor")) or given(person.get("committee_id")))


def party_of(person: Json) -> str | None:
    return _PARTIES.get(int(person.get("party_id") or 0))


def seat_chamber(person: Json, state: str) -> Chamber | None:
    """After a move to the other chamber, the role can lag behind the district."""
    if legislature(state).is_unicameral:
        return "legislature"
    return _CHAMBERS.get((person.get("district") or "")[:2]) or _CHAMBERS.get(str(person.get("role_id")))


def raw_person(shape: Shape, person: Json, year: int | None, dated: Dated) -> Piece:
    """`year` is one in which the person is known to have sat."""
    if is_committee(person):
        return Skipped("a committee, which is kept as a sponsor by name", "member")
    state = state_of(person["state_id"])
    first = year and legislature(state).term_start(year)
    return Raw(
        shape=shape.name,
        payload={name: person[name] for name in person.keys() - _OF_ONE_SPONSORSHIP} | {_SITTING_FROM: first},
        jurisdiction=state,
        key=str(int(person["people_id"])),
        # A record for each year, so that the second year's party does not replace the first's.
        session_year=year,
        chamber=seat_chamber(person, state),
        **dated._asdict(),
    )


def _parse(person: Json) -> Member:
    if not (name := plain(person["name"])):
        raise BadInput("the person has no name")
    first, middle, last, nickname, suffix = (
        plain(person.get(part)) for part in ("first_name", "middle_name", "last_name", "nickname", "suffix")
    )
    spellings = [(first, middle, last, suffix), *([(nickname, last)] if nickname else [])]
    # The name of a Ballotpedia page is the one that the person goes by.
    page = re.sub(r"_\(.*|%..", "", person.get("ballotpedia") or "").replace("_", " ")
    other_names = {" ".join(filter(None, parts)) for parts in spellings} | ({page} if last and last in page else set())
    party = party_of(person)
    terms = _terms(person, party)
    return Member(
        keys=_keys(person, terms),
        name=name,
        given_name=first or None,
        family_name=last or None,
        other_names=tuple(sorted(other_names - {"", name})),
        party=party,
        external_ids={scheme: (id_,) for field, scheme in _OTHER_IDS.items() if (id_ := given(person.get(field)))},
        terms=terms,
        # The vendor lists whoever sponsored or voted, including those who have since left.
        sitting_is_hint=True,
    )


def _keys(person: Json, terms: tuple[Term, ...]) -> tuple[str, ...]:
    keys = [person_key(person)]
    if bioguide := given(person.get("bioguide_id")):
        keys.append(f"bioguide:{bioguide}")
    # Someone who sat in a state and in Congress has two ids. Both stay in use, so the pair is the key.
    # The vendor has paired strangers of like name from two states, so the state is part of it.
    if terms and (other := given(person.get("state_federal"))):
        low, high = sorted([int(person["people_id"]), int(other)])
        keys.append(f"legiscan_pair:{terms[0].state}-{low}-{high}")
    return tuple(keys)


def _terms(person: Json, party: str | None) -> tuple[Term, ...]:
    jurisdiction, year = state_of(person["state_id"]), person[_SITTING_FROM]
    if not (chamber := seat_chamber(person, jurisdiction)):
        return ()
    state, district = jurisdiction, re.sub(r"^[HS]D-", "", person.get("district") or "")
    if jurisdiction == FEDERAL:
        state, _, district = district.lower().partition("-")
        district = district or ("0" if chamber == "lower" else "")
    elif district:
        district = _state_district(state, chamber, district)
    day = legislature(jurisdiction).sessions.january_start or 1
    term = Term(
        jurisdiction=jurisdiction,
        chamber=chamber,
        state=state,
        district=district or None,
        start=year and date(year, 1, day),
        end=year and date(year + 2, 1, day),
        approximate=bool(year),
        party=party,
    )
    return (term,) if state else ()


def _state_district(state: str, chamber: Chamber, printed: str) -> str:
    """The district's usual name, where just one fits: `04-HIL` is `Hillsborough 4`, and Washington's `025B` is `25`."""
    bare = printed.lstrip("0")
    for spelling in (bare, bare.rstrip("AB"), f"Ward {bare}"):
        if seats_in(state, chamber, state, spelling):
            return spelling
    numbers, words = _parts(printed)
    fitting = [
        district
        for district, (its_numbers, its_words) in ((name, _parts(name)) for name in districts_of(state, chamber))
        if words and (its_numbers, len(its_words)) == (numbers, len(words))
        if all(map(str.startswith, its_words, words))
    ]
    return fitting[0] if len(fitting) == 1 else bare


def _parts(district: str) -> tuple[list[int], list[str]]:
    words = [word for word in re.findall(r"[a-z]+", district.lower()) if word != "and"]
    return list(map(int, re.findall(r"\d+", district))), words


PERSON = Shape("person", Member, _parse, volatile=frozenset({"person_hash"}))
SPONSOR = Shape("sponsor", Member, _parse, volatile=frozenset({"person_hash"}))
CSV_PERSON = Shape("csv-person", Member, _parse)
