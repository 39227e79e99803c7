"""Streams a table's rows. Only the tables named here can leave, so no payload, URL of a request or setting does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from hopper.errors import UsageError
from hopper.queries.filters import BillFilter, select
from hopper.queries.money import checked_places
from hopper.store.database import Connection

_BILLS = (
    "SELECT b.id FROM (SELECT e.*, l.expired, l.outcome_unknown FROM entities_bills e "
    "LEFT JOIN mv_bills_list l USING (id)) b {join} "
    "WHERE NOT b.hidden AND {where}"
)
_LEGISLATORS = "FROM entities_legislators b WHERE NOT b.hidden AND {where}"
_OF_BILL, _OF_LEGISLATOR = f"bill_id IN ({_BILLS})", f"legislator_id IN (SELECT id {_LEGISLATORS})"
_IN_STATE = "{where}"
_IN_PLACE = "(%(places)s::text[] IS NULL OR lower(state) = ANY(%(places)s))"
_FROM_PLACE = f"legislator_id IN (SELECT id FROM entities_legislators WHERE NOT hidden AND {_IN_PLACE})"

#: Each table's condition, and its order.
_BILL_TABLES = {
    **dict.fromkeys(("entities_bills", "mv_bills_list", "mv_bill_detail"), (f"id IN ({_BILLS})", "id")),
    **dict.fromkeys(("bill_actions", "bill_subjects", "bill_relations", "bill_texts"), (_OF_BILL, "bill_id, position")),
    **dict.fromkeys(("bill_scores", "bill_taxonomy"), (_OF_BILL, "bill_id")),
    **dict.fromkeys(("roll_calls", "bill_events"), (_OF_BILL, "id")),
    "bill_sponsorships": (_OF_BILL, "bill_id, position"),
    "bill_source_ids": (_OF_BILL, "bill_id, source, source_id"),
    "bill_versions": (_OF_BILL, "bill_id, source, version"),
    "bill_families": (_OF_BILL, "family_id, position"),
    **dict.fromkeys(
        ("bill_similarities", "summary_matches"), (f"({_OF_BILL} OR other_{_OF_BILL})", "bill_id, other_bill_id")
    ),
    "votes": (f"roll_call_id IN (SELECT id FROM roll_calls WHERE {_OF_BILL})", "roll_call_id, position"),
}
_STATE_TABLES = {
    **dict.fromkeys(("entities_legislators", "mv_legislator_profiles"), (f"id IN (SELECT id {_LEGISLATORS})", "id")),
    **dict.fromkeys(("sessions", "offices", "committees"), (_IN_STATE, "id")),
    "people": (f"slug IN (SELECT people_slug {_LEGISLATORS})", "slug"),
    "people_offices": (f"person_id IN (SELECT people_slug {_LEGISLATORS})", "person_id, position"),
    "committee_memberships": (_OF_LEGISLATOR, "committee_id, legislator_id"),
    "legislator_fec_ids": (_OF_LEGISLATOR, "legislator_id, fec_candidate_id"),
    "legislator_scores": (_OF_LEGISLATOR, "legislator_id, name"),
}
#: All of it is federal, so a state here is the member's, the committee's or the place of the spending.
_MONEY_TABLES = {
    "campaign_contributions": (_FROM_PLACE, "cycle, fec_sub_id"),
    **dict.fromkeys(("mv_campaign_money", "mv_finance_ideology_gap"), (_FROM_PLACE, "legislator_id")),
    "entities_organizations": (_IN_PLACE, "id"),
    "committee_spending": (
        f"%(places)s::text[] IS NULL OR organization_id IN (SELECT id FROM entities_organizations WHERE {_IN_PLACE})",
        "cycle, organization_id",
    ),
    "usaspending_district_summary": (_IN_PLACE, "state, length(district), district, fiscal_year"),
    "usaspending_state_summary": (_IN_PLACE, "state, fiscal_year"),
}
TABLES = _BILL_TABLES | _STATE_TABLES | _MONEY_TABLES
_SHORT_NAMES = {
    "bills": "entities_bills",
    "legislators": "entities_legislators",
    "organizations": "entities_organizations",
    "contributions": "campaign_contributions",
}


@contextmanager
def exported(
    db: Connection, table: str, wanted: BillFilter
) -> Iterator[tuple[dict[str, str], Iterator[tuple[Any, ...]]]]:
    """Gives the columns' types by name, and the rows, all as of one moment."""
    table = _SHORT_NAMES.get(table, table)
    if table not in TABLES:
        raise UsageError(f"{table!r} cannot be exported. Choose from {', '.join(sorted(TABLES))}.")
    if table not in _BILL_TABLES and replace(wanted, state=None) != BillFilter():
        raise UsageError(f"{table} holds no bills, so --state is its only filter. Leave the others out.")
    chosen = select(db, wanted)
    condition, order = TABLES[table]
    query = f"SELECT * FROM {table} b WHERE {condition.format(join=chosen.join, where=chosen.where)} ORDER BY {order}"
    with db.transaction(), db.cursor("export") as cursor:
        # One text can be megabytes long.
        cursor.itersize = 20 if table in ("bill_texts", "bill_versions") else 2000
        cursor.execute(query, chosen.params | {"places": checked_places(",".join(chosen.states)) or None})
        yield {each.name: each.type_display for each in cursor.description or ()}, iter(cursor)
