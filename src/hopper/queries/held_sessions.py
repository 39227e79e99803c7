"""The sessions that hold bills, and which of them people mean when they name none."""

from dataclasses import dataclass

from hopper.db.connection import Connection

_HELD = """
    SELECT id, jurisdiction, name, start_year, end_year, closed,
           start_year >= coalesce(max(start_year) FILTER (WHERE NOT special) OVER (PARTITION BY jurisdiction), 0)
    FROM sessions s WHERE EXISTS (SELECT FROM entities_bills WHERE session_id = s.id AND NOT hidden)
    ORDER BY jurisdiction, start_year, special, ordinal"""


@dataclass(frozen=True)
class HeldSession:
    id: int
    jurisdiction: str
    name: str
    start_year: int
    end_year: int
    closed: bool
    #: Whether no regular session of a later year is held.
    is_latest: bool

    @property
    def is_current(self) -> bool:
        return self.is_latest or not self.closed


def held_sessions(db: Connection) -> list[HeldSession]:
    return [HeldSession(*row) for row in db.execute(_HELD)]
