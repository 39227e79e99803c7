"""What is held of each legislature's current sessions, and what is missing. It reads counts that a refresh keeps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from hopper import sql
from hopper.core import clock
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.settings import Settings
from hopper.db.connection import Connection, rows
from hopper.pipeline.polling.sittings import current_session, stands_still
from hopper.queries.coverage_replies import Coverage, Gap, GapKind, Level, SessionCoverage
from hopper.queries.remedies import Remedies
from hopper.records.sessions import SessionTraits, known_sessions, session_title
from hopper.sourcekit.handover import HANDOVER

#: Twice the interval at which a dormant legislature is polled.
_CONFIRMED_FOR = timedelta(days=14)
#: Vendors disagree on a few bills.
_NEARLY_ALL = 0.98
_BEHIND = {"short", "stopped", "unconfirmed"}


@dataclass(frozen=True)
class Holdings:
    """Of one session that has bills."""

    jurisdiction: str
    name: str
    start_year: int
    end_year: int
    special: bool
    adjourned_at: datetime | None
    confirmed_at: datetime | None
    is_final: bool
    bills: int
    vendor_count: int
    with_sponsors: int
    with_votes: int
    with_named_votes: int
    with_text: int
    past_a_chamber: int
    latest_action_date: date | None
    sources: list[str]


def holdings(db: Connection, states: Sequence[str]) -> list[Holdings]:
    """The newest first."""
    asked = {"states": list(states), "today": clock.today()}
    return [Holdings(**row) for row in rows(db, sql.statements("coverage")["holdings"], asked)]


def coverage(db: Connection, settings: Settings, states: Sequence[str] = ()) -> list[Coverage]:
    """Of these, or of all 53 with Congress first."""
    codes, remedies = states or list(JURISDICTIONS), Remedies(db, settings)
    held = defaultdict(list)
    for session in holdings(db, codes):
        held[session.jurisdiction].append(session)
    return [_Legislature(code, held[code], remedies).coverage() for code in codes]


class _Legislature:
    def __init__(self, code: str, held: list[Holdings], remedies: Remedies) -> None:
        self._code, self._held, self._remedies, self._today = code, held, remedies, clock.today()

    def coverage(self) -> Coverage:
        regular = current_session(self._code, self._today)
        main = next((held for held in self._held if regular and _is_it(held, regular)), None)
        first_year = regular.start_year if regular else self._today.year
        since = min(first_year, (self._today - HANDOVER).year)
        sessions = [self._of_held(main)] if main else [self._of_missing(regular)] if regular else []
        sessions += [self._of_held(held) for held in self._held if held is not main and held.end_year >= since]
        if self._held and not any(session.bills for session in sessions):
            sessions.append(self._of_held(self._held[0], current=False))
        sessions += [
            self._of_missing(special)
            for name, special in reversed(known_sessions(self._code).items())
            if special.special
            and special.start_year >= first_year
            and (special.convenes or date.max) <= self._today
            and all(held.name != name for held in self._held)
        ]
        level = _level(sessions[0]) if main else "other_sessions" if self._held else "none"
        return Coverage(
            jurisdiction=self._code,
            name=JURISDICTIONS[self._code],
            level=level,
            bills=main.bills if main else 0,
            sessions=sessions,
        )

    def _gap(self, kind: GapKind, problem: str, earlier_year: int | None = None) -> Gap:
        return Gap(kind=kind, problem=problem, remedy=self._remedies.of(kind, self._code, earlier_year))

    def _of_missing(self, session: SessionTraits) -> SessionCoverage:
        is_named = session.convenes or session.name in known_sessions(self._code)
        return SessionCoverage(
            name=session.name if is_named else None,
            title=session_title(self._code, session.name),
            special=session.special,
            current=True,
            gaps=[
                self._gap("not_held", f"This {'special' if session.special else 'regular'} session is not held here.")
            ],
        )

    def _of_held(self, held: Holdings, current: bool = True) -> SessionCoverage:
        gaps = [*_gaps_in_time(held, self._today), *_gaps_in_parts(held)]
        return SessionCoverage(
            name=held.name,
            title=session_title(self._code, held.name),
            special=held.special,
            current=current,
            bills=held.bills,
            latest_action_date=held.latest_action_date,
            confirmed_at=held.confirmed_at,
            sponsors_share=held.with_sponsors / held.bills,
            votes_share=held.with_votes / held.bills,
            text_share=held.with_text / held.bills,
            sources=held.sources,
            gaps=[self._gap(*gap, None if current else held.start_year) for gap in gaps],
        )


def _is_it(held: Holdings, regular: SessionTraits) -> bool:
    if regular.name in known_sessions(held.jurisdiction):
        return held.name == regular.name
    return not held.special and held.start_year <= regular.start_year <= held.end_year


def _level(main: SessionCoverage) -> Level:
    kinds = {gap.kind for gap in main.gaps}
    return "behind" if kinds & _BEHIND else "no_votes" if "votes" in kinds else "current"


def _day(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def _gaps_in_time(held: Holdings, today: date) -> Iterator[tuple[GapKind, str]]:
    latest, confirmed = held.latest_action_date, held.confirmed_at
    since, until = max(latest or date.min, date(held.start_year, 1, 1)), min(today, date(held.end_year, 12, 31))
    if not held.special and stands_still(held.jurisdiction, since, until):
        stop = f"Its data stops on {_day(latest)}" if latest else "No actions are held"
        yield "stopped", f"{stop}, though by its calendar the legislature has met since."
    if held.is_final:
        return
    if not confirmed:
        yield "unconfirmed", "No source has shown all of it at once, so bills or their later actions may be missing."
    elif confirmed < _confirmation_due(held):
        yield "unconfirmed", f"No source has confirmed it since {_day(confirmed)}."


def _confirmation_due(held: Holdings) -> datetime:
    """A session that was seen after it adjourned stays confirmed."""
    now = clock.now()
    return held.adjourned_at if held.adjourned_at and held.adjourned_at <= now else now - _CONFIRMED_FOR


def _gaps_in_parts(held: Holdings) -> Iterator[tuple[GapKind, str]]:
    if held.bills < _NEARLY_ALL * held.vendor_count:
        yield "short", f"A source counts {held.vendor_count:,} bills, but {held.bills:,} are held."
    if held.with_sponsors < held.bills / 2:
        yield "sponsors", "Most bills lack their sponsors." if held.with_sponsors else "No sponsors are held."
    if held.past_a_chamber and not held.with_votes:
        yield "votes", "No votes are held, though bills have passed."
    elif held.with_named_votes < held.with_votes / 2:
        yield "voters", f"{'Most of its' if held.with_named_votes else 'Its'} votes are tallies without names."
    if held.with_text < held.bills / 2:
        yield "text", "Most bills lack their text." if held.with_text else "No text is held."
