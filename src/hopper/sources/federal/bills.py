"""A federal bill from its fields. BILLSTATUS is built from the Congress.gov API, so the two share names."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL, first_year_of
from hopper.core.phrases import ordinal
from hopper.files.decoding import html_to_text, iso_date, iso_stamp, spaced
from hopper.records import Action, Bill, BillKey, Chamber, Measure, Relation, Role, Sponsor, Status
from hopper.sourcekit.formats import Json, Raw
from hopper.sources.federal import documents
from hopper.sources.federal.action_codes import action_from
from hopper.sources.federal.activities import read_committees

#: Each type's kind of measure, and its name in congress.gov addresses.
TYPES: dict[str, tuple[Measure, str]] = {
    "hr": ("bill", "house-bill"),
    "s": ("bill", "senate-bill"),
    "hjres": ("joint resolution", "house-joint-resolution"),
    "sjres": ("joint resolution", "senate-joint-resolution"),
    "hconres": ("concurrent resolution", "house-concurrent-resolution"),
    "sconres": ("concurrent resolution", "senate-concurrent-resolution"),
    "hres": ("resolution", "house-resolution"),
    "sres": ("resolution", "senate-resolution"),
}
STAMPS = frozenset({"updateDate", "updateDateIncludingText", "createDate", "lastSummaryUpdateDate"})
_LISTED_NAME = re.compile(r"(?:(?:Rep|Sen|Del|Resident Commissioner|Commish)\.? )?(.*?)(?: \[.*\])?")
ORDERED = frozenset({"actions", "sponsors", "cosponsors"})
PARTIES = {"D": "Democratic", "R": "Republican", "I": "Independent", "ID": "Independent", "L": "Libertarian"}


def bill_key(congress: int | str, type_: str, number: int | str) -> BillKey:
    if type_.lower() not in TYPES:
        raise BadInput(f"{type_!r} is not a type of federal bill")
    return BillKey(FEDERAL, str(int(congress)), f"{type_.upper()} {int(number)}")


def type_and_number(bill: BillKey) -> tuple[str, int]:
    """As the vendors' paths have them."""
    type_, number = bill.identifier.lower().split()
    return type_, int(number)


def key_of(fields: Json) -> BillKey:
    if "billNumber" in fields:
        return bill_key(fields["congress"], fields["billType"], fields["billNumber"])
    return bill_key(fields["congress"], fields["type"], fields["number"])


def raw_bill(shape: str, fields: Json, payload: Json) -> Raw:
    key = key_of(fields)
    # The stamp that includes text is nearly always the later one, but not always.
    stamps = [iso_stamp(fields.get(name)) for name in ("updateDate", "updateDateIncludingText")]
    return Raw(
        shape=shape,
        payload=payload,
        **key._asdict(),
        session_year=first_year_of(int(key.session)),
        stamp=max(filter(None, stamps), default=None),
    )


def build_bill(
    fields: Json,
    *,
    actions: Iterable[Json] = (),
    sponsors: Iterable[Json] = (),
    cosponsors: Iterable[Json] = (),
    summaries: Iterable[Json] = (),
    subjects: Iterable[Json] = (),
    related: Iterable[Json] = (),
    laws: Iterable[Json] = (),
    titles: Iterable[Json] = (),
    versions: Iterable[Json] = (),
    amendments: Iterable[Json] = (),
    cost_estimates: Iterable[Json] = (),
    reports: Iterable[Json] = (),
    committees: Iterable[Json] = (),
    sponsors_are_partial: bool = False,
) -> Bill:
    """`actions` come newest first, as published."""
    key = key_of(fields)
    type_, number = type_and_number(key)
    measure, address_name = TYPES[type_]
    chamber: Chamber = "lower" if type_.startswith("h") else "upper"
    history: list[Action] = [action_from(action) for action in actions][::-1]
    citation = next((f"{law.get('type') or ''} {law.get('number') or ''}" for law in laws), None)
    referrals, notices = read_committees(committees)
    page = f"https://www.congress.gov/bill/{ordinal(int(key.session))}-congress/{address_name}/{number}"
    return Bill(
        title=spaced(fields.get("title")),
        source_key=f"{key.session}-{type_}-{number}",
        measure=measure,
        chamber=chamber,
        url=page,
        official_url=page,
        introduced_date=iso_date(fields.get("introducedDate")),
        last_action_date=iso_date((fields.get("latestAction") or {}).get("actionDate")),
        summary=_latest_summary(summaries),
        subjects=tuple(sorted({subject["name"] for subject in subjects if subject.get("name")})),
        actions=tuple(history),
        stated_status=Status.ENACTED if citation else None,
        law_citation=citation,
        sponsors=(
            *(_sponsor(person, "primary", chamber) for person in sponsors),
            *(_sponsor(person, "cosponsor", chamber) for person in cosponsors),
        ),
        sponsors_are_partial=sponsors_are_partial,
        relations=tuple(sorted({_relation(other) for other in related if _is_bill(other)})),
        committees=referrals,
        calendar=notices,
        titles=documents.titles(titles),
        documents=(
            *documents.versions(versions),
            *documents.amendments(amendments, int(key.session)),
            *documents.cost_estimates(cost_estimates),
            *documents.reports(report.get("citation") for report in reports),
        ),
    )


def _latest_summary(summaries: Iterable[Json]) -> str | None:
    written = [
        (iso_date(summary.get("actionDate")) or date.min, summary.get("versionCode") or "", text)
        for summary in summaries
        # Some 2025 files wrap the text in a `cdata` element.
        if (text := summary.get("text") or (summary.get("cdata") or {}).get("text"))
    ]
    return (html_to_text(max(written)[2]) or None) if written else None


@lru_cache(maxsize=4096)
def _without_title_and_seat(listed: str) -> str:
    return match[1] if (match := _LISTED_NAME.fullmatch(listed)) else ""


def _sponsor(person: Json, role: Role, chamber: Chamber) -> Sponsor:
    bioguide = person.get("bioguideId") or (person.get("identifiers") or {}).get("bioguideId")
    listed = _without_title_and_seat(person.get("fullName") or person.get("name") or "")
    name = listed or " ".join(filter(None, (person.get("firstName"), person.get("lastName"))))
    return Sponsor(
        name=name or bioguide or "",
        role=role,
        key=f"bioguide:{bioguide}" if bioguide else None,
        chamber=chamber,
        withdrawn_date=iso_date(person.get("sponsorshipWithdrawnDate")),
        signed_date=iso_date(person.get("sponsorshipDate")),
        party=PARTIES.get(person.get("party") or ""),
    )


def _is_bill(other: Json) -> bool:
    return str(other.get("type")).lower() in TYPES and all(other.get(name) for name in ("congress", "number"))


def _relation(other: Json) -> Relation:
    key = key_of(other)
    kinds = {detail.get("type") for detail in documents.rows_of(other, "relationshipDetails")}
    return Relation("companion" if "Identical bill" in kinds else "related", key.session, key.identifier)
