"""Members: in full from a session's list, and in brief as a bill embeds them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import quote

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.records import Member, Term
from hopper.sourcekit.formats import MALFORMED, Json, Raw, Shape
from hopper.sources.nyleg.conventions import NY, chamber_of, session_of

#: What an embedded member says of today rather than of the bill. A change to it is no change to the bill.
PRESENT_DAY = frozenset({"incumbent", "fullName", "imgName"})
_PHOTOS = "https://legislation.nysenate.gov/static/img/business_assets/members/mini/"
_NO_PHOTO = "no_image.jpg"


def member_key(member: Json) -> str:
    return f"nyleg_member:{int(member['memberId'])}"


def short_name(member: Json) -> str:
    """How a bill names a sponsor or voter. The full name is a present-day field."""
    name: str = member.get("shortName") or f"Member {member['memberId']}"
    return name


def embedded_in(value: Any) -> Iterator[Json]:
    """Every sponsor and voter, at any depth."""
    if isinstance(value, dict) and isinstance(value.get("memberId"), int):
        yield value
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            if isinstance(child, dict | list):
                yield from embedded_in(child)


def shared_session(members: list[Json]) -> int | None:
    """The session that a saved list was asked for. No field says, but it is the last that all served in."""
    served = []
    for member in members:
        with suppress(*MALFORMED):
            served.append(set(_seats(member)))
    return max(set.intersection(*served), default=None) if served else None


def raw_member(member: Json, session: int | None) -> Raw:
    sessions = _seats(member)
    begun = [date(year, 1, 1) for year in sessions if year <= clock.today().year]
    return Raw(
        shape=(MEMBER if "person" in member else EMBEDDED_MEMBER).name,
        payload=member,
        jurisdiction=NY,
        key=str(int(member["memberId"])),
        session_year=session or max(sessions),
        chamber=chamber_of(member["chamber"]),
        inner_date=clock.midnight(max(begun)) if begun else None,
    )


def _seats(member: Json) -> dict[int, list[Json]]:
    """By session, each spelling of the member's name with its district. The top-level fields tell of one only."""
    by_year = member.get("sessionShortNameMap") or {member["sessionYear"]: [member]}
    return {session_of(year): spellings for year, spellings in by_year.items() if spellings}


def _term(member: Json, session: int, spellings: list[Json]) -> Term:
    # An alternate spelling can have district 0.
    seat = max(spellings, key=lambda s: (not s.get("alternate"), bool(s.get("districtCode")), s["sessionMemberId"]))
    return Term(
        jurisdiction=NY,
        chamber=chamber_of(member["chamber"]),
        state=NY,
        district=str(int(seat["districtCode"])) if seat.get("districtCode") else None,
        start=date(session, 1, 1),
        end=date(session + 2, 1, 1),
        approximate=True,
    )


def _parse(member: Json) -> Member:
    person, seats = member.get("person") or {}, _seats(member)
    if not (name := (person.get("fullName") or member["fullName"] or "").strip()):
        raise BadInput("the member has no name")
    photo = person.get("imgName") or member.get("imgName")
    email = (person.get("email") or "").strip()
    person_keys = [f"nyleg_person:{int(person['personId'])}"] if person.get("personId") else []
    return Member(
        keys=(member_key(member), *person_keys),
        name=name,
        given_name=person.get("firstName") or None,
        family_name=person.get("lastName") or None,
        other_names=tuple(sorted({s["shortName"] for each in seats.values() for s in each if s.get("shortName")})),
        image=_PHOTOS + quote(photo) if photo and photo != _NO_PHOTO else None,
        contact={"email": email} if email else {},
        terms=tuple(_term(member, session, spellings) for session, spellings in sorted(seats.items())),
        sitting=member.get("incumbent"),
        # It is kept by hand, and has been false for a sitting Speaker.
        sitting_is_hint=True,
    )


MEMBER = Shape("member", Member, _parse)
EMBEDDED_MEMBER = Shape("embedded-member", Member, _parse)
