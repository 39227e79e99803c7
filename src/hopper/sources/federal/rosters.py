"""The rosters and social accounts of unitedstates/congress-legislators, as JSON, YAML or CSV."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, congress_of
from hopper.files import spreadsheets
from hopper.files.blanks import is_blank
from hopper.files.decoding import iso_date, read_json_or_yaml
from hopper.files.documents import Document
from hopper.records import Chamber, Member, Term
from hopper.sourcekit.formats import MALFORMED, Format, Json, Piece, Raw, Roster, Shape, Skipped, each

_CHAMBERS: dict[str, Chamber] = {"sen": "upper", "rep": "lower"}
_CSV_COLUMNS = ("last_name", "first_name", "type", "state", "bioguide_id")
_NETWORKS = ("twitter", "facebook", "youtube", "youtube_id", "instagram", "mastodon", "bluesky")
_CONTACT = {"url": "website", "phone": "phone", "address": "address", "contact_form": "contact_form"}
_FIRST_ENTRY = re.compile(r"\A\[\s*\{|^- +\w+:", re.MULTILINE)
_BIOGUIDE = re.compile(r"[A-Z]\d{6}")
_SMALLEST_CHAMBER = 90
_NUMBERS = frozenset({"district", "senate_class", "govtrack_id", "cspan_id", "votesmart_id", "icpsr_id", "thomas_id"})
#: Added to each payload: whether its file lists the sitting members. The files share one shape.
_SITTING = "_sitting"


def has_fields(document: Document, *names: str) -> bool:
    """Whether a JSON or YAML document uses all these field names near its start."""
    return all(re.search(rf'(?:"{name}"\s*|(?:^|\s){name}):', document.head) for name in names)


def entries_of(document: Document) -> list[Any]:
    entries = read_json_or_yaml(document)
    if not isinstance(entries, list):
        raise BadInput("it is not a list of entries")
    return entries


def is_list(document: Document) -> bool:
    if document.head.startswith("{"):
        return False
    content = re.sub(r"\A(?:(?:#.*|---.*|\s*)\n)+", "", document.head)
    return bool(_FIRST_ENTRY.match(content))


def _chamber(type_: str) -> Chamber:
    if type_.lower() not in _CHAMBERS:
        raise BadInput(f"{type_!r} is not a type of term in Congress")
    return _CHAMBERS[type_.lower()]


def _member(shape: str, bioguide: str, payload: Json, as_of: date | None, chamber: Chamber | None) -> Raw:
    if not _BIOGUIDE.fullmatch(bioguide):
        raise BadInput(f"{bioguide!r} is not a bioguide id")
    return Raw(
        shape=shape,
        payload=payload,
        jurisdiction=FEDERAL,
        key=bioguide,
        chamber=chamber,
        inner_date=clock.midnight(as_of) if as_of else None,
    )


def _with_roster(document: Document, pieces: Iterator[Piece], as_of: date | None) -> Iterator[Piece]:
    sitting = {}
    for piece in pieces:
        if isinstance(piece, Raw) and piece.payload[_SITTING]:
            sitting[f"bioguide:{piece.key}"] = piece.chamber
        yield piece
    is_one_chambers_extract = len(sitting) >= _SMALLEST_CHAMBER and len(set(sitting.values())) == 1
    if sitting and not is_one_chambers_extract:
        dated = clock.midnight(as_of) if as_of else clock.EPOCH
        # A list of an earlier Congress is no newer for having been fetched today.
        if document.fetched_at and (not as_of or congress_of(as_of.year) >= congress_of(document.fetched_at.year)):
            dated = document.fetched_at
        yield Roster(jurisdiction=FEDERAL, keys=tuple(sitting), as_of=dated)


def _extended(term: Json) -> Json:
    """An appointed senator's term is dated to the special election, but runs until a successor is sworn in."""
    if term.get("end-type") != "special-election":
        return term
    election = date.fromisoformat(term["end"])
    return term | {"end": f"{election.year + 1}-01-03"} if election.month >= 11 else term


def _last_term(person: Any) -> tuple[str, str]:
    """Its start and end; blank for a malformed entry, which is quarantined when its turn comes."""
    try:
        term = _extended(person["terms"][-1])
        return date.fromisoformat(term["start"]).isoformat(), date.fromisoformat(term["end"]).isoformat()
    except MALFORMED:
        return "", ""


