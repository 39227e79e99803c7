"""Selector repair and extraction: what waits, what is proposed, and each layout's history."""

from collections import defaultdict
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Form, Request, Response

from hopper.db import extraction_queue, repair_queue, selectors
from hopper.repair import layouts
from hopper.web.console.panels import Board, Button, press
from hopper.web.console.replies import PAGE_SIZE, Id, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/repairs")

Job = Literal["repair-selectors", "extract-documents"]


def _button(board: Board, job: Job, waiting: int) -> Button:
    step = job.replace("-", " ")
    blocked = None if waiting else "Nothing is waiting."
    return board.settle(
        Button(step, step.capitalize(), f"{job}/{job}", blocked=blocked, run=board.history.last(step, [step]))
    )


@router.get("/")
def repairs(request: Request, db: Db, settings: AppSettings) -> Response:
    queues = defaultdict(list)
    for page in repair_queue.open_pages(db):
        queues[page.source, page.status, page.why].append(page)
    documents, board = extraction_queue.listed(db), Board(db, settings)
    pending = sum(item["status"] == "pending" for item in documents)
    return show(
        request,
        "repairs",
        board=board,
        queues=queues,
        layouts=sorted(
            selectors.history(db), key=lambda row: (row.status != "proposed", row.status != "live", -row.id)
        ),
        plain=msgspec.to_builtins,
        documents=sorted(documents, key=lambda item: (item["status"] == "done", -item["id"]))[:PAGE_SIZE],
        pending=pending,
        repair=_button(board, "repair-selectors", len(queues)),
        extract=_button(board, "extract-documents", pending),
    )


@router.post("/start/{job}")
def start(db: Db, settings: AppSettings, job: Job) -> Response:
    with press(db, settings) as board:
        board.start(_button(board, job, waiting=1))
    return done("repairs/")


@router.post("/decide")
def decide(
    settings: AppSettings,
    layout: Annotated[Id, Form()],
    decision: Annotated[Literal["accept", "reject", "rollback"], Form()],
) -> Response:
    if decision != "accept":
        return done("repairs/", (layouts.reject if decision == "reject" else layouts.roll_back)(settings, layout))
    outcomes = layouts.accept(settings, layout)
    replayed = f"Pages read again: {outcomes[0].total() if outcomes else 0:,}."
    problems = [problem for outcome in outcomes for problem in outcome.problems]
    return done("repairs/", " ".join([f"Layout {layout} is live.", replayed, *problems[:1]]))
