"""What the promoter would not guess, and the decisions that an operator has made about it."""

from collections.abc import Collection
from typing import Any

from hopper import sql
from hopper.db.connection import Connection, rows
from hopper.kinds.people.linking import NOBODY

_SQL = sql.statements("review")


def open_questions(db: Connection, states: Collection[str]) -> dict[str, list[dict[str, Any]]]:
    """Doubtful people, and unlinked names with the most used first. No states means all."""
    asked = {"states": list(states) or None, "nobody": NOBODY}
    return {
        "people": rows(db, _SQL["doubtful_people"], asked),
        "names": rows(db, _SQL["unlinked_names"], asked),
        "committees": rows(db, sql.statements("referrals")["unlinked"], asked),
    }


def decisions_made(db: Connection, states: Collection[str]) -> list[dict[str, Any]]:
    return rows(db, _SQL["decisions"], {"states": list(states) or None, "nobody": NOBODY})
