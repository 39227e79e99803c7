"""Matches, pairs and families, for the API and the pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from hopper import sql
from hopper.analysis.reuse import comparison
from hopper.analysis.reuse.replies import Family, FamilyMember, FamilySummary, Match, Pair, Passage
from hopper.analysis.reuse.shingles import plain
from hopper.db.connection import Connection, column, rows, value
from hopper.queries import paging
from hopper.queries.bills import listed
from hopper.queries.freshness import freshness
from hopper.queries.parameters import checked_states
from hopper.queries.replies import Bill, Page

_SQL = sql.statements("reuse_reading")


def _bills(db: Connection, ids: Sequence[int]) -> dict[int, Bill]:
    return {row["id"]: Bill(**row) for row in listed(db, ids)} if ids else {}


def matches(db: Connection, bill_id: int, other_id: int | None = None) -> list[Match]:
    """Those that share text, the most first; then those with only an alike summary."""
    found = rows(db, _SQL["matches"], {"bill": bill_id, "other": other_id})
    others = _bills(db, [row["other_id"] for row in found])
    return [Match(**row, other=others[row["other_id"]]) for row in found if row["other_id"] in others]


class Sharing(NamedTuple):
    matches: list[Match]
    family: FamilySummary | None


def sharing(db: Connection, bill_ids: list[int]) -> dict[int, Sharing]:
    """What a bill's own page shows, for the few of these that have anything."""
    return {id_: Sharing(matches(db, id_), family_of(db, id_)) for id_ in column(db, _SQL["with_matches"], [bill_ids])}


def pair(db: Connection, bill_id: int, other_id: int) -> tuple[Pair, list[str]] | None:
    """With the two texts that its passages are in, if it has any."""
    found, bill = matches(db, bill_id, other_id), _bills(db, [bill_id]).get(bill_id)
    if not (found and bill):
        return None
    stored = db.execute(_SQL["passages"], sorted((bill_id, other_id))).fetchone()
    texts, passages = [], []
    if stored and all(stored[1:]):
        texts, passages = list(map(plain, stored[1:])), msgspec.convert(stored[0], list[comparison.Passage])
        if bill_id > other_id:
            texts.reverse()
            passages = comparison.turned(passages, texts[0])
    whole = [Passage.within(passage, *texts) for passage in passages]
    return Pair(**dict(found[0]), bill=bill, outdated=bool(stored and not texts), passages=whole), texts


def list_families(
    db: Connection,
    state: str | None = None,
    min_states: int = 2,
    cursor: str | None = None,
    limit: int = paging.DEFAULT_LIMIT,
) -> Page[FamilySummary]:
    """Those in the most legislatures first."""
    states = checked_states(state)
    after = paging.decode(cursor, tuple[int, int]) if cursor else (None, None)
    asked = {"states": list(states or ()) or None, "fewest": min_states, "spread": after[0], "id": after[1]}
    found = _summaries(db, asked | {"family": None, "limit": limit + 1})
    last = found[limit - 1] if len(found) > limit else None
    return Page[FamilySummary](
        items=found[:limit],
        next_cursor=paging.encode(len(last.jurisdictions), last.id) if last else None,
        freshness=freshness(db, states),
    )


def family_of(db: Connection, bill_id: int) -> FamilySummary | None:
    if not (family_id := value(db, "SELECT family_id FROM bill_families WHERE bill_id = %s", [bill_id])):
        return None
    asked = {"family": family_id, "states": None, "fewest": 1, "spread": None, "id": None, "limit": 1}
    return next(iter(_summaries(db, asked)), None)


def whole_family(db: Connection, summary: FamilySummary) -> Family:
    links = {row.pop("id"): row for row in rows(db, _SQL["members"], [summary.id])}
    members = [FamilyMember(**row, **links[row["id"]]) for row in listed(db, list(links))]
    return Family(**dict(summary), bills=members)


def _summaries(db: Connection, asked: dict[str, Any]) -> list[FamilySummary]:
    found = rows(db, _SQL["families"], asked)
    earliest = _bills(db, [row["earliest_id"] for row in found])
    return [
        FamilySummary(
            **row, earliest=earliest[row["earliest_id"]], jurisdictions=list(dict.fromkeys(row["each_jurisdiction"]))
        )
        for row in found
        if row["earliest_id"] in earliest
    ]
