"""Watchlists: each one's page and CSV, and the forms that change it."""

import codecs
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from pydantic import BaseModel, Field

from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.db.connection import Connection
from hopper.files.documents import Document
from hopper.ops import destinations, news_delivery
from hopper.queries.tabular import as_csv
from hopper.queries.watchlists import entries, followed, hearings, lists, messages, news, pasted
from hopper.queries.watchlists.lists import Watchlist
from hopper.records.addresses import session_slug
from hopper.web.console.replies import Flag, Id, State, Text, Typed, done, show
from hopper.web.database import AppSettings, Db
from hopper.web.errors import found

router = APIRouter(prefix="/watchlists")
_MOST_BILLS, _MOST_NEWS = 100, 15


def _chosen(db: Db, list_id: Id) -> Watchlist:
    return found(next((each for each in lists.every(db) if each.id == list_id), None))


Chosen = Annotated[Watchlist, Depends(_chosen, scope="function")]
Number = Annotated[Id, Form()]


class Pasted(BaseModel):
    bills: Annotated[str, Field(max_length=pasted.MOST_BYTES)] = ""
    file: UploadFile | None = None
    state: State = ""
    session: Text = ""
    wait: bool = False


@router.get("/")
def all_lists(request: Request, db: Db) -> Response:
    for each in lists.every(db):
        news.gather(db, each)
    troubled = {each.watchlist_id for each in destinations.destinations_of(db) if each.problem or each.lacks_address}
    return show(request, "watchlists", lists=lists.summaries(db), troubled=troubled)


@router.post("/")
def create(db: Db, name: Typed) -> Response:
    return done(f"watchlists/{lists.find_or_create(db, name).id}/")


@router.get("/{list_id}/")
def one_list(request: Request, db: Db, settings: AppSettings, chosen: Chosen) -> Response:
    return _page(request, db, settings, chosen, Pasted(), [])


def _page(
    request: Request, db: Connection, settings: Settings, chosen: Watchlist, form: Pasted, reports: list[entries.Report]
) -> Response:
    why = followed.reasons(db, own := entries.entries_of(db, chosen))
    token, root = lists.feed_token(db, chosen), str(request.base_url).rstrip("/")
    return show(
        request,
        "watchlist",
        watchlist=chosen,
        entries=own,
        bills=followed.bills_of(db, settings, why, _MOST_BILLS),
        total=len(why),
        news=news.news_of(db, chosen, limit=_MOST_NEWS),
        hearings=hearings.coming(db, chosen),
        heading_of=messages.heading_of,
        path_of=messages.path_of,
        destinations=destinations.destinations_of(db, chosen),
        time_zone=lists.time_zone(db, chosen),
        feeds={kind: root + path for kind, path in lists.feed_paths(token).items()} if token else {},
        form=form,
        reports=reports,
    )


@router.get("/{list_id}/bills.csv")
def download(db: Db, settings: AppSettings, chosen: Chosen) -> Response:
    own = entries.entries_of(db, chosen)
    table = followed.table_of(followed.bills_of(db, settings, followed.reasons(db, own)), own)
    headers = {"Content-Disposition": f'attachment; filename="{session_slug(chosen.name)}.csv"'}
    body = codecs.BOM_UTF8 + as_csv([followed.CSV_COLUMNS, *table])
    return Response(body, headers=headers | {"Cache-Control": "no-store"}, media_type="text/csv")


@router.post("/{list_id}/")
def add_bills(
    request: Request, db: Db, settings: AppSettings, chosen: Chosen, form: Annotated[Pasted, Form()]
) -> Response:
    """Answers with the page itself, as the lines that were not added go back into the form."""
    documents = [Document.of("What you pasted", form.bills.encode(errors="replace"))] if form.bills.strip() else []
    if form.file and form.file.filename:
        documents.append(Document.of(form.file.filename, form.file.file.read(pasted.MOST_BYTES + 1)))
    try:
        if not (lines := [line for document in documents for line in pasted.read_file(document)]):
            raise UsageError("It names no bill. Paste some numbers, or choose a CSV file.")
    except UsageError as error:
        return _page(request, db, settings, chosen, form, [entries.Report("The input", "not added", str(error))])
    reports = entries.add_bills(db, chosen, lines, form.state, form.session, form.wait)
    form.bills = "\n".join(str(line) for line, report in zip(lines, reports, strict=True) if report.fate == "not added")
    return _page(request, db, settings, chosen, form, reports)


@router.post("/{list_id}/follow")
def follow(
    db: Db,
    chosen: Chosen,
    kind: Annotated[Literal["words", "topic", "sponsor", "committee"], Form()],
    text: Typed,
    state: Annotated[State, Form()] = "",
) -> Response:
    if kind == "sponsor":
        report = entries.add_sponsor(db, chosen, text, state)
    elif kind == "committee":
        report = entries.add_committee(db, chosen, text, state)
    else:
        words, topic = (text, None) if kind == "words" else (None, text)
        report = entries.add_search(db, chosen, words, topic, state)
    return done(f"watchlists/{chosen.id}/", f"{report.fate.capitalize()}: the {report.detail}.")


@router.post("/{list_id}/entries")
def change_entry(db: Db, chosen: Chosen, entry: Number, note: Typed = "", remove: Flag = False) -> Response:
    if remove:
        entries.remove(db, chosen, [entry])
        return done(f"watchlists/{chosen.id}/", "It is off the list.")
    entries.set_note(db, chosen, entry, note)
    return done(f"watchlists/{chosen.id}/#entry-{entry}")


@router.post("/{list_id}/destinations")
def add_destination(
    db: Db,
    chosen: Chosen,
    url: Annotated[str, Form()],
    digest_hour: Annotated[int | None, Form(ge=0, le=23)] = None,
) -> Response:
    added = destinations.add(db, chosen, url, digest_hour, None)
    return done(f"watchlists/{chosen.id}/", f"{added.service} gets the news {added.when}. Send it a test to be sure.")


@router.post("/{list_id}/destinations/{number}/{action}")
def change_destination(
    db: Db, settings: AppSettings, chosen: Chosen, number: Id, action: Literal["test", "remove"]
) -> Response:
    destination = destinations.numbered(db, chosen, number)
    if action == "remove":
        destinations.remove(db, destination)
        return done(f"watchlists/{chosen.id}/", "The destination is removed.")
    news_delivery.send_test(settings, destination)
    return done(f"watchlists/{chosen.id}/", f"{destination.service} took the test message.")


@router.post("/{list_id}/feeds")
def set_feeds(db: Db, chosen: Chosen, on: Flag) -> Response:
    lists.set_feeds(db, chosen, on)
    return done(f"watchlists/{chosen.id}/#feeds")


@router.post("/{list_id}/delete")
def delete(db: Db, chosen: Chosen) -> Response:
    lists.delete(db, chosen)
    return done("watchlists/", f"{chosen.name} is deleted.")
