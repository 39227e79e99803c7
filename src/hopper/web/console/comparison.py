"""Where the sources of a session disagree."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from hopper.audit.compare import compare, shared_legislatures
from hopper.audit.disagreements import Topic
from hopper.core.errors import Refused
from hopper.sources.catalog import load_sources
from hopper.web.console.replies import PAGE_SIZE, PageNumber, State, Text, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/compare")


@router.get("/")
def comparison(
    request: Request,
    db: Db,
    settings: AppSettings,
    state: State = "",
    session: Text = "",
    topic: Topic | Literal[""] = "",
    page: PageNumber = 1,
) -> Response:
    found, refusal = None, None
    try:
        found = compare(db, settings, state, session or None) if state else None
    except Refused as error:
        refusal = str(error)
    listed = [one for one in found.disagreements if topic in ("", one.topic)] if found else []
    return show(
        request,
        "compare",
        places=shared_legislatures(db),
        state=state,
        found=found,
        refusal=refusal,
        topic=topic,
        titles={name: source.title for name, source in load_sources(settings).items()},
        listed=listed[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
        next_page=page + 1 if len(listed) > page * PAGE_SIZE else None,
    )
