"""Writes the static site."""

from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from hopper import sql
from hopper.core import progress
from hopper.core.errors import HopperError, UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import DEFAULT_SITE_URL, Settings
from hopper.db import ledger, views
from hopper.db.connection import Connection, column, connect, holding_lock
from hopper.queries.bills import whole_bills
from hopper.queries.legislators import people
from hopper.queries.legislatures import legislatures
from hopper.queries.moved import CSV_COLUMNS, MovedFilter, all_moved, as_row
from hopper.queries.replies import Legislature
from hopper.queries.tabular import write_csv
from hopper.web.site import assets, npm, paths, reuse_pages
from hopper.web.site.folder import Folder, rewriting
from hopper.web.site.pages import Page, Pages, page_count
from hopper.web.site.rendering import Renderer
from hopper.web.site.search_index import index_files
from hopper.web.site.sitemap import crawler_files

_SQL = sql.statements("site")
_BATCH = 200
_MOST_MOVED = 300
_STATIC_FILES = ("hopper.css", "mark.svg", "search.js")
_Whole = TypeVar("_Whole")


def default_folder(settings: Settings) -> Path:
    return settings.hopper_home / "site"


def build_site(settings: Settings, out: Path | None = None, base_url: str | None = None) -> Outcome:
    base_url = _checked(base_url or settings.hopper_site_url or DEFAULT_SITE_URL)
    renderer = Renderer(settings, base_url=base_url)
    with connect(settings) as db, holding_lock(db, "build"), ledger.recording(db, "site", "build") as outcome:
        views.refresh(db)
        with rewriting(out or default_folder(settings), outcome) as folder:
            for name in _STATIC_FILES:
                folder.write("asset", f"static/{name}", files(__package__).joinpath("static", name).read_bytes())
            has_fuse = _write_fuse(settings, folder, outcome)
            # One snapshot, so that a promotion meanwhile leaves no link without its page.
            with db.transaction():
                db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                written = _write_content(db, settings, renderer, folder, has_fuse)
            for name, content in crawler_files(base_url, written):
                folder.write("sitemap", name, content)
    return outcome


def _checked(base_url: str) -> str:
    try:
        url = urlsplit(base_url.strip())
        if url.scheme in ("http", "https") and url.hostname and not (url.query or url.fragment or url.username):
            return f"{url.scheme}://{url.netloc}{quote(url.path.rstrip('/'), safe='/%')}"
    except ValueError:
        pass
    raise UsageError("--base-url (or HOPPER_SITE_URL) is no plain web address. Write it as https://example.org/bills.")


def _write_fuse(settings: Settings, folder: Folder, outcome: Outcome) -> bool:
    try:
        # Not `.mjs`, which some hosts serve with a type that browsers refuse.
        folder.write("asset", "static/fuse.js", npm.obtain(npm.FUSE, settings.hopper_home / "npm"))
    except HopperError as error:
        outcome.warn(f"Search will not forgive typos, as Fuse.js is missing ({error}). See docs/site.md.")
        return False
    return True


def _write_content(db: Connection, settings: Settings, renderer: Renderer, folder: Folder, has_fuse: bool) -> list[str]:
    """Returns the paths of the pages."""
    held, pages, written = legislatures(db), Pages(db, settings, list(renderer.credits)), []
    for page in _every_page(pages, held, has_fuse):
        folder.write("page", f"{page.path[1:]}index.html", renderer.render(page.template, page.path, **page.context))
        if page.in_sitemap:
            written.append(page.path)
    for alias, slug in db.execute(_SQL["aliases"]):
        moved_on = renderer.render("redirect.html", paths.person_path(slug))
        folder.write("page", f"{paths.person_path(alias)[1:]}index.html", moved_on)
    not_found = renderer.render("error.html", "/404.html", code=404, phrase="Not Found", message="")
    folder.write("page", "404.html", not_found)
    write_csv(week := StringIO(), CSV_COLUMNS, map(as_row, all_moved(db, pages.latest_week(MovedFilter()))))
    folder.write("asset", "moved/moved.csv", week.getvalue().encode("utf-8-sig"))
    for slug in column(db, _SQL["all_people"]):
        if photo := renderer.photo_file(slug):
            folder.write("photo", f"{paths.PHOTOS}/{photo.name}", photo.read_bytes())
    for each in held:
        for extension in assets.MEDIA_TYPES:
            name = f"assets/states/{each.jurisdiction}.{extension}"
            folder.write("state_asset", name, assets.state_asset(renderer, each, extension))
    for name, content in index_files(db, held):
        folder.write("search_index", name, content)
    return written


def _every_page(pages: Pages, held: list[Legislature], has_fuse: bool) -> Iterator[Page]:
    yield from (pages.home(), pages.states(), pages.details(), pages.methods(), pages.static_search(has_fuse))
    yield pages.coverage()
    yield pages.moved(MovedFilter(), limit=_MOST_MOVED)
    for each in held:
        yield from (pages.hub(each), pages.roster(each.jurisdiction))
        for session in each.sessions:
            yield from (pages.session(each.jurisdiction, session, n + 1) for n in range(page_count(session)))
    for bill in _in_batches(pages.db, "bills", column(pages.db, _SQL["all_bills"]), whole_bills):
        yield from filter(None, (pages.bill(bill), pages.bill_by_id(bill)))
        yield from filter(None, (pages.text(bill, version.position) for version in bill.texts))
    yield from reuse_pages.every_page(pages)
    yield from map(pages.person, _in_batches(pages.db, "people", column(pages.db, _SQL["all_people"]), people))


def _in_batches(
    db: Connection, what: str, keys: list[Any], read: Callable[[Connection, Sequence[Any]], list[_Whole]]
) -> Iterator[_Whole]:
    for start in range(0, len(keys), _BATCH):
        progress.report(f"pages of {what}", start, len(keys))
        yield from read(db, keys[start : start + _BATCH])
