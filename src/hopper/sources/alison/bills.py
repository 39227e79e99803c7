"""A bill: its row in the session's list, joined with its history and the names of its cosponsors."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress

from hopper.core import clock
from hopper.files.decoding import iso_date
from hopper.records import Bill, Chamber, Measure, Relation, Sponsor, Status
from hopper.records.documents import BillDocument
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.alison.conventions import AL, SITE, is_vacancy, key_of, member_key, words, year_of
from hopper.sources.alison.history import actions_of
from hopper.sources.alison.texts import versions_of

NOT_LISTED = "it has a history, but is in no list of bills yet"
#: Before this year `cosponsorIds` is always empty.
_FIRST_WITH_COSPONSORS = 2025
_MEASURES: dict[str, Measure] = {"B": "bill", "JR": "joint resolution", "R": "resolution"}
_ORIGINS: dict[str, Chamber] = {"H": "lower", "S": "upper"}


def surnames_of(members: list[Json], bills: list[Json]) -> dict[str, str]:
    """By member id. A cosponsor is only an id, and one who has left is named only by bills of their own."""
    named = [(member.get("id"), member.get("lastName")) for member in members]
    named += [(bill.get("sponsorId"), bill.get("sponsor")) for bill in bills if isinstance(bill, dict)]
    names = ((str(id_), name.strip()) for id_, name in named if id_ and isinstance(name, str))
    return {id_: name for id_, name in names if name and not is_vacancy(name)}


def split(bills: list[Json], history: list[Json] | None, surnames: Mapping[str, str]) -> Iterator[Piece]:
    """Without `history` the bills are staged in a shape of their own, so that they erase no action."""
    by_bill = defaultdict(list)
    for row in history or ():
        by_bill[row["instrumentNbr"]].append(row)

    def named(bill: Json) -> Raw:
        key = key_of(bill)
        cosponsors = {id_: surnames[id_] for id_ in _cosponsor_ids(bill) if id_ in surnames}
        payload: Json = {"bill": bill, "surnames": cosponsors}
        if history is not None:
            payload["history"] = by_bill.pop(bill["instrumentNbr"], [])
        day = None
        with suppress(*MALFORMED):
            day = iso_date(bill.get("lastActionDate"))
        return Raw(
            shape=(LISTED if history is None else BILL).name,
            payload=payload,
            **key._asdict(),
            session_year=year_of(key.session),
            inner_date=clock.midnight(day) if day and day <= clock.today() else None,
        )

    yield from each("bill", bills, named)
    yield from (Skipped(NOT_LISTED, "bill") for _ in by_bill)


def _cosponsor_ids(bill: Json) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[1-9]\d*", str(bill.get("cosponsorIds") or ""))))


def _sponsors(bill: Json, surnames: Mapping[str, str], chamber: Chamber | None) -> Iterator[Sponsor]:
    lead_id, lead = int(bill.get("sponsorId") or 0), words(bill, "sponsor")
    if lead_id or lead:
        yield Sponsor(lead or f"Member {lead_id}", "primary", member_key(lead_id) if lead_id else None, chamber)
    for id_ in _cosponsor_ids(bill):
        if int(id_) != lead_id:
            yield Sponsor(surnames.get(id_, f"Member {id_}"), "cosponsor", member_key(id_), chamber)


def _stated_status(bill: Json) -> Status | None:
    """A history rarely shows a signature, and may not show a veto."""
    status = words(bill, "currentStatus").lower()
    if words(bill, "actNbr") or status == "enacted":
        return Status.ENACTED
    return Status.VETOED if re.fullmatch(r"(?:pocket )?veto(?:ed)?(?: by governor)?", status) else None


def _parse(payload: Json) -> Bill:
    bill = payload["bill"]
    key = key_of(bill)
    prefix = key.identifier.partition(" ")[0]
    chamber, measure = _ORIGINS.get(prefix[:1]), _MEASURES.get(prefix[1:], "bill")
    subject, companion = words(bill, "subject"), words(bill, "companionInstrumentNbr")
    return Bill(
        title=words(bill, "shortTitle") or subject,
        source_key=str(bill["id"]) if bill.get("id") else None,
        measure=measure,
        chamber=chamber,
        introduced_date=iso_date(bill.get("prefiledDate") or bill.get("firstReadDate")),
        last_action_date=iso_date(bill.get("lastActionDate")),
        summary=words(bill, "actSummary") or None,
        subjects=tuple(filter(None, map(str.strip, subject.split(";")))),
        actions=actions_of(payload.get("history", []), chamber, measure),
        stated_status=_stated_status(bill),
        stated_veto="pocket" if "pocket" in words(bill, "currentStatus").lower() else None,
        law_citation=words(bill, "actNbr") or None,
        sponsors=tuple(_sponsors(bill, payload["surnames"], chamber)),
        sponsors_are_partial="cosponsorIds" not in bill or year_of(key.session) < _FIRST_WITH_COSPONSORS,
        relations=(Relation("companion", key.session, normalise_identifier(AL, companion)),) if companion else (),
        documents=tuple(
            BillDocument("version", wanted.version.name, None, wanted.links[0].url)
            for wanted in versions_of(key, bill, SITE)
        ),
    )


BILL = Shape("bill", Bill, _parse)
LISTED = Shape("bill-without-history", Bill, _parse)
