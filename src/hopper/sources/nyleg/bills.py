"""A bill, from its entry in a session's list or from its detail, which adds to the same fields."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from hopper.core import clock
from hopper.files.decoding import iso_date, spaced
from hopper.records import Action, Bill, Chamber, Measure, Relation, Role, Sponsor, Status
from hopper.records.committees import Referral
from hopper.records.documents import BillDocument, Title
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.formats import Blank, Json, Raw, Shape
from hopper.sources.nyleg.conventions import chamber_of, key_of, listed, mapped, print_number
from hopper.sources.nyleg.members import PRESENT_DAY, member_key, short_name

BLANK = "blank at the vendor, so far"
PUBLIC_PAGES = "https://www.nysenate.gov/legislation/bills"
_PRINTS = "https://legislation.nysenate.gov/pdf/bills"

_STATUSES = {
    "INTRODUCED": Status.INTRODUCED,
    "IN_ASSEMBLY_COMM": Status.REFERRED,
    "IN_SENATE_COMM": Status.REFERRED,
    "ASSEMBLY_FLOOR": Status.REPORTED,
    "SENATE_FLOOR": Status.REPORTED,
    "PASSED_ASSEMBLY": Status.PASSED,
    "PASSED_SENATE": Status.PASSED,
    "DELIVERED_TO_GOV": Status.SENT_TO_EXECUTIVE,
    "SIGNED_BY_GOV": Status.ENACTED,
    "POCKET_APPROVAL": Status.ENACTED,
    "VETOED": Status.VETOED,
    # Striking the enacting clause is how a New York sponsor withdraws a bill.
    "STRICKEN": Status.WITHDRAWN,
    "LOST": Status.FAILED,
    "ADOPTED": Status.ADOPTED,
}
_IN_COMMITTEE: dict[str, Chamber] = {"IN_ASSEMBLY_COMM": "lower", "IN_SENATE_COMM": "upper"}
#: Sponsors that are not people, by the flag that names each.
_BODIES = {"budget": "Budget", "rules": "Rules Committee", "redistricting": "Redistricting"}
_CONCURRENT_PREFIXES = ("B", "C")


def is_blank(fields: Json) -> bool:
    """The vendor can publish a number before it has anything to say about it."""
    return not (fields["title"] or "").strip()


def latest_day(fields: Json) -> date | None:
    """The latest past date in a bill, which has no stamp of its own."""
    written = [fields.get("publishedDateTime"), *(action.get("date") for action in listed(fields, "actions"))]
    today = clock.today()
    return max((day for day in map(iso_date, written) if day and day <= today), default=None)


def raw_bill(shape: Shape, fields: Json) -> Raw:
    key, day = key_of(fields), latest_day(fields)
    return Raw(
        shape=shape.name,
        payload=fields,
        **key._asdict(),
        session_year=int(key.session),
        inner_date=clock.midnight(day) if day else None,
    )


def _parse_entry(fields: Json) -> Bill:
    if is_blank(fields):
        raise Blank(BLANK)
    key, actions = key_of(fields), _actions(fields)
    number, status = print_number(key), fields.get("status") or {}
    return Bill(
        title=spaced(fields["title"]),
        source_key=f"{number}-{key.session}",
        measure=_measure(fields),
        chamber=chamber_of(fields["billType"]["chamber"]),
        url=(page := f"{PUBLIC_PAGES}/{key.session}/{number}"),
        official_url=page,
        # Not `publishedDateTime`, which for a bill filed early falls before its session.
        introduced_date=actions[0].date if actions else None,
        last_action_date=iso_date(status.get("actionDate")),
        summary=(fields.get("summary") or "").strip() or None,
        actions=actions,
        stated_status=_STATUSES.get(status.get("statusType", "")),
        sponsors=tuple(_lead_sponsors(fields.get("sponsor") or {})),
        sponsors_are_partial=True,
        held_by=_holder(status),
        substituted_by=key_of(twin).identifier if (twin := fields.get("substitutedBy")) else None,
    )


def _parse_detail(fields: Json) -> Bill:
    bill = _parse_entry(fields)
    active = _active_version(fields)
    return replace(
        bill,
        sponsors=(
            *bill.sponsors,
            *_sponsors(listed(fields, "additionalSponsors"), "primary"),
            *_sponsors(listed(active, "coSponsors"), "cosponsor"),
            *_sponsors(listed(active, "multiSponsors"), "multisponsor"),
        ),
        sponsors_are_partial=False,
        relations=tuple(sorted(set(_relations(fields, active)))),
        titles=(Title(clause, "official"),) if (clause := spaced(active.get("actClause"))) else (),
        documents=tuple(_prints(fields)),
    )


def _prints(fields: Json) -> Iterator[BillDocument]:
    key = key_of(fields)
    for letter, version in sorted(mapped(fields, "amendments").items()):
        name = print_number(key) + letter
        yield BillDocument("version", name, day_or_none(version.get("publishDate")), f"{_PRINTS}/{key.session}/{name}")


def _holder(status: Json) -> Referral | None:
    chamber, name = _IN_COMMITTEE.get(status.get("statusType", "")), status.get("committeeName")
    return Referral(name, chamber, day_or_none(status.get("actionDate"))) if chamber and name else None


def _measure(fields: Json) -> Measure:
    if not fields["billType"]["resolution"]:
        return "bill"
    return "concurrent resolution" if fields["basePrintNo"].startswith(_CONCURRENT_PREFIXES) else "resolution"


def _actions(fields: Json) -> tuple[Action, ...]:
    in_order = sorted(listed(fields, "actions"), key=lambda row: (int(row["sequenceNo"]), row["text"]))
    return tuple(
        Action(iso_date(row["date"]), row["text"], chamber_of(row["chamber"]) if row.get("chamber") else None)
        for row in in_order
    )


def _active_version(fields: Json) -> Json:
    """An unpublished version is left out of the reply; the latest published one then stands in for it."""
    versions = mapped(fields, "amendments")
    active: Json = versions.get(fields.get("activeVersion") or "") or (versions[max(versions)] if versions else {})
    return active


def _lead_sponsors(sponsor: Json) -> Iterator[Sponsor]:
    if sponsor.get("member"):
        yield from _sponsors([sponsor["member"]], "primary")
    yield from (Sponsor(name, "primary", is_person=False) for flag, name in _BODIES.items() if sponsor.get(flag))


def _sponsors(members: list[Json], role: Role) -> Iterator[Sponsor]:
    for member in filter(None, members):
        yield Sponsor(short_name(member), role, member_key(member), chamber_of(member["chamber"]))


def _relations(fields: Json, active: Json) -> Iterator[Relation]:
    for twin in listed(active, "sameAs"):
        yield Relation("companion", *key_of(twin)[1:])
    for earlier in listed(fields, "previousVersions"):
        yield Relation("prior-session", *key_of(earlier)[1:])
    if substitute := fields.get("substitutedBy"):
        yield Relation("replaced-by", *key_of(substitute)[1:])
    if original := fields.get("reprintOf"):
        yield Relation("related", *key_of(original)[1:])


LIST_ENTRY = Shape("bill-list", Bill, _parse_entry, volatile=PRESENT_DAY, is_list_entry=True)
DETAIL = Shape(
    "bill",
    Bill,
    _parse_detail,
    volatile=PRESENT_DAY | {"fullTextFormats"},
    ordered=frozenset({"additionalSponsors", "coSponsors", "multiSponsors"}),
)
