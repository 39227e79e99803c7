"""Review before promoting: staged records, their raw JSON, and a dry run."""

import json
import re
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Path, Request, Response

from hopper import sql
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.db.connection import Connection, rows
from hopper.kinds.catalog import KINDS
from hopper.pipeline import steps as pipeline
from hopper.promote import money
from hopper.queries.parameters import LARGEST_ID
from hopper.queries.typed_names import take_name
from hopper.sources.catalog import BUILT_IN, load_sources
from hopper.web.console import preview
from hopper.web.console.replies import PAGE_SIZE, Id, SourceName, State, Text, show
from hopper.web.database import AppSettings, Db

router = APIRouter(prefix="/staging")

KindName = Annotated[str, Path(pattern=f"^({'|'.join(KINDS)})$")]
_SQL = sql.statements("console")
_LABELS = {
    "member": "coalesce(raw_json #>> '{name,official_full}', (raw_json #>> '{name,first}') || ' ' || "
    "(raw_json #>> '{name,last}'), raw_json ->> 'fullName', raw_json ->> 'name', source_member_id)",
    "committee": "coalesce(raw_json ->> 'name', record_key)",
}
_BILL_LABEL = "identifier || ' (' || session || ')'"
_MOST_CHARACTERS = 300_000
_IS_NAMED = "jurisdiction || ' ' || identifier = ANY(%(names)s) AND strpos(lower(session), %(session)s) > 0"
_HOLDS_TEXT = "(%(text)s = '' OR strpos(lower(record_key || ' ' || {label}), lower(%(text)s)) > 0)"


def _query(statement: str, kind: str, condition: str = "") -> str:
    label = _LABELS.get(kind, "record_key" if KINDS[kind].owner == "jurisdiction" else _BILL_LABEL)
    return statement.format(kind=kind, label=label, condition=condition.format(label=label))


def _search(db: Connection, kind: str, text: str, asked: dict[str, Any]) -> list[dict[str, Any]]:
    """A bill's number, however it is typed, finds that bill alone. Anything else may be part of a name or key."""
    name, rest = (KINDS[kind].owner != "jurisdiction" and take_name(text)) or (None, "")
    if name and not rest:
        codes = [name.jurisdiction] if name.state else JURISDICTIONS
        session = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", name.session.lower())
        named = {"names": [f"{code} {name.identifier_in(code)}" for code in codes], "session": session}
        if found := rows(db, _query(_SQL["staged_rows"], kind, _IS_NAMED), asked | named):
            return found
    return rows(db, _query(_SQL["staged_rows"], kind, _HOLDS_TEXT), asked | {"text": text})


def _place(request: Request, source: str, kind: str) -> dict[str, Any]:
    titles = {name: found.title for name, found in load_sources(request.app.state.settings).items()}
    return {"source": source, "kind": kind, "titles": titles}


@router.get("/")
def first_source(request: Request, db: Db) -> Response:
    return records(request, db, next(iter(BUILT_IN)), "bill")


@router.get("/{source}/{kind}/")
def records(
    request: Request,
    db: Db,
    source: SourceName,
    kind: KindName,
    state: State = "",
    q: Text = "",
    waiting: bool = False,
    before: Id = LARGEST_ID,
) -> Response:
    if tables := load_sources(request.app.state.settings)[source].tables:
        staged, due = rows(db, sql.statements("money")["row_sets"], [source]), money.waiting(db, source)
        place = _place(request, source, kind)
        return show(request, "row_sets", **place, row_sets=staged, waiting=due, period=tables[0].period)
    asked = {"source": source, "state": state or None, "waiting": waiting, "before": before, "limit": PAGE_SIZE + 1}
    found = _search(db, kind, q.strip(), asked)
    return show(
        request,
        "staging",
        **_place(request, source, kind),
        kinds=list(KINDS),
        places=rows(db, _query(_SQL["staged"], kind), [source]),
        filters={"state": state, "q": q, "waiting": waiting},
        records=found[:PAGE_SIZE],
        more=len(found) > PAGE_SIZE,
    )


@router.get("/{source}/{kind}/{number}")
def record(request: Request, db: Db, source: SourceName, kind: KindName, number: Id) -> Response:
    if not (found := rows(db, _query(_SQL["staged_row"], kind), [source, number])):
        raise HTTPException(404, "That record is not in staging. A changed record gets a new number: search for it.")
    payloads = {
        name: json.dumps(content, indent=2, ensure_ascii=False)
        for name, content in found[0].items()
        if name.endswith("_json") and content is not None
    }
    return show(
        request, "record", **_place(request, source, kind), record=found[0], payloads=payloads, most=_MOST_CHARACTERS
    )


@router.post("/{source}/preview")
def dry_run(
    request: Request,
    settings: AppSettings,
    source: SourceName,
    stage: Annotated[pipeline.Stage, Form()],
    state: Annotated[State, Form()] = "",
) -> Response:
    found = preview.preview(settings, source, stage, (state,) if state else ())
    place = _place(request, source, "member" if stage == "members" else "bill")
    return show(request, "preview", **place, state=state, stage=stage, preview=found)
