"""Writes the static site."""

from collections.abc import Callable, Collection, Iterable
from hashlib import sha256
from importlib.resources import files
from io import StringIO
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, urlsplit

from hopper import sql
from hopper.core import progress
from hopper.core.code_version import digest_of
from hopper.core.errors import HopperError, UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import DEFAULT_SITE_URL, Settings
from hopper.db import ledger, views
from hopper.db.connection import connect, holding_lock
from hopper.queries.bills import whole_bills
from hopper.queries.legislators import people
from hopper.queries.legislatures import legislatures
from hopper.queries.moved import CSV_COLUMNS, MovedFilter, all_rows
from hopper.queries.replies import Legislature, WholeBill
from hopper.queries.tabular import write_csv
from hopper.web.site import assets, meeting_pages, npm, paths, reuse_pages, vote_pages
from hopper.web.site.folder import Folder, rewriting
from hopper.web.site.pages import BILLS_PER_PAGE, Page, Pages, page_count
from hopper.web.site.rendering import Renderer
from hopper.web.site.search_index import write_index
from hopper.web.site.sitemap import crawler_files
from hopper.web.site.versions import Versions

_SQL = sql.statements("site")
_BATCH = 200
_MOST_MOVED = 300
_STATIC_FILES = ("hopper.css", "mark.svg", "search.js")
#: The packages that decide what a page shows.
_SHOWING = ("web", "queries", "analysis", "records", "legislatures", "core", "sql")
_Key = TypeVar("_Key")


def default_folder(settings: Settings) -> Path:
    return settings.hopper_home / "site"


def build_site(settings: Settings, out: Path | None = None, base_url: str | None = None) -> Outcome:
    base_url = _checked(base_url or settings.hopper_site_url or DEFAULT_SITE_URL)
    renderer = Renderer(settings, base_url=base_url)
    with connect(settings) as db, holding_lock(db, "build"), ledger.recording(db, "site", "build") as outcome:
        views.refresh(db)
        # One snapshot, so that a promotion meanwhile leaves no link without its page.
        with db.transaction():
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            pages = Pages(db, settings, list(renderer.credits))
            edition = repr((
                digest_of(*_SHOWING), db.execute(sql.statements("site_versions")["database"]).fetchone(), base_url,
                settings.hopper_site_notice, pages.sources, renderer.credits,
            ))  # fmt: skip
            with rewriting(out or default_folder(settings), outcome, sha256(edition.encode()).hexdigest()) as folder:
                for name in _STATIC_FILES:
                    folder.write("asset", f"static/{name}", files(__package__).joinpath("static", name).read_bytes())
                _Build(pages, renderer, folder).write(has_fuse=_write_fuse(settings, folder, outcome))
                for name, content in crawler_files(base_url, folder.pages):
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


