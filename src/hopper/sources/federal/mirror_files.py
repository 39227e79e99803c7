"""The files that unitedstates/congress writes beside GPO's own: a bill's `data.json`, and those that add nothing."""

import re
from collections.abc import Iterator
from datetime import timedelta

from msgspec.structs import replace

from hopper.files.decoding import iso_date, read_json
from hopper.files.documents import Document
from hopper.records import Action, ActionType, Bill, Chamber
from hopper.records.committees import Referral
from hopper.sourcekit.formats import Format, Json, Piece, Shape, Skipped
from hopper.sources.federal.action_codes import action_from
from hopper.sources.federal.activities import CHAMBERS
from hopper.sources.federal.bills import ORDERED, build_bill, raw_bill

DELETIONS = "deleted_from_mirror"
#: Only Congress can delete a bill. A mirror that drops a file has merely stopped carrying it.
DELETED = "deleted from the mirror; what was read from it is kept"
AMENDMENT = "an amendment of a mirror, which Hopper does not read"
DERIVED = "a mirror's data.xml or time stamp, which repeats the files beside it"

_OWN_FIELD = re.compile(r'"(?<!\\")(?:acted_at|bill_id": ?"[a-z]+\d+-\d+)"')
_OLD_XML = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:bill|amendment|roll)\b(?=[^>]* session=)(?=[^>]* updated=)")
_BILL_ID = re.compile(r"([a-z]+)(\d+)-(\d+)")
CHAMBER_OF_LETTER: dict[str, Chamber] = {"h": "lower", "s": "upper"}
#: The scraper's types of action, as BILLSTATUS calls them.
_KINDS = {"referral": "IntroReferral", "reported": "Committee", "ordered-reported": "Committee"}
_MILESTONES = {
    "topresident": ActionType.SENT_TO_EXECUTIVE,
    "signed": ActionType.SIGNED,
    "vetoed": ActionType.VETOED,
    "enacted": ActionType.ENACTED,
}
_VOTES = {
    **{(reading, "pass"): ActionType.PASSED for reading in ("vote", "vote2")},
    **{(reading, "fail"): ActionType.FAILED for reading in ("vote", "vote2")},
    ("override", "pass"): ActionType.VETO_OVERRIDDEN,
}


def _is_data_json(document: Document) -> bool:
    head = document.head
    return head.startswith("{") and bool(_OWN_FIELD.search(head))


def _as_billstatus(data: Json) -> Json:
    return {
        "congress": data["congress"],
        "type": data["bill_type"],
        "number": data["number"],
        "title": data.get("short_title") or data["official_title"],
        "introducedDate": data.get("introduced_at"),
        "updateDate": data.get("updated_at"),
    }


def _split(document: Document) -> Iterator[Piece]:
    data = read_json(document)
    if "amendment_id" in data:
        yield Skipped(AMENDMENT)
        return
    raw = raw_bill(SHAPE.name, _as_billstatus(data), data)
    # It bears the stamp of the BILLSTATUS file that it was made from, which says more and so must win the tie.
    yield replace(raw, stamp=raw.stamp and raw.stamp - timedelta(seconds=1))


def _action(row: Json) -> Action:
    kind = row.get("type", "")
    if type_ := _MILESTONES.get(kind) or _VOTES.get((row.get("vote_type", ""), row.get("result", ""))):
        return Action(iso_date(row["acted_at"]), row["text"], CHAMBER_OF_LETTER.get(row.get("where", "")), (type_,))
    kind = "reported" if row.get("status") == "REPORTED" else kind
    fields = {"actionDate": row["acted_at"], "text": row["text"], "actionCode": row.get("action_code")}
    return action_from(fields | {"type": _KINDS.get(kind, "Floor")})


def _person(person: Json) -> Json:
    return {
        "bioguideId": person.get("bioguide_id"),
        "name": person.get("name"),
        "sponsorshipDate": person.get("sponsored_at"),
        "sponsorshipWithdrawnDate": person.get("withdrawn_at"),
    }


def _related(other: Json) -> Json:
    named = _BILL_ID.fullmatch(other.get("bill_id") or "")
    details = [{"type": "Identical bill"}] if other.get("reason") == "identical" else []
    key = dict(zip(("type", "number", "congress"), named.groups(), strict=True)) if named else {}
    return key | {"relationshipDetails": details}


def _law(law: Json) -> Json:
    return {"type": f"{law.get('law_type')} law", "number": f"{law.get('congress')}-{law.get('number')}"}


def _title(row: Json) -> Json:
    return {
        "title": row.get("title"),
        "titleType": f"{row.get('type')}{' for a portion' * bool(row.get('is_for_portion'))}",
    }


def _referral(row: Json) -> Referral:
    """The scraper keeps no dates."""
    code, child, did = row["committee_id"], row.get("subcommittee"), set(row.get("activity") or ())
    return Referral(
        name=f"{row['committee']}: {child}" if child else row["committee"],
        chamber=CHAMBERS.get(code[:1].lower()),
        code=code + (row.get("subcommittee_id") or ""),
        pending="referral" in did and did.isdisjoint({"reporting", "discharged"}),
        is_subcommittee=bool(child),
    )


def _parse(data: Json) -> Bill:
    bill = build_bill(
        _as_billstatus(data),
        sponsors=[_person(data["sponsor"])] if data.get("sponsor") else [],
        cosponsors=map(_person, data.get("cosponsors") or ()),
        subjects=({"name": name} for name in data.get("subjects") or ()),
        related=map(_related, data.get("related_bills") or ()),
        laws=[_law(data["enacted_as"])] if data.get("enacted_as") else (),
        titles=map(_title, [*(data.get("titles") or ()), {"type": "popular", "title": data.get("popular_title")}]),
        amendments=({"type": row["amendment_type"], "number": row["number"]} for row in data.get("amendments") or ()),
        reports=({"citation": citation} for citation in data.get("committee_reports") or ()),
    )
    paragraphs = (" ".join(part.split()) for part in ((data.get("summary") or {}).get("text") or "").split("\n\n"))
    return replace(
        bill,
        actions=tuple(map(_action, data["actions"])),
        summary="\n\n".join(filter(None, paragraphs)) or None,
        committees=tuple(sorted(map(_referral, data.get("committees") or ()), key=lambda referral: referral.name)),
    )


def _is_left_out(document: Document) -> bool:
    head = document.head
    return document.name.endswith("-lastmod.txt") or head.startswith(f'{{"{DELETIONS}"') or bool(_OLD_XML.match(head))


def _leave_out(document: Document) -> Iterator[Piece]:
    if document.head.startswith("{"):
        yield from (Skipped(DELETED) for _ in read_json(document)[DELETIONS])
    else:
        yield Skipped(DERIVED)


SHAPE = Shape("mirror-json", Bill, _parse, volatile=frozenset({"updated_at"}), ordered=ORDERED)
FORMATS = (
    Format("mirror-json", _is_data_json, _split, (SHAPE,), holds_one_record=True),
    Format("mirror-extras", _is_left_out, _leave_out),
)
