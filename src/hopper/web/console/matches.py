"""Doubtful matches, and the decisions that settle them."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response

from hopper import sql
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.connection import Connection, rows
from hopper.promote import decisions, review
from hopper.promote.committee_decisions import decide_committee, undo_committee
from hopper.promote.gates import with_members
from hopper.web.console import people
from hopper.web.console.replies import PAGE_SIZE, Flag, PageNumber, Shown, State, Text, Typed, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/matches")

_SQL = sql.statements("console")


def bills_by_card(db: Connection, query: str, parameters: Any) -> dict[Any, list[tuple[Any, ...]]]:
    """The query gives a card's key, and then a bill's id, identifier, session and title."""
    found = defaultdict(list)
    for row in db.execute(query, parameters):
        found[row[0]].append(row[1:])
    return found


def undone(undo: Callable[[], str]) -> str:
    """A second click finds no decision, which is what was wanted."""
    try:
        return undo()
    except UsageError:
        return "That decision is not in force any more."


@router.get("/")
def matches(request: Request, db: Db, state: State = "", q: Text = "", page: PageNumber = 1) -> Response:
    states = [state] if state else []
    lists = review.open_questions(db, states) | {"decisions": review.decisions_made(db, states)[::-1]}
    totals = {name: len(found) for name, found in lists.items()}
    shown = {name: found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE] for name, found in lists.items()}
    doubted = people.by_key(
        db, (one["key"] for doubt in shown["people"] for one in (doubt, *(doubt["candidates"] or ())))
    )
    decided = people.by_key(db, (made[side] for made in shown["decisions"] for side in ("subject", "key")))
    with_committees = {row["jurisdiction"] or "" for row in (*shown["committees"], *shown["decisions"])}
    names = [[name[part] or "" for name in shown["names"]] for part in ("jurisdiction", "session", "name", "chamber")]
    return show(
        request,
        "matches",
        **shown,
        known=doubted | decided,
        described=people.described,
        bills_of_people=bills_by_card(db, _SQL["bills_of_people"], [[one["slug"] for one in doubted.values()]]),
        bills_of_names=bills_by_card(db, _SQL["bills_of_names"], names),
        committees_held={row["id"]: row for row in rows(db, _SQL["committees"], [sorted(with_committees)])},
        q=q,
        found=people.look_up(db, q, state),
        totals=totals,
        next_page=page + 1 if max(totals.values()) > page * PAGE_SIZE else None,
        state=state,
        places=sorted(with_members(db)),
    )


@router.get("/suggestions")
def suggestions(db: Db, q: Text, state: State = "") -> dict[str, str]:
    return {person["slug"]: people.described(person) for person in people.look_up(db, q, state)}


@router.post("/people")
def decide_people(
    db: Db,
    settings: AppSettings,
    decision: Annotated[Literal["merge", "split"], Form()],
    one: Typed,
    other: Typed,
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    if undo:
        return done(f"matches/?state={shown}", undone(partial(decisions.undo_people, settings, decision, one, other)))
    keys = [people.key_of(db, typed) for typed in (one, other)]
    before = people.by_key(db, keys)
    if keys[0] == keys[1]:
        raise UsageError(
            f"Both are {people.described(before.get(keys[0]))}. To split one person in two, look them up, "
            "and choose two of their keys."
        )
    decisions.decide_people(settings, decision, *keys)
    # Their names differ only while they are two people.
    apart = before if decision == "merge" else people.by_key(db, keys)
    both = " and ".join(people.described(apart.get(key)) for key in keys)
    return done(f"matches/?state={shown}", f"{both} are now {'one person' if decision == 'merge' else 'two people'}.")


@router.post("/link")
def link(
    db: Db,
    settings: AppSettings,
    jurisdiction: Annotated[State, Form(min_length=1)],
    session: Typed,
    name: Typed,
    chamber: Typed = "",
    person: Typed = "",
    nobody: Flag = False,
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    then = f"matches/?state={shown}"
    if undo:
        return done(then, undone(partial(decisions.undo_link, settings, jurisdiction, name, session, chamber)))
    if not (nobody or person.strip()):
        raise UsageError("Say whom the name means: type a member's name, or choose No legislator.")
    key = None if nobody else people.key_of(db, person, jurisdiction)
    decisions.decide_link(settings, jurisdiction, name, key, session, chamber)
    meaning = people.described(people.by_key(db, [key]).get(key)) if key else "no legislator"
    return done(then, f"In {JURISDICTIONS[jurisdiction]} {session}, “{name}” now means {meaning}.")


@router.post("/committee")
def committee(
    settings: AppSettings,
    jurisdiction: Annotated[State, Form(min_length=1)],
    name: Typed,
    chamber: Typed = "",
    committee_id: Typed = "",
    none: Flag = False,
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    then = f"matches/?state={shown}"
    if undo:
        return done(then, undone(partial(undo_committee, settings, jurisdiction, name, chamber)))
    if not (none or committee_id):
        raise UsageError("Say what the name means: choose a committee, or None of these.")
    return done(then, decide_committee(settings, jurisdiction, name, chamber, None if none else committee_id))
