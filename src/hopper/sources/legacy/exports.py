"""Splits an old database's exports into records."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS, postal_code
from hopper.files.documents import Document
from hopper.files.spreadsheets import read_boolean, sound
from hopper.legislatures import legislature
from hopper.records import Bill, BillKey, Chamber, Member, Role, Sponsor, Status, Term, Text
from hopper.records.identifiers import base_identifier, measure_of, origin_of
from hopper.sourcekit.formats import MALFORMED, Broken, Format, Piece, Raw, Skipped, describe
from hopper.sources.legacy import sessions
from hopper.sources.legacy.cells import Cells, rows_of
from hopper.sources.legacy.column_map import ID_SCHEMES, LEGISLATOR_SCORES, ColumnMap
from hopper.sources.legacy.records import BILL, PERSON, TEXT, key_of

KINDS: dict[str, str] = {"people": "member", "bills": "bill", "texts": "text"}
_TRANSLATE = "in the map, translate it under `values`"
_TOLD_APART = {
    "people": "slug; keep one of them",
    "bills": "bill; to keep both, map a column to `id`",
    "texts": "bill and version; to keep both, map a column to `version`",
}
# A slug becomes an address, and a folder of the static site. One of digits alone would pass for a legislator's id.
_SLUG = re.compile(r"(?!\d+$)[A-Za-z0-9][A-Za-z0-9._-]{0,199}")
_CHAMBERS: dict[Chamber, str] = {
    "upper": r"\b(?:upper|senate|senator|sen)\b|^s$",
    "lower": r"\b(?:lower|house|assembly\w*|representative|rep|delegates?)\b|^[ha]$",
}
_STATUSES = {status.value: status for status in Status} | {
    "IN_COMMITTEE": Status.REFERRED,
    **dict.fromkeys(("PASSED_HOUSE", "PASSED_SENATE", "PASSED_ASSEMBLY"), Status.PASSED),
    **dict.fromkeys(("SIGNED", "BECAME_LAW", "LAW"), Status.ENACTED),
}


class Exports:
    def __init__(self, column_map: ColumnMap, files: dict[str, Document]) -> None:
        self._map = column_map
        self._files = files
        # An export has no date of its own, so the last to be imported wins: a corrected map must take effect.
        self._now = clock.now()

    def format_of(self, name: str) -> Format:
        kind, reader = KINDS[name], {"people": self._person, "bills": self._bill, "texts": self._text}[name]

        def split(document: Document) -> Iterator[Piece]:
            digests: dict[tuple[str, ...], int] = {}
            for cells in rows_of(self._map.exports[name], document):
                try:
                    sound(cells.row)
                    if isinstance(piece := reader(cells), Raw):
                        digest = hash(msgspec.json.encode(piece.payload))
                        key = (piece.key,) if kind == "member" else (*piece.bill, piece.key)
                        if digests.setdefault(key, digest) != digest:
                            raise BadInput(f"an earlier row differs, and is of the same {_TOLD_APART[name]}")
                    yield piece
                except MALFORMED as error:
                    yield Broken(describe(error), cells.row, kind)

        return Format(name, lambda _: True, split, (PERSON, BILL, TEXT))

    def _index(self, name: str, by: str, read: Callable[[Cells], Any]) -> dict[str, Any]:
        """A row that cannot be read is left out here, and quarantined when its own file is split."""
        index: dict[str, Any] = {}
        with suppress(BadInput):
            for cells in rows_of(self._map.exports[name], self._files[name]) if name in self._files else ():
                with suppress(*MALFORMED):
                    sound(cells.row)
                    key, found = cells.need(by), read(cells)
                    # A key that names two things names neither.
                    index[key] = found if index.get(key, found) == found else None
        return {key: found for key, found in index.items() if found}

    @cached_property
    def _names(self) -> dict[str, str]:
        return self._index("people", "slug", lambda cells: cells.need("name"))

    @cached_property
    def _bills(self) -> dict[str, BillKey]:
        return self._index("bills", "id", _bill_key)

    def _person(self, cells: Cells) -> Piece:
        if not _SLUG.fullmatch(slug := cells.need("slug")):
            raise BadInput(f"{slug[:80]!r} is not a slug: it may hold letters, digits, `-`, `_` and `.`")
        if not (state := postal_code(cells.need("state"))) or state == FEDERAL:
            raise BadInput(f"state: {cells.get('state')!r} is not a state; {_TRANSLATE}")
        ids = [f"{scheme}:{id_}" for name, scheme in ID_SCHEMES.items() if (id_ := cells.get(name))]
        level = (cells.get("level") or ("federal" if cells.get("bioguide_id") else "state")).lower()
        if level not in ("federal", "state"):
            raise BadInput(f"level: {level!r} is neither federal nor state; {_TRANSLATE}")
        # Without these, the person would stand a second time beside the one that a source brings.
        if level == "federal" and not cells.get("bioguide_id"):
            raise BadInput(f"{slug} is in Congress, and has no bioguide_id to be matched by")
        if not (ids or cells.get("district")):
            raise BadInput(f"{slug} has neither a district nor an id to be matched by")
        jurisdiction = FEDERAL if level == "federal" else state
        term = Term(
            jurisdiction=jurisdiction,
            chamber="legislature" if legislature(jurisdiction).is_unicameral else _chamber(cells.need("chamber")),
            state=state,
            district=cells.get("district"),
            start=(start := cells.day("term_start")),
            end=(end := cells.day("term_end")),
            # So that any source's own dates come first.
            approximate=bool(start or end),
        )
        person = Member(
            keys=(key_of(slug), *ids),
            name=cells.need("name"),
            terms=(term,),
            sitting=cells.read("active", read_boolean),
            sitting_is_hint=True,
            **{name: cells.get(name) for name in ("given_name", "family_name", "party", "image", "bio")},  # type: ignore[arg-type]
        )
        scores = {name: score for name in LEGISLATOR_SCORES if (score := cells.number(name)) is not None}
        payload = {"slug": slug, "person": _plain(person), "scores": scores}
        return Raw(
            shape=PERSON.name,
            payload=payload,
            jurisdiction=jurisdiction,
            key=slug,
            chamber=term.chamber,
            copied_at=self._now,
        )

    def _bill(self, cells: Cells) -> Piece:
        key = _bill_key(cells)
        prefix = key.identifier.partition(" ")[0]
        roles: dict[str, Role] = {"sponsors": "primary", "cosponsors": "cosponsor"}
        bill = Bill(
            title=cells.need("title"),
            measure=measure_of(key.jurisdiction, prefix),
            chamber=origin_of(key.jurisdiction, prefix),
            url=cells.get("url"),
            introduced_date=cells.day("introduced_date"),
            last_action_date=cells.day("last_action_date"),
            summary=cells.get("summary"),
            subjects=tuple(cells.items("subjects")),
            stated_status=cells.read("status", _status),
            sponsors=tuple(self._sponsor(who, role) for name, role in roles.items() for who in cells.items(name)),
            sponsors_are_partial=not cells.get("cosponsors"),
        )
        scores = {
            "prism_score": self._bill_score(cells),
            **{name: cells.get(name) for name in ("prism_summary", "prism_rating_category")},
        }
        payload = {"bill": _plain(bill), "scores": {name: value for name, value in scores.items() if value is not None}}
        # An old database may hold one bill twice, and only one of its rows may be scored.
        return self._raw(BILL.name, payload, key, cells.get("id") or "")

    def _sponsor(self, who: str, role: Role) -> Sponsor:
        return Sponsor(self._names[who], role, key_of(who)) if who in self._names else Sponsor(who, role)

    def _bill_score(self, cells: Cells) -> int | None:
        if (old := cells.number("prism_score")) is None:
            return None
        scale = self._map.exports["bills"].fields["prism_score"].scale
        low, high = map(float, scale or (-100, 100))
        if not (min(low, high) <= old <= max(low, high) and (scale or old.is_integer())):
            wanted = f"a {'' if scale else 'whole '}number from {low:g} to {high:g}"
            raise BadInput(f"prism_score: {old:g} is not {wanted}; in the map, give the old scores' `scale`")
        return round(200 * (old - low) / (high - low)) - 100

    def _text(self, cells: Cells) -> Piece:
        if not (content := cells.get("text")):
            return Skipped("its text is empty", "text")
        if "bill_id" not in self._map.exports["texts"].fields:
            key = _bill_key(cells)
        elif not (key := self._bills.get(cells.need("bill_id"))):  # type: ignore[assignment]
            raise BadInput(
                f"no one readable bill of {self._map.exports['bills'].file} has the id {cells.get('bill_id')!r}"
            )
        day = cells.day("date")
        text = Text(version=cells.get("version") or str(day or "text"), text=content, date=day, url=cells.get("url"))
        return self._raw(TEXT.name, _plain(text), key, text.version)

    def _raw(self, shape: str, payload: dict[str, Any], bill: BillKey, key: str) -> Raw:
        year = sessions.describe(bill.jurisdiction, bill.session).start_year
        return Raw(shape=shape, payload=payload, key=key, session_year=year, copied_at=self._now, **bill._asdict())


def _plain(record: msgspec.Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    # Left in, a field that a later release adds would change every hash.
    return {name: value for name, value in plain.items() if value not in (None, "", [], {})}


def _bill_key(cells: Cells) -> BillKey:
    place = cells.need("jurisdiction")
    jurisdiction = FEDERAL if place.lower() in ("federal", "congress", "usa") else postal_code(place)
    if jurisdiction not in JURISDICTIONS:
        raise BadInput(f"jurisdiction: {place!r} is not a state or `us`; {_TRANSLATE}")
    printed = re.sub(r"^([A-Za-z. ]+)[-_]", r"\1", cells.need("identifier"))
    if not re.match(r"[A-Za-z].*\d", printed):
        raise BadInput(f"identifier: {printed[:80]!r} is not a bill number such as HB 1")
    identifier = base_identifier(jurisdiction, printed)
    return BillKey(jurisdiction, sessions.describe(jurisdiction, cells.need("session")).name, identifier)


def _chamber(cell: str) -> Chamber:
    for chamber, words in _CHAMBERS.items():
        if re.search(words, cell.lower().replace("_", " ")):
            return chamber
    raise BadInput(f"chamber: {cell!r} is neither upper nor lower; {_TRANSLATE}")


def _status(cell: str) -> Status:
    if not (status := _STATUSES.get(re.sub(r"[\s-]+", "_", cell.upper()))):
        raise BadInput(f"{cell!r} is not one of {', '.join(Status)}; {_TRANSLATE}")
    return status
