"""What an old database gives that no other source does: its scores, and its slugs."""

from collections.abc import Mapping
from typing import Any

from hopper import sql
from hopper.db import views
from hopper.db.connection import Connection, column, value
from hopper.kinds.staged import Staged
from hopper.sources.legacy import NAME
from hopper.sources.legacy.column_map import LEGISLATOR_SCORES

_SQL = sql.statements("legacy")


def keep_bill_scores(
    db: Connection, records: Mapping[str, list[Staged[Any]]], ids: Mapping[str, int]
) -> dict[int, bool]:
    """Returns the bills that changed, each with whether it now has a score."""
    old = [
        (staged.id, bill_id, staged.live)
        for identifier, bill_id in ids.items()
        for staged in records[identifier]
        if staged.source == NAME
    ]
    return dict(db.execute(_SQL["keep_bill_scores"], list(map(list, zip(*old, strict=True)))).fetchall()) if old else {}


def keep_slugs_and_scores(db: Connection) -> set[str]:
    """Returns the slugs of the people whose scores changed."""
    if not value(db, "SELECT EXISTS (SELECT FROM legacy_member_staging)"):
        return set()
    if db.execute(_SQL["keep_slugs"]).rowcount:
        views.mark_stale(db)
    statements = (_SQL["keep_legislator_score"].format(score=score) for score in LEGISLATOR_SCORES)
    return {slug for statement in statements for slug in column(db, statement)}
