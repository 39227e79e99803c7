"""Lists of roll calls, whole roll calls, and members' attendance. A whole roll call is read as it stands now."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Annotated, Any, NamedTuple

import sqlalchemy as sa
from msgspec import Meta

from hopper import sql
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.connection import Connection, column, rows, value
from hopper.db.tables.declaring import compiled
from hopper.queries import paging
from hopper.queries.freshness import freshness
from hopper.queries.held_sessions import checked_sessions
from hopper.queries.parameters import LARGEST_ID, BadParameter, checked_states, checked_text
from hopper.queries.vote_filters import Chosen, VoteFilter, checked_chamber, choose_votes
from hopper.queries.vote_replies import Attendance, ListedRollCall, MemberVote, MemberVotes, RollCalls, WholeRollCall
from hopper.records.roll_calls import NO_BILL
from hopper.records.tallies import Division, is_against_party

_SQL = sql.statements("vote_reading")
_Small = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
_Id = Annotated[int, Meta(ge=0, le=LARGEST_ID)]


class Record(NamedTuple):
    items: list[MemberVote]
    attendance: list[Attendance]


def list_votes(
    db: Connection, wanted: VoteFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT
) -> RollCalls:
    chosen = choose_votes(db, wanted)
    ids, next_cursor = _one_page(db, chosen, cursor, limit)
    items = listed(db, ids)
    unseen = sorted(set(chosen.states) - {call.jurisdiction for call in items})
    notes = [
        f"No roll call is held for {JURISDICTIONS[code]}, which does not mean that none took place."
        for code in (column(db, _SQL["without_votes"], [unseen]) if unseen else ())
    ]
    return RollCalls(items=items, next_cursor=next_cursor, freshness=freshness(db, chosen.states), notes=notes)


def member_votes(
    db: Connection, slug: str, wanted: VoteFilter, cursor: str | None = None, limit: int = paging.DEFAULT_LIMIT
) -> MemberVotes:
    """Every roll call that names the member."""
    chosen = choose_votes(db, replace(wanted, member=slug))
    ids, next_cursor = _one_page(db, chosen, cursor, limit)
    [record] = _records(db, [chosen.seats], [ids])
    return MemberVotes(**record._asdict(), next_cursor=next_cursor, freshness=freshness(db, chosen.states))


def latest_records(db: Connection, members: list[list[int]], limit: int) -> list[Record]:
    """Each member is given by the ids of their seats."""
    latest = defaultdict(list)
    for seat, *key in db.execute(_SQL["latest_of_seats"], {"seats": list(chain(*members)), "limit": limit}):
        latest[seat].append(key)
    keys = (sorted((key for seat in seats for key in latest[seat]), reverse=True)[:limit] for seats in members)
    return _records(db, members, [[key[-1] for key in own] for own in keys])


def _records(db: Connection, members: list[list[int]], ids: list[list[int]]) -> list[Record]:
    """For each member, their votes on their own list of roll calls. Colleagues' lists are much the same."""
    asked = [(seat, id_) for seats, own in zip(members, ids, strict=True) for seat in seats for id_ in own]
    cast = rows(db, _SQL["own_votes"], [[seat for seat, _ in asked], [id_ for _, id_ in asked]])
    votes = {(row.pop("legislator_id"), row.pop("roll_call_id")): row for row in cast}
    calls = {call.id: call for call in listed(db, list({id_ for _, id_ in votes}))}
    sums = rows(db, _SQL["attendance"].format(chosen="l.id = ANY(%s)"), [list(chain(*members))])

    def member_vote(call: ListedRollCall, vote: dict[str, Any]) -> MemberVote:
        return MemberVote(
            **vars(call), **vote, against_party=is_against_party(call.sides, vote["party"], vote["option"])
        )

    return [
        Record(
            [
                member_vote(calls[id_], vote)
                for id_ in own
                for seat in seats
                if id_ in calls and (vote := votes.get((seat, id_)))
            ],
            [Attendance(**row) for row in sums if row["legislator_id"] in seats],
        )
        for seats, own in zip(members, ids, strict=True)
    ]


def _one_page(db: Connection, chosen: Chosen, cursor: str | None, limit: int) -> tuple[list[int], str | None]:
    key = list(chosen.query.selected_columns)
    query = chosen.query.order_by(*map(sa.desc, key)).limit(limit + 1)
    if cursor:
        shape: Any = tuple[_Small, date, _Small, _Id] if chosen.is_by_margin else tuple[date, _Small, _Id]
        query = query.where(sa.tuple_(*key) < sa.tuple_(*map(sa.literal, paging.decode(cursor, shape))))
    keys = db.execute(*compiled(query), prepare=False).fetchall()
    return [found[-1] for found in keys[:limit]], paging.encode(*keys[limit - 1]) if len(keys) > limit else None


def _rows(db: Connection, ids: Sequence[int]) -> list[dict[str, Any]]:
    return rows(db, _SQL["roll_calls"], {"ids": list(ids), "no_bill": NO_BILL})


def listed(db: Connection, ids: Sequence[int]) -> list[ListedRollCall]:
    """In the order of `ids`, without those that are hidden or unknown."""
    return [ListedRollCall(**row) for row in _rows(db, ids)]


def whole_roll_calls(db: Connection, ids: Sequence[int]) -> list[WholeRollCall]:
    calls, cast = _rows(db, ids), defaultdict(list)
    for vote in rows(db, _SQL["positions"], [list(ids)]):
        cast[vote["roll_call_id"]].append(vote)
    fresh = {state: freshness(db, [state]) for state in {call["jurisdiction"] for call in calls}}
    return [WholeRollCall(**_divided(call, cast[call["id"]]), freshness=fresh[call["jurisdiction"]]) for call in calls]


def _divided(call: dict[str, Any], votes: list[dict[str, Any]]) -> dict[str, Any]:
    """From the names themselves, since the stored tally waits for a refresh."""
    counts = Counter((vote["party"], vote["option"]) for vote in votes)
    division = Division(((*cast, times) for cast, times in counts.items()), call["complete"])
    against = {cast: is_against_party(division.sides, *cast) for cast in counts}
    yes, no = call["yes_count"], call["no_count"]
    return call | {
        "margin": abs(yes - no) if yes + no else None,
        "parties": division.as_json(),
        "party_line": division.party_line,
        "votes": [vote | {"against_party": against[vote["party"], vote["option"]]} for vote in votes],
    }


def whole_roll_call(db: Connection, roll_call_id: int) -> WholeRollCall | None:
    """Follows a merge: the result's `id` is the current one."""
    current = value(db, _SQL["merged_into"], [roll_call_id]) or roll_call_id
    return next(iter(whole_roll_calls(db, [current])), None)


def attendance(db: Connection, state: str, session: str, chamber: str | None = None) -> list[Attendance]:
    """Of every member, by chamber and family name."""
    if len(states := checked_states(state)) != 1:
        raise BadParameter("state", "Give one postal code, or us for Congress.")
    if not (session := checked_text("session", session)):
        raise BadParameter("session", "It is empty. Give a session's name, or a year.")
    ids = [each.id for each in checked_sessions(db, session, states)]
    chosen = _SQL["attendance"].format(chosen="s.id = ANY(%s) AND coalesce(a.chamber = %s, true)")
    return [Attendance(**row) for row in rows(db, chosen, [ids, checked_chamber(chamber, states)])]
