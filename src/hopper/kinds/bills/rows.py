"""A merged bill as rows of the canonical tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from msgspec.structs import replace

from hopper.db.sync import Row
from hopper.kinds.bills.opinions import other_opinions
from hopper.kinds.bills.parts import PARTS
from hopper.kinds.declarations import BillInSession, Merged
from hopper.kinds.people.linking import SessionLinker
from hopper.kinds.referrals.names import Committees
from hopper.records.identifiers import measure_named
from hopper.records.timeline import Timeline, timeline_of
from hopper.records.timeline.acts import Act
from hopper.records.timeline.glossary import Glossary
from hopper.sourcekit.steps import Source

KEY_COLUMNS = {
    "federal": "prism_bill_id",
    "nyleg": "nyleg_bill_id",
    "openstates": "openstates_bill_id",
    "legiscan": "legiscan_bill_id",
    "alison": "alison_bill_id",
    "registry": "registry_bill_id",
}


@dataclass
class BillRows:
    bill: dict[str, Any]
    children: dict[str, list[Row]]


def bill_rows(
    merged: Merged,
    identifier: str,
    linker: SessionLinker,
    committees: Committees,
    glossary: Glossary,
    sources: Mapping[str, Source],
) -> BillRows:
    bill, source, session = merged.bill, merged.owner.source, linker.session
    if measure := measure_named(session.jurisdiction, bill.title, bill.summary):
        bill = merged.bill = replace(bill, measure=measure)
    timeline = timeline_of(session.jurisdiction, bill, glossary)
    introduced = bill.introduced_date or first_day(timeline)
    last_day = timeline.last_action_date or bill.last_action_date
    whole = BillInSession(merged, session, identifier, timeline, linker, committees, sources, introduced, last_day)
    return BillRows(
        bill={
            "session_id": session.id,
            "identifier": identifier,
            "jurisdiction": session.jurisdiction,
            "session": session.name,
            "title": bill.title,
            "measure": bill.measure,
            "chamber": bill.chamber,
            "url": bill.url,
            "official_url": bill.official_url,
            "source_summary": bill.summary or None,
            "status": timeline.status.value,
            "own_status": timeline.status.value,
            "texts_differ": timeline.texts_differ,
            "substituted_by": timeline.substituted_by,
            "law_number": timeline.law_number,
            "enacted_date": timeline.enacted_date,
            "effective_date": timeline.effective_date,
            "veto": timeline.veto,
            "veto_overridden": timeline.veto_overridden,
            "other_opinions": other_opinions(session.jurisdiction, merged, timeline),
            "introduced_date": introduced,
            "last_action_date": last_day,
            "source": source,
            **dict.fromkeys(KEY_COLUMNS.values()),
            KEY_COLUMNS.get(source, KEY_COLUMNS["registry"]): bill.source_key or whole.made_up_key,
            "part_sources": {part: staged.origin for part, staged in merged.parts.items()},
            "hidden": False,
        },
        children={part.name: list(part.rows(merged.values.get(part.name, ()), whole)) for part in PARTS},
    )


def first_day(timeline: Timeline) -> date | None:
    """That of its introduction, if the legislature's file knows all earlier lines: Montana's tell of the drafting."""
    for step in timeline.steps:
        if step.reading.act is Act.INTRODUCED and step.action.date:
            return step.action.date
        if step.reading.act is not Act.OTHER or not step.reading.is_settled:
            break
    return min((step.action.date for step in timeline.steps if step.action.date), default=None)
