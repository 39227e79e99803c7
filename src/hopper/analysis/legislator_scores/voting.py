"""Reads who voted how, for one chamber and one two-year term at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from hopper import sql
from hopper.analysis.legislator_scores.chambers import terms
from hopper.db.connection import Connection

_SQL = sql.statements("legislator_scores")


class Voting(NamedTuple):
    chamber: str
    sessions: list[str]
    #: Those who served, each with the party that they had on the most days.
    parties: dict[int, str | None]
    #: The yeas and the nays of each complete floor vote.
    votes: list[tuple[list[int], list[int]]]


def votings(db: Connection, jurisdiction: str) -> Iterator[Voting]:
    """Oldest first."""
    for _, ids, _ in terms(db, jurisdiction, _SQL["sessions_with_votes"]):
        for chamber, sessions in db.execute(_SQL["voting_chambers"], [ids]).fetchall():
            asked = {"sessions": ids, "chamber": chamber}
            parties: dict[int, str | None] = dict(db.execute(_SQL["voters"], asked))
            yield Voting(chamber, sessions, parties, db.execute(_SQL["divisions"], asked).fetchall())
