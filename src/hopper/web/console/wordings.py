"""Doubtful clusters of actions' wordings, and the decisions that settle them."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from hopper import sql
from hopper.core.errors import UsageError
from hopper.promote import wordings
from hopper.promote.gates import with_members
from hopper.records import ActionType
from hopper.web.console.matches import bills_by_card, undone
from hopper.web.console.replies import PAGE_SIZE, Flag, Id, PageNumber, Shown, State, Text, done, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/wordings")


@router.get("/")
def doubtful(request: Request, db: Db, state: State = "", page: PageNumber = 1) -> Response:
    window = (state, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    clusters, open_total = wordings.doubtful_clusters(db, *window)
    decisions, decided_total = wordings.decisions_made(db, *window)
    pairs = [(cluster["cluster"], one["wording"]) for cluster in clusters for one in cluster["wordings"]]
    asked = {"clusters": [pair[0] for pair in pairs], "wordings": [pair[1] for pair in pairs], "state": state}
    return show(
        request,
        "wordings",
        clusters=clusters,
        bills=bills_by_card(db, sql.statements("console")["bills_of_wordings"], asked) if pairs else {},
        decisions=decisions,
        totals={"clusters": open_total, "decisions": decided_total},
        next_page=page + 1 if max(open_total, decided_total) > page * PAGE_SIZE else None,
        types=list(ActionType),
        state=state,
        places=sorted(with_members(db)),
    )


@router.post("/decide")
def decide(
    settings: AppSettings,
    db: Db,
    line: Annotated[list[Text] | None, Form()] = None,
    whole_cluster: Annotated[Id | None, Form()] = None,
    action_type: Annotated[ActionType | None, Form()] = None,
    jurisdiction: Annotated[State, Form()] = "",
    undo: Flag = False,
    shown: Shown = "",
) -> Response:
    lines = wordings.doubtful_lines(db, whole_cluster, jurisdiction or shown) if whole_cluster else line
    if not lines or not (undo or action_type):
        raise UsageError("Tick at least one wording, and choose its type.")
    decide = partial(wordings.decide, settings, lines, None if undo else action_type, jurisdiction)
    said = undone(decide) if undo else decide()
    return done(f"wordings/?state={shown}", said)
