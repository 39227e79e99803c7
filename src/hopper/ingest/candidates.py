"""Checks, dates and hashes one record on its way to staging."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.core.redaction import one_line
from hopper.files.documents import MAX_RECORD_BYTES, MEGABYTE, Document
from hopper.ingest.known_bills import KnownBills
from hopper.ingest.staging import Age, Candidate, record_key
from hopper.records import Bill
from hopper.records.sessions import SessionTraits, describe_session
from hopper.sourcekit.formats import UNPLACED, NotPromotable, Raw, Shape
from hopper.sourcekit.steps import Source

_LONGEST_KEY = 500
_ESCAPED_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)(?:\\u0000)+")
_SURELY_A_SLIP = timedelta(days=5 * 365)
_YEARS = range(1601, 2200)
_EARLIEST = datetime(_YEARS[0], 1, 1, tzinfo=UTC)


def age_of(raw: Raw, document: Document) -> Age:
    fetched = document.fetched_at
    if not raw.stamp:
        copied = fetched or raw.copied_at or document.modified_at
        return Age(fetched or _storable(raw.inner_date or clock.EPOCH), copied or clock.EPOCH)
    return Age(believable(raw.stamp, clock.now()), fetched or clock.EPOCH)


def believable(stamp: datetime, now: datetime) -> datetime:
    """Taken at its word, a stamp in the next century would outrank every real update."""
    return now if stamp > now + _SURELY_A_SLIP else _storable(stamp)


def _storable(time: datetime) -> datetime:
    """PostgreSQL takes no offset over 16 hours, and Python cannot read back a time before the year 1."""
    return max(time, _EARLIEST).astimezone(UTC)


@lru_cache(maxsize=256)
def _check_session(describe: Callable[[str, str], SessionTraits] | None, jurisdiction: str, name: str) -> None:
    """Promote maps every new session before it takes any bill, so one that cannot be mapped would stop them all."""
    traits = describe(jurisdiction, name) if describe else describe_session(jurisdiction, name, clock.EPOCH.year)
    if not (traits.start_year in _YEARS and traits.end_year in _YEARS and traits.ordinal < 2**31):
        raise BadInput(f"{name!r} is not a session")


def candidate_from(
    source: Source,
    shape: Shape,
    raw: Raw,
    document: Document,
    raw_ingest_id: int,
    known: KnownBills,
    warn: Callable[[str], None],
) -> Candidate:
    """Raises one of `MALFORMED`. The record is parsed too: one that would not parse must not replace one that did."""
    key = record_key(shape, raw)
    if len(key) > _LONGEST_KEY or not key.isprintable() or not (raw.key or raw.identifier):
        raise BadInput("its id is missing, too long or holds a control character")
    if raw.jurisdiction not in source.jurisdictions and not (raw.jurisdiction == UNPLACED and source.bill_id_field):
        raise BadInput(f"{raw.jurisdiction!r} is not a jurisdiction of {source.name}")
    if raw.session_year is not None and raw.session_year not in _YEARS:
        raise BadInput(f"{raw.session_year} is not the year of a session")
    if (raw.session or raw.identifier) and raw.jurisdiction != UNPLACED:
        _check_session(source.describe_session, raw.jurisdiction, raw.session)
    payload = raw.payload
    record = fingerprint = content_hash = None
    if shape.kind == "bill":
        fingerprint = shape.fingerprint(payload)
        content_hash = known.content_hash(source.name, raw.jurisdiction, raw.session, fingerprint)
    if shape.prune and not content_hash:
        payload = shape.prune(payload)
    encoded = msgspec.json.encode(payload)
    if len(encoded) > MAX_RECORD_BYTES:
        raise BadInput(f"it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB for one record")
    if b"\\u0000" in encoded and (cleaned := _ESCAPED_NUL.sub(rb"\1", encoded)) != encoded:
        warn("a NUL character was left out, as PostgreSQL cannot store one. The original is kept in raw_ingest.")
        payload, encoded = msgspec.json.decode(cleaned), cleaned
    if not content_hash:
        content_hash = shape.content_hash(payload)
        with suppress(NotPromotable):
            record = shape.check(payload)
            for line in shape.unknown_codes(payload):
                warn(line)
    return Candidate(
        source=source.name,
        shape=shape,
        raw=replace(raw, payload={}),
        key=key,
        json=encoded,
        content_hash=content_hash,
        age=age_of(raw, document),
        fetched_at=document.fetched_at or clock.now(),
        from_file=document.fetched_at is None,
        raw_ingest_id=raw_ingest_id,
        path_inside=one_line(document.name.partition("!")[2]) or None,
        priority=_urgency(record) if shape.is_list_entry and isinstance(record, Bill) else 0,
        fingerprint=fingerprint,
    )


def _urgency(bill: Bill) -> float:
    """The bills that moved last come first, and among those the busiest."""
    days = [bill.introduced_date, bill.last_action_date, *(action.date for action in bill.actions)]
    return max((day.toordinal() for day in days if day), default=0) + min(len(bill.actions), 999) / 1000
