"""The nightly CSV of one state's sitting members. It has no dates, no aliases, and no column for the state."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS, STATES, postal_code
from hopper.files import spreadsheets
from hopper.files.documents import Document
from hopper.legislatures import legislature
from hopper.records import Member
from hopper.records.seats import district_key, seats_in
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Roster, Shape, each
from hopper.sources.openstates import people_fields as fields

Row = dict[str, str]

_COLUMNS = ("id", "name", "current_district", "current_chamber")
_TYPED = ("birth_date", "current_district", "wikidata")
#: Added to each payload: the state of the file, and whether the row's seat is the person's own.
_STATE, _SITTING = "_state", "_sitting"
_STATE_IN_ADDRESS = re.compile(r"\b([A-Z]{2}),? \d{5}\b")
_HOST = re.compile(r"(?:@|//)([\w.-]+)")


def _most_of(rows: list[Row], named: Iterable[str | None]) -> str | None:
    """The state that most of the mentions name, if they are not just a few."""
    counts = Counter(code for code in named if code in STATES)
    if not counts:
        return None
    [(code, times)] = counts.most_common(1)
    return code if times > counts.total() * 0.8 and times >= len(rows) / 4 else None


def _state_in_host(host: str) -> str | None:
    """`leg.state.nv.us`, `le.utah.gov`, `nebraskalegislature.gov` or `alhouse.gov`."""
    host = host.lower()
    spelled = [code for code, name in STATES.items() if name.lower().replace(" ", "") in host]
    short = re.search(r"(?:^|\.)(\w\w)(?:\.gov$|\.us$|-?(?:house|senate|leg|assembly|council))", host)
    return max(spelled, key=lambda code: len(STATES[code])) if spelled else short and short[1]


def _state_in_file_name(name: str) -> str | None:
    stem = re.split(r"[/\\!]", name)[-1].partition(".")[0]
    words = re.findall(r"[a-z]+", stem.lower())
    at_an_end = JURISDICTIONS.keys() & {*words[:1], *words[-1:]}
    return postal_code(" ".join(words)) or (at_an_end.pop() if len(at_an_end) == 1 else None)


def _state_of(document: Document, rows: list[Row]) -> str:
    def mentions(pattern: re.Pattern[str], *columns: str) -> Iterator[str]:
        return (found for row in rows for column in columns for found in pattern.findall(row.get(column, "")))

    if any(re.fullmatch(r"[A-Z]{2}-(?:\d+|AL)", row.get("current_district", "")) for row in rows):
        return FEDERAL
    state = (
        document.hints.get("state")
        or _most_of(rows, map(str.lower, mentions(_STATE_IN_ADDRESS, "district_address", "capitol_address")))
        or _most_of(rows, map(_state_in_host, mentions(_HOST, "email", "links", "sources")))
        or _state_in_file_name(document.name)
        or document.hints.get("states")
    )
    if state not in JURISDICTIONS:
        raise BadInput(
            "nothing in it says which state's members these are; name it after the state, as in al.csv, or give --state"
        )
    return str(state)


def _lapsed(state: str, rows: list[Row]) -> set[str]:
    """The export gives someone whose role has lapsed the seat of the row above, which then has too many members."""
    holders: dict[tuple[str, str], set[str]] = {}
    lapsed, above = set(), None
    for row in rows:
        id_, chamber = row.get("id", ""), row.get("current_chamber", "").lower()
        seat = chamber, district_key(row.get("current_district"))
        holders.setdefault(seat, set())
        seats = seats_in(state, "legislature" if legislature(state).is_unicameral else chamber, state, seat[1])
        if not any(seat) or (seat == above and seats and len(holders[seat] - {id_}) >= seats):
            lapsed.add(id_)
        else:
            holders[seat].add(id_)
        above = seat
    return lapsed


def _split(document: Document) -> Iterator[Piece]:
    if not (rows := list(spreadsheets.read_rows(document, _COLUMNS, _TYPED))):
        raise BadInput("it has a header, but no members")
    for row in (row for row in rows if "current_district" in row):
        row["current_district"] = spreadsheets.read_key(row["current_district"])
    if (state := _state_of(document, rows)) == FEDERAL:
        yield from [fields.IN_CONGRESS] * len(rows)
        return
    lapsed = _lapsed(state, rows)
    day_first = spreadsheets.is_day_first(row.get("birth_date", "") for row in rows)
    sitting = []

    def name(row: Row) -> Piece:
        id_ = fields.person_id(spreadsheets.sound(row)["id"])
        payload: Json = row | {_STATE: state, _SITTING: id_ not in lapsed}
        if not re.fullmatch(r"(\d{4}(-\d\d)?)?", born := row.get("birth_date", "")):
            payload["birth_date"] = spreadsheets.read_date(born, day_first, clock.today()).isoformat()
        if id_ in lapsed:
            return Raw(shape=SHAPE.name, payload=payload, jurisdiction=state, key=id_)
        if (chamber := row["current_chamber"].lower()) in fields.EXECUTIVE:
            return fields.NO_SEAT
        sitting.append(fields.key_of(id_))
        chamber = payload["current_chamber"] = fields.chamber_in(state, chamber)
        return Raw(shape=SHAPE.name, payload=payload, jurisdiction=state, key=id_, chamber=chamber)

    yield from each("member", rows, name)
    if sitting:
        yield Roster(jurisdiction=state, keys=tuple(sitting), as_of=document.fetched_at or clock.EPOCH)


def _parse(row: Json) -> Member:
    person = row | {
        "offices": [
            {"classification": kind, "address": row.get(f"{kind}_address"), "voice": row.get(f"{kind}_voice")}
            for kind in ("capitol", "district")
        ],
        "links": [{"url": url} for url in row.get("links", "").split(";")],
        "ids": {network: row.get(network) for network in fields.NETWORKS},
        "other_identifiers": [{"scheme": "wikidata", "identifier": row.get("wikidata")}],
    }
    terms = [fields.seat(row[_STATE], row["current_chamber"], row.get("current_district"))] if row[_SITTING] else []
    return fields.member(person, row.get("current_party"), terms, row[_SITTING])


SHAPE = Shape("people-csv", Member, _parse)
ROSTER = Format("people-csv", lambda document: bool(spreadsheets.find_header(document, _COLUMNS)), _split, (SHAPE,))
