"""The Senate's XML: one vote, and the menu of a session's votes."""

import hashlib
from collections.abc import Iterator
from datetime import datetime

import msgspec

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.files.decoding import read_xml, repeated, spaced, xml_to_json
from hopper.files.documents import Document
from hopper.legislatures import legislature
from hopper.records import RollCall, Vote
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped
from hopper.sources.federal.vote_fields import ORIGINAL, VoteId, bill_named, carried, joined, raw_vote, vote_of

_ROOT, _MENU = "roll_call_vote", "vote_summary"
_NO_PURPOSE = "No Statement of Purpose on File."


def _fields(document: Document, root_tag: str) -> Json:
    if (root := read_xml(document)).tag != root_tag:
        raise BadInput(f"it holds <{root.tag!s}>, and no <{root_tag}>")
    return xml_to_json(root)


def read_menu(document: Document, congress: int, session: int) -> dict[int, str]:
    """By number: a digest of each vote's entry."""
    menu = _fields(document, _MENU)
    if (int(menu["congress"]), int(menu["session"])) != (congress, session):
        raise BadInput(f"it lists session {menu['session']} of Congress {menu['congress']}")
    return {
        int(entry["vote_number"]): hashlib.sha256(msgspec.json.encode(entry)).hexdigest()[:8]
        for entry in repeated(menu.get("votes", {}).get("vote"))
    }


def raw_of(document: Document) -> Raw:
    fields = _fields(document, _ROOT)
    id_ = _id(fields)
    return raw_vote(SHAPE.name, fields, id_, _bill(fields, id_), _time(fields["vote_date"]).date(), _revised(fields))


def _split(document: Document) -> Iterator[Piece]:
    is_menu = f"<{_MENU}" in document.head[:500]
    yield Skipped("the Senate's menu of votes, each of which has a file of its own") if is_menu else raw_of(document)


def _id(fields: Json) -> VoteId:
    return VoteId(int(fields["congress"]), "upper", int(fields["session"]), int(fields["vote_number"]))


def _time(text: str) -> datetime:
    return datetime.strptime(spaced(text), "%B %d, %Y, %I:%M %p").replace(tzinfo=legislature(FEDERAL).zone)


def _revised(fields: Json) -> datetime:
    return _time(fields.get("modify_date") or fields["vote_date"])


def _bill(fields: Json, id_: VoteId) -> str | None:
    """A vote on several measures is on none of them alone."""
    named = {amendment.get("amendment_to_document_number") for amendment in repeated(fields.get("amendment"))} | {
        f"{document.get('document_type')} {document['document_number']}"
        for document in repeated(fields.get("document"))
        if "document_number" in document and int(document.get("document_congress", id_.congress)) == id_.congress
    }
    matters = {bill_named(name) for name in named if name and "amdt" not in name.lower()}
    return matters.pop() if len(matters) == 1 else None


def subject_of(title: str | None, purposes: list[str], nominations: list[str]) -> str | None:
    purpose = purposes[0] if len(purposes) == 1 and purposes[0] != _NO_PURPOSE else None
    subject = joined(title, purpose)
    return f"{subject} (PN{nominations[0]})" if subject and len(nominations) == 1 else subject


def senator(member: Json, word: str, lis_id: str | None) -> Vote:
    name = f"{member.get('first_name') or ''} {member['last_name']}".strip()
    return vote_of(name, word, f"lis:{lis_id}" if lis_id else None, member.get("party"))


def casting_vote(by_whom: str | None, word: str) -> Json:
    option = vote_of("", word, None, None).option
    return {"tie_breaker": by_whom, "tie_breaker_option": option} if by_whom and option in ("yes", "no") else {}


def _parse(fields: Json) -> RollCall:
    id_, result = _id(fields), spaced(fields.get("vote_result")) or None
    count, tie = fields.get("count", {}), fields.get("tie_breaker", {})
    purposes = [each["amendment_purpose"] for each in repeated(fields.get("amendment")) if "amendment_purpose" in each]
    documents = repeated(fields.get("document"))
    nominations = [each.get("document_number", "") for each in documents if each.get("document_type") == "PN"]
    return RollCall(
        date=_time(fields["vote_date"]).date(),
        motion=spaced(fields.get("question") or fields.get("vote_question_text")),
        chamber="upper",
        passed=carried(result),
        yes=int(count.get("yeas", 0)),
        no=int(count.get("nays", 0)),
        other=int(count.get("present", 0)) + int(count.get("absent", 0)),
        tally_is_stated=bool(count),
        votes=tuple(
            senator(member, spaced(member["vote_cast"]), member.get("lis_member_id"))
            for member in repeated(fields.get("members", {}).get("member"))
        ),
        number=id_.number,
        result=result,
        required=fields.get("majority_requirement"),
        subject=subject_of(fields.get("vote_title"), purposes, nominations),
        official_key=id_.key,
        revised=_revised(fields),
        fidelity=ORIGINAL,
        **casting_vote(tie.get("by_whom"), tie.get("tie_breaker_vote", "")),
    )


def _recognises(document: Document) -> bool:
    return document.head.startswith("<") and any(f"<{root}" in document.head[:500] for root in (_ROOT, _MENU))


SHAPE = Shape("senate-vote", RollCall, _parse, ordered=frozenset({"members"}))
FORMAT = Format("senate-vote", _recognises, _split, (SHAPE,), holds_one_record=True)
