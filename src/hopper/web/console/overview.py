"""The console's front page, and its buttons."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import FileResponse

from hopper.core.errors import UsageError
from hopper.db import exclusions, views
from hopper.db.connection import value
from hopper.sources.catalog import source_named
from hopper.web.console import charts, excluded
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
    return show(
        request,
        "overview",
        board=board,
        panels=[board.panel(source, coverage) for source in board.sources],
        lists={
            name: (sorted(lists.get(name, ())), source.jurisdictions)
            for name, source in board.sources.items()
            if source.has_exclusion_list
        },
        unreadable=unreadable,
        stale=views.are_stale(db),
        letters=value(db, "SELECT count(*) FROM scrape_failures WHERE resolved_at IS NULL"),
        tiles=charts.tiles(db, settings, coverage),
        chart=charts.runs(db),
    )


@router.get("/console.js")
def script() -> Response:
    return FileResponse(Path(__file__).parent.parent / "static" / "console.js", headers={"Cache-Control": "no-cache"})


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
    return done("", f"{found.title} now excludes {names}. Promote members and bills to carry that out.")
