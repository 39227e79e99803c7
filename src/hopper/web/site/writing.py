"""Makes every page of the static site that is due."""

from collections.abc import Callable, Collection, Iterable, Iterator
from io import StringIO
from zlib import crc32

from hopper import sql
from hopper.core import progress
from hopper.core.settings import Settings
from hopper.db.connection import Connection
from hopper.queries.bills import whole_bills
from hopper.queries.legislators import people
from hopper.queries.moved import CSV_COLUMNS, MovedFilter, all_rows
from hopper.queries.replies import Legislature
from hopper.queries.tabular import write_csv
from hopper.web.site import assets, meeting_pages, paths, reuse_pages, vote_pages
from hopper.web.site.folder import Folder, Key, page_path
from hopper.web.site.pages import BILLS_PER_PAGE, Page, Pages, page_count
from hopper.web.site.rendering import Renderer
from hopper.web.site.search_index import write_index
from hopper.web.site.sitemap import crawler_files
from hopper.web.site.versions import Versions

_SQL = sql.statements("site")
_BATCH = 200
_MOST_MOVED = 300


class SiteWriter:
    """Pages that are few are made each time. The rest are made only where their version has changed."""

    def __init__(
        self, db: Connection, settings: Settings, folder: Folder, base_url: str, photos: dict[str, int]
    ) -> None:
        """`photos` has the time of each, by slug."""
        self._db, self._folder, self._base_url, self._photos = db, folder, base_url, photos
        self._renderer = Renderer(settings, base_url=base_url, photos=photos)
        self._pages = Pages(db, settings, list(self._renderer.credits))
        self._versions = Versions(db, photos)

    def write(self, static_files: dict[str, bytes]) -> None:
        pages, versions, held = self._pages, self._versions, self._pages.legislatures
        for name, content in static_files.items():
            self._folder.write("asset", f"static/{name}", content)
        self._put([pages.home(), pages.states(), pages.details(), pages.methods()])
        self._put([pages.static_search(has_fuse="fuse.js" in static_files)])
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
        self._batched("bill", versions.bills(), self._of_bills)
        self._write_meetings(held)
        everyone = versions.people()
        self._batched("person", everyone, self._of_people)
        self._write_votes(held)
        self._write_files(held, everyone)
        self._write_sitemap()

    def _write_votes(self, held: list[Legislature]) -> None:
        pages, (by_vote, by_session) = self._pages, self._versions.votes()
        self._put(vote_pages.overview(pages, each.jurisdiction) for each in held)
        self._each("votes", by_session, lambda key: vote_pages.all_of_session(pages, *key.split("/", 1)))
        self._batched("vote", by_vote, lambda ids: vote_pages.roll_calls(pages, ids))
        self._put(vote_pages.old_addresses(pages))

    def _write_meetings(self, held: list[Legislature]) -> None:
        pages, of_place = self._pages, self._versions.committees()
        self._put([meeting_pages.coming(pages)])
        self._folder.write("asset", "hearings/meetings.ics", meeting_pages.calendar(pages, self._base_url))
        lists = {code: sum(of_place[code].values()) for code in (each.jurisdiction for each in held)}
        self._each("committee list", lists, lambda code: [meeting_pages.committees(pages, code)])
        committees = {id_: version for its in of_place.values() for id_, version in its.items()}
        self._each("committee", committees, lambda id_: meeting_pages.of_committee(pages, id_))
        self._batched("meeting", self._versions.meetings(), lambda ids: meeting_pages.of_meetings(pages, ids))

    def _of_bills(self, ids: list[int]) -> Iterator[tuple[int, list[Page | None]]]:
        pages, bills = self._pages, whole_bills(self._db, ids, with_voters=False)
        for bill, page in zip(bills, pages.bills(bills), strict=True):
            yield bill.id, [page, pages.bill_by_id(bill), *(pages.text(bill, text.position) for text in bill.texts)]

    def _of_people(self, slugs: list[str]) -> Iterator[tuple[str, list[Page]]]:
        found = people(self._db, slugs)
        return ((person.slug, [page]) for person, page in zip(found, self._pages.people(found), strict=True))

    def _put(self, pages: Iterable[Page | None]) -> None:
        for page in filter(None, pages):
            content = self._renderer.render(page.template, page.path, **page.context)
            self._folder.write_page(page.path, content, page.in_sitemap)

    def _each(self, what: str, versions: dict[Key, int], make: Callable[[Key], Iterable[Page | None]]) -> None:
        self._batched(what, versions, lambda keys: ((key, make(key)) for key in keys))

    def _batched(
        self,
        what: str,
        versions: dict[Key, int],
        make: Callable[[list[Key]], Iterable[tuple[Key, Iterable[Page | None]]]],
    ) -> None:
        due = self._folder.due(what, versions)
        for start in range(0, len(due), _BATCH):
            progress.report(f"{what} pages", start, len(due))
            for key, pages in make(due[start : start + _BATCH]):
                with self._folder.group(what, key, versions[key]):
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
        photos = {slug: time for slug, time in self._photos.items() if slug in slugs}
        for slug in folder.due("photo", photos):
            with folder.group("photo", slug, photos[slug]):
                if file := renderer.photo_file(slug):
                    folder.write("photo", f"{paths.PHOTOS}/{file.name}", file.read_bytes())
        for each in held:
            for extension in assets.MEDIA_TYPES:
                name = f"assets/states/{each.jurisdiction}.{extension}"
                folder.write("state_asset", name, assets.state_asset(renderer, each, extension))
        write_index(db, held, folder, self._versions)

    def _write_sitemap(self) -> None:
        folder = self._folder
        version = sum(map(crc32, map(str.encode, folder.listed)))
        for key in folder.due("sitemap", {"": version}):
            with folder.group("sitemap", key, version):
                for name, content in crawler_files(self._base_url, sorted(map(page_path, folder.listed))):
                    folder.write("sitemap", name, content)
