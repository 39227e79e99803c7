"""Members. The vendor knows only the present: a seat has no dates, and one who has left has no name."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from hopper.core.errors import BadInput
from hopper.files.decoding import html_to_text
from hopper.files.documents import Document
from hopper.records import Member, Term
from hopper.sourcekit.formats import Count, Json, NotPromotable, Piece, Raw, Roster, Shape, Skipped, each
from hopper.sources.alison.conventions import AL, CHAMBERS, SITE, is_vacancy, member_key, words

NO_SEAT = "holds no seat, as an officer or a former member"
VACANT = "stands for a vacant seat"
#: What the vendor writes where it has nothing, such as `No Address Listed` and `None Listed`.
_PLACEHOLDER = re.compile(r"no(?:ne|t)?(?: \S+){0,2} (?:listed|available)\b|(?:none|n/a)$", re.IGNORECASE)
_CONTACT = {"email": "email", "phone": "phone", "address": "fullAddress"}


def split(rows: list[Json], document: Document) -> Iterator[Piece]:
    pieces = list(each("member", rows, _named))
    if all(isinstance(piece, Skipped) for piece in pieces):
        raise BadInput("it lists no member with a district")
    yield from pieces
    if document.fetched_at:
        keys = tuple(member_key(piece.key) for piece in pieces if isinstance(piece, Raw))
        yield Roster(jurisdiction=AL, keys=keys, as_of=document.fetched_at)
        yield Count("member", AL, "", len(keys))


def _named(member: Json) -> Piece:
    # The Lieutenant Governor and the Senate's Secretary are listed as active members too.
    if not _district(member):
        return Skipped(NO_SEAT, "member")
    if _is_vacant(member):
        return Skipped(VACANT, "member")
    key = str(int(member["id"]))
    return Raw(shape=MEMBER.name, payload=member, jurisdiction=AL, key=key, chamber=CHAMBERS.get(member["body"]))


def _district(member: Json) -> str | None:
    number = re.search(r"[1-9]\d*", str(member["district"] or ""))
    return number[0] if number else None


def _is_vacant(member: Json) -> bool:
    return any(is_vacancy(words(member, name)) for name in ("fullName", "firstName", "lastName"))


def _stated(member: Json, name: str) -> str:
    text = words(member, name)
    return "" if _PLACEHOLDER.match(text) else text


def _parse(member: Json) -> Member:
    if _is_vacant(member):
        raise NotPromotable(VACANT)
    given, family = words(member, "firstName"), words(member, "lastName")
    if not (name := words(member, "fullName") or f"{given} {family}".strip()):
        raise BadInput("the member has no name")
    if member["body"] not in CHAMBERS:
        raise BadInput(f"{member['body']!r} is neither House nor Senate")
    party, photo = _stated(member, "affiliation") or None, _stated(member, "imageUrl")
    seat = Term(jurisdiction=AL, chamber=CHAMBERS[member["body"]], state=AL, district=_district(member), party=party)
    return Member(
        keys=(member_key(member["id"]),),
        name=name,
        given_name=given or None,
        family_name=family or None,
        party=party,
        image=urljoin(SITE, photo) if photo else None,
        bio=html_to_text(member.get("bio") or "") or None,
        contact={kind: text for kind, field in _CONTACT.items() if (text := _stated(member, field))},
        terms=(seat,),
        sitting=member.get("active"),
    )


MEMBER = Shape("member", Member, _parse)
