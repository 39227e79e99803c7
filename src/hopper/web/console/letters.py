"""Dead letters: what failed, its payload, and another try."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from hopper import sql
from hopper.db import dead_letters
from hopper.db.connection import rows
from hopper.queries.parameters import LARGEST_ID
from hopper.web.console.panels import Board, press
from hopper.web.console.replies import PAGE_SIZE, Id, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/letters")

_PAYLOAD_BYTES = 4000


@router.get("/")
def letters(request: Request, db: Db, settings: AppSettings, before: Id = LARGEST_ID) -> Response:
    asked = {"before": before, "limit": PAGE_SIZE, "shown": _PAYLOAD_BYTES}
    found, board = rows(db, sql.statements("console")["letters"], asked), Board(db, settings)
    return show(request, "letters", letters=found, board=board, retry=board.retry_button([]))


@router.post("/retry")
def retry(db: Db, settings: AppSettings, letter: Annotated[list[Id], Form(default_factory=list)]) -> Response:
    with press(db, settings) as board:
        board.start(board.retry_button(letter))
    return done("letters/")


@router.post("/dismiss")
def dismiss(db: Db, letter: Annotated[Id, Form()]) -> Response:
    if not dead_letters.dismiss(db, [letter]):
        return done("letters/", f"Dead letter {letter} is not open any more.")
    return done("letters/", f"Dead letter {letter} is closed. Its payload stays until it is pruned.")
