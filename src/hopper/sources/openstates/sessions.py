"""Which of a legislature's sessions a run wants."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Self

from hopper.records.sessions import SessionTraits, describe_session
from hopper.sourcekit.formats import Json
from hopper.sourcekit.handover import first_year
from hopper.sourcekit.steps import Context


@dataclass(frozen=True)
class Years:
    """With none of these, every session is wanted."""

    #: Only the sessions that touch this year.
    session_year: int | None = None
    #: The latest regular session that had begun by this year, and all that came after it.
    current_year: int | None = None
    #: Widens `current_year`.
    since_year: int | None = None

    @classmethod
    def of(cls, context: Context) -> Self:
        if context.scope.session_year:
            return cls(session_year=context.scope.session_year)
        return cls(current_year=context.now.year, since_year=first_year(context))

    @classmethod
    def from_hints(cls, hints: Mapping[str, str]) -> Self:
        return cls(**{name: int(hints[name]) for name in asdict(cls()) if hints.get(name)})

    @property
    def hints(self) -> dict[str, str]:
        return {name: str(year) for name, year in asdict(self).items() if year}

    def choose(self, sessions: Iterable[SessionTraits]) -> list[SessionTraits]:
        """From the sessions of one legislature."""
        sessions = list(sessions)
        if self.session_year:
            return [session for session in sessions if session.start_year <= self.session_year <= session.end_year]
        if not (now := self.current_year):
            return sessions
        begun = [session.start_year for session in sessions if not session.special and session.start_year <= now]
        first = min(max(begun, default=now), self.since_year or now)
        return [session for session in sessions if session.end_year >= first]


def traits_of(state: str, session: Json, this_year: int) -> SessionTraits:
    """The vendor's dates are typed by hand and often wrong, so they serve only for a new name with no year."""
    start = (session.get("start_date") or "")[:4]
    return describe_session(state, session["identifier"], int(start) if start.isdigit() else this_year)