def _split_roster(document: Document) -> Iterator[Piece]:
    people = entries_of(document)
    today = clock.today().isoformat()
    terms = [term for person in people if all(term := _last_term(person))]
    newest = max((start for start, _ in terms if start <= today), default="")
    # In the file of sitting members every last term runs past the newest arrival; in the other, few do.
    lists_sitting = sum(end > newest for _, end in terms) >= 0.9 * len(terms) and any(
        end > newest and end.endswith("-01-03") for _, end in terms
    )

    def name(person: Json) -> Piece:
        if all(term["type"] in ("prez", "viceprez") for term in person["terms"]) and person["terms"]:
            return Skipped("a president or vice president", "member")
        _, end = _last_term(person)
        # A term cut short was recorded after it ended, which can be later than any arrival.
        left_early = end if end <= today and not end.endswith("-01-03") else ""
        return _member(
            ROSTER_SHAPE.name,
            person["id"]["bioguide"],
            person | {_SITTING: lists_sitting and end > newest and not left_early},
            iso_date(max(newest, left_early)),
            _chamber(person["terms"][-1]["type"]),
        )

    return _with_roster(document, each("member", people, name), iso_date(newest))


def _term(fields: Json) -> Term:
    state = fields["state"].lower()
    district = str(fields.get("district", ""))
    return Term(
        jurisdiction=FEDERAL,
        chamber=_chamber(fields["type"]),
        state=state,
        district=None if district == "-1" or is_blank(district) else district,
        start=iso_date(fields.get("start")),
        end=iso_date(fields.get("end")),
        party=fields.get("party"),
        parties=_parties(fields),
    )


def _parties(term: Json) -> tuple[tuple[date, str | None], ...]:
    """`party` is the party at the term's end. An affiliation may end on the day of the change, or on its eve."""
    listed = [entry for entry in term.get("party_affiliations") or () if entry.get("party")]
    changes = sorted((iso_date(entry.get("start")) or date.min, entry["party"]) for entry in listed)
    if not changes:
        return ((date.min, term["party"]),) if term.get("start") and term.get("party") else ()
    return (date.min, changes[0][1]), *changes[1:]


def _contact(fields: Json) -> dict[str, str]:
    wanted = _CONTACT | {network: network for network in _NETWORKS}
    return {ours: str(fields[theirs]) for theirs, ours in wanted.items() if fields.get(theirs)}


def _page_title(title: object, surname: str) -> list[str]:
    """A Wikipedia page has the name that someone goes by, which the roster's `nickname` often lacks."""
    name = str(title or "").partition(" (")[0]
    return [name] if surname in name else []


