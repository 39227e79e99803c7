"""Carries all that hangs on a person through a merge, and gives it back at a split.

The tables are found in the catalog, by their `legislator_id`, so a new one cannot be forgotten.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from psycopg.errors import UniqueViolation
from psycopg.types.json import Jsonb

from hopper import sql
from hopper.db import views
from hopper.db.connection import Connection, column, value
from hopper.kinds.people.profiles import Profile

_SQL = sql.statements("merging")


class _Holder(NamedTuple):
    table: str
    may_be_unlinked: bool
    key: list[str]
    unique_with: list[str]

    def run(self, db: Connection, statement: str, ids: Mapping[str, Any]) -> None:
        text = statement.format(
            table=self.table,
            remembered=_SQL["remembered"].format(table=self.table),
            own_key=", ".join(f"t.{name}" for name in self.key),
            its_key=", ".join(f"was.{name}" for name in self.key),
            clash=" ".join(f"AND other.{name} = t.{name}" for name in self.unique_with),
        )
        db.execute(text, {**ids, "table": self.table})


def _holders(db: Connection) -> list[_Holder]:
    return [_Holder(*row) for row in db.execute(_SQL["holders"])]


def absorb(db: Connection, lost_slug: str, kept_slug: str) -> None:
    """The first person becomes an alias of the second. Until the next scoring, a score that only they had is kept."""
    slugs = {"lost": lost_slug, "kept": kept_slug}
    for lost, kept in db.execute(_SQL["pairs"], slugs).fetchall():
        ids = {"lost": lost, "kept": kept, "slug": lost_slug}
        _mark_stale(db, lost)
        db.execute(_SQL["leave_alias"], ids)
        db.execute(_SQL["remember_withheld"], ids)
        for holder in _holders(db):
            holder.run(db, _SQL["remember"], ids)
            try:
                with db.transaction():
                    holder.run(db, _SQL["repoint"], ids)
            except UniqueViolation:
                if holder.may_be_unlinked:
                    holder.run(db, _SQL["unlink"], ids)
                holder.run(db, _SQL["repoint"] if holder.may_be_unlinked else _SQL["carry"], ids)
        for score in column(db, _SQL["score_columns"]):
            db.execute(_SQL["carry_score"].format(score=score), ids)
        db.execute("DELETE FROM entities_legislators WHERE id = %s", [lost])
    db.execute(_SQL["absorb"], slugs)


def separate(db: Connection, slug: str, profile: Profile, former_slug: str, former: Profile) -> None:
    """Gives someone who was taken for the former person what is theirs, with the ids that they had."""
    pair = {"slug": slug, "former": former_slug}
    own = profile.legislators.keys()
    db.execute(_SQL["move_legislators"], pair | {"jurisdictions": list(own - former.legislators.keys())})
    scores = column(db, _SQL["score_columns"])
    for kept, lost in db.execute(_SQL["shared_legislators"], pair | {"jurisdictions": list(own)}).fetchall():
        ids = {"lost": lost or 0, "kept": kept, "slug": slug}
        _mark_stale(db, kept)
        was_scored = bool(db.execute(_SQL["drop_joint_scores"], ids).rowcount)
        if lost:
            db.execute(_SQL["revive"], ids | {"no_scores": Jsonb(dict.fromkeys(scores))})
            for holder in _holders(db):
                if is_keyed := "legislator_id" in holder.key:
                    holder.run(db, _SQL["give_back"], ids)
                holder.run(db, _SQL["restore"] if is_keyed else _SQL["point_back"], ids)
        for score in scores:
            db.execute(_SQL["own_score"].format(score=score), ids | {"was_scored": was_scored})
        db.execute("DELETE FROM legislator_aliases WHERE alias = %s", [lost])


def _mark_stale(db: Connection, legislator_id: int) -> None:
    views.mark_stale(db, column(db, "SELECT bill_id FROM bill_sponsorships WHERE legislator_id = %s", [legislator_id]))
    if value(db, "SELECT EXISTS (SELECT FROM campaign_contributions WHERE legislator_id = %s)", [legislator_id]):
        views.mark_money_stale(db)
