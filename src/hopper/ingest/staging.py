"""Writes records to staging, behind the check of their content and the rule that older never replaces newer."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from hopper import sql
from hopper.db.connection import Connection, copy_in
from hopper.ingest.earlier_copies import Copy, earlier_key, staged_copies, worth_keeping
from hopper.sourcekit.formats import MALFORMED, Raw, Shape

Verdict = Literal["inserted", "updated", "unchanged", "older"]

_SHARED = (
    "source", "format", "record_key", "jurisdiction", "content_hash", "as_of", "copied_at", "fetched_at",
    "raw_ingest_id", "path_inside", "size",
)  # fmt: skip
#: A kind's table has those of these that it needs.
_OWN = (
    "source_member_id", "session", "session_year", "chamber", "identifier", "list_json", "detail_json", "raw_json",
    "fingerprint",
)  # fmt: skip


class Age(NamedTuple):
    as_of: datetime
    copied_at: datetime


def record_key(shape: Shape, raw: Raw) -> str:
    # A member's key has no jurisdiction: a person who moves to another legislature is still one record.
    parts = [*raw.bill, raw.key] if raw.session or raw.identifier else [raw.key, str(raw.session_year or "")]
    return "|".join([shape.name, *parts]).rstrip("|")


@dataclass(slots=True, eq=False)
class Candidate:
    """A record on its way into staging. Its payload has been encoded, and dropped from `raw`."""

    source: str
    shape: Shape
    raw: Raw
    key: str
    json: bytes
    content_hash: bytes
    age: Age
    fetched_at: datetime
    from_file: bool
    raw_ingest_id: int
    path_inside: str | None
    #: For a list entry: how soon its detail should be fetched.
    priority: float = 0
    fingerprint: bytes | None = None

    def row(self, key: str, age: Age, columns: Sequence[str]) -> tuple[Any, ...]:
        raw, json = self.raw, msgspec.Raw(self.json)
        own = {
            "source_member_id": raw.key,
            "session": raw.session,
            "session_year": raw.session_year,
            "chamber": raw.chamber,
            "identifier": raw.identifier,
            "list_json" if self.shape.is_list_entry else "detail_json": json,
            "raw_json": json,
            "fingerprint": self.fingerprint,
        }
        return (
            self.source, self.shape.name, key, raw.jurisdiction, self.content_hash, *age, self.fetched_at,
            self.raw_ingest_id, self.path_inside, len(self.json), *map(own.get, columns),
        )  # fmt: skip


@dataclass(slots=True)
class _Held:
    """What staging holds under one key, as a batch works through it."""

    id: int | None
    content_hash: bytes
    age: Age
    retired_at: datetime | None = None
    replacement: Candidate | None = None
    confirmed: bool = False


def _holdings(db: Connection, source: str, kind: str, keys: Collection[str]) -> dict[str, _Held]:
    # Thousands of values are sent several times faster as JSON than as an array.
    found = db.execute(
        sql.statements("staging")["holdings"].format(kind=kind),
        [Jsonb(list(keys)), source],
    )
    return {key: _Held(id_, hash_, Age(*age), retired) for key, id_, hash_, *age, retired in found}


def _judge(held: _Held, candidate: Candidate) -> Verdict:
    if held.retired_at and max(candidate.age) > held.retired_at:
        return "updated"
    if candidate.content_hash == held.content_hash:
        return "unchanged"
    return "updated" if (candidate.age, candidate.content_hash) > (held.age, held.content_hash) else "older"


@dataclass
class _Writes:
    #: Those of `_OWN` that the table has.
    columns: tuple[str, ...]
    deleted: set[int]
    #: By id: the keys of rows that stay as earlier copies.
    renamed: dict[int, str]
    rows: list[tuple[Any, ...]]

    def keep_earlier_copies(self, held: _Held, staged: list[Copy], rivals: list[Candidate]) -> list[Candidate]:
        """Returns those of the rivals for one key that are kept for some part."""
        key, read = rivals[0].key, {Copy(*new.age, new.content_hash, 0, new.json): new for new in rivals}
        self.deleted.update(copy.id for copy in staged if copy.id != held.id)
        kept = worth_keeping(rivals[0].shape, [*staged, *read], held.content_hash)
        for copy in kept:
            self.deleted.discard(copy.id)
            if not copy.id:
                self.rows.append(read[copy].row(earlier_key(key, copy), read[copy].age, self.columns))
            elif held.replacement:
                self.renamed[copy.id] = earlier_key(key, copy)
        return [read[copy] for copy in kept if not copy.id]

    def apply(self, db: Connection, source: str, kind: str) -> None:
        if self.deleted:
            db.execute(f"DELETE FROM {kind}_staging WHERE source = %s AND id = ANY(%s)", [source, list(self.deleted)])
            db.execute("DELETE FROM staging_confirmations WHERE staging_id = ANY(%s)", [list(self.deleted)])
        if self.renamed:
            db.execute(
                f"UPDATE {kind}_staging s SET record_key = earlier.key, retired_at = NULL "
                "FROM unnest(%s::bigint[], %s::text[]) AS earlier (id, key) WHERE source = %s AND s.id = earlier.id",
                [list(self.renamed), list(self.renamed.values()), source],
            )
        if self.rows:
            copy_in(db, f"{kind}_staging", _SHARED + self.columns, self.rows)


def _hash_as_staged(candidate: Candidate, copies: list[Copy]) -> bytes:
    """A release may count more of a record as its content. That alone does not make a staged record a new one."""
    shape = candidate.shape
    for copy in copies:
        with suppress(*MALFORMED):
            payload = msgspec.json.decode(copy.json)
            if shape.content_hash(shape.prune(payload) if shape.prune else payload) == candidate.content_hash:
                return copy.content_hash
    return candidate.content_hash


def stage(db: Connection, source: str, kind: str, candidates: list[Candidate]) -> list[Verdict]:
    """Call it inside a transaction that holds the staging lock."""
    holdings = _holdings(db, source, kind, {candidate.key for candidate in candidates})
    differing = [c for c in candidates if c.key in holdings and c.content_hash != holdings[c.key].content_hash]
    copies = staged_copies(db, source, kind, {candidate.key for candidate in differing}) if differing else {}
    for candidate in differing:
        candidate.content_hash = _hash_as_staged(candidate, copies[candidate.key])
    verdicts: dict[Candidate, Verdict] = {}
    rivals: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        held = holdings.get(candidate.key)
        verdict = verdicts[candidate] = _judge(held, candidate) if held else "inserted"
        if verdict in ("inserted", "updated"):
            holdings[candidate.key] = _Held(
                held.id if held else None, candidate.content_hash, candidate.age, replacement=candidate
            )
        elif held and verdict == "unchanged" and candidate.age > held.age:
            held.age, held.confirmed = candidate.age, True
        if verdict in ("updated", "older") and candidate.shape.keeps_emptied_parts:
            rivals[candidate.key] = []

    described = db.execute(f"SELECT * FROM {kind}_staging LIMIT 0").description or ()
    columns = tuple(column.name for column in described if column.name in _OWN)
    writes = _Writes(
        columns,
        deleted={held.id for held in holdings.values() if held.replacement and held.id},
        renamed={},
        rows=[held.replacement.row(key, held.age, columns) for key, held in holdings.items() if held.replacement],
    )
    if rivals:
        for candidate in candidates:
            if candidate.key in rivals:
                rivals[candidate.key].append(candidate)
        if unread := rivals.keys() - copies.keys():
            copies |= staged_copies(db, source, kind, unread)
        for key in rivals:
            kept = writes.keep_earlier_copies(holdings[key], copies[key], rivals[key])
            verdicts |= {candidate: "updated" for candidate in kept if verdicts[candidate] == "older"}
    writes.apply(db, source, kind)
    if confirmed := [(h.id, *h.age) for h in holdings.values() if h.confirmed and not h.replacement]:
        db.execute(
            sql.statements("staging")["confirm"].format(confirm=sql.statements("staging")["confirm_newer"]),
            [Jsonb(confirmed)],
        )
    return list(verdicts.values())