def _keys(bioguide_ids: tuple[str, ...], ids: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    """The Senate's votes name a member by the LIS id alone."""
    return *(f"bioguide:{id_}" for id_ in bioguide_ids), *(f"lis:{id_}" for id_ in ids.get("lis", ()))


def _parse_roster(person: Json) -> Member:
    ids = {
        scheme: tuple(map(str, value)) if isinstance(value, list) else (str(value),)
        for scheme, value in person["id"].items()
        if value and not is_blank(value)
    }
    name, bio = person["name"], person.get("bio") or {}
    *earlier, last = person["terms"]
    terms = tuple(map(_term, [*earlier, _extended(last) if person[_SITTING] else last]))
    known_as = name.get("nickname") or name["first"]
    return Member(
        keys=_keys((*ids.pop("bioguide"), *ids.pop("bioguide_previous", ())), ids),
        name=name.get("official_full") or f"{name['first']} {name['last']}",
        given_name=name["first"],
        family_name=name["last"],
        other_names=(
            f"{known_as} {name['last']}",
            *_page_title(person["id"].get("wikipedia"), name["last"]),
            *sorted(
                f"{other.get('first') or name['first']} {other['last']}"
                for other in person.get("other_names", ())
                if other.get("last")
            ),
        ),
        party=terms[-1].party,
        birth_date=iso_date(bio.get("birthday")),
        gender=bio.get("gender"),
        contact=_contact(last),
        external_ids=ids,
        terms=terms,
        sitting=person[_SITTING],
    )


def _lists_sitting(rows: Collection[dict[str, str]]) -> bool:
    """The two files have the same columns and no term dates. But former members share seats, and lack offices."""
    seats = Counter((row.get("state"), row.get("district"), row.get("senate_class")) for row in rows)
    shared = sum(holders - 1 for (_, *seat), holders in seats.items() if any(seat))
    has_offices = sum("phone" in row for row in rows) >= 0.9 * len(rows)
    return shared <= 0.02 * len(rows) and (has_offices or len(seats) >= _SMALLEST_CHAMBER)


def _split_csv(document: Document) -> Iterator[Piece]:
    rows = list(spreadsheets.read_rows(document, _CSV_COLUMNS, {"birthday", *_NUMBERS}))
    day_first = spreadsheets.is_day_first(row.get("birthday", "") for row in rows)
    lists_sitting = _lists_sitting({row.get("bioguide_id"): row for row in rows}.values())
    saved_on = document.modified_at.date() if lists_sitting and document.modified_at else None

    def name(row: dict[str, str]) -> Raw:
        payload: Json = spreadsheets.sound(row) | {_SITTING: lists_sitting}
        if "birthday" in row:
            payload["birthday"] = spreadsheets.read_date(row["birthday"], day_first, clock.today()).isoformat()
        for column in row.keys() & _NUMBERS:
            # A spreadsheet drops leading zeros, and may add decimals.
            number = "-1" if spreadsheets.read_key(row[column]) == "-1" else str(spreadsheets.read_whole(row[column]))
            payload[column] = number.zfill(5) if column == "thomas_id" else number
        return _member(CSV_SHAPE.name, row["bioguide_id"], payload, saved_on, _chamber(row["type"]))

    fetched_on = document.fetched_at.date() if document.fetched_at else None
    return _with_roster(document, each("member", rows, name), fetched_on)


def _parse_csv(row: Json) -> Member:
    ids: dict[str, tuple[str, ...]] = {
        column.removesuffix("_id"): (value,)
        for column, value in row.items()
        if column.endswith("_id") and column not in ("bioguide_id", "twitter_id", "youtube_id")
    }
    if "fec_ids" in row:
        ids["fec"] = tuple(re.findall(r"\w+", row["fec_ids"]))
    return Member(
        keys=_keys((row["bioguide_id"],), ids),
        name=row.get("full_name") or f"{row.get('first_name', '')} {row['last_name']}".strip(),
        given_name=row.get("first_name"),
        family_name=row["last_name"],
        other_names=(
            *([f"{row['nickname']} {row['last_name']}"] if "nickname" in row else []),
            *_page_title(row.get("wikipedia_id"), row["last_name"]),
        ),
        party=row.get("party"),
        birth_date=iso_date(row.get("birthday")),
        gender=row.get("gender"),
        contact=_contact(row),
        external_ids=ids,
        terms=(_term(row),),
        sitting=row[_SITTING],
        # Only the time of its file says how old it is.
        sitting_is_hint=True,
    )


def _split_social(document: Document) -> Iterator[Piece]:
    return each(
        "member",
        entries_of(document),
        lambda person: _member(SOCIAL_SHAPE.name, person["id"]["bioguide"], person, None, None),
    )


def _parse_social(person: Json) -> Member:
    return Member(keys=(f"bioguide:{person['id']['bioguide']}",), contact=_contact(person["social"]))


ROSTER_SHAPE = Shape("roster", Member, _parse_roster, ordered=frozenset({"terms", "fec"}))
CSV_SHAPE = Shape("roster-csv", Member, _parse_csv)
SOCIAL_SHAPE = Shape("social", Member, _parse_social)

ROSTER = Format(
    "roster",
    lambda document: is_list(document) and has_fields(document, "bioguide", "terms"),
    _split_roster,
    (ROSTER_SHAPE,),
)
ROSTER_CSV = Format(
    "roster-csv",
    lambda document: spreadsheets.find_header(document, _CSV_COLUMNS) is not None,
    _split_csv,
    (CSV_SHAPE,),
)
SOCIAL = Format(
    "social",
    lambda document: is_list(document) and has_fields(document, "bioguide", "social"),
    _split_social,
    (SOCIAL_SHAPE,),
)
