"""A session's row, and what each source's name for a session stands for."""

from dataclasses import dataclass

from hopper.core import clock
from hopper.db.connection import Connection
from hopper.records.sessions import SessionTraits, describe_session, find_known, known_sessions
from hopper.sourcekit.steps import Source

_COLUMNS = "id, jurisdiction, name, start_year, end_year, special, ordinal"


@dataclass(frozen=True)
class Session:
    id: int
    jurisdiction: str
    name: str
    start_year: int
    end_year: int
    special: bool
    ordinal: int

    @property
    def traits(self) -> SessionTraits:
        known = known_sessions(self.jurisdiction)
        return known.get(self.name) or SessionTraits(
            self.name, self.start_year, self.end_year, self.special, self.ordinal
        )

    def __str__(self) -> str:
        return f"{self.jurisdiction} {self.name}"


def load_sessions(db: Connection, jurisdiction: str | None = None) -> list[Session]:
    query = f"SELECT {_COLUMNS} FROM sessions WHERE jurisdiction = coalesce(%s, jurisdiction) ORDER BY id"
    return [Session(*row) for row in db.execute(query, [jurisdiction])]


def shared_name(source: Source, jurisdiction: str, name: str) -> str:
    """What `sessions` would call a session that the source calls so."""
    return traits_of(source, jurisdiction, name).name if source.describe_session else name


def traits_of(source: Source, jurisdiction: str, name: str, year: int | None = None) -> SessionTraits:
    if not source.describe_session:
        return describe_session(jurisdiction, name, year or clock.today().year)
    own = source.describe_session(jurisdiction, name)
    return find_known(jurisdiction, own) or own
