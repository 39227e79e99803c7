"""A bill's related bills, by name and by id."""

from collections.abc import Mapping

from hopper import sql
from hopper.db.sync import Row
from hopper.kinds.declarations import BillInSession, Writing
from hopper.kinds.sessions import shared_name
from hopper.records import Relation


def relation_rows(relations: tuple[Relation, ...], bill: BillInSession) -> list[Row]:
    if not relations:
        return []
    source, place = bill.sources[bill.merged.parts["relations"].source], bill.session.jurisdiction
    named = {(other.relation, shared_name(source, place, other.session), other.identifier) for other in relations}
    return [(position, *relation) for position, relation in enumerate(sorted(named), 1)]


def link_relations(writing: Writing, changed: Mapping[int, set[Row]]) -> None:
    """Either bill of a pair may come first."""
    asked = {"bill_ids": list(changed), "jurisdiction": writing.jurisdiction}
    for statement in ("link_own_relations", "link_relations_to"):
        writing.db.execute(sql.statements("bills")[statement], asked)
