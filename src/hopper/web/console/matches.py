"""Doubtful matches, and the decisions that settle them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from hopper import sql
from hopper.core.errors import UsageError
from hopper.promote import decisions, review
from hopper.promote.gates import with_members
from hopper.web.console.replies import PAGE_SIZE, State, Text, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/matches")

Typed = Annotated[Text, Form()]
Flag = Annotated[bool, Form()]
#: The state that the list was narrowed to, and returns to.
Shown = Annotated[State, Query(alias="state")]


@router.get("/")
def matches(request: Request, db: Db, state: State = "", page: Annotated[int, Query(ge=1)] = 1) -> Response:
    states = [state] if state else []
    lists = review.open_questions(db, states) | {"decisions": review.decisions_made(db, states)[::-1]}
    totals = {name: len(found) for name, found in lists.items()}
    keys = [one["key"] for doubt in lists["people"] for one in (doubt, *(doubt["candidates"] or ()))]
    return show(
        request,
        "matches",
        careers=dict(db.execute(sql.statements("console")["careers"], [keys]).fetchall()),
        **{name: found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE] for name, found in lists.items()},
        totals=totals,
        next_page=page + 1 if max(totals.values()) > page * PAGE_SIZE else None,
        state=state,
        places=sorted(with_members(db)),
    )


@router.post("/people")
def decide_people(
    settings: AppSettings,
    decision: Annotated[Literal["merge", "split"], Form()],
    one: Typed,
    other: Typed,
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    decide = decisions.undo_people if undo else decisions.decide_people
    return done(f"matches/?state={shown}", decide(settings, decision, one.strip(), other.strip()))


@router.post("/link")
def link(
    settings: AppSettings,
    jurisdiction: Annotated[State, Form()],
    session: Typed,
    name: Typed,
    chamber: Typed = "",
    person: Typed = "",
    nobody: Flag = False,
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    if undo:
        said = decisions.undo_link(settings, jurisdiction, name, session, chamber)
    elif nobody or person.strip():
        said = decisions.decide_link(settings, jurisdiction, name, None if nobody else person.strip(), session, chamber)
    else:
        raise UsageError("Say whom the name means: give a member's slug or source key, or choose No legislator.")
    return done(f"matches/?state={shown}", said)
