"""The console's front page, and its buttons."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import FileResponse

from hopper.core.errors import UsageError
from hopper.core.phrases import counted
from hopper.db import exclusions
from hopper.db.connection import value
from hopper.sources.catalog import source_named
from hopper.web.console import attention, charts, excluded
from hopper.web.console.coverage import Coverage
from hopper.web.console.panels import Board, press
from hopper.web.console.replies import SourceName, State, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter()


@router.get("/")
def front(request: Request, db: Db, settings: AppSettings, live: bool = False) -> Response:
    """`live` is the page's own script, asking again."""
    unreadable = None if live else excluded.catch_up(db, settings)
    board, coverage, lists = Board(db, settings), Coverage(db), exclusions.load(db)
    panels = [board.panel(source, coverage) for source in board.sources]
    return show(
        request,
        "overview",
        board=board,
        panels=sorted(panels, key=lambda panel: not panel.is_in_use),
        failures=attention.failures(db, board, panels),
        stale=attention.stale(db, settings, panels),
        # Counting these reads every unlinked sponsor and vote, which is too much to do every other second.
        decisions=[] if live else attention.decisions(db),
        next_steps=attention.next_steps(panels),
        lists={
            name: (sorted(lists.get(name, ())), source.jurisdictions)
            for name, source in board.sources.items()
            if source.has_exclusion_list
        },
        unreadable=unreadable,
        tiles=charts.tiles(db, settings, coverage),
        chart=charts.runs(db),
    )


@router.get("/console.{suffix}")
def asset(suffix: Literal["js", "css"]) -> Response:
    file = Path(__file__).parent.parent / "static" / f"console.{suffix}"
    return FileResponse(file, headers={"Cache-Control": "no-cache"})


@router.post("/sources/{source}/steps/{step}")
def start_step(db: Db, settings: AppSettings, source: SourceName, step: str) -> Response:
    with press(db, settings) as board:
        buttons = {button.id: button for button in board.panel(source, Coverage(db)).buttons}
        if step not in buttons:
            raise HTTPException(404)
        board.start(buttons[step])
    return done(f"#{source}")


@router.post("/sources/{source}/excluded")
def exclude(
    db: Db, settings: AppSettings, source: SourceName, state: Annotated[list[State], Form(default_factory=list)]
) -> Response:
    found = source_named(settings, source)
    if not found.has_exclusion_list:
        raise HTTPException(404)
    if outside := set(state).difference(found.jurisdictions):
        raise UsageError(f"{found.title} does not cover {min(outside).upper()!r}. Leave it out.")
    excluded.edit(db, settings, source, set(state))
    names = ", ".join(sorted(set(state))).upper() or "no state"
    query = "SELECT count(DISTINCT (jurisdiction, session, identifier)) FROM bill_staging "
    staged = value(db, query + "WHERE source = %s AND jurisdiction = ANY(%s)", [source, state])
    stake = f", where it has {counted(staged, 'bill')}" if staged else ""
    return done("", f"{found.title} now excludes {names}{stake}. Promote members and bills to carry that out.")
