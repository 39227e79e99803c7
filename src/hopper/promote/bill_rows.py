"""A merged bill as rows of the canonical tables."""

from dataclasses import dataclass
from typing import Any

from hopper.promote import sponsorships
from hopper.promote.job import Job
from hopper.promote.linking import SessionLinker
from hopper.promote.merge import Merged
from hopper.promote.opinions import other_opinions
from hopper.promote.sessions import Session, shared_name
from hopper.store.sync import Children, Row
from hopper.timeline import timeline_of
from hopper.timeline.steps import Step

#: By the name of the event that a change to each leaves.
CHILDREN = {
    "actions": Children(
        "bill_actions",
        ("bill_id", "position", "action_date", "description", "chamber", "action_type", "effective_type", "act_date"),
    ),
    "sponsors": Children("bill_sponsorships", ("bill_id", *sponsorships.COLUMNS)),
    "subjects": Children("bill_subjects", ("bill_id", "position", "subject")),
    "relations": Children("bill_relations", ("bill_id", "position", "relation", "session", "identifier")),
    "source_ids": Children("bill_source_ids", ("bill_id", "source", "source_id")),
}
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


def bill_rows(job: Job, session: Session, identifier: str, merged: Merged, linker: SessionLinker) -> BillRows:
    bill, source = merged.bill, merged.owner.source
    timeline = timeline_of(session.jurisdiction, bill, job.glossary(session.jurisdiction))
    days = [action.date for action in bill.actions if action.date]
    introduced = bill.introduced_date or min(days, default=None)
    last_day = timeline.last_action_date or bill.last_action_date
    made_up_key = f"{session.jurisdiction}/{session.name}/{identifier}"
    relations_source = job.catalog[merged.parts.get("relations", merged.owner).source]
    relations = {
        (other.relation, shared_name(relations_source, session.jurisdiction, other.session), other.identifier)
        for other in bill.relations
    }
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
            KEY_COLUMNS.get(source, KEY_COLUMNS["registry"]): bill.source_key or made_up_key,
            "part_sources": {part: staged.origin for part, staged in merged.parts.items()},
            "hidden": False,
        },
        children={
            "actions": [_action_row(position, step) for position, step in enumerate(timeline.steps, 1)],
            "sponsors": sponsorships.sponsorships(bill, introduced, last_day, linker),
            "subjects": list(enumerate(sorted(set(bill.subjects)), 1)),
            "relations": [(position, *relation) for position, relation in enumerate(sorted(relations), 1)],
            "source_ids": _source_ids(merged, made_up_key),
        },
    )


def _action_row(position: int, step: Step) -> Row:
    entered, description = step.action.date, step.action.description
    act_date = step.day if step.day != entered else None
    return position, entered, description, step.chamber, step.type.value, step.counts_as.value, act_date


def _source_ids(merged: Merged, made_up: str) -> list[Row]:
    """A source that gives no id has the key that it would have as the bill's owner."""
    ids = {(staged.source, staged.record.source_key) for staged in merged.records if staged.record.source_key}
    with_ids = {source for source, _ in ids}
    return sorted(ids | {(staged.source, made_up) for staged in merged.records if staged.source not in with_ids})
