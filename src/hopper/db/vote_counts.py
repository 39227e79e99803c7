"""Tallies by party and members' attendance, which a refresh works out again for the days whose votes changed."""

from collections.abc import Collection
from datetime import date
from functools import cache
from typing import Any

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.db.connection import Connection, column, copy_in, rows
from hopper.legislatures import legislature
from hopper.records.seats import districts_of
from hopper.records.tallies import Division

UNDATED = date.min
#: A roll with more names than this many times its chamber's seats is that of a joint sitting.
_MOST_NAMES = 1.1
#: With more names than this not linked, a roll says nothing of those whom it seems to leave off.
_MOST_OPEN = 3
_COLUMNS = (
    "roll_call_id", "session_id", "jurisdiction", "chamber", "day", "place", "floor", "margin", "party_line",
    "parties", "names_absentees",
)  # fmt: skip
_SQL = sql.statements("vote_counts")


def mark_days(db: Connection, session_id: int, days: Collection[date | None]) -> None:
    if days:
        due = [day or UNDATED for day in days]
        db.execute("INSERT INTO vote_days_to_count SELECT %s, unnest(%s::date[])", [session_id, due])
        db.execute("UPDATE promote_state SET changes = changes + 1")


def refresh(db: Connection, force: bool) -> list[str]:
    """Returns the public tables that it changed."""
    with db.transaction():
        if (reseated := column(db, _SQL["note_rosters"].format(terms=_SQL["terms"]))) or force:
            db.execute(_SQL["mark_all"], {"sessions": None if force else reseated})
        due = db.execute(_SQL["take_due"]).fetchall()
        for session_id, jurisdiction, days in due:
            _count(db, session_id, jurisdiction, days)
    return ["roll_call_tallies", "mv_legislator_votes"] if due else []


@cache
def _seats(jurisdiction: str) -> dict[str | None, int]:
    """Zero where the legislature's file does not count them, as for Congress, whose sources have only floor votes."""
    chambers = ((name, districts_of(jurisdiction, name)) for name in legislature(jurisdiction).chambers)
    return {name: 0 if "any" in districts else sum(districts.values()) for name, districts in chambers}


def _count(db: Connection, session_id: int, jurisdiction: str, days: list[date]) -> None:
    asked: dict[str, Any] = {"session_id": session_id, "days": days}
    db.execute(_SQL["seat"].format(terms=_SQL["terms"]), asked)
    sitting = {(day, chamber): members for day, chamber, members in db.execute(_SQL["sitting"])}
    all_seats, tallies = _seats(jurisdiction), []
    if overfull := [
        (day, chamber) for (day, chamber), members in sitting.items() if members > all_seats.get(chamber, 0)
    ]:
        db.execute(_SQL["doubt_shared_seats"], list(map(list, zip(*overfull, strict=True))))
    counted: dict[object, dict[str, Any]] = {}
    for call in rows(db, _SQL["roll_calls"], asked):
        day, chamber, yes, no = call["day"], call["chamber"], call["yes_count"], call["no_count"]
        seats = all_seats.get(chamber, min(all_seats.values()))
        members = sitting.get((day, chamber), seats)
        names = max(yes + no + call["other_count"], sum(times for *_, times in call["counts"]))
        is_floor = names * 2 > min(seats, members) or not seats
        division = Division(call["counts"], call["complete"])
        parties = Jsonb(division.as_json())
        tallies.append((
            call["id"], session_id, jurisdiction, chamber, day, call["number"] or 0, is_floor,
            abs(yes - no) if yes + no else None, division.party_line, parties, is_floor and call["absentees"] > 0,
        ))  # fmt: skip
        if is_floor and chamber in all_seats and day != UNDATED and (names <= seats * _MOST_NAMES or not seats):
            # One vote on a calendar of several bills is a roll call of each.
            same_vote = (day, chamber, call["number"], yes, no) if call["number"] else call["id"]
            counted.setdefault(same_vote, _to_count(call, division, has_seats=bool(seats)))
    db.execute(_SQL["clear"], asked | {"ids": [tally[0] for tally in tallies]})
    copy_in(db, "roll_call_tallies", _COLUMNS, tallies)
    db.execute(_SQL["count_members"].format(terms=_SQL["terms"]), asked | {"counted": Jsonb(list(counted.values()))})
    db.execute(_SQL["sum_members"], asked | {"most_open": _MOST_OPEN})
    db.execute("DROP TABLE seated")


def _to_count(call: dict[str, Any], division: Division, has_seats: bool) -> dict[str, Any]:
    return {name: call[name] for name in ("id", "day", "chamber", "complete")} | {
        # Whether a sitting member whom the roll does not name can be taken not to have voted.
        "leaves_off": call["complete"] and has_seats and not call["absentees"] and call["unlinked"] <= _MOST_OPEN,
        "lines": {label: line for label, *_ in call["counts"] if (line := division.line_of(label))},
    }
