"""Legislators' scores, with what stands behind them."""

from hopper import sql
from hopper.db.connection import Connection, rows
from hopper.queries.money_replies import FinanceGap, Score

_SQL = sql.statements("money_reading")


def scores_of(db: Connection, slug: str) -> list[Score]:
    """Those of the person's current legislature first."""
    return [Score(**row) for row in rows(db, _SQL["scores"], [slug])]


def finance_gaps(db: Connection) -> list[FinanceGap]:
    return [FinanceGap(**row) for row in rows(db, _SQL["finance_gaps"])]
