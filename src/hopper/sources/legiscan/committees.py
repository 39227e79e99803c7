"""A bill's referrals, the committee that holds it, and its calendar."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time
from functools import lru_cache

from msgspec.structs import replace

from hopper.records.committees import CommitteeChamber, Notice, Referral
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.formats import Json
from hopper.sources.legiscan.fields import chamber_of, plain

_CHAMBER_FIRST = re.compile(r"(?i)(house|assembly|senate|joint)\b")
_CHAMBER_TWICE = re.compile(r"(?i)^(house|assembly|senate) (?=\1\b)")
_CALLED_OFF = re.compile(r"(?i)[(\[*-]* ?\b(?:(cancell?ed)|postponed)\b[)\]*:-]*")
_REVISION = re.compile(r"(?: \d+[A-Z]{2})? REVISED\b")
_OCCASION = re.compile(r"(?i)(?: (?:public )?hearing| meeting| (?:executive|work) session)+$")
_FLOOR = re.compile(r"(?i)\bcalendar$|\bfloor\b|\blegislative sess")
_CLOCK = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)")


def _chamber(body: str | None, state: str) -> CommitteeChamber | None:
    return "joint" if (body or "").lower() in ("j", "joint") else chamber_of(body, state)


def _referral(row: Json, state: str) -> Referral:
    name = plain(row.get("name"))
    is_subcommittee = "subcommittee" in name.lower()
    return Referral(
        name, _chamber(row.get("chamber"), state), day_or_none(row.get("date")), None, False, None, is_subcommittee
    )


def holder(bill: Json, state: str) -> Referral | None:
    """The CSV has the chamber in the name."""
    committee = bill.get("committee")
    if committee and isinstance(committee, str):
        return _referral({"name": committee}, state)
    return _referral(committee, state) if committee else None


def referrals(bill: Json, state: str) -> tuple[Referral, ...]:
    held_by, rows = holder(bill, state), (_referral(row, state) for row in bill.get("referrals") or ())

    def holds_it(referral: Referral) -> bool:
        return held_by is not None and (referral.name, referral.chamber) == (held_by.name, held_by.chamber)

    listed = sorted(
        (row for row in rows if row.name),
        key=lambda row: (row.date or date.min, holds_it(row), row.name, row.chamber or ""),
    )
    last = next((referral for referral in reversed(listed) if holds_it(referral)), None)
    return tuple(replace(referral, pending=True) if referral is last else referral for referral in listed)


def calendar(bill: Json, state: str, referred_to: Sequence[Referral]) -> Iterator[Notice]:
    """In the vendor's order, in which an entry that corrects another comes after it."""
    for row in bill.get("calendar") or ():
        if notice := _notice(state, *(row.get(name) for name in ("date", "time", "location", "description"))):
            if not notice.chamber and notice.committee:
                # New Hampshire's entries name no chamber.
                before = (each for each in reversed(referred_to) if (each.date or date.min) <= notice.date)
                if (last := next(before, None)) and last.name.casefold() == notice.committee.casefold():
                    notice = replace(notice, chamber=last.chamber)
            # The vendor calls nearly everything a hearing, a floor calendar too.
            yield notice if row.get("type") in (None, "", "Hearing") else replace(notice, subject=plain(row["type"]))


def undated_entries(bill: Json) -> Iterator[str]:
    for row in bill.get("calendar") or ():
        if not day_or_none(row.get("date")):
            yield f"a calendar entry has no readable date ({str(row.get('date'))[:20]!r}), so it gives no meeting."


# A meeting is repeated on each of its bills.
@lru_cache(maxsize=4096)
def _notice(
    state: str, day: str | None, clock: str | None, location: str | None, description: str | None
) -> Notice | None:
    if not (meeting_date := day_or_none(day)):
        return None
    called_off, place = _CALLED_OFF.search(f"{description} {location}"), plain(_CALLED_OFF.sub(" ", location or ""))
    name = _CHAMBER_TWICE.sub("", _REVISION.sub("", plain(_CALLED_OFF.sub(" ", description or "")))) or "Hearing"
    committee = _OCCASION.sub("", name)
    is_floor = _FLOOR.search(committee)
    named = _CHAMBER_FIRST.match(name) or (_CHAMBER_FIRST.match(place) if is_floor else None)
    hour, minute = map(int, found.groups()) if (found := _CLOCK.match(clock or "")) else (0, 0)
    return Notice(
        date=meeting_date,
        time=time(hour, minute) if hour or minute else None,
        name=name,
        committee="" if is_floor else committee,
        chamber=_chamber(named[1], state) if named else None,
        kind="floor" if is_floor else "committee",
        location=place or None,
        status="scheduled" if not called_off else "cancelled" if called_off[1] else "postponed",
    )
