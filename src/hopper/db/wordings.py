"""What is stored about the wordings of actions, as promotion needs it."""

from collections.abc import Sequence

from hopper import sql
from hopper.db.connection import Connection, copy_in, lock_until_commit, value
from hopper.records import ActionType
from hopper.records.timeline.glossary import Glossary
from hopper.records.timeline.masking import wording_of
from hopper.records.timeline.wording import type_from_wording

_LINES_AT_A_TIME = 20_000
_SQL = sql.statements("wordings")


def load_glossary(db: Connection, jurisdiction: str) -> Glossary:
    # A decision is read from its line as published, so that it outlives a change to the masking.
    decided = {wording_of(line): ActionType(type_) for line, type_ in db.execute(_SQL["decided"], [jurisdiction])}
    return Glossary(decided, {wording: ActionType(type_) for wording, type_ in db.execute(_SQL["applied"])})


def note_new_lines(db: Connection) -> None:
    """Brings `action_lines` up to date. Promotion leaves this to those who need it."""
    with db.transaction(), db.cursor(name="new_lines") as cursor:
        lock_until_commit(db, "action lines")
        cursor.execute(_SQL["new_lines"])
        while lines := cursor.fetchmany(_LINES_AT_A_TIME):
            noted = [(line, wording_of(line), type_from_wording(line) is None) for (line,) in lines]
            copy_in(db, "action_lines", ("line", "wording", "is_open"), noted)


def queue_bills_with(db: Connection, wordings: Sequence[str], state: str = "") -> int:
    """Queues them to be merged again, and counts them. Call it under the promote lock."""
    if not wordings:
        return 0
    note_new_lines(db)
    return int(value(db, _SQL["queue_bills"], {"wordings": list(wordings), "state": state}))