class _Build:
    """Pages that are few are made each time. The rest are made only where their version has changed."""

    def __init__(self, pages: Pages, renderer: Renderer, folder: Folder) -> None:
        self._pages, self._renderer, self._folder = pages, renderer, folder
        self._db = pages.db
        self._photos = renderer.photo_files()
        self._versions = Versions(self._db, self._photos)

    def write(self, has_fuse: bool) -> None:
        db, pages, versions = self._db, self._pages, self._versions
        held = legislatures(db)
        self._put([pages.home(), pages.states(), pages.details(), pages.methods(), pages.static_search(has_fuse)])
        self._put([pages.coverage(), pages.moved(MovedFilter(), limit=_MOST_MOVED), *map(pages.hub, held)])
        lists = {
            f"{each.jurisdiction}/{session.name}/{number}": (each.jurisdiction, session, number)
            for each in held
            for session in each.sessions
            for number in range(1, page_count(session) + 1)
        }
        of_lists = versions.lists(BILLS_PER_PAGE)
        self._each("list", {key: of_lists.get(key, 0) for key in lists}, lambda key: [pages.session(*lists[key])])
        rosters = {each.jurisdiction: versions.members.get(each.jurisdiction, 0) for each in held}
        self._each("roster", rosters, lambda code: [pages.roster(code)])
        self._each("reuse", {"": versions.shared_text}, lambda _: reuse_pages.every_page(pages))
        self._batched("bill", versions.bills(), lambda ids: ((b.id, self._of_bill(b)) for b in whole_bills(db, ids)))
        self._write_meetings(held)
        everyone = versions.people()
        self._batched("person", everyone, lambda slugs: ((p.slug, [pages.person(p)]) for p in people(db, slugs)))
        self._write_votes(held)
        self._write_files(held, everyone)

    def _write_votes(self, held: list[Legislature]) -> None:
        pages, (by_vote, by_session) = self._pages, self._versions.votes()
        self._put(vote_pages.overview(pages, each.jurisdiction) for each in held)
        self._each("votes", by_session, lambda key: vote_pages.all_of_session(pages, *key.split("/", 1)))
        self._batched("vote", by_vote, lambda ids: vote_pages.roll_calls(pages, ids))
        self._put(vote_pages.old_addresses(pages))

    def _write_meetings(self, held: list[Legislature]) -> None:
        pages, of_place = self._pages, self._versions.committees()
        self._put([meeting_pages.coming(pages)])
        self._folder.write(
            "asset", "hearings/meetings.ics", meeting_pages.calendar(pages, self._renderer.base_url or "")
        )
        lists = {code: sum(of_place[code].values()) for code in (each.jurisdiction for each in held)}
        self._each("committee list", lists, lambda code: [meeting_pages.committees(pages, code)])
        committees = {id_: version for its in of_place.values() for id_, version in its.items()}
        self._each("committee", committees, lambda id_: meeting_pages.of_committee(pages, id_))
        self._batched("meeting", self._versions.meetings(), lambda ids: meeting_pages.of_meetings(pages, ids))

    def _of_bill(self, bill: WholeBill) -> list[Page | None]:
        pages = self._pages
        return [pages.bill(bill), pages.bill_by_id(bill), *(pages.text(bill, text.position) for text in bill.texts)]

    def _put(self, pages: Iterable[Page | None]) -> None:
        for page in filter(None, pages):
            content = self._renderer.render(page.template, page.path, **page.context)
            self._folder.write_page(page.path, content, page.in_sitemap)

    def _each(self, what: str, versions: dict[_Key, int], make: Callable[[_Key], Iterable[Page | None]]) -> None:
        self._batched(what, versions, lambda keys: ((key, make(key)) for key in keys))

    def _batched(
        self,
        what: str,
        versions: dict[_Key, int],
        make: Callable[[list[_Key]], Iterable[tuple[_Key, Iterable[Page | None]]]],
    ) -> None:
        due = [key for key, version in versions.items() if not self._folder.keeps(f"{what} {key}", version)]
        for start in range(0, len(due), _BATCH):
            progress.report(f"{what} pages", start, len(due))
            for key, pages in make(due[start : start + _BATCH]):
                with self._folder.group(f"{what} {key}", versions[key]):
                    self._put(pages)

    def _write_files(self, held: list[Legislature], slugs: Collection[str]) -> None:
        db, renderer, folder = self._db, self._renderer, self._folder
        for alias, slug in db.execute(_SQL["aliases"]):
            moved_on = renderer.render("redirect.html", paths.person_path(slug))
            folder.write_page(paths.person_path(alias), moved_on, in_sitemap=False)
        not_found = renderer.render("error.html", "/404.html", code=404, phrase="Not Found", message="")
        folder.write("page", "404.html", not_found)
        write_csv(week := StringIO(), CSV_COLUMNS, all_rows(db, self._pages.latest_week(MovedFilter())))
        folder.write("asset", "moved/moved.csv", week.getvalue().encode("utf-8-sig"))
        for slug, photo in self._photos.items():
            if slug in slugs and not folder.keeps(f"photo {slug}", version := photo.stat().st_mtime_ns):
                with folder.group(f"photo {slug}", version):
                    folder.write("photo", f"{paths.PHOTOS}/{photo.name}", photo.read_bytes())
        for each in held:
            for extension in assets.MEDIA_TYPES:
                name = f"assets/states/{each.jurisdiction}.{extension}"
                folder.write("state_asset", name, assets.state_asset(renderer, each, extension))
        write_index(db, held, folder, self._versions)
